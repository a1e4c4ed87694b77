//! A strategy that counts the opponent's shapes and beats the most frequent.

use super::{Strategy, Table};
use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use std::hint::select_unpredictable;
use std::sync::Arc;

/// With more shapes, a match meets few of the contexts, so their counts are added as it does.
const MAX_DENSE_SHAPES: usize = 5;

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
    /// The response's row while there are no counts, and then for each most frequent shape.
    rows: Arc<[u32]>,
}

impl Counter {
    pub(crate) fn new(game: &Game, context: Context) -> Self {
        let replies = |last: Option<Round>| last.map_or(vec![], |it| game.best_replies(it.theirs));
        let response = Table::uniform_among(game, replies);
        let tops = game.shapes().map(|top| Some(Round { mine: top, theirs: top }));
        let rows = [None].into_iter().chain(tops).map(|top| response.row(top) as u32).collect();
        Self { context, response, rows }
    }

    pub(crate) fn context(&self) -> Context {
        self.context
    }

    /// The table that answers the most frequent shape, which is looked up as if it were the last
    /// round. Its first-round row applies while the context has no counts.
    pub(crate) fn response(&self) -> &Table {
        &self.response
    }

    /// The response's row for each most frequent shape.
    pub(crate) fn rows_against(&self) -> &[u32] {
        &self.rows[1..]
    }

    pub(super) fn start(&self) -> impl Strategy + use<> {
        let shapes = self.response.shape_count();
        let (blocks, starts) = match self.context {
            Context::WholeMatch => (1, 0),
            Context::LastRound if shapes <= MAX_DENSE_SHAPES => (1 + shapes * shapes, 0),
            Context::LastRound => (1, shapes * shapes),
        };
        let (blocks, starts) = (vec![0; blocks * (1 + shapes)], vec![0; starts].into());
        Counting { counter: self.clone(), blocks, starts, present: 0 }
    }
}

struct Counting {
    counter: Counter,
    /// For each context: the place in its block of the highest count, or 0, and the count of each
    /// shape. The first block serves until a round has been played.
    blocks: Vec<u32>,
    /// Only in a large game: where each context's block starts, or 0 until it is needed.
    starts: Box<[u32]>,
    /// Where the block of the present context starts.
    present: usize,
}

impl Counting {
    #[inline(never)]
    fn find_block(&mut self, context: usize) -> usize {
        if self.starts[context] == 0 {
            self.starts[context] = self.blocks.len() as u32;
            self.blocks.resize(self.blocks.len() + self.counter.rows.len(), 0);
        }
        self.starts[context] as usize
    }
}

impl Strategy for Counting {
    #[inline]
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let row = self.counter.rows[self.blocks[self.present] as usize];
        self.counter.response.choose_in(row as usize, dice)
    }

    #[inline]
    fn observe(&mut self, Round { mine, theirs }: Round) {
        let (block, width) = (&mut self.blocks[self.present..], self.counter.rows.len());
        let (top, seen) = (block[0], 1 + theirs.index());
        block[seen] += 1;
        block[0] = select_unpredictable(block[seen] >= block[top as usize], seen as u32, top);
        if self.counter.context == Context::LastRound {
            let context = mine.index() * (width - 1) + theirs.index();
            self.present = if self.starts.is_empty() {
                (1 + context) * width
            } else {
                self.find_block(context)
            };
        }
    }
}
