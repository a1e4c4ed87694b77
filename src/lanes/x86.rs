//! The registers of AVX2 and of AVX-512.
//!
//! The instructions here are sound only on a processor that has them. The two types cannot be
//! named outside `lanes`, and [`super::Simd`] hands one out only after detecting its features.

use super::{Int, Lanes};
use bytemuck::{Pod, Zeroable, cast, pod_read_unaligned};
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? { $($body:tt)* })+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: the processor has these instructions, as the module's comment explains.
            unsafe { $($body)* }
        }
    )+};
}

/// Defines methods that are one intrinsic on two vectors, read as the type that it takes.
macro_rules! binary {
    ($($name:ident: $intrinsic:expr $(=> $then:ident)?,)+) => {$(
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the processor has these instructions, and any bits are valid in a vector.
            unsafe {
                let result = $intrinsic(transmute(self), transmute(other));
                $(let result = $then(result);)?
                transmute(result)
            }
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

        impl Default for $name {
            #[inline(always)]
            fn default() -> Self {
                Self::zeroed()
            }
        }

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
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    align_stack::<__m256i>();
    work()
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

#[target_feature(enable = "avx512f,avx512bw,popcnt,bmi1,bmi2")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    align_stack::<__m512i>();
    work()
}

/// Unless a function has an aligned local, its registers are spilled across cache lines.
#[inline(always)]
fn align_stack<Vector>() {
    std::hint::black_box(&std::mem::MaybeUninit::<Vector>::uninit());
}

/// An optimisation barrier. Without it, a select that is written back to memory becomes a masked
/// store, which is ten times as slow on AMD's processors.
#[inline]
#[target_feature(enable = "avx")]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        std::arch::asm!("/* {} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}

/// The high halves of 16-bit products. The compiler often makes a dozen instructions of the
/// intrinsic.
#[inline]
#[target_feature(enable = "avx2")]
fn high_products(first: __m256i, second: __m256i) -> __m256i {
    let products;
    // SAFETY: it reads and writes only these registers.
    unsafe {
        std::arch::asm!(
            "vpmulhuw {}, {}, {}",
            lateout(ymm_reg) products,
            in(ymm_reg) first,
            in(ymm_reg) second,
            options(pure, nomem, nostack, preserves_flags)
        )
    };
    products
}

/// AVX-512 comparisons give a bit for each word. These expand the bits to a vector.
#[inline(always)]
unsafe fn ones_32(bits: __mmask16) -> __m512i {
    // SAFETY: the caller has AVX-512.
    unsafe { _mm512_maskz_set1_epi32(bits, -1) }
}

#[inline(always)]
unsafe fn ones_64(bits: __mmask8) -> __m512i {
    // SAFETY: as above.
    unsafe { _mm512_maskz_set1_epi64(bits, -1) }
}

impl Lanes for Avx2 {
    type Register = Self;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `has_avx2` holds, as the module's comment explains.
        unsafe { with_avx2(work) }
    }

    binary! {
        saturating_sub_16: _mm256_subs_epu16,
        min_16: _mm256_min_epi16,
        max_16: _mm256_max_epi16,
        add_32: _mm256_add_epi32,
        sub_32: _mm256_sub_epi32,
        multiply_32: _mm256_mullo_epi32,
        add_f32: _mm256_add_ps,
        multiply_f32: _mm256_mul_ps,
        max_f32: _mm256_max_ps,
        max_f64: _mm256_max_pd,
        add_f64: _mm256_add_pd,
        sub_f64: _mm256_sub_pd,
        multiply_f64: _mm256_mul_pd,
        divide_f64: _mm256_div_pd,
        greater_32: _mm256_cmpgt_epi32,
        equal_32: _mm256_cmpeq_epi32,
        greater_f32: _mm256_cmp_ps::<_CMP_GT_OQ>,
        greater_f64: _mm256_cmp_pd::<_CMP_GT_OQ>,
        equal_f64: _mm256_cmp_pd::<_CMP_EQ_OQ>,
    }

    intrinsics! {
        fn in_registers(self) -> Self { Self(opaque(self.0)) }
        fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
        fn splat_f64(number: f64) -> Self { Self(_mm256_castpd_si256(_mm256_set1_pd(number))) }
        fn swap_32(self) -> Self { Self(_mm256_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        fn to_f32(self) -> Self { Self(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))) }
        fn shuffle_bytes(bytes: &[u8; 16], indices: Self) -> Self {
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*bytes)), indices.0)) & Self::splat(0xff)
        }
        fn select_32(self, chosen: Self, otherwise: Self) -> Self {
            Self(opaque(cast(_mm256_blendv_ps(cast(otherwise), cast(chosen), cast(self)))))
        }
        fn is_empty(self) -> bool { _mm256_testz_si256(self.0, self.0) == 1 }
        fn shift_left_32(self, bits: u32) -> Self { Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0)) }
        fn shift_right_32(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn multiply_16(self, other: Self) -> (Self, Self) {
            (Self(high_products(self.0, other.0)), Self(_mm256_mullo_epi16(self.0, other.0)))
        }
        fn zeros_16(self) -> Self { Self(_mm256_cmpeq_epi16(self.0, Self::none().0)) }
        fn interleave_32(self, other: Self) -> (Self, Self) {
            (Self(_mm256_unpacklo_epi32(self.0, other.0)), Self(_mm256_unpackhi_epi32(self.0, other.0)))
        }
        fn widen(bytes: &[u8]) -> Self { Self(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(pod_read_unaligned(&bytes[..8])))) }
        fn narrow(self, bytes: &mut [u8]) {
            let halves = _mm_packs_epi32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            bytes[..8].copy_from_slice(&_mm_cvtsi128_si64(_mm_packus_epi16(halves, halves)).to_le_bytes());
        }
        fn bytes_equal_to(self, value: u8) -> u64 {
            (_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(value as i8))) as u32).into()
        }
        fn spread(bits: &[u8]) -> Self {
            let sources = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
            let copies = _mm256_shuffle_epi8(Self::splat(pod_read_unaligned(&bits[..4])).0, sources);
            let indices = cast([[1_u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
            Self(_mm256_cmpeq_epi8(_mm256_and_si256(copies, indices), indices))
        }
    }
}

impl Lanes for Avx512 {
    type Register = Self;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `has_avx512` holds, as the module's comment explains.
        unsafe { with_avx512(work) }
    }

    binary! {
        saturating_sub_16: _mm512_subs_epu16,
        min_16: _mm512_min_epi16,
        max_16: _mm512_max_epi16,
        add_32: _mm512_add_epi32,
        sub_32: _mm512_sub_epi32,
        multiply_32: _mm512_mullo_epi32,
        add_f32: _mm512_add_ps,
        multiply_f32: _mm512_mul_ps,
        max_f32: _mm512_max_ps,
        max_f64: _mm512_max_pd,
        add_f64: _mm512_add_pd,
        sub_f64: _mm512_sub_pd,
        multiply_f64: _mm512_mul_pd,
        divide_f64: _mm512_div_pd,
        greater_32: _mm512_cmpgt_epi32_mask => ones_32,
        equal_32: _mm512_cmpeq_epi32_mask => ones_32,
        greater_f32: _mm512_cmp_ps_mask::<_CMP_GT_OQ> => ones_32,
        greater_f64: _mm512_cmp_pd_mask::<_CMP_GT_OQ> => ones_64,
        equal_f64: _mm512_cmp_pd_mask::<_CMP_EQ_OQ> => ones_64,
    }

    intrinsics! {
        fn splat(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
        fn splat_f64(number: f64) -> Self { Self(_mm512_castpd_si512(_mm512_set1_pd(number))) }
        fn swap_32(self) -> Self { Self(_mm512_shuffle_epi32::<0b10_11_00_01>(self.0)) }
        // At this width the instruction is faster than plain loads.
        fn gather(words: &[u32], indices: Self) -> Self {
            let indices = Int(indices).clamped(words.len(), 1).0.0;
            Self(_mm512_i32gather_epi32::<4>(indices, words.as_ptr().cast()))
        }
        fn to_f32(self) -> Self { Self(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))) }
        fn shuffle_bytes(bytes: &[u8; 16], indices: Self) -> Self {
            Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(*bytes)), indices.0)) & Self::splat(0xff)
        }
        fn is_empty(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) == 0 }
        fn shift_left_32(self, bits: u32) -> Self { Self(_mm512_sllv_epi32(self.0, Self::splat(bits).0)) }
        fn shift_right_32(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn multiply_16(self, other: Self) -> (Self, Self) {
            (Self(_mm512_mulhi_epu16(self.0, other.0)), Self(_mm512_mullo_epi16(self.0, other.0)))
        }
        fn zeros_16(self) -> Self { Self(_mm512_movm_epi16(_mm512_testn_epi16_mask(self.0, self.0))) }
        fn interleave_32(self, other: Self) -> (Self, Self) {
            (Self(_mm512_unpacklo_epi32(self.0, other.0)), Self(_mm512_unpackhi_epi32(self.0, other.0)))
        }
        fn widen(bytes: &[u8]) -> Self { Self(_mm512_cvtepu8_epi32(pod_read_unaligned(&bytes[..16]))) }
        fn narrow(self, bytes: &mut [u8]) { bytes[..16].copy_from_slice(bytemuck::bytes_of(&_mm512_cvtepi32_epi8(self.0))) }
        fn bytes_equal_to(self, value: u8) -> u64 { _mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(value as i8)) }
        fn spread(bits: &[u8]) -> Self { Self(_mm512_movm_epi8(pod_read_unaligned(&bits[..8]))) }
    }
}
