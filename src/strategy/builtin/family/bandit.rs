use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{ArgMax, ColumnRules, on_columns};
use crate::strategy::{Columns, Kind, Parameter};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "bandit",
    about: "Follows whichever of several strategies would lately have done best",
    parameters: &[
        Parameter {
            name: "over",
            about: "The strategies that it chooses among",
            kind: Kind::Strategies,
            default: "random+copy+beat-last+frequency+clever+markov",
        },
        Parameter {
            name: "decay",
            about: "How much of a score is left a round later",
            kind: Kind::Fraction,
            default: "0.9",
        },
        Parameter {
            name: "explore",
            about: "The chance that it follows any of them",
            kind: Kind::Fraction,
            default: "0.1",
        },
    ],
    build: |game, values| {
        let over = values.strategies("over").iter().filter_map(|entrant| on_columns(&entrant.form));
        let (decay, explore) = (values.fraction("decay"), values.fraction("explore"));
        Form::columns(Bandit {
            rules: ColumnRules::new(game),
            over: over.collect(),
            decay,
            explore,
        })
    },
    ..Builtin::DEFAULT
};

/// Epsilon-greedy with full feedback: the opponent's shape shows what every arm would have earned.
#[derive(Clone)]
struct Bandit {
    rules: Arc<ColumnRules>,
    over: Arc<[Columns]>,
    decay: f64,
    explore: f64,
}

impl Blueprint for Bandit {
    fn start<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        let arms = self.over.iter().map(|arm| Arm {
            strategy: arm.start(game, format),
            proposal: Int::default(),
            score: Real::default(),
        });
        Box::new(State { bandit: self.clone(), arms: arms.collect(), last: None })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        self.over.iter().map(|arm| arm.footprint(format)).sum()
    }
}

struct State<V> {
    bandit: Bandit,
    arms: Vec<Arm<V>>,
    last: Option<Rounds<V>>,
}

struct Arm<V> {
    strategy: Box<dyn Stepper<V>>,
    proposal: Int<V>,
    score: Real<V>,
}

impl<V: Lanes> ColumnStrategy<V> for State<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        let mut best = ArgMax::new(Real::from(f64::NEG_INFINITY));
        for (index, arm) in (0..).zip(&mut self.arms) {
            arm.proposal = arm.strategy.step(self.last.as_ref(), dice);
            best.update(index, arm.score);
        }
        let explores = dice.chance(self.bandit.explore);
        let followed = dice.below_if(explores, self.arms.len() as i32, best.index);
        let mut shape = Int::default();
        for (index, arm) in (0..).zip(&self.arms) {
            shape = followed.eq(index).select(arm.proposal, shape);
        }
        shape
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, _: Mask<V>) {
        let Bandit { rules, decay, .. } = &self.bandit;
        for arm in &mut self.arms {
            arm.score = arm.score.decayed(*decay) + rules.payoff(arm.proposal, rounds.theirs);
        }
        self.last = Some(rounds);
    }
}
