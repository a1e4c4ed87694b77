use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{
    ColumnRules, Continuation, LONGEST_MATCH, Matcher, Stream, WIDEST_WINDOW, matcher_bytes,
};
use crate::strategy::{Kind, Parameter};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "history",
    about: "Finds the longest earlier match for the latest rounds, and beats what came next",
    parameters: &[
        Parameter {
            name: "length",
            about: "The most rounds that it compares",
            kind: Kind::Whole(1, LONGEST_MATCH),
            default: "20",
        },
        Stream::PARAMETER,
        Parameter {
            name: "window",
            about: "How many rounds back it looks",
            kind: Kind::Whole(1, WIDEST_WINDOW),
            default: "300",
        },
    ],
    build: |game, values| {
        let (length, window) = (values.whole("length"), values.whole("window"));
        Form::columns(History {
            rules: ColumnRules::new(game),
            stream: Stream::chosen(values),
            length,
            window,
        })
    },
    ..Builtin::DEFAULT
};

#[derive(Clone)]
struct History {
    rules: Arc<ColumnRules>,
    stream: Stream,
    length: usize,
    window: usize,
}

impl Blueprint for History {
    fn stepper<V: Lanes>(&self, _: &Game, &format: &Format) -> Box<dyn Stepper<V>> {
        let Self { rules, stream, length, window } = self.clone();
        each_column(move || State {
            rules: rules.clone(),
            matcher: Matcher::new(stream, length, window, &format),
            next: Continuation::default(),
        })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Some(matcher_bytes(self.window, format))
    }
}

struct State<V> {
    rules: Arc<ColumnRules>,
    matcher: Matcher<V>,
    next: Continuation<V>,
}

impl<V: Lanes> ColumnStrategy<V> for State<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.rules.beat_if(self.next.length.gt(0), self.next.rounds.theirs, dice)
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, _: Mask<V>) {
        self.next = self.matcher.observe(rounds).within(WIDEST_WINDOW);
    }
}
