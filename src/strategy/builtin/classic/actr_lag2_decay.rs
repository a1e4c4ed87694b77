use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::builtin::parts::first_best;
use crate::strategy::registry::Builtin;
use std::collections::VecDeque;
use std::sync::LazyLock;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "actr_lag2_decay",
    about: "Recalls what followed the opponent's last two shapes, with a noisy memory that fades",
    credit: Some("Christian Lebiere, Robert West and Dan Bothell"),
    build: |_, _| bot(Recall::default),
    ..CLASSIC
};

/// Every memory is weighed afresh each round, so older rounds are forgotten, lest a long match
/// take for ever.
const ROUNDS_KEPT: usize = 10_000;

/// The strength of a memory, by its age in rounds.
static STRENGTH: LazyLock<Vec<f64>> =
    LazyLock::new(|| (1..=ROUNDS_KEPT).map(|age| 1.0 / (age as f64).sqrt()).collect());

/// For each two shapes in a row and each shape, the rounds in which it followed them.
#[derive(Default)]
struct Recall([[VecDeque<usize>; 3]; 9]);

impl Bot for Recall {
    fn learn(&mut self, past: &Past) {
        if past.rounds >= 3 {
            self.0[3 * past.theirs(2) + past.theirs(1)][past.theirs(0)].push_back(past.rounds);
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let strength = &STRENGTH[..];
        let prior = 1.0 / ((past.rounds + 1) as f64).sqrt();
        let memories = &mut self.0[3 * past.theirs(1) + past.theirs(0)];
        let activations = memories.each_mut().map(|rounds| {
            while rounds.front().is_some_and(|round| past.rounds - round >= ROUNDS_KEPT) {
                rounds.pop_front();
            }
            let total = rounds.iter().fold(prior, |sum, round| sum + strength[past.rounds - round]);
            // In the same order as ln(total) + ln((1 - u) / u) / 4, without the logarithms.
            let (square, u) = (total * total, dice.unit());
            square * square * (1.0 - u) / u
        });
        first_best(activations) + 1
    }
}
