//! A weighted sum of experts, for an opponent that itself blends many predictions.
//!
//! A mixture looks for the one expert that is right. This lets many be a little right at once. It is
//! fitted by least mean squares, but takes no probability as less than 0 or more than 1.

use super::arithmetic::{ONE, fraction, max, round};
use super::predictors::{Experts, Rotated};
use crate::lanes::Fixed;

/// The rate of a predictor's other rotations, relative to its usual one.
const UNUSUAL: f32 = 0.3;
/// The share of a weight that is lost in a round.
const DECAY: f32 = 0.00051;
/// The rates fall to half in this many rounds, and no further than to a quarter.
const SETTLING: f32 = 220.0;

#[derive(Clone, Copy)]
pub(super) struct Regression<F, const N: usize> {
    weights: [F; N],
    rates: [F; N],
}

impl<F: Fixed, const N: usize> Regression<F, N> {
    /// Takes the experts with their learning rates.
    pub fn new(experts: &[Experts; N]) -> Self {
        let rates = experts.map(|experts| experts.by_lane(UNUSUAL));
        let rates = rates.map(|rates| F::from_fn(|lane| round(ONE * rates[lane])));
        Self { weights: [F::zeroed(); _], rates }
    }

    /// Numbers that add up to the excess of a shape.
    #[inline(always)]
    pub fn predict(&self, experts: &[Experts; N], rows: Rotated<F>) -> F {
        let mut sum = F::zeroed();
        for (experts, &weight) in experts.iter().zip(&self.weights) {
            sum = sum + weight * experts.read(rows);
        }
        sum
    }

    /// `error` gives a shape's rows, and how much higher its probability should have been.
    #[inline(always)]
    pub fn learn<'a>(
        &mut self,
        experts: &[Experts; N],
        shapes: usize,
        error: impl Fn(usize) -> (Rotated<'a, F>, f32),
        rounds: usize,
    ) {
        let pace = max(SETTLING / (SETTLING + rounds as f32), 0.25);
        let mut gradients = [F::zeroed(); N];
        for shape in 0..shapes {
            let (rows, error) = error(shape);
            // An error can be as large as 2.
            let error: F = fraction(0.5 * pace * error);
            for (gradient, experts) in gradients.iter_mut().zip(experts) {
                *gradient = *gradient + error * experts.read(rows);
            }
        }
        for ((weight, &rate), &gradient) in self.weights.iter_mut().zip(&self.rates).zip(&gradients)
        {
            // The decay comes last, so that no weight is -32,768.
            *weight = (*weight + gradient * rate) * fraction(1.0 - DECAY);
        }
    }
}
