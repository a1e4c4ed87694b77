//! One match's row of words for each context that has occurred, found by the context's hash.

use rustc_hash::FxHashMap;

/// The base of the polynomial that hashes a context.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct HashedRows {
    /// The hash of the current context, and the factor of a symbol that has just left it.
    hash: u64,
    leaving_factor: u64,
    starts: FxHashMap<u64, u32>,
    words: Vec<u32>,
    /// Where the current context's row starts.
    start: usize,
    /// The rows are all dropped once there are more than this.
    most_rows: usize,
}

impl HashedRows {
    /// Starts in the context of unplayed rounds, with capacity for `usual_rows`.
    pub fn new(order: usize, width: usize, usual_rows: usize, most_rows: usize) -> Self {
        let mut starts = FxHashMap::with_capacity_and_hasher(usual_rows, Default::default());
        let mut words = Vec::with_capacity(usual_rows * width);
        starts.insert(0, 0);
        words.resize(width, 0);
        let leaving_factor = BASE.wrapping_pow(order as u32);
        Self { hash: 0, leaving_factor, starts, words, start: 0, most_rows }
    }

    /// Stores the current row, and replaces it with that of the context which gains one symbol and
    /// loses another. An unplayed round is symbol 0.
    #[inline]
    pub fn advance(&mut self, row: &mut [u32], entering: u64, leaving: u64) {
        let width = row.len();
        copy(row, &mut self.words[self.start..][..width]);
        let longer = self.hash.wrapping_mul(BASE).wrapping_add(entering);
        self.hash = longer.wrapping_sub(leaving.wrapping_mul(self.leaving_factor));
        if self.starts.len() > self.most_rows {
            self.starts.clear();
            self.words.clear();
        }
        self.start = *self.starts.entry(self.hash).or_insert_with(|| {
            let start = self.words.len();
            self.words.resize(start + width, 0);
            start as u32
        }) as usize;
        copy(&self.words[self.start..][..width], row);
    }
}

/// Most rows have four words, for which a call of `memcpy` would take longer than the lookup.
#[inline]
fn copy(from: &[u32], to: &mut [u32]) {
    match (from, to) {
        (&[a, b, c, d], to @ [_, _, _, _]) => to.copy_from_slice(&[a, b, c, d]),
        (from, to) => to.copy_from_slice(from),
    }
}
