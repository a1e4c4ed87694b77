//! Bayesian mixtures of experts, each of which expects the opponent to follow one hint.
//!
//! After each round a small share of all weight is spread out again, so that a mixture can track an
//! opponent that changes (Herbster and Warmuth, "Tracking the Best Expert", 1998).

use super::hints::Each;
use super::row::{SPECK, larger};
use super::turns::Turns;

/// No round cuts an expert's weight by more than this factor.
const LEAST_LIKELIHOOD: f32 = 0.02;

/// An expert for each hint, turn and strength: it expects that turn that share of the time, and
/// any shape otherwise.
pub(super) struct Fixed<const STRENGTHS: usize> {
    strengths: [f32; STRENGTHS],
    /// The weight that moves each round to any hint, and to other experts of the same hint.
    shares: [f32; 2],
    /// For each turn.
    weights: Vec<[Each; STRENGTHS]>,
}

impl<const STRENGTHS: usize> Fixed<STRENGTHS> {
    pub fn new(strengths: [f32; STRENGTHS], shares: [f32; 2], turns: usize, prior: &Each) -> Self {
        let mut weights = *prior;
        weights.update(|_, weight| weight / (turns * STRENGTHS) as f32);
        Self { strengths, shares, weights: vec![[weights; STRENGTHS]; turns] }
    }

    /// `excesses` has, for each turn, what each hint gave the shape that came.
    #[inline(always)]
    pub fn learn(&mut self, excesses: &[Each], prior: &Each) {
        let mut by_hint = Each::ZERO;
        for (weights, excess) in self.weights.iter_mut().zip(excesses) {
            for (weights, strength) in weights.iter_mut().zip(self.strengths) {
                weights.update(|hint, it| {
                    it * larger(1.0 + strength * excess[hint], LEAST_LIKELIHOOD)
                });
                by_hint.update(|hint, total| total + weights[hint]);
            }
        }
        let ([to_any, to_same], total) = (self.shares, by_hint.sum());
        let experts = (self.weights.len() * STRENGTHS) as f32;
        let (kept, to_any, to_same) =
            ((1.0 - to_any - to_same) / total, to_any / experts, to_same / experts / total);
        by_hint.update(|hint, weight| to_same * weight + to_any * prior[hint]);
        for weights in self.weights.as_flattened_mut() {
            weights.update(|hint, weight| kept * weight + by_hint[hint]);
        }
    }

    /// How much of each hint's excess it expects, for each turn.
    #[inline(always)]
    pub fn reliance(&self, out: &mut [Each]) {
        for (out, weights) in out.iter_mut().zip(&self.weights) {
            out.update(|hint, _| {
                (0..STRENGTHS).map(|it| self.strengths[it] * weights[it][hint]).sum()
            });
        }
    }
}

/// An expert for each hint and decay: it learns for itself how often each turn comes.
pub(super) struct Adaptive {
    share: f32,
    memories: [Memory; 2],
}

struct Memory {
    decay: f32,
    /// The rounds that it remembers.
    rounds: f32,
    /// For each turn, the sum of the excesses of the shapes that came.
    sums: Vec<Each>,
    weights: Each,
}

/// As if it had seen this many rounds in which the hint was no use.
const DOUBT: f32 = 3.0;

impl Adaptive {
    pub fn new(decays: [f32; 2], share: f32, turns: usize, prior: &Each) -> Self {
        let mut weights = *prior;
        weights.update(|_, weight| weight / 2.0);
        let memory = |decay| Memory { decay, rounds: 0.0, sums: vec![Each::ZERO; turns], weights };
        Self { share, memories: decays.map(memory) }
    }

    #[inline(always)]
    pub fn learn(&mut self, excesses: &[Each], turns: &Turns, prior: &Each) {
        let mut total = 0.0;
        for Memory { decay, rounds, sums, weights } in &mut self.memories {
            let (decay, mut likelihoods) = (*decay, Each::all(1.0));
            for ((sums, excess), turn) in sums.iter_mut().zip(excesses).zip(turns.iter()) {
                let scale = turn.breadth / (*rounds + DOUBT);
                likelihoods.update(|hint, it| it + scale * sums[hint] * excess[hint]);
                sums.update(|hint, sum| sum * decay + (excess[hint] + SPECK));
            }
            *rounds = *rounds * decay + 1.0;
            weights.update(|hint, weight| weight * larger(likelihoods[hint], LEAST_LIKELIHOOD));
            total += weights.sum();
        }
        let (kept, shared) = ((1.0 - self.share) / total, self.share / 2.0);
        for memory in &mut self.memories {
            memory.weights.update(|hint, weight| kept * weight + shared * prior[hint]);
        }
    }

    #[inline(always)]
    pub fn reliance(&self, turns: &Turns, out: &mut [Each]) {
        let [slow, fast] = &self.memories;
        for (place, (out, turn)) in out.iter_mut().zip(turns.iter()).enumerate() {
            let [slow_scale, fast_scale] =
                [slow, fast].map(|it| turn.breadth / (it.rounds + DOUBT));
            let (slow_sums, fast_sums) = (&slow.sums[place], &fast.sums[place]);
            out.update(|hint, _| {
                slow_scale * slow.weights[hint] * slow_sums[hint]
                    + fast_scale * fast.weights[hint] * fast_sums[hint]
            });
        }
    }
}
