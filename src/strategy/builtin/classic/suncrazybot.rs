use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "suncrazybot",
    about: "Follows a random table of its own last shape, and redraws it when things go badly",
    credit: Some("Sunir Shah"),
    build: |_, _| bot(Crazy::default),
    ..CLASSIC
};

#[derive(Default)]
struct Crazy {
    table: [usize; 3],
    /// The chance of a new table.
    unrest: f64,
}

impl Bot for Crazy {
    fn learn(&mut self, past: &Past) {
        self.unrest += 0.05 * (1 - past.result()) as f64;
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        if past.rounds == 0 || dice.chance(self.unrest) {
            *self = Self { table: [(); 3].map(|()| dice.below(3)), unrest: 0.0 };
        }
        self.table[past.mine(0)]
    }
}
