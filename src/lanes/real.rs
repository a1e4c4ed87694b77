//! Columns of floating-point numbers. They round exactly as `f64` and `f32` do.

use super::column::operators;
use super::{Column, Int, Lanes, Mask, Operand};
use std::ops::{Add, Div, Mul, Sub};

/// An `f64` for each match: one vector for the even matches, and one for the odd.
#[derive(Debug, Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Real<V>([V; 2]);

/// An `f32` for each match.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Single<V>(pub V);

/// Doubles from 2^52 to 2^53 are exactly the integers, with the offset from 2^52 in their low bits.
const TWO_TO_52: f64 = (1_u64 << 52) as f64;

operators! { Real:
    Add::add => |a, b| [a[0].add_f64(b[0]), a[1].add_f64(b[1])],
    Sub::sub => |a, b| [a[0].sub_f64(b[0]), a[1].sub_f64(b[1])],
    Mul::mul => |a, b| [a[0].multiply_f64(b[0]), a[1].multiply_f64(b[1])],
    Div::div => |a, b| [a[0].divide_f64(b[0]), a[1].divide_f64(b[1])],
}

operators! { Single:
    Add::add => |a, b| a.add_f32(b),
    Mul::mul => |a, b| a.multiply_f32(b),
}

impl<V: Lanes> Real<V> {
    #[inline(always)]
    pub(crate) fn from_fn(number: impl Fn(usize) -> f64) -> Self {
        let mut column = Self::default();
        for lane in 0..V::WORDS {
            *column.number(lane) = number(lane);
        }
        Self([column.0[0].in_registers(), column.0[1].in_registers()])
    }

    /// Reads the words as numbers with no sign.
    #[inline(always)]
    pub(crate) fn from_unsigned(words: Int<V>) -> Self {
        Self::from_halves(words.0, V::splat((TWO_TO_52.to_bits() >> 32) as u32)) - TWO_TO_52
    }

    #[inline(always)]
    pub(crate) fn eq(self, other: impl Operand<Self>) -> Mask<V> {
        let (a, b) = (self.0, other.column().0);
        Self::narrowed([a[0].equal_f64(b[0]), a[1].equal_f64(b[1])])
    }

    /// `self.only_if(first.eq(second))`, in half the instructions.
    #[inline(always)]
    pub(crate) fn only_if_equal(self, Self(first): Self, Self(second): Self) -> Self {
        Self([self.0[0] & first[0].equal_f64(second[0]), self.0[1] & first[1].equal_f64(second[1])])
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        let magnitude = !Self::from(-0.0).0[0];
        Self([self.0[0] & magnitude, self.0[1] & magnitude])
    }

    /// Rounded toward 0, as by `as i32`, for numbers that fit.
    #[inline(always)]
    pub(crate) fn truncated(self) -> Int<V> {
        let nearest = self.abs() + TWO_TO_52;
        let low_words = V::even_words().select(nearest.0[0], nearest.0[1].swap_32());
        let size = Int(low_words) - (nearest - TWO_TO_52).gt(self.abs());
        self.lt(0.0).select(Int::default() - size, size)
    }

    /// Multiplies by `decay`. Tiny values become 0 before they can go subnormal, which is slow.
    #[inline(always)]
    pub(crate) fn decayed(self, decay: f64) -> Self {
        if decay == 1.0 {
            return self;
        }
        let (size, least, left) = (self.abs().0, Self::from(1e-200).0[0], (self * decay).0);
        Self([left[0] & !least.greater_f64(size[0]), left[1] & !least.greater_f64(size[1])])
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> f64 {
        bytemuck::cast_slice(&self.0)[Self::index(lane)]
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, lane: usize) -> &mut f64 {
        &mut bytemuck::cast_slice_mut(&mut self.0)[Self::index(lane)]
    }

    #[inline(always)]
    fn index(lane: usize) -> usize {
        lane % 2 * V::WORDS / 2 + lane / 2
    }

    /// From the low and the high 32 bits of each number.
    #[inline(always)]
    fn from_halves(low: V, high: V) -> Self {
        let even = V::even_words();
        Self([even.select(low, high.swap_32()), even.select(low.swap_32(), high)])
    }

    #[inline(always)]
    fn narrowed([even, odd]: [V; 2]) -> Mask<V> {
        Mask(V::even_words().select(even, odd))
    }
}

impl<V: Lanes> Column<V> for Real<V> {
    #[inline(always)]
    fn selected(mask: Mask<V>, chosen: Self, otherwise: Self) -> Self {
        let ([even, odd], a, b) = (Self::from_halves(mask.0, mask.0).0, chosen.0, otherwise.0);
        Self([even.select_32(a[0], b[0]), odd.select_32(a[1], b[1])])
    }

    #[inline(always)]
    fn gt(self, other: impl Operand<Self>) -> Mask<V> {
        let (a, b) = (self.0, other.column().0);
        Self::narrowed([a[0].greater_f64(b[0]), a[1].greater_f64(b[1])])
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let (a, b) = (self.0, other.column().0);
        Self([b[0].greater_f64(a[0]).select(b[0], a[0]), b[1].greater_f64(a[1]).select(b[1], a[1])])
    }

    #[inline(always)]
    fn only_if(self, mask: Mask<V>) -> Self {
        let [even, odd] = Self::from_halves(mask.0, mask.0).0;
        Self([self.0[0] & even, self.0[1] & odd])
    }
}

impl<V: Lanes> Column<V> for Single<V> {
    #[inline(always)]
    fn selected(mask: Mask<V>, chosen: Self, otherwise: Self) -> Self {
        Self(mask.0.select_32(chosen.0, otherwise.0))
    }

    #[inline(always)]
    fn gt(self, other: impl Operand<Self>) -> Mask<V> {
        Mask(self.0.greater_f32(other.column().0))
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

impl<V: Lanes> From<f64> for Real<V> {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self([V::splat_f64(number); 2])
    }
}

impl<V: Lanes> From<Int<V>> for Real<V> {
    #[inline(always)]
    fn from(number: Int<V>) -> Self {
        Self::from_unsigned(number + i32::MIN) + f64::from(i32::MIN)
    }
}

/// 1 or 0.
impl<V: Lanes> From<Mask<V>> for Real<V> {
    #[inline(always)]
    fn from(mask: Mask<V>) -> Self {
        Self::from(1.0).only_if(mask)
    }
}

impl<V: Lanes> From<f32> for Single<V> {
    #[inline(always)]
    fn from(number: f32) -> Self {
        Self(V::splat(number.to_bits()))
    }
}
