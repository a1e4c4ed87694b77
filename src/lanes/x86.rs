//! The registers of AVX2 and of AVX-512.
//!
//! The instructions here are sound only on a processor that has them. The two types cannot be
//! named outside `lanes`, and [`super::Simd`] hands one out only after detecting its features.

use super::Lanes;
use bytemuck::{Pod, Zeroable};
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the processor has these instructions, as the module's comment explains.
            unsafe { $body }
        }
    )+};
}

macro_rules! register {
    ($name:ident($inner:ty): $and:ident, $or:ident, $xor:ident) => {
        #[derive(Debug, Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $name($inner);

        // SAFETY: a transparent wrapper of a vector of integers, for which any bits are valid.
        unsafe impl Zeroable for $name {}
        // SAFETY: as above, and it has no padding.
        unsafe impl Pod for $name {}

        register!($name, BitAnd::bitand, $and);
        register!($name, BitOr::bitor, $or);
        register!($name, BitXor::bitxor, $xor);

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::all_if(true)
            }
        }
    };
    ($name:ident, $operator:ident::$method:ident, $intrinsic:ident) => {
        impl $operator for $name {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
    };
}

register!(Avx2(__m256i): _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
register!(Avx512(__m512i): _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

#[target_feature(enable = "avx512f,avx512bw,popcnt")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `has_avx2` holds, as the module's comment explains.
        unsafe { with_avx2(work) }
    }

    intrinsics! {
        fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
        fn is_empty(self) -> bool { _mm256_testz_si256(self.0, self.0) == 1 }
        fn add_32(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn shift_left_32(self, bits: u32) -> Self { Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0)) }
        fn shift_right_32(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn multiply_16(self, other: Self) -> (Self, Self) {
            (Self(_mm256_mulhi_epu16(self.0, other.0)), Self(_mm256_mullo_epi16(self.0, other.0)))
        }
        fn saturating_sub_16(self, other: Self) -> Self { Self(_mm256_subs_epu16(self.0, other.0)) }
        fn zeros_16(self) -> Self { Self(_mm256_cmpeq_epi16(self.0, Self::none().0)) }
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `has_avx512` holds, as the module's comment explains.
        unsafe { with_avx512(work) }
    }

    intrinsics! {
        fn splat(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
        fn is_empty(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) == 0 }
        fn add_32(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn shift_left_32(self, bits: u32) -> Self { Self(_mm512_sllv_epi32(self.0, Self::splat(bits).0)) }
        fn shift_right_32(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn multiply_16(self, other: Self) -> (Self, Self) {
            (Self(_mm512_mulhi_epu16(self.0, other.0)), Self(_mm512_mullo_epi16(self.0, other.0)))
        }
        fn saturating_sub_16(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }
        fn zeros_16(self) -> Self { Self(_mm512_movm_epi16(_mm512_testn_epi16_mask(self.0, self.0))) }
    }
}
