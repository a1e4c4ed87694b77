//! Vectors that hold many matches side by side, on the best instruction set at hand.
//!
//! The vector engine is bit-sliced: "which matches played rock" is one vector, and a round for
//! all of them is a few ANDs and ORs. The dice and the columns treat a vector as words.

mod column;
#[cfg(target_arch = "x86_64")]
mod doubled;
mod lookup;
mod numbers;
mod portable;
mod real;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use column::{Column, Int, Mask, Operand};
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
    /// The high halves of the products, with no sign.
    fn multiply_high_32(self, other: Self) -> Self;
    fn greater_32(self, other: Self) -> Self;
    fn equal_32(self, other: Self) -> Self;
    /// Exchanges each even word with the next.
    fn swap_32(self) -> Self;
    fn shift_left_32(self, bits: u32) -> Self;
    fn shift_right_32(self, bits: u32) -> Self;

    /// Interleaves the words of both, and returns the first half of the result and the second.
    fn interleave_32(self, other: Self) -> (Self, Self);

    /// The high and the low halves of the products.
    fn multiply_16(self, other: Self) -> (Self, Self);
    fn saturating_sub_16(self, other: Self) -> Self;
    /// All ones in the words that are zero.
    fn zeros_16(self) -> Self;
    fn min_16(self, other: Self) -> Self;
    fn max_16(self, other: Self) -> Self;

    fn add_f32(self, other: Self) -> Self;
    fn multiply_f32(self, other: Self) -> Self;
    fn greater_f32(self, other: Self) -> Self;

    fn add_f64(self, other: Self) -> Self;
    fn sub_f64(self, other: Self) -> Self;
    fn multiply_f64(self, other: Self) -> Self;
    fn divide_f64(self, other: Self) -> Self;
    fn greater_f64(self, other: Self) -> Self;
    fn equal_f64(self, other: Self) -> Self;

    /// For each lane, `words[index % 8]`.
    fn shuffle_8(words: &[u32; 8], indices: Self) -> Self;

    /// The lanes whose byte is `value`.
    fn bytes_equal_to(bytes: &[u8], value: u8) -> Self;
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

    /// For each lane, `words[index]`, or any word if out of bounds. AVX2's gather instruction is no
    /// faster than this on AMD's processors, and slower on many of Intel's.
    #[inline(always)]
    fn gather(words: &[u32], indices: Self) -> Self {
        let indices = Int(indices & Self::splat(i32::MAX as u32)).min(last_index(words).into());
        let indices = indices.in_memory();
        // SAFETY: each index is from 0 to the last.
        Self::from_words(|lane| unsafe { *words.get_unchecked(indices[lane] as u32 as usize) })
            .in_registers()
    }

    /// The same vector, put together in registers. The compiler might otherwise store it word by
    /// word, which stalls the next load of it.
    #[inline(always)]
    fn in_registers(self) -> Self {
        self
    }

    /// All ones in words 0, 2, 4...
    #[inline(always)]
    fn even_words() -> Self {
        Self::from_words(|index| if index % 2 == 0 { !0 } else { 0 })
    }

    /// Zero-extends the first bytes to a word each.
    #[inline(always)]
    fn widen(bytes: &[u8]) -> Self {
        let bytes = &bytes[..Self::WORDS];
        Self::from_words(|index| bytes[index].into())
    }

    /// Undoes [`Self::widen`].
    #[inline(always)]
    fn narrow(self, bytes: &mut [u8]) {
        let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&self));
        for (byte, &word) in bytes[..Self::WORDS].iter_mut().zip(words) {
            *byte = word as u8;
        }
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

    /// Sets each lane's byte to the index of the one vector in which that lane is set.
    #[inline(always)]
    fn to_bytes(vectors: &[Self], bytes: &mut [u8]) {
        let width = size_of::<Self>();
        let mut parts = [Self::none(); 8];
        for (index, vector) in (1..).zip(&vectors[1..]) {
            let (bits, index) = (bytemuck::bytes_of(vector), Self::splat(index * 0x0101_0101));
            for (part, bits) in parts.iter_mut().zip(bits.chunks_exact(width / 8)) {
                *part = *part | Self::spread(bits) & index;
            }
        }
        bytes[..Self::COUNT].copy_from_slice(bytemuck::cast_slice(&parts));
    }

    #[inline(always)]
    fn count_ones(self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&self));
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// The last index that a gather may read.
#[inline(always)]
fn last_index(words: &[u32]) -> i32 {
    assert!(!words.is_empty());
    (words.len() - 1).min(i32::MAX as usize) as i32
}
