//! A strategy that counts the opponent's shapes and beats the most frequent.

use super::code::Factory;
use super::{Code, Lockstep, Step, Strategy, Table};
use crate::dice::Dice;
use crate::game::{Format, Game, Round, Shape};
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
        let (blocks, starts) = self.dense_blocks().map_or((1, shapes * shapes), |count| (count, 0));
        let (blocks, starts) = (vec![0; blocks * (1 + shapes)], vec![0; starts].into());
        Counting { counter: self.clone(), blocks, starts, present: 0 }
    }

    pub(super) fn into_code(self) -> Code {
        match self.dense_blocks() {
            Some(_) => Code(Arc::new(self)),
            None => Code::new(move |_, _| self.start()),
        }
    }

    /// How many blocks of counts a match has, if it has them all from its start.
    fn dense_blocks(&self) -> Option<usize> {
        let shapes = self.response.shape_count();
        match self.context {
            Context::WholeMatch => Some(1),
            Context::LastRound => (shapes <= MAX_DENSE_SHAPES).then_some(1 + shapes * shapes),
        }
    }
}

/// A block has the place in it of the highest count, or 0, and then the count of each shape.
#[inline(always)]
fn count(block: &mut [u32], theirs: usize) {
    let (top, seen) = (block[0], 1 + theirs);
    let (most, count) = (block[top as usize], block[seen] + 1);
    block[seen] = count;
    block[0] = select_unpredictable(count >= most, seen as u32, top);
}

struct Counting {
    counter: Counter,
    /// One for each context. The first serves until a round has been played.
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
        count(&mut self.blocks[self.present..], theirs.index());
        if self.counter.context == Context::LastRound {
            let width = self.counter.rows.len();
            let context = mine.index() * (width - 1) + theirs.index();
            self.present = if self.starts.is_empty() {
                (1 + context) * width
            } else {
                self.find_block(context)
            };
        }
    }
}

impl Factory for Counter {
    fn start(&self, _: &Game, _: &Format) -> Box<dyn Strategy> {
        Box::new(Counter::start(self))
    }

    fn lockstep(self: Arc<Self>) -> Box<dyn Lockstep> {
        let each = self.dense_blocks().expect("its blocks are dense") * self.rows.len();
        Box::new(ManyCounting { counter: self, each, blocks: Vec::new(), present: Vec::new() })
    }
}

/// [`Counting`] for many matches, with no pointer to follow on the way to their counts.
struct ManyCounting {
    counter: Arc<Counter>,
    /// The length of one match's blocks.
    each: usize,
    blocks: Vec<u32>,
    present: Vec<u32>,
}

impl Lockstep for ManyCounting {
    fn begin(&mut self, game: &Game, formats: &[Format; 2], count: usize) {
        (0..count).for_each(|index| self.begin_at(index, game, &formats[0]));
    }

    fn begin_at(&mut self, index: usize, _: &Game, _: &Format) {
        let count = self.present.len().max(index + 1);
        self.present.resize(count, 0);
        self.blocks.resize(count * self.each, 0);
        self.blocks[index * self.each..][..self.each].fill(0);
        self.present[index] = (index * self.each) as u32;
    }

    fn step(&mut self, Step { live, last, dice, chosen }: Step) {
        let Self { counter, each, blocks, present } = self;
        if let Some(last) = last {
            count_all(counter, *each, live, last, blocks, present);
        }
        choose_all(counter, live, blocks, present, dice, chosen);
    }
}

// As for `step_all`, the slices are arguments so that the compiler knows that they do not overlap.
#[inline(never)]
fn count_all(
    counter: &Counter,
    each: usize,
    live: &[u16],
    [mine, theirs]: [&[u8]; 2],
    blocks: &mut [u32],
    present: &mut [u32],
) {
    let (mine, theirs, width) =
        (&mine[..present.len()], &theirs[..present.len()], counter.rows.len());
    for index in live.iter().map(|&index| usize::from(index)) {
        let [mine, theirs] = [mine[index], theirs[index]].map(usize::from);
        count(&mut blocks[present[index] as usize..], theirs);
        if counter.context == Context::LastRound {
            let context = mine * (width - 1) + theirs;
            present[index] = (index * each + (1 + context) * width) as u32;
        }
    }
}

#[inline(never)]
fn choose_all(
    Counter { response, rows, .. }: &Counter,
    live: &[u16],
    blocks: &[u32],
    present: &[u32],
    dice: &mut [Dice],
    chosen: &mut [u8],
) {
    let (dice, chosen) = (&mut dice[..present.len()], &mut chosen[..present.len()]);
    let (rows, chances) = (&rows[..], response.chances());
    let die = chances.die();
    for index in live.iter().map(|&index| usize::from(index)) {
        let row = rows[blocks[present[index] as usize] as usize];
        chosen[index] = chances.choice(row as usize, dice[index].roll(die)) as u8;
    }
}
