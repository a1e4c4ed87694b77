//! Sums that a learner keeps: whole numbers where nothing decays, which are much faster, or reals.

use super::prelude::*;
use crate::lanes::Quad;
use std::ops::{Add, Sub};

/// An [`Int`] or a [`Real`]. They give the same moves wherever [`super::ColumnRules::is_whole`].
pub(crate) trait Weight<V>:
    Column<V>
    + Default
    + From<Int<V>>
    + From<Mask<V>>
    + Add<Self, Output = Self>
    + Sub<Self, Output = Self>
    + 'static
{
    /// How many fit in a [`Quad`].
    const PER_QUAD: usize;

    fn equals(self, other: Self) -> Mask<V>;
    fn times(self, factor: i32) -> Self;
    fn decayed(self, decay: f64) -> Self;
    /// A fraction of a weight that is not negative, to be compared by [`Column::gt`].
    fn share(self, fraction: Real<V>) -> Self;
    fn to_quad(weights: &[Self]) -> Quad<V>;
    fn from_quad(quad: Quad<V>, weights: &mut [Self]);
}

impl<V: Lanes> Weight<V> for Int<V> {
    const PER_QUAD: usize = 4;

    #[inline(always)]
    fn equals(self, other: Self) -> Mask<V> {
        self.eq(other)
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self * factor
    }

    #[inline(always)]
    fn decayed(self, decay: f64) -> Self {
        debug_assert_eq!(decay, 1.0);
        self
    }

    #[inline(always)]
    fn share(self, fraction: Real<V>) -> Self {
        (fraction * Real::from_unsigned(self)).truncated()
    }

    #[inline(always)]
    fn to_quad(weights: &[Self]) -> Quad<V> {
        [weights[0], weights[1], weights[2], weights[3]]
    }

    #[inline(always)]
    fn from_quad(quad: Quad<V>, weights: &mut [Self]) {
        [weights[0], weights[1], weights[2], weights[3]] = quad;
    }
}

impl<V: Lanes> Weight<V> for Real<V> {
    const PER_QUAD: usize = 2;

    #[inline(always)]
    fn equals(self, other: Self) -> Mask<V> {
        self.eq(other)
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self * f64::from(factor)
    }

    #[inline(always)]
    fn decayed(self, decay: f64) -> Self {
        if decay == 1.0 { self } else { self.flushed() * decay }
    }

    #[inline(always)]
    fn share(self, fraction: Real<V>) -> Self {
        fraction * self
    }

    #[inline(always)]
    fn to_quad(weights: &[Self]) -> Quad<V> {
        let ([a, b], [c, d]) = (weights[0].halves(), weights[1].halves());
        [Int(a), Int(b), Int(c), Int(d)]
    }

    #[inline(always)]
    fn from_quad([a, b, c, d]: Quad<V>, weights: &mut [Self]) {
        [weights[0], weights[1]] = [Self::from_halves(a.0, b.0), Self::from_halves(c.0, d.0)];
    }
}
