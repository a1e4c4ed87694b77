//! 128 lanes on any processor: SSE2, NEON or plain integers, as the `wide` crate finds.

use super::Lanes;
use bytemuck::cast;
use wide::{u16x8, u32x4};

pub(super) type Portable = u32x4;

#[inline(always)]
fn halves(vector: Portable) -> u16x8 {
    cast(vector)
}

impl Lanes for Portable {
    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from([word; 4])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::ZERO
    }

    #[inline(always)]
    fn add_32(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn shift_left_32(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right_32(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn multiply_16(self, other: Self) -> (Self, Self) {
        (cast(halves(self).mul_keep_high(halves(other))), cast(halves(self) * halves(other)))
    }

    #[inline(always)]
    fn saturating_sub_16(self, other: Self) -> Self {
        cast(halves(self).saturating_sub(halves(other)))
    }

    #[inline(always)]
    fn zeros_16(self) -> Self {
        cast(halves(self).simd_eq(u16x8::ZERO))
    }
}
