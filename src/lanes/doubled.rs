//! Two registers as one vector, which halves the share of a round that goes on loops and lookups.
//! That gains a tenth with AVX2, and nothing with the other instruction sets.

use super::Lanes;
use bytemuck::{Pod, Zeroable};
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Debug, Clone, Copy)]
#[repr(transparent)]
pub(super) struct Doubled<V>([V; 2]);

// SAFETY: a transparent wrapper of an array of plain data.
unsafe impl<V: Lanes> Zeroable for Doubled<V> {}
// SAFETY: as above.
unsafe impl<V: Lanes> Pod for Doubled<V> {}

/// Defines methods that work on each half, with that half of `other` or with the same `bits`.
macro_rules! by_halves {
    ($($name:ident($($other:ident: Self)? $(; $bits:ident)?)),+) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)? $(, $bits: u32)?) -> Self {
            Self([self.0[0].$name($($other.0[0])? $($bits)?), self.0[1].$name($($other.0[1])? $($bits)?)])
        }
    )+};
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
    by_halves!(add_32(other: Self), saturating_sub_16(other: Self), zeros_16());
    by_halves!(shift_left_32(; bits), shift_right_32(; bits));

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        V::enter(work)
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([V::splat(word); 2])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).is_empty()
    }

    #[inline(always)]
    fn multiply_16(self, other: Self) -> (Self, Self) {
        let (first, second) =
            (self.0[0].multiply_16(other.0[0]), self.0[1].multiply_16(other.0[1]));
        (Self([first.0, second.0]), Self([first.1, second.1]))
    }
}
