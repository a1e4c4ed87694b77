//! Two registers as one vector, which halves the overhead of loops and lookups in a round. That
//! gains a tenth with AVX2, and nothing with the other instruction sets.

use super::{Lanes, plain_data};
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Debug, Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct Doubled<V>([V; 2]);

plain_data!(Doubled);

/// Defines methods that work on each half, with that half of `other` or with the same `bits`.
macro_rules! by_halves {
    ($($name:ident($($other:ident: Self)? $(; $bits:ident)?)),+) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)? $(, $bits: u32)?) -> Self {
            Self([self.0[0].$name($($other.0[0])? $($bits)?), self.0[1].$name($($other.0[1])? $($bits)?)])
        }
    )+};
}

macro_rules! binary_by_halves {
    ($($name:ident)+) => { by_halves!($($name(other: Self)),+); };
}

impl<V: Lanes> BitAnd for Doubled<V> {
    type Output = Self;
    by_halves!(bitand(other: Self));
}

impl<V: Lanes> BitOr for Doubled<V> {
    type Output = Self;
    by_halves!(bitor(other: Self));
}

impl<V: Lanes> BitXor for Doubled<V> {
    type Output = Self;
    by_halves!(bitxor(other: Self));
}

impl<V: Lanes> Not for Doubled<V> {
    type Output = Self;
    by_halves!(not());
}

impl<V: Lanes> Lanes for Doubled<V> {
    type Register = V;

    by_halves!(in_registers(), zeros_16(), swap_32(), to_f32());
    by_halves!(shift_left_32(; bits), shift_right_32(; bits));
    binary_by_halves!(saturating_sub_16 min_16 max_16);
    binary_by_halves!(add_32 sub_32 multiply_32 greater_32 equal_32);
    binary_by_halves!(add_f32 multiply_f32 greater_f32 max_f32);
    binary_by_halves!(add_f64 sub_f64 multiply_f64 divide_f64 greater_f64 equal_f64 max_f64);

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        V::enter(work)
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([V::splat(word); 2])
    }

    #[inline(always)]
    fn splat_f64(number: f64) -> Self {
        Self([V::splat_f64(number); 2])
    }

    #[inline(always)]
    fn select_32(self, Self(chosen): Self, Self(otherwise): Self) -> Self {
        Self([
            self.0[0].select_32(chosen[0], otherwise[0]),
            self.0[1].select_32(chosen[1], otherwise[1]),
        ])
    }

    #[inline(always)]
    fn shuffle_bytes(bytes: &[u8; 16], Self(indices): Self) -> Self {
        Self([V::shuffle_bytes(bytes, indices[0]), V::shuffle_bytes(bytes, indices[1])])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).is_empty()
    }

    #[inline(always)]
    fn interleave_32(self, other: Self) -> (Self, Self) {
        let (first, second) =
            (self.0[0].interleave_32(other.0[0]), self.0[1].interleave_32(other.0[1]));
        (Self([first.0, second.0]), Self([first.1, second.1]))
    }

    #[inline(always)]
    fn widen(bytes: &[u8]) -> Self {
        let (first, second) = bytes[..Self::WORDS].split_at(V::WORDS);
        Self([V::widen(first), V::widen(second)])
    }

    #[inline(always)]
    fn narrow(self, bytes: &mut [u8]) {
        let (first, second) = bytes[..Self::WORDS].split_at_mut(V::WORDS);
        self.0[0].narrow(first);
        self.0[1].narrow(second);
    }

    #[inline(always)]
    fn bytes_equal_to(self, value: u8) -> u64 {
        self.0[0].bytes_equal_to(value) | self.0[1].bytes_equal_to(value) << size_of::<V>()
    }

    #[inline(always)]
    fn spread(bits: &[u8]) -> Self {
        Self([V::spread(bits), V::spread(&bits[V::COUNT / 64..])])
    }

    #[inline(always)]
    fn multiply_16(self, other: Self) -> (Self, Self) {
        let (first, second) =
            (self.0[0].multiply_16(other.0[0]), self.0[1].multiply_16(other.0[1]));
        (Self([first.0, second.0]), Self([first.1, second.1]))
    }
}
