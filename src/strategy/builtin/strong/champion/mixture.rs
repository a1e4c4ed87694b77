//! Bayesian mixtures of experts, each of which expects the opponent to follow one hint.
//!
//! After each round a small share of all weight is spread out again, so that a mixture can track an
//! opponent that changes (Herbster and Warmuth, "Tracking the Best Expert", 1998).

use super::hints::Each;
use super::prior::Prior;
use super::row::{SPECK, larger};
use super::turns::Turns;

/// No round cuts an expert's weight by more than this factor.
const LEAST_LIKELIHOOD: f32 = 0.02;

// The rest are for `Adaptive`.
const DECAYS: [f32; 2] = [0.995, 0.92];
const TO_ANY: f32 = 0.002;
/// An expert starts as if it had seen this many rounds in which its hint was no use.
const DOUBT: f32 = 3.0;

/// An expert for each hint and turn: it expects that turn some of the time, and any shape otherwise.
pub(super) struct Fixed {
    temper: Temper,
    /// For each turn.
    weights: Vec<Each>,
}

#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// How much of the time an expert expects its turn.
    pub strength: f32,
    /// The weight that moves each round to any expert.
    pub to_any: f32,
    /// The weight that moves each round to the other turns of the same hint.
    pub to_same_hint: f32,
}

impl Fixed {
    pub fn new(temper: Temper, prior: &Prior) -> Self {
        Self { temper, weights: prior.by_turn.clone() }
    }

    /// `excesses` has, for each turn, what each hint gave the shape that came.
    #[inline(always)]
    pub fn learn(&mut self, excesses: &[Each], prior: &Prior) {
        let Temper { strength, to_any, to_same_hint } = self.temper;
        let mut by_hint = Each::ZERO;
        for (weights, excess) in self.weights.iter_mut().zip(excesses) {
            weights.update(|hint, it| it * larger(1.0 + strength * excess[hint], LEAST_LIKELIHOOD));
            by_hint.update(|hint, total| total + weights[hint]);
        }
        let total = by_hint.sum();
        let kept = (1.0 - to_any - to_same_hint) / total;
        let moved = to_same_hint / total / excesses.len() as f32;
        for (weights, prior) in self.weights.iter_mut().zip(&prior.by_turn) {
            weights.update(|hint, it| kept * it + moved * by_hint[hint] + to_any * prior[hint]);
        }
    }

    /// How much of each hint's excess it expects for each turn, once multiplied by the number.
    pub fn reliance(&self) -> (&[Each], f32) {
        (&self.weights, self.temper.strength)
    }
}

/// An expert for each hint and decay: it learns for itself how often each turn comes.
pub(super) struct Adaptive {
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

impl Adaptive {
    pub fn new(prior: &Prior) -> Self {
        let (mut weights, turns) = (prior.by_hint, prior.by_turn.len());
        weights.update(|_, weight| weight / 2.0);
        let memory = |decay| Memory { decay, rounds: 0.0, sums: vec![Each::ZERO; turns], weights };
        Self { memories: DECAYS.map(memory) }
    }

    #[inline(always)]
    pub fn learn(&mut self, excesses: &[Each], turns: &Turns, prior: &Prior) {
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
        let (kept, shared) = ((1.0 - TO_ANY) / total, TO_ANY / 2.0);
        for memory in &mut self.memories {
            memory.weights.update(|hint, weight| kept * weight + shared * prior.by_hint[hint]);
        }
    }

    /// Writes how much of each hint's excess it expects for each turn.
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
