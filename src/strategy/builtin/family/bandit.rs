use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{faded, first_best, payoff};
use crate::strategy::registry::{Builtin, Kind, Parameter};
use crate::strategy::{Form, Strategy};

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
    build: |_, values| {
        let over = values.strategies("over").to_vec();
        let (decay, explore) = (values.fraction("decay"), values.fraction("explore"));
        Form::code(move |game, format| {
            let strategies = over.iter().filter_map(|entrant| entrant.form.start(game, format));
            let arms =
                strategies.map(|strategy| Arm { strategy, proposal: Shape::new(0), score: 0.0 });
            Bandit { game: game.clone(), decay, explore, arms: arms.collect() }
        })
    },
    ..Builtin::DEFAULT
};

/// Epsilon-greedy. The opponent's shape shows what every arm would have earned, so all are scored.
struct Bandit {
    game: Game,
    decay: f64,
    explore: f64,
    arms: Vec<Arm>,
}

struct Arm {
    strategy: Box<dyn Strategy>,
    proposal: Shape,
    score: f64,
}

impl Strategy for Bandit {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        for arm in &mut self.arms {
            arm.proposal = arm.strategy.choose(dice);
        }
        let followed = if dice.chance(self.explore) {
            dice.below(self.arms.len())
        } else {
            first_best(self.arms.iter().map(|arm| arm.score))
        };
        self.arms[followed].proposal
    }

    fn observe(&mut self, round: Round) {
        for arm in &mut self.arms {
            arm.score =
                faded(arm.score, self.decay) + payoff(&self.game, arm.proposal, round.theirs);
            arm.strategy.observe(round);
        }
    }
}
