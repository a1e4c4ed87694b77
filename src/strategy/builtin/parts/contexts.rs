//! A row of weights for each context: the last few rounds of a match.

use super::hashed_rows::HashedRows;
use super::prelude::*;
use super::{Matcher, Stream, WIDEST_WINDOW, matcher_bytes};
use crate::lanes::Portable;
use std::collections::VecDeque;

/// Dense storage is used up to this many words per round of a match. More would go mostly unused.
const WORDS_PER_ROUND: usize = 8;
const MAX_DENSE_WORDS: usize = 1 << 15;
/// A hash map starts with room for at most this many rows.
const MAX_RESERVED: u32 = 1 << 14;
/// A match's rows are all dropped once they have more weights than this, which bounds its memory.
const MAX_WEIGHTS: usize = 1 << 21;

/// A context is the last `order` symbols of a stream.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    stream: Stream,
    order: usize,
    shapes: usize,
    /// The weights in a row, and the words that hold them.
    weights: usize,
    width: usize,
}

pub(crate) struct Contexts<V, W> {
    /// The row of each match's current context, padded to whole quads.
    row: Vec<W>,
    layout: Layout,
    /// Rows that take turns between the matches: the first of each, then the second, and so on.
    cells: Vec<u32>,
    store: Store<V>,
}

/// What the rows in the cells are.
enum Store<V> {
    /// One for every possible context, indexed by its packed symbols. 0 is an unplayed round.
    Dense { symbols: Int<V>, mask: i32 },
    /// One of zeros, and then every round's. History matching finds the context's latest row.
    Matched { matcher: Matcher<V>, rounds: i32 },
    /// Only the current one. Matches too long for the others each have a hash map.
    Hashed { symbols: VecDeque<Int<V>>, matches: Vec<Option<HashedRows>>, usual_rows: usize },
}

fn is_short(format: &Format) -> bool {
    format.longest_match() as usize <= WIDEST_WINDOW
}

impl Layout {
    /// For rows of so many weights of the type `W`.
    pub fn new<W: Weight<Portable>>(
        stream: Stream,
        order: usize,
        shapes: usize,
        weights: usize,
    ) -> Self {
        Self { stream, order, shapes, weights, width: 4 * weights.div_ceil(W::PER_QUAD) }
    }

    /// An estimate of the most memory that one match allocates.
    pub fn bytes(self, format: &Format) -> usize {
        let row = self.width * size_of::<u32>();
        match self.dense_rows(format) {
            Some(rows) => rows * row,
            None if is_short(format) => {
                row * (format.longest_match() as usize + 1) + matcher_bytes(WIDEST_WINDOW, format)
            }
            None => {
                let (usual, most) = (self.usual_rows(format), self.rows_in(format.longest_match()));
                // A map may have twice the capacity that it needs, and so may a vector that has grown.
                512 + most * (2 * 20 + if most > usual { 2 * row } else { row })
            }
        }
    }

    fn symbol_count(self) -> usize {
        if self.stream == Stream::Both { self.shapes.pow(2) } else { self.shapes }
    }

    #[inline(always)]
    fn symbol_bits(self) -> u32 {
        self.symbol_count().ilog2() + 1
    }

    fn dense_rows(self, format: &Format) -> Option<usize> {
        let rows = 1_usize.checked_shl(self.symbol_bits() * self.order as u32)?;
        let most = (format.usual_match() as usize).saturating_mul(WORDS_PER_ROUND);
        (rows <= (most.min(MAX_DENSE_WORDS) / self.width).max(1)).then_some(rows)
    }

    fn usual_rows(self, format: &Format) -> usize {
        self.rows_in(format.usual_match().min(MAX_RESERVED))
    }

    fn hashed_rows(self, usual_rows: usize) -> HashedRows {
        HashedRows::new(self.order, self.width, usual_rows, MAX_WEIGHTS / self.weights)
    }

    /// The most contexts that are held in a match of this length.
    fn rows_in(self, rounds: u32) -> usize {
        let possible =
            self.symbol_count().saturating_pow(self.order as u32).saturating_add(self.order);
        possible.min(rounds as usize).min(MAX_WEIGHTS / self.weights + 1)
    }
}

impl<V: Lanes, W: Weight<V>> Contexts<V, W> {
    pub fn new(layout: Layout, format: &Format) -> Self {
        let (rows, store) = match layout.dense_rows(format) {
            Some(rows) => (rows, Store::Dense { symbols: Int::default(), mask: rows as i32 - 1 }),
            None if is_short(format) => {
                let matcher = Matcher::new(layout.stream, layout.order, WIDEST_WINDOW, format);
                (format.longest_match() as usize + 1, Store::Matched { matcher, rounds: 0 })
            }
            None => {
                let symbols = vec![Int::default(); layout.order].into();
                let matches = (0..V::WORDS).map(|_| None).collect();
                let usual_rows = layout.usual_rows(format);
                (1, Store::Hashed { symbols, matches, usual_rows })
            }
        };
        let row = vec![W::default(); layout.width / 4 * W::PER_QUAD];
        Self { row, layout, cells: vec![0; rows * V::WORDS * layout.width], store }
    }

    #[inline(always)]
    pub fn row(&mut self) -> &mut [W] {
        &mut self.row[..self.layout.weights]
    }

    /// Stores the current row, and loads that of the context that ends with this round.
    #[inline(always)]
    pub fn advance(&mut self, last: Rounds<V>, live: Mask<V>) {
        let Self { row, layout, cells, store } = self;
        if layout.order == 0 {
            return;
        }
        let symbol = Int::from(1)
            + match layout.stream {
                Stream::Theirs => last.theirs,
                Stream::Mine => last.mine,
                Stream::Both => last.mine * layout.shapes as i32 + last.theirs,
            };
        let (left, entered) = match store {
            Store::Dense { symbols, mask } => {
                let entered = (*symbols << layout.symbol_bits() | symbol) & *mask;
                (std::mem::replace(symbols, entered), entered)
            }
            Store::Matched { matcher, rounds } => {
                *rounds += 1;
                let found = matcher.observe(last).within(WIDEST_WINDOW);
                let is_known = found.length.eq(layout.order as i32);
                (Int::from(*rounds), (Int::from(*rounds + 1) - found.distance).only_if(is_known))
            }
            Store::Hashed { .. } => Default::default(),
        };
        let (left, entered) = (start_of(left, layout), start_of(entered, layout));
        for (quad, weights) in (0..).zip(row.chunks_exact(W::PER_QUAD)) {
            Int::scatter_quads(&[W::to_quad(weights)], cells, left + 4 * quad);
        }
        if let Store::Hashed { symbols, matches, usual_rows } = store {
            symbols.push_back(symbol);
            let leaving = symbols.pop_front().unwrap_or_default();
            let rows = matches.iter_mut().zip(cells.chunks_exact_mut(layout.width));
            for (lane, (rows, row)) in rows.enumerate().filter(|(lane, _)| live.holds_in(*lane)) {
                rows.get_or_insert_with(|| layout.hashed_rows(*usual_rows)).advance(
                    row,
                    symbol.numbers()[lane] as u64,
                    leaving.numbers()[lane] as u64,
                );
            }
        }
        for (quad, weights) in (0..).zip(row.chunks_exact_mut(W::PER_QUAD)) {
            W::from_quad(Int::gather_quad(cells, entered + 4 * quad), weights);
        }
    }
}

/// Where a row of each match starts in the cells.
#[inline(always)]
fn start_of<V: Lanes>(row: Int<V>, layout: &Layout) -> Int<V> {
    ((row << V::WORDS.ilog2()) + Int::lane_numbers()) * layout.width as i32
}
