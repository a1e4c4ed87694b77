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
    /// Reads the words as numbers with no sign.
    #[inline(always)]
    pub(crate) fn from_unsigned(words: Int<V>) -> Self {
        Self::above(TWO_TO_52, words) - TWO_TO_52
    }

    /// The top 53 of 64 bits, as a fraction of 1.
    #[inline(always)]
    pub(crate) fn fraction(low: Int<V>, high: Int<V>) -> Self {
        // The last bits of these two doubles are worth 2^-32 and 2^-53.
        let (coarse, fine) = (f64::from(1 << 20), 0.5);
        Self::above(coarse, high) - (coarse + fine) + Self::above(fine, low >> 11)
    }

    /// The doubles that come this many after a power of two.
    #[inline(always)]
    fn above(power: f64, steps: Int<V>) -> Self {
        Self::from_halves(steps.0, V::splat((power.to_bits() >> 32) as u32))
    }

    #[inline(always)]
    pub(crate) fn eq(self, other: impl Operand<Self>) -> Mask<V> {
        let (a, b) = (self.0, other.column().0);
        Self::narrowed([a[0].equal_f64(b[0]), a[1].equal_f64(b[1])])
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
        let size = Int(nearest.halves()[0]) - (nearest - TWO_TO_52).gt(self.abs());
        self.lt(0.0).select(Int::default() - size, size)
    }

    /// Tiny values become 0, before they can go subnormal, which is slow.
    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        let (size, least) = (self.abs().0, V::splat_f64(1e-200));
        Self([self.0[0] & !least.greater_f64(size[0]), self.0[1] & !least.greater_f64(size[1])])
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, lane: usize) -> &mut f64 {
        &mut bytemuck::cast_slice_mut(&mut self.0)[lane % 2 * V::WORDS / 2 + lane / 2]
    }

    /// The low and the high 32 bits of each number.
    #[inline(always)]
    pub(crate) fn halves(self) -> [V; 2] {
        // The exchange of words is its own inverse.
        Self::from_halves(self.0[0], self.0[1]).0
    }

    #[inline(always)]
    pub(crate) fn from_halves(low: V, high: V) -> Self {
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
        Self([b[0].max_f64(a[0]), b[1].max_f64(a[1])])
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
        Self(other.column().0.max_f32(self.0))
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
        Self::above(TWO_TO_52, number + i32::MIN) - (TWO_TO_52 - f64::from(i32::MIN))
    }
}

/// 1 or 0.
impl<V: Lanes> From<Mask<V>> for Real<V> {
    #[inline(always)]
    fn from(mask: Mask<V>) -> Self {
        // The low half of 1.0 is 0.
        Self::from_halves(V::none(), mask.0 & V::splat((1_f64.to_bits() >> 32) as u32))
    }
}

impl<V: Lanes> From<f32> for Single<V> {
    #[inline(always)]
    fn from(number: f32) -> Self {
        Self(V::splat(number.to_bits()))
    }
}

impl<V: Lanes> From<Int<V>> for Single<V> {
    #[inline(always)]
    fn from(number: Int<V>) -> Self {
        Self(number.0.to_f32())
    }
}
