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
        let chances = self.response.chances();
        let certain = |row| (!chances.is_random(row)).then(|| chances.choice(row, 0) as u8);
        let certain = self.rows.iter().map(|&row| certain(row as usize)).collect();
        let (blocks, places) = Default::default();
        Box::new(ManyCounting { counter: self, certain, each, blocks, places })
    }
}

/// [`Counting`] for many matches, with no pointer to follow on the way to their counts.
struct ManyCounting {
    counter: Arc<Counter>,
    /// For each of its rows, the shape that any roll gives, if there is one.
    certain: Vec<Option<u8>>,
    /// The length of one match's blocks.
    each: usize,
    blocks: Vec<u32>,
    places: Vec<Place>,
}

#[derive(Clone, Default)]
struct Place {
    /// Where the block of the present context starts.
    present: u32,
    /// The rolls that did not matter. They are made only once a later one does.
    unrolled: u32,
}

impl Lockstep for ManyCounting {
    fn begin(&mut self, game: &Game, formats: &[Format; 2], count: usize) {
        self.places.clear();
        (0..count).for_each(|index| self.begin_at(index, game, &formats[0]));
    }

    fn begin_at(&mut self, index: usize, _: &Game, _: &Format) {
        let count = self.places.len().max(index + 1);
        self.places.resize(count, Place::default());
        self.blocks.resize(count * self.each, 0);
        self.blocks[index * self.each..][..self.each].fill(0);
        self.places[index] = Place { present: (index * self.each) as u32, unrolled: 0 };
    }

    fn step(&mut self, Step { live, last, dice, chosen }: Step) {
        let Counter { context, response, rows } = &*self.counter;
        let (blocks, places) = (&mut self.blocks[..], &mut self.places[..]);
        // With equal lengths, one bounds check serves all the slices.
        let (chosen, certain) = (&mut chosen[..places.len()], &self.certain[..]);
        if let Some(last) = last {
            let [mine, theirs] = last.map(|shapes| &shapes[..places.len()]);
            let (each, width, has_contexts) =
                (self.each, rows.len(), *context == Context::LastRound);
            for index in live.iter().map(|&index| usize::from(index)) {
                let [mine, theirs] = [mine[index], theirs[index]].map(usize::from);
                let present = &mut places[index].present;
                count(&mut blocks[*present as usize..], theirs);
                if has_contexts {
                    let context = mine * (width - 1) + theirs;
                    *present = (index * each + (1 + context) * width) as u32;
                }
            }
        }
        for index in live.iter().map(|&index| usize::from(index)) {
            let Place { present, unrolled } = &mut places[index];
            let top = blocks[*present as usize] as usize;
            if let Some(shape) = certain[top] {
                (chosen[index], *unrolled) = (shape, *unrolled + 1);
            } else {
                dice[index].pass_over(std::mem::take(unrolled), response.die());
                chosen[index] =
                    response.choose_in(rows[top] as usize, &mut dice[index]).index() as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_matches_play_as_each_does_alone() {
        let contexts = [Context::WholeMatch, Context::LastRound];
        for (game, context) in
            [Game::rps(), Game::rpsls()].iter().flat_map(|it| contexts.map(|c| (it, c)))
        {
            let (code, format) = (Counter::new(game, context).into_code(), Format::default());
            let (mut many, mut opponent) = (code.lockstep(), Dice::seeded(9));
            let mut dice = [0, 1, 2].map(Dice::seeded);
            let mut alone = dice.clone().map(|dice| (code.start(game, &format), dice));
            many.begin(game, &[format; 2], 3);
            let mut last: Option<[[u8; 3]; 2]> = None;
            for _ in 0..200 {
                let (mut chosen, told) = ([0; 3], last.as_ref().map(|[a, b]| [&a[..], b]));
                many.step(Step {
                    live: &[0, 1, 2],
                    last: told,
                    dice: &mut dice,
                    chosen: &mut chosen,
                });
                let theirs = [(); 3].map(|()| opponent.below(game.shape_count()));
                for (((strategy, dice), chosen), theirs) in alone.iter_mut().zip(chosen).zip(theirs)
                {
                    let mine = strategy.choose(dice);
                    assert_eq!(mine.index(), usize::from(chosen));
                    strategy.observe(Round { mine, theirs: Shape::new(theirs) });
                }
                last = Some([chosen, theirs.map(|it| it as u8)]);
            }
        }
    }
}
