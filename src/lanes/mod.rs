//! Vectors that hold many matches side by side, on the best instruction set at hand.
//!
//! The vector engine is bit-sliced: "which matches played rock" is one vector, and a round for
//! all of them is a few ANDs and ORs. The dice and the columns treat a vector as words.

mod column;
#[cfg(target_arch = "x86_64")]
mod doubled;
mod fixed;
mod floats;
mod gather;
mod lookup;
mod numbers;
mod portable;
mod real;
mod simd;
mod wrapper;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use column::{Column, Int, Mask, Operand};
pub(crate) use fixed::{Fixed, WithFixed};
pub(crate) use floats::Floats;
pub(crate) use gather::Quad;
pub(crate) use lookup::Lookup;
pub(crate) use numbers::Numbers;
pub(crate) use portable::Portable;
pub(crate) use real::{Real, Single};
pub(crate) use simd::{Simd, WithLanes};

use bytemuck::Pod;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

#[cfg(target_endian = "big")]
compile_error!("columns read a vector as words of several sizes, and take the low word first");

/// Lets a transparent wrapper of vectors be read as plain numbers.
macro_rules! plain_data {
    ($wrapper:ident) => {
        // SAFETY: it holds only vectors, for which any bits are valid.
        unsafe impl<V: Lanes> bytemuck::Zeroable for $wrapper<V> {}
        // SAFETY: as above, and it has no padding.
        unsafe impl<V: Lanes> bytemuck::Pod for $wrapper<V> {}
    };
}
use plain_data;

/// The most lanes of any instruction set.
pub(crate) const MAX_LANES: u64 = 512;

/// A vector register. Code that uses one is only fast inside [`Self::enter`], and inlined into it.
pub(crate) trait Lanes:
    Pod
    + Default
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The hardware register: this type itself, or half of it.
    type Register: Lanes;

    const COUNT: usize = 8 * size_of::<Self>();
    /// How many 32-bit words it has.
    const WORDS: usize = Self::COUNT / 32;

    /// Runs `work`, compiled for this instruction set.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    /// The same 32-bit word throughout.
    fn splat(word: u32) -> Self;
    fn splat_f64(number: f64) -> Self;
    fn is_empty(self) -> bool;

    // A comparison gives all ones in the words where it holds.
    fn add_32(self, other: Self) -> Self;
    fn sub_32(self, other: Self) -> Self;
    fn multiply_32(self, other: Self) -> Self;
    fn greater_32(self, other: Self) -> Self;
    fn equal_32(self, other: Self) -> Self;
    /// Exchanges each even word with the next.
    fn swap_32(self) -> Self;
    fn shift_left_32(self, bits: u32) -> Self;
    fn shift_right_32(self, bits: u32) -> Self;

    /// Within each four words, interleaves the first two of both vectors, and then the last two.
    fn interleave_32(self, other: Self) -> (Self, Self);

    /// The high and the low halves of the products.
    fn multiply_16(self, other: Self) -> (Self, Self);
    fn saturating_sub_16(self, other: Self) -> Self;
    /// All ones in the words that are zero.
    fn zeros_16(self) -> Self;
    fn min_16(self, other: Self) -> Self;
    fn max_16(self, other: Self) -> Self;

    /// Converts signed words.
    fn to_f32(self) -> Self;
    fn add_f32(self, other: Self) -> Self;
    fn multiply_f32(self, other: Self) -> Self;
    fn greater_f32(self, other: Self) -> Self;

    fn add_f64(self, other: Self) -> Self;
    fn sub_f64(self, other: Self) -> Self;
    fn multiply_f64(self, other: Self) -> Self;
    fn divide_f64(self, other: Self) -> Self;
    fn greater_f64(self, other: Self) -> Self;
    fn equal_f64(self, other: Self) -> Self;

    /// For each word, `bytes[index]`, or any byte if the index is over 15.
    fn shuffle_bytes(bytes: &[u8; 16], indices: Self) -> Self;

    /// Zero-extends the first bytes to a word each.
    fn widen(bytes: &[u8]) -> Self;
    /// Undoes [`Self::widen`]. A word over 255 gives any byte.
    fn narrow(self, bytes: &mut [u8]);
    /// A bit for each byte that is `value`, the lowest first.
    fn bytes_equal_to(self, value: u8) -> u64;
    /// All ones in each byte whose bit is set, the lowest first.
    fn spread(bits: &[u8]) -> Self;

    #[inline(always)]
    fn none() -> Self {
        Self::zeroed()
    }

    /// Every lane or none.
    #[inline(always)]
    fn all_if(condition: bool) -> Self {
        Self::splat(0_u32.wrapping_sub(condition.into()))
    }

    #[inline(always)]
    fn splat_16(word: u16) -> Self {
        Self::splat(u32::from(word) * 0x1_0001)
    }

    /// `other` wherever `self` is not greater, as where that is NaN.
    #[inline(always)]
    fn max_f32(self, other: Self) -> Self {
        self.greater_f32(other).select(self, other)
    }

    #[inline(always)]
    fn max_f64(self, other: Self) -> Self {
        self.greater_f64(other).select(self, other)
    }

    /// The compiler turns this into one instruction where there is one.
    #[inline(always)]
    fn rotate_32(self, left: u32) -> Self {
        self.shift_left_32(left) | self.shift_right_32(32 - left)
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u32) -> Self {
        let mut vector = Self::zeroed();
        let words: &mut [u32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut vector));
        words.iter_mut().enumerate().for_each(|(index, slot)| *slot = word(index));
        vector
    }

    /// The same vector, put together in registers. The compiler might otherwise store it word by
    /// word, which stalls the next load of it.
    #[inline(always)]
    fn in_registers(self) -> Self {
        self
    }

    /// For each lane, `words[index]`, or any word if out of bounds.
    #[inline(always)]
    fn gather(words: &[u32], indices: Self) -> Self {
        gather::by_loads(words, Int(indices))
    }

    /// All ones in words 0, 2, 4...
    #[inline(always)]
    fn even_words() -> Self {
        Self::from_words(|index| if index % 2 == 0 { !0 } else { 0 })
    }

    #[inline(always)]
    fn between(lanes: Range<usize>) -> Self {
        Self::from_words(|index| {
            let before = |lane: usize| (1_u64 << lane.saturating_sub(32 * index).min(32)) - 1;
            (before(lanes.end) & !before(lanes.start)) as u32
        })
    }

    /// `chosen` in these lanes, and `otherwise` in the rest.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        (self & chosen) | (!self & otherwise)
    }

    /// [`Self::select`] by a vector whose 32-bit words are all ones or all zeros.
    #[inline(always)]
    fn select_32(self, chosen: Self, otherwise: Self) -> Self {
        self.select(chosen, otherwise)
    }

    #[inline(always)]
    fn has(&self, lane: usize) -> bool {
        let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(self));
        words[lane / 32] >> (lane % 32) & 1 == 1
    }

    /// Visits the lanes in order.
    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        let words: &[[u32; 2]] = bytemuck::cast_slice(std::slice::from_ref(self));
        for (index, &[low, high]) in words.iter().enumerate() {
            let mut bits = u64::from(high) << 32 | u64::from(low);
            while bits != 0 {
                visit(64 * index + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    fn count_ones(self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&self));
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
