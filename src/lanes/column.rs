//! Columns: a number for each of a few matches, in the 32-bit words of a vector.
//!
//! Code on columns reads like code on numbers, except that it cannot branch on one: a comparison
//! gives a [`Mask`], and the mask selects between two results. Such code is only fast if it is
//! inlined into [`Lanes::enter`], so it is marked `#[inline(always)]` and has no closures.

use super::{Lanes, plain_data};
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitOrAssign, Mul, Not, Shl, Shr, Sub};

/// An `i32` for each match. Arithmetic wraps.
#[derive(Debug, Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Int<V>(pub V);

plain_data!(Int);

/// A `bool` for each match: all ones or all zeros.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mask<V>(pub V);

/// A column, or what converts to one: a number for all matches, or a mask as 1 and 0. It is like
/// `Into`, but always inlined.
pub(crate) trait Operand<C> {
    fn column(self) -> C;
}

impl<T, C: From<T>> Operand<C> for T {
    #[inline(always)]
    fn column(self) -> C {
        C::from(self)
    }
}

/// A column that a [`Mask`] can select from.
pub(crate) trait Column<V>: Copy {
    fn selected(mask: Mask<V>, chosen: Self, otherwise: Self) -> Self;
    fn gt(self, other: impl Operand<Self>) -> Mask<V>;
    fn max(self, other: impl Operand<Self>) -> Self;
    /// Zero in the other matches.
    fn only_if(self, mask: Mask<V>) -> Self;

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> Mask<V> {
        other.column().gt(self)
    }
}

/// Defines operators that take another column, or one number for all matches.
macro_rules! operators {
    ($column:ident: $($operator:ident::$method:ident => |$a:ident, $b:ident| $result:expr,)+) => {$(
        impl<V: Lanes, T: Operand<Self>> $operator<T> for $column<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.column().0);
                Self($result)
            }
        }
    )+};
}
pub(super) use operators;

operators! { Int:
    Add::add => |a, b| a.add_32(b),
    Sub::sub => |a, b| a.sub_32(b),
    Mul::mul => |a, b| a.multiply_32(b),
    BitAnd::bitand => |a, b| a & b,
    BitOr::bitor => |a, b| a | b,
}

operators! { Mask:
    BitAnd::bitand => |a, b| a & b,
    BitOr::bitor => |a, b| a | b,
}

impl<V: Lanes> Int<V> {
    #[inline(always)]
    pub(crate) fn from_fn(number: impl Fn(usize) -> i32) -> Self {
        Self(V::from_words(|lane| number(lane) as u32))
    }

    #[inline(always)]
    pub(crate) fn lane_numbers() -> Self {
        Self::from_fn(|lane| lane as i32)
    }

    #[inline(always)]
    pub(crate) fn numbers(&self) -> &[i32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    pub(crate) fn numbers_mut(&mut self) -> &mut [i32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    pub(crate) fn eq(self, other: impl Operand<Self>) -> Mask<V> {
        Mask(self.0.equal_32(other.column().0))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.gt(other).0.select(other.0, self.0))
    }

    /// For numbers from 0 to 32,767.
    #[inline(always)]
    pub(crate) fn modulo_3(self) -> Self {
        let third = Self(self.0.multiply_16(V::splat(0x5556)).0);
        self - third - third - third
    }
}

impl<V: Lanes> Column<V> for Int<V> {
    #[inline(always)]
    fn selected(mask: Mask<V>, chosen: Self, otherwise: Self) -> Self {
        Self(mask.0.select_32(chosen.0, otherwise.0))
    }

    #[inline(always)]
    fn gt(self, other: impl Operand<Self>) -> Mask<V> {
        Mask(self.0.greater_32(other.column().0))
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let other = other.column();
        Self(other.gt(self).0.select(other.0, self.0))
    }

    #[inline(always)]
    fn only_if(self, mask: Mask<V>) -> Self {
        Self(self.0 & mask.0)
    }
}

impl<V: Lanes> Mask<V> {
    /// From the lowest bits of a word.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        !(Int(V::splat(bits)) & Int::from_fn(|lane| 1 << lane)).eq(0)
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    pub(crate) fn holds_in(self, lane: usize) -> bool {
        Int(self.0).numbers()[lane] != 0
    }

    /// Those in which it holds, in order.
    #[inline(always)]
    pub(crate) fn lanes(self) -> impl Iterator<Item = usize> {
        // A bit for the first byte of each word.
        let mut bits = self.0.bytes_equal_to(0xff) & 0x1111_1111_1111_1111;
        std::iter::from_fn(move || {
            let lane = (bits != 0).then(|| bits.trailing_zeros() as usize / 4 % V::WORDS);
            bits &= bits.wrapping_sub(1);
            lane
        })
    }

    /// `chosen` in these matches, and `otherwise` in the rest.
    #[inline(always)]
    pub(crate) fn select<C: Column<V>>(self, chosen: impl Operand<C>, otherwise: C) -> C {
        C::selected(self, chosen.column(), otherwise)
    }
}

impl<V: Lanes> From<i32> for Int<V> {
    #[inline(always)]
    fn from(number: i32) -> Self {
        Self(V::splat(number as u32))
    }
}

/// 1 or 0.
impl<V: Lanes> From<Mask<V>> for Int<V> {
    #[inline(always)]
    fn from(mask: Mask<V>) -> Self {
        Self::default() - Self(mask.0)
    }
}

impl<V: Lanes> From<bool> for Mask<V> {
    #[inline(always)]
    fn from(holds: bool) -> Self {
        Self(V::all_if(holds))
    }
}

impl<V: Lanes> Not for Mask<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<V: Lanes> Shl<u32> for Int<V> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.shift_left_32(bits))
    }
}

/// Zeros come in from the left.
impl<V: Lanes> Shr<u32> for Int<V> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.shift_right_32(bits))
    }
}

impl<V: Lanes, T: Operand<Self>> AddAssign<T> for Int<V> {
    #[inline(always)]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<V: Lanes> BitOrAssign for Mask<V> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
