//! Sixteen fixed-point numbers of one match, with the same bits on every instruction set.

use super::floats::{self, Floats};
use super::wrapper::wrapper;
use bytemuck::{Pod, cast};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitXor, Mul, Sub};
use wide::{i16x8, i16x16};

/// A vector of 16 `i16`s. Sums saturate, and a product reads 32,768 as 1. Both factors must not be
/// -32,768, on which processors differ. Code that uses one is only fast inside [`Self::enter`].
pub(crate) trait Fixed:
    Pod
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    /// Those of the same instruction set.
    type Floats: Floats;

    /// Runs `work`, compiled for this instruction set.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    fn max(self, other: Self) -> Self;
    /// All ones in the lanes that are equal.
    fn equal(self, other: Self) -> Self;
    /// Interleaves both within each half: first the low 4 lanes of each half, then the high 4.
    fn interleave(self, other: Self) -> [Self; 2];
    /// The first halves of both, and their second halves.
    fn pair_halves(self, other: Self) -> [Self; 2];

    #[inline(always)]
    fn splat(number: i16) -> Self {
        cast([number; 16])
    }

    #[inline(always)]
    fn from_fn(number: impl Fn(usize) -> i16) -> Self {
        let mut numbers = [0; 16];
        for (lane, slot) in numbers.iter_mut().enumerate() {
            *slot = number(lane);
        }
        cast(numbers)
    }

    #[inline(always)]
    fn numbers(self) -> [i16; 16] {
        cast(self)
    }

    /// Each half, as whole numbers.
    #[inline(always)]
    fn to_floats(self) -> [Self::Floats; 2] {
        let [first, second] = cast(self);
        [Floats::from_whole(first), Floats::from_whole(second)]
    }

    /// The nearest numbers but -32,768.
    #[inline(always)]
    fn from_floats([first, second]: [Self::Floats; 2]) -> Self {
        const MOST: f32 = i16::MAX as f32;
        cast([first.clamp(-MOST, MOST).rounded(), second.clamp(-MOST, MOST).rounded()])
    }

    /// `chosen` in the lanes of this mask, and `otherwise` in the rest.
    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        ((chosen ^ otherwise) & self) ^ otherwise
    }

    /// Adds up each half of 1, 2, 4 or 8 vectors. A half of the result holds their sums in order,
    /// each `8 / N` times.
    #[inline(always)]
    fn half_sums<const N: usize>(mut vectors: [Self; N]) -> Self {
        for step in [N / 2, N / 4, N / 8] {
            for index in 0..step.max(1) {
                let [low, high] = vectors[index].interleave(vectors[index + step]);
                vectors[index] = low + high;
            }
        }
        vectors[0]
    }

    /// Adds the two halves, and gives the result in both.
    #[inline(always)]
    fn fold(self) -> Self {
        let [first, second] = self.pair_halves(self);
        first + second
    }

    #[inline(always)]
    fn transpose(rows: &[Self; 16]) -> [Self; 16] {
        let mut paired = *rows;
        for index in 0..8 {
            [paired[index], paired[index + 8]] = rows[index].pair_halves(rows[index + 8]);
        }
        let [first, second] = cast(paired);
        cast([transposed_halves::<Self>(first), transposed_halves(second)])
    }
}

/// Transposes the square that the first halves make, and that of the second halves.
#[inline(always)]
fn transposed_halves<F: Fixed>(mut rows: [F; 8]) -> [F; 8] {
    for _ in 0..3 {
        let [a, b, c, d, e, f, g, h] = rows;
        rows = cast([a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h)]);
    }
    rows
}

/// Work that can be done with the [`Fixed`] of any instruction set.
pub(crate) trait WithFixed {
    type Output;

    fn run<F: Fixed>(self) -> Self::Output;
}

wrapper! { Portable(i16x16):
    Add::add = i16x16::saturating_add,
    Sub::sub = i16x16::saturating_sub,
    Mul::mul = i16x16::mul_scale_round,
    BitAnd::bitand = i16x16::bitand,
    BitXor::bitxor = i16x16::bitxor,
}

impl Fixed for Portable {
    type Floats = floats::Portable;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        Self(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let [a, b, c, d] = cast([self, other]);
        let ([low, high], [other_low, other_high]) = (interleaved(a, c), interleaved(b, d));
        cast([low, other_low, high, other_high])
    }

    #[inline(always)]
    fn pair_halves(self, other: Self) -> [Self; 2] {
        let [a, b, c, d]: [i16x8; 4] = cast([self, other]);
        cast([a, c, b, d])
    }
}

/// Spelt out, because WebAssembly's compiler would leave a loop to move each lane through memory.
#[inline(always)]
fn interleaved(first: i16x8, second: i16x8) -> [i16x8; 2] {
    let (a, b) = (first.to_array(), second.to_array());
    [
        i16x8::new([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]),
        i16x8::new([a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]]),
    ]
}

#[cfg(target_arch = "x86_64")]
wrapper! { Avx2(__m256i):
    Add::add = _mm256_adds_epi16,
    Sub::sub = _mm256_subs_epi16,
    Mul::mul = _mm256_mulhrs_epi16,
    BitAnd::bitand = _mm256_and_si256,
    BitXor::bitxor = _mm256_xor_si256,
}

#[cfg(target_arch = "x86_64")]
impl Fixed for Avx2 {
    type Floats = floats::Avx2;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        <super::x86::Avx2 as super::Lanes>::enter(work)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        // SAFETY: as for the operators.
        Self(unsafe { _mm256_max_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        // SAFETY: as for the operators.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn interleave(self, Self(other): Self) -> [Self; 2] {
        // SAFETY: as for the operators.
        cast(unsafe {
            [_mm256_unpacklo_epi16(self.0, other), _mm256_unpackhi_epi16(self.0, other)]
        })
    }

    #[inline(always)]
    fn pair_halves(self, Self(other): Self) -> [Self; 2] {
        // SAFETY: as for the operators.
        cast(unsafe {
            [
                _mm256_permute2x128_si256::<0x20>(self.0, other),
                _mm256_permute2x128_si256::<0x31>(self.0, other),
            ]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Simd;

    struct Shuffles;

    impl WithFixed for Shuffles {
        type Output = ();

        fn run<F: Fixed>(self) {
            let number = |row: usize, lane: usize| (16 * row + lane) as i16;
            let rows: [F; 16] = std::array::from_fn(|row| F::from_fn(|lane| number(row, lane)));
            for (lane, column) in F::transpose(&rows).into_iter().enumerate() {
                assert_eq!(column.numbers(), std::array::from_fn(|row| number(row, lane)));
            }
            let sums = F::half_sums([rows[0], rows[1], rows[2], rows[3]]).fold().numbers();
            assert_eq!(sums[..8], [120, 120, 376, 376, 632, 632, 888, 888]);
            let halved =
                F::from_fn(|lane| 5 * (lane as i16 - 2)).to_floats().map(|it| it.times(0.5));
            assert_eq!(F::from_floats(halved).numbers()[..6], [-5, -2, 0, 2, 5, 8]);
            assert_eq!(halved.map(Floats::sum), [30.0, 190.0]);
            let extremes = [-1e9, 1e9].map(Floats::splat);
            assert_eq!(F::from_floats(extremes).numbers()[7..9], [-i16::MAX, i16::MAX]);
        }
    }

    #[test]
    fn every_instruction_set_transposes_adds_up_and_rounds() {
        Simd::available().for_each(|simd| simd.run_fixed(Shuffles));
    }
}
