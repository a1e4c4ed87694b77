//! What an opponent expects if it adds up counts of the champion's shapes from several contexts.
//!
//! The weight of each context is learnt from mistakes, by a multiplicative form of the
//! passive-aggressive perceptron.

use super::Plan;
use super::row::{Block, LANES, Sum, clamp, max};

/// The shape that the opponent beat should lead all others by this much.
const MARGIN: f32 = 1.2;
const STEP: f32 = 0.49;
/// Keeps a step small when the counts hardly differ.
const DAMPING: f32 = 11.0;
const MIN_WEIGHT: f32 = 0.0069;
const MAX_WEIGHT: f32 = 16.0;
/// Counts are taken relative to the first shape's, and clamped to this.
const MAX_LEAD: f32 = 60.0;

pub(super) struct Perceptron {
    weights: Block,
    /// For each shape, its counts and their weighted sum.
    inputs: Vec<(Block, f32)>,
}

impl Perceptron {
    pub fn new(shapes: usize) -> Self {
        Self { weights: Block::splat(1.0), inputs: vec![(Block::ZERO, 0.0); shapes] }
    }

    #[inline(always)]
    pub fn learn(&mut self, shapes: usize, plan: &Plan, theirs: usize) {
        // The top shape among those that `theirs` does not beat, and among those that it does.
        let mut leaders = [(0, f32::MIN); 2];
        for (shape, &payoff) in plan.payoffs(shapes, theirs).iter().enumerate() {
            let (leader, sum) = (&mut leaders[usize::from(payoff > 0.0)], self.inputs[shape].1);
            *leader = std::hint::select_unpredictable(sum > leader.1, (shape, sum), *leader);
        }
        let [(rival, rival_sum), (beaten, beaten_sum)] = leaders;
        if beaten_sum == f32::MIN {
            return;
        }
        let (weights, beaten, rival) = (self.weights, self.inputs[beaten].0, self.inputs[rival].0);
        let lead = Block::from_fn(|i| beaten[i] - rival[i]);
        let norm = Sum::<{ 1 << 18 }>::of(LANES, |i| weights[i] * lead[i] * lead[i]);
        let step = STEP * max(MARGIN + rival_sum - beaten_sum, 0.0) / (norm + DAMPING);
        self.weights = Block::from_fn(|i| {
            clamp(weights[i] * clamp(1.0 + step * lead[i], 0.5, 2.0), MIN_WEIGHT, MAX_WEIGHT)
        });
    }

    /// The shape whose counts have the largest weighted sum.
    #[inline(always)]
    pub fn predict(&mut self, counts: &[[f32; LANES]]) -> usize {
        let (weights, first, mut best) = (self.weights, counts[0], (0, 0.0));
        for (shape, counts) in counts.iter().enumerate().skip(1) {
            let leads = Block::from_fn(|i| clamp(counts[i] - first[i], -MAX_LEAD, MAX_LEAD));
            let sum = Sum::<1024>::of(LANES, |i| weights[i] * leads[i]);
            self.inputs[shape] = (leads, sum);
            best = std::hint::select_unpredictable(sum > best.1, (shape, sum), best);
        }
        best.0
    }
}
