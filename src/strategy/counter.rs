//! A strategy that counts the opponent's shapes and beats the most frequent.

use super::{Strategy, Table};
use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use std::hint::select_unpredictable;

/// What a counter keeps separate counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// One set of counts for the whole match.
    WholeMatch,
    /// One for each combination of the last round's shapes.
    LastRound,
}

/// Beats the most frequent shape in the current context; a tie goes to the shape seen last.
#[derive(Debug, Clone)]
pub(crate) struct Counter {
    context: Context,
    response: Table,
}

impl Counter {
    pub(crate) fn new(game: &Game, context: Context) -> Self {
        let replies = |last: Option<Round>| last.map_or(vec![], |it| game.best_replies(it.theirs));
        Self { context, response: Table::uniform_among(game, replies) }
    }

    pub(crate) fn context(&self) -> Context {
        self.context
    }

    /// The table that answers the most frequent shape, which is looked up as if it were the last
    /// round. Its first-round row applies while the context has no counts.
    pub(crate) fn response(&self) -> &Table {
        &self.response
    }

    pub(super) fn start(&self) -> impl Strategy + use<> {
        let (contexts, present) = match self.context {
            Context::WholeMatch => (1, Some(0)),
            Context::LastRound => (self.response.shape_count().pow(2), None),
        };
        Counting { counter: self.clone(), seen: vec![None; contexts], counts: Vec::new(), present }
    }
}

struct Counting {
    counter: Counter,
    seen: Vec<Option<Seen>>,
    /// The counts of each context, allocated when first needed, since a large game has thousands.
    counts: Vec<u32>,
    present: Option<usize>,
}

#[derive(Clone, Copy)]
struct Seen {
    first_count: u32,
    top: Shape,
}

impl Strategy for Counting {
    #[inline]
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let seen = self.present.and_then(|context| self.seen[context]);
        let top = seen.map(|seen| Round { mine: seen.top, theirs: seen.top });
        self.counter.response.choose(top, dice)
    }

    #[inline]
    fn observe(&mut self, Round { mine, theirs }: Round) {
        let shapes = self.counter.response.shape_count();
        if let Some(context) = self.present {
            let seen = self.seen[context].get_or_insert_with(|| {
                let first_count = self.counts.len();
                self.counts.resize(first_count + shapes, 0);
                Seen { first_count: first_count as u32, top: theirs }
            });
            let counts = &mut self.counts[seen.first_count as usize..];
            counts[theirs.index()] += 1;
            let leads = counts[theirs.index()] >= counts[seen.top.index()];
            seen.top = select_unpredictable(leads, theirs, seen.top);
        }
        if self.counter.context == Context::LastRound {
            self.present = Some(mine.index() * shapes + theirs.index());
        }
    }
}
