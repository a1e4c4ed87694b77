//! A row of numbers, one for each shape, for each context: the last few rounds of a match.

use super::hashed_rows::MAX_BYTES;
use super::prelude::*;
use super::{HashedRows, Matcher, Stream, Suffixes, WIDEST_WINDOW, matcher_bytes};

/// Dense storage is used up to this many numbers per round of a match. More would go mostly unused.
const NUMBERS_PER_ROUND: usize = 4;
const MAX_DENSE_NUMBERS: usize = 1 << 14;

/// A context is the last `order` symbols of a stream.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub stream: Stream,
    pub order: usize,
    pub shapes: usize,
}

pub(crate) struct Contexts<V> {
    /// The row of each match's current context.
    pub row: Vec<Real<V>>,
    layout: Layout,
    store: Store<V>,
}

enum Store<V> {
    /// A row for every possible context, indexed by its packed symbols. 0 is an unplayed round.
    Dense { cells: Vec<f64>, symbols: Int<V>, mask: i32 },
    /// Every round's row, after one of zeros. History matching finds the context's latest row.
    Matched { matcher: Matcher<V>, rows: Vec<Real<V>> },
    /// For matches too long for that: a hash map per match, of the contexts seen so far.
    Hashed { matches: Vec<Option<(Suffixes, HashedRows)>>, usual_rows: usize },
}

fn is_short(format: &Format) -> bool {
    format.longest_match() as usize <= WIDEST_WINDOW
}

impl Layout {
    /// An estimate of the most memory that one match allocates.
    pub fn bytes(self, format: &Format) -> usize {
        let row = self.shapes * size_of::<f64>();
        match self.dense_rows(format) {
            Some(rows) => rows * row,
            None if is_short(format) => {
                row * (format.longest_match() as usize + 1) + matcher_bytes(WIDEST_WINDOW, format)
            }
            // A vector or a map that has grown may have twice the capacity that it needs.
            None => 512 + 2 * (row + 24) * self.rows_in(format.longest_match()),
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
        let most = (format.usual_match() as usize).saturating_mul(NUMBERS_PER_ROUND);
        (rows <= (most.min(MAX_DENSE_NUMBERS) / self.shapes).max(1)).then_some(rows)
    }

    /// The most contexts that are held in a match of this length.
    fn rows_in(self, rounds: u32) -> usize {
        let possible =
            self.symbol_count().saturating_pow(self.order as u32).saturating_add(self.order);
        possible.min(rounds as usize).min(MAX_BYTES / size_of::<f64>() / self.shapes + 1)
    }
}

impl<V: Lanes> Contexts<V> {
    pub fn new(layout: Layout, format: &Format) -> Self {
        let store = match layout.dense_rows(format) {
            Some(rows) => Store::Dense {
                cells: vec![0.0; V::WORDS * rows * layout.shapes],
                symbols: Int::default(),
                mask: rows as i32 - 1,
            },
            None if is_short(format) => {
                let mut rows =
                    Vec::with_capacity((format.longest_match() as usize + 1) * layout.shapes);
                rows.resize(layout.shapes, Real::default());
                Store::Matched {
                    matcher: Matcher::new(layout.stream, layout.order, WIDEST_WINDOW, format),
                    rows,
                }
            }
            None => Store::Hashed {
                matches: (0..V::WORDS).map(|_| None).collect(),
                usual_rows: layout.rows_in(format.usual_match().min(1000)),
            },
        };
        Self { row: vec![Real::default(); layout.shapes], layout, store }
    }

    /// Stores the current row, and loads that of the context that ends with this round.
    #[inline(always)]
    pub fn advance(&mut self, rounds: Rounds<V>, live: Mask<V>) {
        let (Layout { stream, order, shapes }, Rounds { mine, theirs }) = (self.layout, rounds);
        let symbol = match stream {
            Stream::Theirs => theirs,
            Stream::Mine => mine,
            Stream::Both => mine * shapes as i32 + theirs,
        };
        match &mut self.store {
            Store::Dense { .. } if order == 0 => {}
            Store::Dense { cells, symbols, mask } => {
                let first_row = Int::lane_numbers() * (*mask + 1);
                let left = (first_row + *symbols) * shapes as i32;
                *symbols = (*symbols << self.layout.symbol_bits() | (symbol + 1)) & *mask;
                let entered = (first_row + *symbols) * shapes as i32;
                let (left, entered) = (left.in_memory(), entered.in_memory());
                for (shape, column) in self.row.iter_mut().enumerate() {
                    let cells = &mut cells[shape..];
                    for lane in 0..V::WORDS {
                        cells[left[lane] as u32 as usize] = *column.number(lane);
                    }
                    *column = Real::from_fn(|lane| cells[entered[lane] as u32 as usize]);
                }
            }
            Store::Matched { matcher, rows } => {
                rows.extend_from_slice(&self.row);
                let [found] = matcher.observe(rounds, [WIDEST_WINDOW]);
                let is_known = found.length.eq(order as i32);
                if !is_known.any() {
                    return self.row.fill(Real::default());
                }
                let starts = (Int::from(rows.len() as i32) - found.distance * shapes as i32)
                    .only_if(is_known);
                let starts = starts.in_memory();
                for (shape, column) in self.row.iter_mut().enumerate() {
                    *column = Real::from_fn(|lane| rows[starts[lane] as usize + shape].get(lane));
                }
            }
            Store::Hashed { matches, usual_rows } => {
                for (lane, state) in
                    matches.iter_mut().enumerate().filter(|(lane, _)| live.holds_in(*lane))
                {
                    let (suffixes, rows) = state.get_or_insert_with(|| {
                        (Suffixes::new(order), HashedRows::new(shapes, *usual_rows))
                    });
                    for (stored, column) in rows.row().iter_mut().zip(&mut self.row) {
                        *stored = *column.number(lane);
                    }
                    suffixes.push(symbol.numbers()[lane] as usize);
                    rows.enter(suffixes.key());
                    for (stored, column) in rows.row().iter().zip(&mut self.row) {
                        *column.number(lane) = *stored;
                    }
                }
            }
        }
    }
}
