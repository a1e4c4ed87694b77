use super::{OPPONENT, SCISSORS, beating};
use crate::dice::Dice;
use crate::game::{Round, Shape};
use crate::strategy::{Builtin, Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "mrugesh",
    about: "Beats the most frequent of the opponent's last ten shapes",
    build: |_, _| {
        Form::code(|_, _| Mrugesh { recent: [BLANK; WINDOW], next: 1, counts: [0, 0, 0, 1] })
    },
    ..OPPONENT
};

const WINDOW: usize = 10;
/// The original counts the empty move before the first round, and takes that for scissors.
const BLANK: usize = 3;

struct Mrugesh {
    recent: [usize; WINDOW],
    /// How many shapes have been written to `recent`, including the blank.
    next: usize,
    counts: [u8; 4],
}

impl Strategy for Mrugesh {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        // The original leaves a tie to the order of a set, which differs from run to run.
        let most = self.counts.into_iter().max();
        let mut tied = (0..=BLANK).filter(|&shape| Some(self.counts[shape]) == most);
        let expected = tied.nth(dice.below(tied.clone().count())).unwrap_or(BLANK);
        beating(expected.min(SCISSORS))
    }

    fn observe(&mut self, round: Round) {
        let oldest = std::mem::replace(&mut self.recent[self.next % WINDOW], round.theirs.index());
        self.counts[oldest] -= u8::from(self.next >= WINDOW);
        self.counts[round.theirs.index()] += 1;
        self.next += 1;
    }
}
