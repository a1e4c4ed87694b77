use super::{OPPONENT, PAPER, ROCK, SCISSORS};
use crate::dice::Dice;
use crate::game::{Round, Shape};
use crate::strategy::{Builtin, Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "quincy",
    about: "Repeats rock, paper, paper, scissors, rock",
    build: |_, _| Form::code(|_, _| Quincy { index: 0 }),
    ..OPPONENT
};

const PATTERN: [usize; 5] = [ROCK, PAPER, PAPER, SCISSORS, ROCK];

struct Quincy {
    index: usize,
}

impl Strategy for Quincy {
    fn choose(&mut self, _: &mut Dice) -> Shape {
        Shape::new(PATTERN[self.index])
    }

    fn observe(&mut self, _: Round) {
        self.index = (self.index + 1) % PATTERN.len();
    }
}
