use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{ColumnRules, Contexts, Layout, Stream};
use crate::strategy::{Kind, Parameter};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "markov",
    about: "Plays the best reply to what has followed the last few rounds before",
    parameters: &[
        Parameter {
            name: "order",
            about: "How many rounds make a context",
            kind: Kind::Whole(0, 20),
            default: "2",
        },
        Stream::PARAMETER,
        Parameter {
            name: "decay",
            about: "How much of a count is left each time that its context comes up",
            kind: Kind::Fraction,
            default: "1",
        },
    ],
    build: |game, values| {
        Markov::form(game, Stream::chosen(values), values.whole("order"), values.fraction("decay"))
    },
    ..Builtin::DEFAULT
};

#[derive(Clone)]
pub(super) struct Markov {
    rules: Arc<ColumnRules>,
    layout: Layout,
    decay: f64,
}

impl Markov {
    pub fn form(game: &Game, stream: Stream, order: usize, decay: f64) -> Form {
        let layout = Layout { stream, order, shapes: game.shape_count() };
        Form::columns(Self { rules: ColumnRules::new(game), layout, decay })
    }
}

impl Blueprint for Markov {
    fn start<V: Lanes>(&self, _: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        Box::new(State { markov: self.clone(), counts: Contexts::new(self.layout, format) })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Some(self.layout.bytes(format))
    }
}

struct State<V> {
    markov: Markov,
    /// How often each of the opponent's shapes followed each context.
    counts: Contexts<V>,
}

impl<V: Lanes> ColumnStrategy<V> for State<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.markov.rules.best_reply(&self.counts.row, dice)
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, live: Mask<V>) {
        for (shape, count) in (0..).zip(&mut self.counts.row) {
            *count = count.decayed(self.markov.decay) + rounds.theirs.eq(shape);
        }
        self.counts.advance(rounds, live);
    }
}
