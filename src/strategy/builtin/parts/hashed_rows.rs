//! A row of numbers for each context that has occurred, found by the context's hash.

use rustc_hash::FxHashMap;

/// A match's rows are all dropped once they pass this size, which bounds its memory.
pub(super) const MAX_BYTES: usize = 16 << 20;

pub(crate) struct HashedRows {
    width: usize,
    starts: FxHashMap<u64, u32>,
    numbers: Vec<f64>,
    /// Where the current context's row starts.
    start: usize,
}

impl HashedRows {
    /// Starts in context 0, with capacity for this many rows.
    pub fn new(width: usize, rows: usize) -> Self {
        let mut new = Self {
            width,
            starts: FxHashMap::with_capacity_and_hasher(rows, Default::default()),
            numbers: Vec::with_capacity(rows * width),
            start: 0,
        };
        new.enter(0);
        new
    }

    #[inline]
    pub fn enter(&mut self, context: u64) {
        if self.numbers.len() > MAX_BYTES / size_of::<f64>() {
            self.starts.clear();
            self.numbers.clear();
        }
        self.start = *self.starts.entry(context).or_insert_with(|| {
            let start = self.numbers.len();
            self.numbers.resize(start + self.width, 0.0);
            start as u32
        }) as usize;
    }

    #[inline]
    pub fn row(&mut self) -> &mut [f64] {
        &mut self.numbers[self.start..][..self.width]
    }
}
