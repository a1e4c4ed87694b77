//! Vectors with one bit for each of many matches, on the best instruction set at hand.
//!
//! The vector engine is bit-sliced: "which matches played rock" is one vector, and a round for
//! all of them is a few ANDs and ORs. Only the dice treat a vector as 16- or 32-bit words.

#[cfg(target_arch = "x86_64")]
mod doubled;
mod numbers;
mod portable;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use numbers::Numbers;
pub(crate) use simd::{Simd, WithLanes};

use bytemuck::Pod;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most lanes of any instruction set.
pub(crate) const MOST_LANES: u64 = 512;

/// A vector register. Code that uses one is only fast inside [`Self::enter`], and inlined into it.
pub(crate) trait Lanes:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const COUNT: usize = 8 * size_of::<Self>();

    /// Runs `work`, compiled for this instruction set.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    /// The same 32-bit word throughout.
    fn splat(word: u32) -> Self;
    fn is_empty(self) -> bool;

    fn add_32(self, other: Self) -> Self;
    fn shift_left_32(self, bits: u32) -> Self;
    fn shift_right_32(self, bits: u32) -> Self;

    /// The high and the low halves of the products.
    fn multiply_16(self, other: Self) -> (Self, Self);
    fn saturating_sub_16(self, other: Self) -> Self;
    /// All ones in the words that are zero.
    fn zeros_16(self) -> Self;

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
        words.iter_mut().enumerate().for_each(|(place, slot)| *slot = word(place));
        vector
    }

    /// The lanes before this one.
    #[inline(always)]
    fn before(lane: u64) -> Self {
        Self::from_words(|place| {
            ((1_u64 << lane.saturating_sub(32 * place as u64).min(32)) - 1) as u32
        })
    }

    /// `chosen` in these lanes, and `otherwise` in the rest.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        (self & chosen) | (!self & otherwise)
    }

    #[inline(always)]
    fn has(&self, lane: usize) -> bool {
        let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(self));
        words[lane / 32] >> (lane % 32) & 1 == 1
    }

    #[inline(always)]
    fn population(self) -> u64 {
        let words: &[u64] = bytemuck::cast_slice(std::slice::from_ref(&self));
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
