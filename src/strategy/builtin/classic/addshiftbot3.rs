use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "addshiftbot3",
    about: "Mostly plays the sum of the last two shapes plus an offset that shifts when it loses",
    build: |_, _| bot(AddShift::default),
    ..CLASSIC
};

#[derive(Default)]
struct AddShift {
    offset: usize,
    /// The rounds played with this offset, and the margin over them.
    stint: i64,
    margin: i64,
}

impl Bot for AddShift {
    fn learn(&mut self, past: &Past) {
        self.stint += 1;
        self.margin += past.result();
        let patience = if self.stint <= 20 { 3 } else { self.stint / 10 };
        if self.margin <= -patience {
            *self = Self { offset: (self.offset + 2) % 3, ..Self::default() };
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        if past.rounds == 0 || dice.chance(0.2) {
            return dice.below(3);
        }
        past.mine(0) + past.theirs(0) + self.offset
    }
}
