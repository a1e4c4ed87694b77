use crate::dice::Dice;
use crate::game::{Round, Shape};
use crate::strategy::registry::{Builtin, Kind, Parameter};
use crate::strategy::{Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "de-bruijn",
    about: "Repeats a sequence that holds every run of shapes of some length exactly once",
    parameters: &[Parameter {
        name: "order",
        about: "The length of the runs",
        kind: Kind::Whole(1, 20),
        default: "4",
    }],
    build: |_, values| {
        let order = values.whole("order");
        Form::code(move |game, _| DeBruijn {
            shapes: game.shape_count(),
            order,
            word: vec![0],
            place: 0,
        })
    },
    ..Builtin::DEFAULT
};

/// Plays the Lyndon words whose length divides the order, in dictionary order (Fredricksen and
/// Maiorana, 1978), so the sequence is never stored.
struct DeBruijn {
    shapes: usize,
    order: usize,
    word: Vec<usize>,
    place: usize,
}

impl DeBruijn {
    /// Duval's step, which wraps round after the last word.
    fn next_word(&mut self) {
        for place in 0..self.order - self.word.len() {
            self.word.push(self.word[place]);
        }
        match self.word.iter().rposition(|&shape| shape + 1 < self.shapes) {
            Some(place) => {
                self.word.truncate(place + 1);
                self.word[place] += 1;
            }
            None => self.word = vec![0],
        }
    }
}

impl Strategy for DeBruijn {
    fn choose(&mut self, _: &mut Dice) -> Shape {
        Shape::new(self.word[self.place])
    }

    fn observe(&mut self, _: Round) {
        self.place += 1;
        while self.place == self.word.len() || !self.order.is_multiple_of(self.word.len()) {
            self.next_word();
            self.place = 0;
        }
    }
}
