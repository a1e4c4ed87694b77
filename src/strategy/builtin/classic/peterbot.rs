use super::counts::top;
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::builtin::parts::weighted;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "peterbot",
    about: "Tests for five simple kinds of opponent, and answers the first that fits",
    credit: Some("Peter Baylie"),
    build: |_, _| bot(Peter::default),
    ..CLASSIC
};

#[derive(Default)]
struct Peter {
    /// How many times in a row the opponent has stepped to the next shape.
    steps_up: usize,
    opened_with_rock: bool,
}

impl Peter {
    fn sees_rotation(&self, rounds: usize) -> bool {
        self.steps_up >= (rounds - 1).min(50) && (rounds != 50 || self.opened_with_rock)
    }
}

impl Bot for Peter {
    fn learn(&mut self, past: &Past) {
        if past.rounds == 1 {
            self.opened_with_rock = past.theirs(0) == 0;
        } else if past.theirs(0) == (past.theirs(1) + 1) % 3 {
            self.steps_up += 1;
        } else {
            self.steps_up = 0;
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let (last, before) = (past.theirs(0), past.theirs(1));
        let favourite = top(past.their_counts);
        if past.rounds == 0 {
            weighted(&[8.0, 11.0, 8.0], dice)
        } else if past.their_counts[favourite] as usize > past.rounds / 2 {
            favourite + 1
        } else if self.sees_rotation(past.rounds) {
            last + 2
        } else if last != before {
            let neither = 3 - last - before;
            neither + 1
        } else if last == (top(past.my_counts) + 1) % 3 {
            last + 1
        } else if last == (past.mine(1) + 1) % 3 {
            past.mine(0) + 2
        } else {
            dice.below(3)
        }
    }
}
