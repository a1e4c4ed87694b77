use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{ArgMax, ColumnRules, on_columns};
use crate::strategy::{ColumnStep, Columns, Kind, Parameter};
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

/// Roughly what an arm takes in each match, besides what it allocates.
const ARM_BYTES: usize = 64;

/// Epsilon-greedy with full feedback: the opponent's shape shows what every arm would have earned.
#[derive(Clone)]
struct Bandit {
    rules: Arc<ColumnRules>,
    over: Arc<[Columns]>,
    decay: f64,
    explore: f64,
}

impl Blueprint for Bandit {
    fn stepper<V: Lanes>(&self, game: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        let arms = self.over.iter().map(|arm| arm.stepper(game, format)).collect();
        Box::new(State { bandit: self.clone(), arms, proposals: Vec::new(), records: Vec::new() })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        self.over.iter().map(|arm| Some(arm.footprint(format)? + ARM_BYTES)).sum()
    }
}

struct State<V> {
    bandit: Bandit,
    arms: Vec<Box<dyn Stepper<V>>>,
    /// For each arm, its shape in every match.
    proposals: Vec<u8>,
    /// For each column, those of every arm.
    records: Vec<Record<V>>,
}

#[derive(Clone, Default)]
struct Record<V> {
    proposal: Int<V>,
    score: Real<V>,
}

impl<V: Lanes> Stepper<V> for State<V> {
    fn begin(&mut self, columns: usize) {
        self.arms.iter_mut().for_each(|arm| arm.begin(columns));
        self.proposals.resize(self.arms.len() * columns * V::WORDS, 0);
        self.records.clear();
        self.records.resize(columns * self.arms.len(), Record::default());
    }

    fn step(&mut self, ColumnStep { dice, last, chosen }: ColumnStep<V>) {
        let (Bandit { rules, decay, explore, .. }, count) = (&self.bandit, self.arms.len());
        let width = dice.len() * V::WORDS;
        for (arm, chosen) in self.arms.iter_mut().zip(self.proposals.chunks_exact_mut(width)) {
            arm.step(ColumnStep { dice, last, chosen });
        }
        V::enter(
            #[inline(always)]
            || {
                let columns = dice.iter_mut().zip(self.records.chunks_exact_mut(count));
                for (column, (dice, records)) in columns.enumerate() {
                    if !dice.live.any() {
                        continue;
                    }
                    let first = column * V::WORDS;
                    if let Some([_, theirs]) = last {
                        let against = rules.against(Int(V::widen(&theirs[first..])));
                        for Record { proposal, score } in &mut *records {
                            *score = score.decayed(*decay) + against.payoff(*proposal);
                        }
                    }
                    for (arm, record) in records.iter_mut().enumerate() {
                        record.proposal = Int(V::widen(&self.proposals[arm * width + first..]));
                    }
                    followed(records, *explore, dice).0.narrow(&mut chosen[first..]);
                }
            },
        );
    }
}

/// The proposal of the best arm or, by chance, of any.
#[inline(always)]
fn followed<V: Lanes>(records: &[Record<V>], explore: f64, dice: &mut ColumnDice<V>) -> Int<V> {
    let mut best = ArgMax::new(records[0].score);
    for (index, record) in (1..).zip(&records[1..]) {
        best.update(index, record.score);
    }
    let explores = dice.chance(explore);
    let arm = dice.below_if(explores, records.len() as i32, best.index);
    let mut shape = Int::default();
    for (index, record) in (0..).zip(records) {
        shape = shape | record.proposal.only_if(arm.eq(index));
    }
    shape
}
