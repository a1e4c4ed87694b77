use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::{Kind, Parameter};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "de-bruijn",
    about: "Repeats a sequence that holds every run of shapes of some length exactly once",
    parameters: &[Parameter {
        name: "order",
        about: "The length of the runs",
        kind: Kind::Whole(1, 20),
        default: "4",
    }],
    build: |game, values| {
        let (shapes, order) = (game.shape_count() as i32, values.whole("order"));
        Form::columns(DeBruijn { shapes, order, word: vec![0], index: 0 })
    },
    ..Builtin::DEFAULT
};

/// Plays the Lyndon words whose length divides the order, in dictionary order (Fredricksen and
/// Maiorana, 1978), so the sequence is never stored.
#[derive(Clone)]
struct DeBruijn {
    shapes: i32,
    order: usize,
    word: Vec<i32>,
    index: usize,
}

impl DeBruijn {
    /// Duval's algorithm for the next Lyndon word. After the last word it starts again.
    fn next_word(&mut self) {
        for index in 0..self.order - self.word.len() {
            self.word.push(self.word[index]);
        }
        match self.word.iter().rposition(|&shape| shape + 1 < self.shapes) {
            Some(index) => {
                self.word.truncate(index + 1);
                self.word[index] += 1;
            }
            None => self.word = vec![0],
        }
    }
}

impl Blueprint for DeBruijn {
    fn stepper<V: Lanes>(&self, _: &Game, _: &Format) -> Box<dyn Stepper<V>> {
        let start = self.clone();
        each_column(move || start.clone())
    }
}

impl<V: Lanes> ColumnStrategy<V> for DeBruijn {
    #[inline(always)]
    fn choose(&mut self, _: &mut ColumnDice<V>) -> Int<V> {
        self.word[self.index].into()
    }

    #[inline(always)]
    fn observe(&mut self, _: Rounds<V>, _: Mask<V>) {
        self.index += 1;
        while self.index == self.word.len() || !self.order.is_multiple_of(self.word.len()) {
            self.next_word();
            self.index = 0;
        }
    }
}
