//! What each side has played in 16 contexts.
//!
//! The opponent's shapes show its habits. The champion's own show what an opponent that counts
//! would expect of it. A shape's count is kept as its excess over the mean, so it seldom saturates.

use super::arithmetic::{LANES, ONE, round, step};
use super::history::History;
use crate::lanes::Fixed;

// A context counts each shape in four ways.
pub(super) const THEIRS: usize = 0;
pub(super) const MINE: usize = 1;
pub(super) const THEIRS_LATELY: usize = 2;
pub(super) const MINE_LATELY: usize = 3;
const KINDS: usize = 4;
/// A vector holds the counts of this many shapes.
const CELLS: usize = LANES / KINDS;

/// Multiplies each count whenever its context occurs.
const DECAYS: [f32; KINDS] = [1.0, 1.0, 0.32, 0.85];
/// The first context uses sliding windows of these lengths instead of decay.
const WINDOWS: [usize; KINDS] = [20, 20, 10, 50];
/// The context with the most values. A short match meets few, so it makes their rows as it goes.
const DEEPEST: usize = 10;
/// The contexts from this one on count a side's step from its last shape, not the shape itself.
const RELATIVE: usize = LANES - 3;
/// The last context is the round's number modulo this, which catches cycles of 2, 3 or 6 rounds.
const PERIOD: usize = 6;

/// A context has a row for each value, up to these limits. Beyond them, values are hashed.
const MAX_ROWS: usize = 729;
const MAX_CELLS: usize = 1 << 14;

/// The value of each context. `gap` is the step from their last shape to mine.
#[inline(always)]
fn contexts(
    shapes: usize,
    theirs: [usize; 3],
    mine: [usize; 3],
    gap: usize,
    phase: usize,
) -> [u64; LANES] {
    let ([t1, t2, t3], [m1, m2, m3]) = (theirs, mine);
    let of =
        |digits: &[usize]| digits.iter().fold(0, |value, &it| value * shapes as u64 + it as u64);
    [
        0,
        0,
        of(&[t1]),
        of(&[t1, t2]),
        of(&[t1, t2, t3]),
        of(&[m1]),
        of(&[m1, m2]),
        of(&[m1, m2, m3]),
        of(&[t1, m1]),
        of(&[t1, m1, t2, m2]),
        of(&[t1, m1, t2, m2, t3, m3]),
        of(&[t1, m2]),
        of(&[m1, t2]),
        0,
        gap as u64,
        phase as u64,
    ]
}

/// What one round adds to a count. It is a multiple of `shapes`, so that the mean is exact.
#[inline(always)]
pub(super) fn unit(shapes: usize, kind: usize) -> i16 {
    let most = if kind < THEIRS_LATELY { 48 } else { 600 };
    ((most / shapes).max(1) * shapes) as i16
}

/// How many vectors a row has. After the shapes' cells comes one for their mean.
#[inline(always)]
fn width(shapes: usize) -> usize {
    (shapes + 1).div_ceil(CELLS)
}

/// Where the rows of each context are, and what a round adds to one.
pub(super) struct Layout<F> {
    first_rows: [usize; LANES],
    row_counts: [usize; LANES],
    /// How many rows a match starts with.
    first_row_count: usize,
    /// For each shape, the row of a round in which both sides play it.
    increments: Vec<F>,
}

impl<F: Fixed> Layout<F> {
    pub fn new(shapes: usize) -> Self {
        let most = MAX_ROWS.min(MAX_CELLS / shapes) as u64;
        let largest = contexts(shapes, [shapes - 1; 3], [shapes - 1; 3], shapes - 1, PERIOD - 1);
        let row_counts = largest.map(|value| most.min(value + 1) as usize);
        let increment = |index: usize| {
            F::from_fn(|lane| {
                let (played, cell) =
                    (index / width(shapes), index % width(shapes) * CELLS + lane / KINDS);
                let unit = unit(shapes, lane % KINDS);
                let mean = unit / shapes as i16;
                if cell < shapes { i16::from(cell == played) * unit - mean } else { mean }
            })
        };
        let made = |contexts: usize| {
            (0..contexts).map(|it| if it == DEEPEST { 1 } else { row_counts[it] }).sum()
        };
        Self {
            first_rows: std::array::from_fn(made),
            first_row_count: made(LANES),
            row_counts,
            increments: (0..shapes * width(shapes)).map(increment).collect(),
        }
    }

    /// One vector of the row of a round.
    #[inline(always)]
    fn increment(&self, shapes: usize, part: usize, [theirs, mine]: [usize; 2]) -> F {
        let of = |shape: usize| self.increments[shape * width(shapes) + part];
        F::from_fn(|lane| -i16::from(lane % 2 == MINE)).select(of(mine), of(theirs))
    }
}

pub(super) struct Counts<F> {
    table: Vec<F>,
    /// For each value of the deepest context, its row, or 0 until it occurs.
    deepest: Vec<u16>,
    /// Where the current row of each context starts.
    rows: [usize; LANES],
    /// Those rows' cells, with a lane for each context.
    cells: Vec<[F; KINDS]>,
    /// For each shape, its excess in each current context.
    pub present: Vec<[F; KINDS]>,
}

impl<F: Fixed> Counts<F> {
    pub fn new(shapes: usize, layout: &Layout<F>) -> Self {
        let mut table = Vec::with_capacity(
            width(shapes) * (layout.first_row_count + layout.row_counts[DEEPEST]),
        );
        table.resize(width(shapes) * layout.first_row_count, F::zeroed());
        let mut deepest = vec![0; layout.row_counts[DEEPEST]];
        deepest[0] = layout.first_rows[DEEPEST] as u16;
        Self {
            table,
            deepest,
            rows: layout.first_rows.map(|row| row * width(shapes)),
            cells: vec![[F::zeroed(); _]; width(shapes) * CELLS],
            present: vec![[F::zeroed(); _]; shapes],
        }
    }

    /// The mean count of a shape in each current context.
    #[inline(always)]
    pub fn mean(&self, shapes: usize, kind: usize) -> F {
        self.cells[shapes][kind]
    }

    /// Counts the last round, and enters the contexts that end with it.
    #[inline(always)]
    pub fn advance(&mut self, shapes: usize, layout: &Layout<F>, history: &History) {
        let ([t1, m1], [t2, m2], [t3, m3]) = (history.round(0), history.round(1), history.round(2));
        let (table, steps) = (&mut self.table[..], [step(t2, t1, shapes), step(m2, m1, shapes)]);
        let decays = F::from_fn(|lane| round(ONE * DECAYS[lane % KINDS]));
        for part in 0..width(shapes) {
            let added = layout.increment(shapes, part, [t1, m1]);
            table[part] = table[part] + added;
            for (kind, window) in WINDOWS.into_iter().enumerate() {
                if history.rounds() > window {
                    let old =
                        layout.increments[history.round(window)[kind % 2] * width(shapes) + part];
                    table[part] =
                        table[part] - (old & F::from_fn(|lane| -i16::from(lane % KINDS == kind)));
                }
            }
            for &row in &self.rows[1..RELATIVE] {
                table[row + part] = table[row + part] * decays + added;
            }
            let added = layout.increment(shapes, part, steps);
            for &row in &self.rows[RELATIVE..] {
                table[row + part] = table[row + part] * decays + added;
            }
        }

        let (gap, phase) = (step(t1, m1, shapes), history.rounds() % PERIOD);
        let mut values = contexts(shapes, [t1, t2, t3], [m1, m2, m3], gap, phase);
        // With three shapes every value has its own row.
        if shapes > 3 {
            for (value, count) in values.iter_mut().zip(layout.row_counts) {
                if *value >= count as u64 {
                    *value =
                        ((value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * count as u64) >> 32;
                }
            }
        }
        for ((row, first), value) in self.rows.iter_mut().zip(&layout.first_rows).zip(&values) {
            *row = (first + *value as usize) * width(shapes);
        }
        let row = &mut self.deepest[values[DEEPEST] as usize];
        if *row == 0 {
            *row = (self.table.len() / width(shapes)) as u16;
            self.table.resize(self.table.len() + width(shapes), F::zeroed());
        }
        self.rows[DEEPEST] = usize::from(*row) * width(shapes);

        let cells = &mut self.cells[..width(shapes) * CELLS];
        for (part, cells) in cells.chunks_exact_mut(CELLS).enumerate() {
            let mut rows = [F::zeroed(); LANES];
            for (row, start) in rows.iter_mut().zip(self.rows) {
                *row = self.table[start + part];
            }
            cells.as_flattened_mut().copy_from_slice(&F::transpose(&rows));
        }
        let is_relative = F::from_fn(|context| -i16::from(context >= RELATIVE));
        for (shape, present) in self.present[..shapes].iter_mut().enumerate() {
            let steps = [&cells[step(t1, shape, shapes)], &cells[step(m1, shape, shapes)]];
            for kind in 0..KINDS {
                present[kind] = is_relative.select(steps[kind % 2][kind], cells[shape][kind]);
            }
        }
    }
}
