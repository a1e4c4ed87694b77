//! 128 lanes on any processor: SSE2, NEON, WebAssembly's SIMD or plain integers, as the `wide`
//! crate finds.

use super::Lanes;
use bytemuck::{cast, pod_read_unaligned};
use std::ops::{Add, Div, Mul, Sub};
use wide::{f32x4, f64x2, i16x8, i32x4, u8x16, u16x8, u32x4};

pub(crate) type Portable = u32x4;

#[inline(always)]
fn halves(vector: Portable) -> u16x8 {
    cast(vector)
}

/// Defines methods that read both vectors as another type, and call one of its methods.
macro_rules! binary {
    ($($name:ident: $type:ident::$method:ident,)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            cast(cast::<_, $type>(self).$method(cast::<_, $type>(other)))
        }
    )+};
}

impl Lanes for Portable {
    type Register = Self;

    binary! {
        saturating_sub_16: u16x8::saturating_sub,
        min_16: i16x8::min,
        max_16: i16x8::max,
        add_32: u32x4::add,
        sub_32: u32x4::sub,
        multiply_32: u32x4::mul,
        greater_32: i32x4::simd_gt,
        equal_32: i32x4::simd_eq,
        add_f32: f32x4::add,
        multiply_f32: f32x4::mul,
        greater_f32: f32x4::simd_gt,
        add_f64: f64x2::add,
        sub_f64: f64x2::sub,
        multiply_f64: f64x2::mul,
        divide_f64: f64x2::div,
        greater_f64: f64x2::simd_gt,
        equal_f64: f64x2::simd_eq,
    }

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
    fn splat_f64(number: f64) -> Self {
        cast([number; 2])
    }

    #[inline(always)]
    fn swap_32(self) -> Self {
        let [a, b, c, d] = self.to_array();
        Self::from([b, a, d, c])
    }

    #[inline(always)]
    fn to_f32(self) -> Self {
        cast(cast::<_, i32x4>(self).round_float())
    }

    // WebAssembly's instruction gives its first operand for NaN. NEON's would give NaN.
    #[cfg(target_family = "wasm")]
    #[inline(always)]
    fn max_f32(self, other: Self) -> Self {
        cast(f32x4::fast_max(cast(other), cast(self)))
    }

    #[cfg(target_family = "wasm")]
    #[inline(always)]
    fn max_f64(self, other: Self) -> Self {
        cast(f64x2::fast_max(cast(other), cast(self)))
    }

    #[inline(always)]
    fn shuffle_bytes(bytes: &[u8; 16], indices: Self) -> Self {
        // SSE2 has no such instruction, and `wide` would look up all 16 bytes.
        if cfg!(all(target_feature = "sse2", not(target_feature = "ssse3"))) {
            let indices = indices.to_array();
            return Self::from_words(|lane| bytes[indices[lane] as usize % 16].into());
        }
        cast::<_, Self>(u8x16::from(*bytes).shuffle(cast(indices))) & Self::splat(0xff)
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
    fn interleave_32(self, other: Self) -> (Self, Self) {
        (self.unpack_lo(other), self.unpack_hi(other))
    }

    #[inline(always)]
    fn widen(bytes: &[u8]) -> Self {
        let bytes = cast(Self::splat(pod_read_unaligned(&bytes[..4])));
        cast(u8x16::unpack_low(u8x16::unpack_low(bytes, u8x16::ZERO), u8x16::ZERO))
    }

    #[inline(always)]
    fn narrow(self, bytes: &mut [u8]) {
        let halves = cast(u8x16::narrow_i16x8(cast(self), cast(self)));
        bytes[..4].copy_from_slice(&u8x16::narrow_i16x8(halves, halves).to_array()[..4]);
    }

    #[inline(always)]
    fn bytes_equal_to(self, value: u8) -> u64 {
        cast::<_, u8x16>(self).simd_eq(u8x16::splat(value)).to_bitmask().into()
    }

    #[inline(always)]
    fn spread(bits: &[u8]) -> Self {
        let copies: u8x16 = cast([bits[0], bits[1]].map(|byte| [byte; 8]));
        let indices: u8x16 = cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]);
        cast((copies & indices).simd_eq(indices))
    }

    #[inline(always)]
    fn multiply_16(self, other: Self) -> (Self, Self) {
        (cast(halves(self).mul_keep_high(halves(other))), cast(halves(self) * halves(other)))
    }

    #[inline(always)]
    fn zeros_16(self) -> Self {
        cast(halves(self).simd_eq(u16x8::ZERO))
    }
}
