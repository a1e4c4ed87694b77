use crate::lanes::Portable;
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
    stream: Stream,
    order: usize,
    decay: f64,
}

impl Markov {
    pub fn form(game: &Game, stream: Stream, order: usize, decay: f64) -> Form {
        Form::columns(Self { rules: ColumnRules::new(game), stream, order, decay })
    }

    fn layout(&self, format: &Format) -> Layout {
        let new = match self.rules.is_whole(self.decay, format) {
            true => Layout::new::<Int<Portable>>,
            false => Layout::new::<Real<Portable>>,
        };
        new(self.stream, self.order, self.rules.shapes, self.rules.shapes)
    }

    fn counting_in<V: Lanes, W: Weight<V>>(&self, &format: &Format) -> Box<dyn Stepper<V>> {
        let (markov, layout) = (self.clone(), self.layout(&format));
        each_column(move || State::<V, W> {
            markov: markov.clone(),
            counts: Contexts::new(layout, &format),
        })
    }
}

impl Blueprint for Markov {
    fn stepper<V: Lanes>(&self, _: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        match self.rules.is_whole(self.decay, format) {
            true => self.counting_in::<V, Int<V>>(format),
            false => self.counting_in::<V, Real<V>>(format),
        }
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Some(self.layout(format).bytes(format))
    }
}

struct State<V, W> {
    markov: Markov,
    /// How often each of the opponent's shapes followed each context.
    counts: Contexts<V, W>,
}

impl<V: Lanes, W: Weight<V>> ColumnStrategy<V> for State<V, W> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.markov.rules.best_reply(self.counts.row(), dice)
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, live: Mask<V>) {
        for (shape, count) in (0..).zip(self.counts.row()) {
            *count = count.decayed(self.markov.decay) + W::from(rounds.theirs.eq(shape));
        }
        self.counts.advance(rounds, live);
    }
}
