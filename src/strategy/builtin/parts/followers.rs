//! A row of numbers for each context that has come up.

use rustc_hash::FxHashMap;

/// Past this many numbers everything is forgotten, which bounds the memory of any match.
const MOST_NUMBERS: usize = 1 << 20;

pub(crate) struct Followers<T> {
    width: usize,
    starts: FxHashMap<u64, u32>,
    numbers: Vec<T>,
    /// Where the present context's row starts.
    start: usize,
}

impl<T: Copy + Default> Followers<T> {
    /// Starts in the context 0.
    pub fn new(width: usize) -> Self {
        // Enough for a short match.
        let rows = 48;
        let mut followers = Self {
            width,
            starts: FxHashMap::with_capacity_and_hasher(rows, Default::default()),
            numbers: Vec::with_capacity(rows * width),
            start: 0,
        };
        followers.enter(0);
        followers
    }

    #[inline]
    pub fn enter(&mut self, context: u64) {
        if self.numbers.len() > MOST_NUMBERS {
            self.starts.clear();
            self.numbers.clear();
        }
        self.start = *self.starts.entry(context).or_insert_with(|| {
            let start = self.numbers.len();
            self.numbers.resize(start + self.width, T::default());
            start as u32
        }) as usize;
    }

    #[inline]
    pub fn row(&mut self) -> &mut [T] {
        &mut self.numbers[self.start..][..self.width]
    }
}
