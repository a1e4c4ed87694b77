use super::counts::{Extreme, Followers};
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "marble",
    about: "Adds up what followed eight short contexts, and beats the leader",
    credit: Some("Aaron Davidson"),
    build: |_, _| bot(Marble::default),
    ..CLASSIC
};

#[derive(Default)]
struct Marble([Followers; 8]);

impl Bot for Marble {
    fn learn(&mut self, past: &Past) {
        let crossed = |last, before| (past.rounds >= 2).then_some(3 * last + before);
        let contexts = [
            past.their_last(1),
            past.my_last(1),
            past.their_last(2),
            past.my_last(2),
            past.their_last(3),
            past.my_last(3),
            crossed(past.theirs(0), past.mine(1)),
            crossed(past.mine(0), past.theirs(1)),
        ];
        for (followers, context) in self.0.iter_mut().zip(contexts) {
            followers.advance(past.theirs(0), context);
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let totals = self
            .0
            .iter()
            .map(Followers::counts)
            .fold(past.their_counts.map(u64::from), |totals, counts| {
                [0, 1, 2].map(|shape| totals[shape] + u64::from(counts[shape]))
            });
        match Extreme::most(totals) {
            Extreme::One(leader) => leader + 1,
            // One of the leaders itself, not what beats it: the original's oddity.
            Extreme::AllBut(last) => last + 1 + dice.below(2),
            Extreme::All => dice.below(3),
        }
    }
}
