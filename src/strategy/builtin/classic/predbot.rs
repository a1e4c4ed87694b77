use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::builtin::parts::{faded, first_best};
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "predbot",
    about: "Trusts the most one-sided of four contexts, with fading counts",
    credit: Some("Don Beal"),
    build: |_, _| bot(Predictor::default),
    ..CLASSIC
};

const DECAY: f64 = 0.98;

/// Nine rows for the last round, three for their last shape, three for mine, and one for always.
#[derive(Default)]
struct Predictor([Row; 16]);

#[derive(Default, Clone, Copy)]
struct Row {
    weights: [f64; 3],
    total: f64,
}

fn rows(past: &Past, back: usize) -> [usize; 4] {
    let (mine, theirs) = (past.mine(back), past.theirs(back));
    [3 * mine + theirs, 9 + theirs, 12 + mine, 15]
}

impl Bot for Predictor {
    fn learn(&mut self, past: &Past) {
        if past.rounds < 2 {
            return;
        }
        for row in rows(past, 1) {
            self.0[row].weights[past.theirs(0)] += 1.0;
            self.0[row].total += 1.0;
        }
        for row in &mut self.0 {
            row.weights = row.weights.map(|weight| faded(weight, DECAY));
            row.total = faded(row.total, DECAY);
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        if past.rounds == 0 {
            return dice.below(3);
        }
        let rows = rows(past, 0).map(|row| self.0[row]);
        if rows[0].total == 0.0 {
            return 0;
        }
        let sureness = rows.map(|row| row.weights.into_iter().fold(0.0, f64::max) / row.total);
        let weights = rows[first_best(sureness)].weights;
        first_best(
            [0, 1, 2].map(|shape| (weights[(shape + 2) % 3] - weights[(shape + 1) % 3]) as i32),
        )
    }
}
