use super::{OPPONENT, ROCK, beating};
use crate::dice::Dice;
use crate::game::{Round, Shape};
use crate::strategy::{Builtin, Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "abbey",
    about: "Beats what most often followed the opponent's last shape",
    build: |_, _| Form::code(|_, _| Abbey { last: ROCK, followers: [[0; 3]; 3] }),
    ..OPPONENT
};

struct Abbey {
    /// The opponent's last shape, or rock before the first round.
    last: usize,
    followers: [[u32; 3]; 3],
}

impl Strategy for Abbey {
    fn choose(&mut self, _: &mut Dice) -> Shape {
        let counts = self.followers[self.last];
        // A tie goes to the first shape.
        beating((0..3).rev().max_by_key(|&shape| counts[shape]).unwrap_or(ROCK))
    }

    fn observe(&mut self, round: Round) {
        self.followers[self.last][round.theirs.index()] += 1;
        self.last = round.theirs.index();
    }
}
