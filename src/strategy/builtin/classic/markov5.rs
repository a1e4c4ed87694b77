use super::counts::Followers;
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::builtin::parts::weighted;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "markov5",
    about: "Beats a draw from what followed a digest of the opponent's last five shapes",
    credit: Some("Markian Hlynka"),
    build: |_, _| bot(Markov5::default),
    ..CLASSIC
};

#[derive(Default)]
struct Markov5(Followers);

impl Bot for Markov5 {
    fn learn(&mut self, past: &Past) {
        let earlier: usize = (1..5).map(|back| past.theirs(back)).sum();
        self.0.advance(past.theirs(0), (past.rounds >= 5).then_some(3 * earlier + past.theirs(0)));
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        match self.0.counts() {
            _ if past.rounds <= 5 => dice.below(3),
            [0, 0, 0] => weighted(&[0.34, 0.33, 0.33], dice),
            counts => weighted(&counts.map(f64::from), dice) + 1,
        }
    }
}
