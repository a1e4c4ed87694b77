//! What an opponent expects if it adds up counts of the champion's shapes from several contexts.
//!
//! The weight of each context is learnt from mistakes, by a multiplicative form of the
//! passive-aggressive perceptron.

use super::arithmetic::{indicator, leader, max};
use super::counts::{Counts, MINE, unit};
use super::rules::Rules;
use crate::lanes::{Fixed, Floats};

/// A number for each context.
type Block<F> = [<F as Fixed>::Floats; 2];

/// The shape that the opponent beat should lead all others by this much.
const MARGIN: f32 = 1.3;
const STEP: f32 = 0.5;
/// Keeps a step small when the counts hardly differ.
const DAMPING: f32 = 14.0;
const MIN_WEIGHT: f32 = 0.0095;
const MAX_WEIGHT: f32 = 16.0;
/// Counts are taken relative to the first shape's, and clamped to this.
const MAX_LEAD: f32 = 75.0;
/// More than any two sums differ by.
const FAR: f32 = 65_536.0;

pub(super) struct Perceptron<F: Fixed> {
    weights: Block<F>,
    /// For each shape, its counts and their weighted sum.
    inputs: Vec<(Block<F>, f32)>,
}

impl<F: Fixed> Perceptron<F> {
    pub fn new(shapes: usize) -> Self {
        let [ones, zeros] = [1.0, 0.0].map(|number| [Floats::splat(number); _]);
        Self { weights: ones, inputs: vec![(zeros, 0.0); shapes] }
    }

    #[inline(always)]
    pub fn learn(&mut self, rules: &Rules, theirs: usize) {
        let (inputs, payoffs) = (&self.inputs[..rules.shapes], rules.payoffs(theirs));
        // The top shape among those that `theirs` beats, and among the rest.
        let top = |sign: f32| {
            let bonuses = payoffs.iter().map(|&payoff| indicator(payoff > 0.0) * sign * FAR);
            leader(inputs.iter().zip(bonuses).map(|((_, sum), bonus)| sum + bonus))
        };
        let (weights, (beaten, beaten_sum), (rival, rival_sum)) =
            (self.weights, inputs[top(1.0)], inputs[top(-1.0)]);
        let lead = [beaten[0] - rival[0], beaten[1] - rival[1]];
        let norm = (weights[0] * lead[0] * lead[0] + weights[1] * lead[1] * lead[1]).sum();
        let step = STEP * max(MARGIN + rival_sum - beaten_sum, 0.0) / (norm + DAMPING);
        for (weight, lead) in self.weights.iter_mut().zip(&lead) {
            let growth = lead.times(step).plus(1.0).clamp(0.5, 2.0);
            *weight = (*weight * growth).clamp(MIN_WEIGHT, MAX_WEIGHT);
        }
    }

    /// The shape whose counts have the largest weighted sum.
    #[inline(always)]
    pub fn predict(&mut self, shapes: usize, counts: &Counts<F>) -> usize {
        let (counts, scale) = (&counts.present[..shapes], 1.0 / f32::from(unit(shapes, MINE)));
        let (weights, inputs) = (self.weights, &mut self.inputs[..shapes]);
        for shape in 1..shapes {
            let mut leads = (counts[shape][MINE] - counts[0][MINE]).to_floats();
            for lead in &mut leads {
                *lead = lead.times(scale).clamp(-MAX_LEAD, MAX_LEAD);
            }
            inputs[shape] = (leads, (weights[0] * leads[0] + weights[1] * leads[1]).sum());
        }
        leader(inputs.iter().map(|&(_, sum)| sum))
    }
}
