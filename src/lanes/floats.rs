//! Eight floats of one match, for what needs more range than a [`Fixed`](super::Fixed) has.

use super::wrapper::wrapper;
use bytemuck::{Pod, cast};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{Add, Div, Mul, Sub};
use wide::{f32x4, f32x8, i16x8, i32x8};

/// A vector of 8 `f32`s, none of which may be NaN.
pub(crate) trait Floats:
    Pod
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn from_whole(numbers: [i16; 8]) -> Self;
    /// The nearest whole numbers, which must fit. A half goes to the even one.
    fn rounded(self) -> [i16; 8];

    #[inline(always)]
    fn new(numbers: [f32; 8]) -> Self {
        cast(numbers)
    }

    #[inline(always)]
    fn splat(number: f32) -> Self {
        Self::new([number; 8])
    }

    #[inline(always)]
    fn numbers(self) -> [f32; 8] {
        cast(self)
    }

    #[inline(always)]
    fn plus(self, number: f32) -> Self {
        self + Self::splat(number)
    }

    #[inline(always)]
    fn times(self, number: f32) -> Self {
        self * Self::splat(number)
    }

    #[inline(always)]
    fn at_least(self, least: f32) -> Self {
        self.max(Self::splat(least))
    }

    #[inline(always)]
    fn clamp(self, least: f32, most: f32) -> Self {
        self.min(Self::splat(most)).at_least(least)
    }

    /// Adds the second half to the first until one number is left.
    #[inline(always)]
    fn sum(self) -> f32 {
        let [first, second]: [f32x4; 2] = cast(self);
        let [a, b, c, d] = (first + second).to_array();
        (a + c) + (b + d)
    }
}

wrapper! { Portable(f32x8):
    Add::add = f32x8::add,
    Sub::sub = f32x8::sub,
    Mul::mul = f32x8::mul,
    Div::div = f32x8::div,
}

impl Floats for Portable {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.fast_max(other.0))
    }

    #[inline(always)]
    fn from_whole(numbers: [i16; 8]) -> Self {
        Self(i32x8::from_i16x8(i16x8::new(numbers)).round_float())
    }

    #[inline(always)]
    fn rounded(self) -> [i16; 8] {
        // From 2^23 to 2^24, the mantissa is a whole number.
        let zero = f32x8::splat((3 << 22) as f32);
        i16x8::from_i32x8_saturate(cast::<_, i32x8>(self.0 + zero) - cast::<_, i32x8>(zero))
            .to_array()
    }
}

#[cfg(target_arch = "x86_64")]
wrapper! { Avx2(__m256):
    Add::add = _mm256_add_ps,
    Sub::sub = _mm256_sub_ps,
    Mul::mul = _mm256_mul_ps,
    Div::div = _mm256_div_ps,
}

#[cfg(target_arch = "x86_64")]
impl Floats for Avx2 {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: as for the operators.
        Self(unsafe { _mm256_min_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: as for the operators.
        Self(unsafe { _mm256_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn from_whole(numbers: [i16; 8]) -> Self {
        // SAFETY: as for the operators.
        Self(unsafe { _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(cast(numbers))) })
    }

    #[inline(always)]
    fn rounded(self) -> [i16; 8] {
        // SAFETY: as for the operators.
        cast(unsafe {
            let [first, second] = cast(_mm256_cvtps_epi32(self.0));
            _mm_packs_epi32(first, second)
        })
    }
}
