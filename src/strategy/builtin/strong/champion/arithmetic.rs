//! Arithmetic that has the same result on every platform, in forms that compile to vector code.

use crate::lanes::{Fixed, Floats};
use std::ops::Mul;

/// How many numbers a [`Fixed`] holds.
pub(super) const LANES: usize = 16;
/// What stands for 1 in it.
pub(super) const ONE: f32 = 32768.0;

/// The nearest `i16` but -32,768, which must not be squared.
#[inline(always)]
pub(super) fn round(number: f32) -> i16 {
    // From 2^23 to 2^24, the mantissa is a whole number.
    (clamp(number, 1.0 - ONE, ONE - 1.0) + (3 << 22) as f32).to_bits() as i16
}

/// A number from -1 to 1 in every lane.
#[inline(always)]
pub(super) fn fraction<F: Fixed>(number: f32) -> F {
    F::splat(round(number * ONE))
}

/// Raises a number to the power 2^`squarings`.
#[inline(always)]
pub(super) fn power<T: Copy + Mul<Output = T>>(mut base: T, squarings: u32) -> T {
    for _ in 0..squarings {
        base = base * base;
    }
    base
}

/// Close to the natural logarithm from 1/2 to 2, and never beyond -2 or 2.
#[inline(always)]
pub(super) fn soft_log(ratio: f32) -> f32 {
    (2.0 * ratio - 2.0) / (ratio + 1.0)
}

#[inline(always)]
pub(super) fn soft_logs<R: Floats>(ratios: R) -> R {
    ratios.times(2.0).plus(-2.0) / ratios.plus(1.0)
}

/// `f32::max` takes more instructions, to handle NaN.
#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn clamp(value: f32, least: f32, most: f32) -> f32 {
    max(min(value, most), least)
}

/// All ones or 0. Without the barrier the compiler would branch, and often guess wrong.
#[inline(always)]
pub(super) fn mask(condition: bool) -> i16 {
    std::hint::black_box(-i16::from(condition))
}

/// 1 or 0.
#[inline(always)]
pub(super) fn indicator(condition: bool) -> f32 {
    f32::from(mask(condition) & 1)
}

/// The index of the first of the largest values.
#[inline(always)]
pub(super) fn leader(values: impl IntoIterator<Item = f32>) -> usize {
    let mut best = (0, i32::MIN);
    for (index, value) in values.into_iter().enumerate() {
        let rank = rank(value);
        best = std::hint::select_unpredictable(rank > best.1, (index, rank), best);
    }
    best.0
}

/// A whole number that sorts as the value does. Browsers would branch to choose between floats.
#[inline(always)]
fn rank(value: f32) -> i32 {
    // The sum turns -0 into 0.
    let bits = (value + 0.0).to_bits().cast_signed();
    bits ^ ((bits >> 31) & i32::MAX)
}

/// `(shape + by) % shapes`, without a division. `by` is at most `shapes`.
#[inline(always)]
pub(super) fn rotate(shape: usize, by: usize, shapes: usize) -> usize {
    (shape + by).min((shape + by).wrapping_sub(shapes))
}

/// `to - from`, modulo `shapes`.
#[inline(always)]
pub(super) fn step(from: usize, to: usize, shapes: usize) -> usize {
    rotate(to, shapes - from, shapes)
}

/// For how many shapes to work out numbers that add up to 0. Of three, the last follows from the
/// others. Of many, it would gather all their rounding errors.
#[inline(always)]
pub(super) fn independent(shapes: usize) -> usize {
    if shapes == 3 { 2 } else { shapes }
}
