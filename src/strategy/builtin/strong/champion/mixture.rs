//! Bayesian mixtures of experts, each of which expects the opponent to follow one predictor.
//!
//! No weight falls below a share of its prior, so that a mixture can track an opponent that changes
//! (Herbster and Warmuth, "Tracking the Best Expert", 1998).

use super::arithmetic::{LANES, ONE, fraction, min, power, round, soft_log};
use super::predictors::{Experts, Rotated};
use super::rules::ROTATIONS;
use crate::lanes::Fixed;

/// What a [`FixedShare`] takes for granted.
pub(super) struct Assumptions<const N: usize> {
    /// With their prior odds.
    pub experts: [Experts; N],
    /// The odds of a predictor's other rotations, relative to its usual one.
    pub unusual: f32,
    /// The probability with which an expert expects its rotation. Otherwise it expects any shape.
    pub confidence: f32,
    /// The share of weight that is redistributed each round among all experts.
    pub to_any: f32,
    /// The share that is redistributed among a predictor's rotations, which must be neighbours.
    pub to_rotations: f32,
}

/// A mixture of `N` blocks of experts, whose weights are scaled to add up to about [`Self::TOTAL`].
#[derive(Clone, Copy)]
pub(super) struct FixedShare<F, const N: usize> {
    weights: [F; N],
    /// What each weight gets back in a round.
    shares: [F; N],
    /// Numbers that add up to the total weight.
    pub total: F,
}

impl<F: Fixed, const N: usize> FixedShare<F, N> {
    /// Leaves room for rounding errors.
    pub const TOTAL: f32 = 0.9;

    pub fn new(&Assumptions { experts, unusual, to_any, .. }: &Assumptions<N>) -> Self {
        let odds = experts.map(|experts| experts.by_lane(unusual));
        let scale = ONE * Self::TOTAL / odds.as_flattened().iter().sum::<f32>();
        let prior = |share| odds.map(|odds| F::from_fn(|lane| round(share * scale * odds[lane])));
        Self {
            weights: prior(1.0),
            shares: prior(to_any),
            total: fraction(Self::TOTAL / LANES as f32),
        }
    }

    /// Numbers that add up to the weighted sum of the experts' excesses for a shape.
    #[inline(always)]
    pub fn predict(&self, assumptions: &Assumptions<N>, rows: Rotated<F>) -> F {
        let mut sum = F::zeroed();
        for (experts, &weight) in assumptions.experts.iter().zip(&self.weights) {
            sum = sum + weight * experts.read(rows);
        }
        sum
    }

    /// `rows` are the observed shape's, and `evidence` is its probability times the total weight.
    #[inline(always)]
    pub fn learn(
        &mut self,
        assumptions: &Assumptions<N>,
        shapes: usize,
        rows: Rotated<F>,
        evidence: f32,
    ) {
        let &Assumptions { confidence, to_any, to_rotations, .. } = assumptions;
        // A weight's growth is worked out in parts of this size, and saturates at three times.
        let (range, kept) = (shapes.next_power_of_two().max(4), 1.0 - to_any - to_rotations);
        let scale = min(Self::TOTAL * kept / evidence, range as f32 / confidence);
        let base: F = fraction((scale / shapes as f32 - 1.0) / range as f32);
        let slope: F = fraction(scale * confidence / range as f32);
        for (experts, weight) in assumptions.experts.iter().zip(&mut self.weights) {
            let mut growth = base + slope * experts.read(rows);
            for _ in 1..range.ilog2() {
                growth = growth + growth;
            }
            let half = *weight * growth;
            *weight = (*weight + half + half).max(F::zeroed());
        }
        if to_rotations > 0.0 {
            for [a, b, c] in self.weights.as_chunks_mut().0 {
                let moved = (*a + *b + *c) * fraction(to_rotations / kept / ROTATIONS as f32);
                (*a, *b, *c) = (*a + moved, *b + moved, *c + moved);
            }
        }
        self.total = F::zeroed();
        for (weight, &share) in self.weights.iter_mut().zip(&self.shares) {
            *weight = *weight + share;
            self.total = self.total + *weight;
        }
    }
}

/// A mixture with an expert for each predictor in `N` blocks, which learns how often each rotation
/// occurs. It can pick out a weak habit, as its weights have a wider range.
#[derive(Clone, Copy)]
pub(super) struct Adaptive<F, const N: usize> {
    /// The 32nd roots of the weights. Near 1, they are as good as logarithms.
    roots: [F; N],
    floors: [F; N],
    weights: [F; N],
    /// Numbers that add up to the total weight.
    pub total: F,
    /// For each rotation, a running mean of how much more often than by chance it occurred.
    means: [[F; ROTATIONS]; N],
    rounds: f32,
}

/// An expert starts as if it had seen this many rounds in which its predictor was useless.
const PRIOR_ROUNDS: f32 = 5.3;
/// The running means cover about this many rounds at most.
const MEMORY: f32 = 310.0;
/// No weight falls below this share of its prior.
const FLOOR: f32 = 0.00041;
/// The log-likelihood of an excess x is taken as `SLOPE * x * (1 - CURVE * x)`.
const SLOPE: f32 = 1.7;
const CURVE: f32 = 0.78;
const SQUARINGS: u32 = 5;
/// The share of an error in the total's logarithm that a round takes out of the log-likelihoods.
const CORRECTION: f32 = 0.79;

impl<F: Fixed, const N: usize> Adaptive<F, N> {
    /// The weights are steered to add up to this.
    pub const TOTAL: f32 = 0.4;

    /// Takes each block with its prior odds.
    pub fn new(blocks: &[(usize, f32); N]) -> Self {
        let scale = Self::TOTAL / LANES as f32 / blocks.iter().map(|(_, odds)| odds).sum::<f32>();
        let root = |weight: f32| fraction((0..SQUARINGS).fold(weight, |root, _| root.sqrt()));
        Self {
            roots: blocks.map(|(_, odds)| root(scale * odds)),
            floors: blocks.map(|(_, odds)| root(FLOOR * scale * odds)),
            weights: [F::zeroed(); _],
            total: F::zeroed(),
            means: [[F::zeroed(); _]; _],
            rounds: PRIOR_ROUNDS,
        }
    }

    /// Numbers that add up to the weighted sum of the experts' excesses for a shape.
    #[inline(always)]
    pub fn predict(&self, blocks: &[(usize, f32); N], rows: Rotated<F>) -> F {
        let mut sum = F::zeroed();
        for (index, &(block, _)) in blocks.iter().enumerate() {
            sum = sum + self.weights[index] * dot(&self.means[index], rows, block);
        }
        sum
    }

    /// `rows` are the observed shape's, and `excess` is what the mixture gave it.
    #[inline(always)]
    pub fn learn(
        &mut self,
        blocks: &[(usize, f32); N],
        rows: Rotated<F>,
        [excess, total]: [f32; 2],
        fan_outs: [f32; ROTATIONS],
    ) {
        self.rounds = min(self.rounds + 1.0, MEMORY);
        let (step, root) = (1.0 / self.rounds, 1.0 / (1 << SQUARINGS) as f32);
        let (kept, added) = (fraction(1.0 - step), fan_outs.map(|it| fraction::<F>(step * it)));
        let evidence =
            SLOPE * excess * (1.0 - CURVE * excess) + CORRECTION * soft_log(total / Self::TOTAL);
        let [evidence, slope, curve] =
            [evidence, SLOPE, SLOPE * CURVE].map(|it| fraction::<F>(it * root));
        for (index, &(block, _)) in blocks.iter().enumerate() {
            let excess = dot(&self.means[index], rows, block);
            let gain = excess * (slope - excess * curve) - evidence;
            self.roots[index] = (self.roots[index] + gain).max(self.floors[index]);
        }
        for (means, &(block, _)) in self.means.iter_mut().zip(blocks) {
            for rotation in 0..ROTATIONS {
                means[rotation] = means[rotation] * kept + rows[rotation][block] * added[rotation];
            }
        }
        self.total = F::zeroed();
        for (weight, &root) in self.weights.iter_mut().zip(&self.roots) {
            *weight = power(root, SQUARINGS);
            self.total = self.total + *weight;
        }
    }
}

#[inline(always)]
fn dot<F: Fixed>(weights: &[F; ROTATIONS], rows: Rotated<F>, block: usize) -> F {
    weights[0] * rows[0][block] + weights[1] * rows[1][block] + weights[2] * rows[2][block]
}
