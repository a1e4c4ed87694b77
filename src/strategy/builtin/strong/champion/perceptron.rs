//! What an opponent expects if it adds up counts of the champion's shapes from several contexts.
//!
//! The weight of each context is learnt from mistakes, by a multiplicative form of the
//! passive-aggressive perceptron.

use super::arithmetic::{LANES, Row, clamp, indicator, leader, max};
use super::counts::{Counts, MINE, unit};
use super::rules::Rules;
use crate::lanes::Fixed;

type Block = Row<LANES>;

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

pub(super) struct Perceptron {
    weights: Block,
    /// For each shape, its counts and their weighted sum.
    inputs: Vec<(Block, f32)>,
}

impl Perceptron {
    pub fn new(shapes: usize) -> Self {
        Self { weights: Row([1.0; _]), inputs: vec![(Block::ZERO, 0.0); shapes] }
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
        let lead = Block::from_fn(|i| beaten[i] - rival[i]);
        let norm = Block::from_fn(|i| weights[i] * lead[i] * lead[i]).sum();
        let step = STEP * max(MARGIN + rival_sum - beaten_sum, 0.0) / (norm + DAMPING);
        self.weights = Block::from_fn(|i| {
            clamp(weights[i] * clamp(1.0 + step * lead[i], 0.5, 2.0), MIN_WEIGHT, MAX_WEIGHT)
        });
    }

    /// The shape whose counts have the largest weighted sum.
    #[inline(always)]
    pub fn predict<F: Fixed>(&mut self, shapes: usize, counts: &Counts<F>) -> usize {
        let (counts, scale) = (&counts.present[..shapes], 1.0 / f32::from(unit(shapes, MINE)));
        let (weights, inputs) = (self.weights, &mut self.inputs[..shapes]);
        for shape in 1..shapes {
            let leads = (counts[shape][MINE] - counts[0][MINE]).numbers();
            let leads = Block::from_fn(|i| clamp(f32::from(leads[i]) * scale, -MAX_LEAD, MAX_LEAD));
            // Otherwise the compiler multiplies two lanes at a time, to suit the sum.
            let terms = std::hint::black_box(Block::from_fn(|i| weights[i] * leads[i]));
            inputs[shape] = (leads, terms.sum());
        }
        leader(inputs.iter().map(|&(_, sum)| sum))
    }
}
