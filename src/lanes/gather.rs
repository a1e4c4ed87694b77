//! Reads and writes memory at an index of each match's own.
//!
//! The indices are clamped all at once, which is much faster than a bounds check for each.

use super::{Int, Lanes, Portable};
use bytemuck::{cast_slice, cast_slice_mut};

/// Up to this many columns, scanning them all is faster than a gather.
const MAX_SCANNED: usize = 12;

/// Four consecutive words of each match. They cost about as much to fetch as one.
pub(crate) type Quad<V> = [Int<V>; 4];

impl<V: Lanes> Int<V> {
    /// For each match, its number in `columns[index]`.
    #[inline(always)]
    pub(crate) fn pick(columns: &[Self], index: Self) -> Self {
        if columns.len() > MAX_SCANNED {
            return Self(V::gather(cast_slice(columns), index.among_columns().0));
        }
        let mut picked = columns[0];
        for (number, &column) in (1..).zip(&columns[1..]) {
            picked = index.eq(number).select(column, picked);
        }
        picked
    }

    /// For each match, stores its number in `columns[from]`, and returns that in `columns[to]`.
    #[inline(always)]
    pub(crate) fn exchange(self, columns: &mut [Self], from: Self, to: Self) -> Self {
        if columns.len() <= MAX_SCANNED {
            let mut picked = Self::default();
            for (number, column) in (0..).zip(columns) {
                *column = from.eq(number).select(self, *column);
                picked = to.eq(number).select(*column, picked);
            }
            return picked;
        }
        // Read first, so that the loads need not wait for the stores.
        let picked = from.eq(to).select(self, Self::pick(columns, to));
        let words: &mut [i32] = cast_slice_mut(columns);
        let indices = from.among_columns().clamped(words.len(), 1);
        for (&index, &number) in indices.in_memory().iter().zip(self.in_memory()) {
            // SAFETY: the index is clamped.
            unsafe { *words.get_unchecked_mut(index as u32 as usize) = number };
        }
        picked
    }

    /// For each match, reads the words from `start` on, or any words if those are out of bounds.
    #[inline(always)]
    pub(crate) fn gather_quads(words: &[u32], start: Self, quads: &mut [Quad<V>]) {
        let starts = start.clamped(words.len(), 4 * quads.len());
        let starts = starts.in_memory();
        for (index, quad) in quads.iter_mut().enumerate() {
            let (words, mut rows) = (words[4 * index..].as_ptr(), [V::none(); 4]);
            for (row, vector) in rows.iter_mut().enumerate() {
                let fours: &mut [Portable] = cast_slice_mut(std::slice::from_mut(vector));
                for (group, four) in fours.iter_mut().enumerate() {
                    let start = starts[4 * group + row] as u32 as usize;
                    // SAFETY: the start is clamped.
                    *four = unsafe { words.add(start).cast::<Portable>().read_unaligned() };
                }
            }
            let [a, b, c, d] = transposed(rows);
            *quad = [Self(a), Self(b), Self(c), Self(d)];
        }
    }

    /// Undoes [`Self::gather_quads`].
    #[inline(always)]
    pub(crate) fn scatter_quads(quads: &[Quad<V>], words: &mut [u32], start: Self) {
        let starts = start.clamped(words.len(), 4 * quads.len());
        let starts = starts.in_memory();
        for (index, [a, b, c, d]) in quads.iter().enumerate() {
            let words = words[4 * index..].as_mut_ptr();
            for (row, vector) in transposed([a.0, b.0, c.0, d.0]).iter().enumerate() {
                let fours: &[Portable] = cast_slice(std::slice::from_ref(vector));
                for (group, &four) in fours.iter().enumerate() {
                    let start = starts[4 * group + row] as u32 as usize;
                    // SAFETY: the start is clamped.
                    unsafe { words.add(start).cast::<Portable>().write_unaligned(four) };
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn gather_quad(words: &[u32], start: Self) -> Quad<V> {
        let mut quads = [Quad::default()];
        Self::gather_quads(words, start, &mut quads);
        quads[0]
    }

    /// Indices from which `count` words lie within `length`.
    #[inline(always)]
    pub(super) fn clamped(self, length: usize, count: usize) -> Self {
        assert!(length >= count);
        (self & i32::MAX).min(((length - count).min(i32::MAX as usize) as i32).into())
    }

    /// The index of each match's word in this column of a slice.
    #[inline(always)]
    fn among_columns(self) -> Self {
        (self << V::WORDS.ilog2()) + Self::lane_numbers()
    }

    /// Like [`Self::numbers`], but forced into memory, where a loop over all lanes reads faster.
    #[inline(always)]
    fn in_memory(&self) -> &[i32] {
        std::hint::black_box(self).numbers()
    }
}

/// AVX2's gather instruction is no faster than this on AMD's processors, and slower on many of
/// Intel's.
#[inline(always)]
pub(super) fn by_loads<V: Lanes>(words: &[u32], indices: Int<V>) -> V {
    let indices = indices.clamped(words.len(), 1);
    let indices = indices.in_memory();
    // SAFETY: the index is clamped.
    V::from_words(|lane| unsafe { *words.get_unchecked(indices[lane] as u32 as usize) })
        .in_registers()
}

/// Transposes each square of four words in four vectors, by two perfect shuffles.
#[inline(always)]
fn transposed<V: Lanes>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ((e, f), (g, h)) = (a.interleave_32(c), b.interleave_32(d));
    let ((i, j), (k, l)) = (e.interleave_32(g), f.interleave_32(h));
    [i, j, k, l]
}
