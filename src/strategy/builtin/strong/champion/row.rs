//! Rows of numbers, laid out so that the compiler turns loops over them into vector code.

use std::ops::{Deref, DerefMut};

/// The numbers in the widest vector. A row holds a multiple of this.
pub(super) const BLOCK: usize = 16;

/// Added to numbers that decay, so that they never get so small that arithmetic on them is slow.
pub(super) const SPECK: f32 = 1e-12;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<const WIDTH: usize>([f32; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Self::all(0.0);

    pub const fn all(value: f32) -> Self {
        Self([value; WIDTH])
    }

    /// Replaces each number, given its place and its value.
    #[inline(always)]
    pub fn update(&mut self, new: impl Fn(usize, f32) -> f32) {
        for place in 0..WIDTH {
            self.0[place] = new(place, self.0[place]);
        }
    }

    #[inline(always)]
    pub fn sum(&self) -> f32 {
        Self::sum_of(|place| self[place])
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        Self::sum_of(|place| self[place] * other[place])
    }

    #[inline(always)]
    fn sum_of(term: impl Fn(usize) -> f32) -> f32 {
        let mut sums = Row::<BLOCK>::ZERO;
        for block in 0..WIDTH / BLOCK {
            sums.update(|lane, sum| sum + term(block * BLOCK + lane));
        }
        // Left to see the additions below, the compiler splits the loop above into narrow vectors.
        let sums = std::hint::black_box(&sums);
        let quarter = |lane| (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]);
        (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
    }
}

/// `f32::max` takes more instructions, for the sake of NaN.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl<const WIDTH: usize> Deref for Row<WIDTH> {
    type Target = [f32; WIDTH];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const WIDTH: usize> DerefMut for Row<WIDTH> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
