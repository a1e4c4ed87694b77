//! The chance of each of the opponent's shapes: three mixtures, joined in a product whose powers
//! are learnt by gradient descent, as in context-mixing compressors.

use super::hints::Each;
use super::mixture::{Adaptive, Fixed, Temper};
use super::prior::Prior;
use super::row::larger;
use super::turns::Turns;
use crate::game::Shape;

const MIXTURES: usize = 3;
/// For an opponent that keeps to one rule.
const STEADY: Temper = Temper { strength: 0.7, to_any: 0.003, to_same_hint: 0.004 };
/// For one that changes its rule every few rounds.
const NIMBLE: Temper = Temper { strength: 0.4, to_any: 0.07, to_same_hint: 0.03 };
const LEARNING_RATE: f32 = 0.025;
const MOST_POWER: f32 = 2.0;
/// No mixture can rule a shape out: it gives each at least this much of an even chance.
const LEAST_CHANCE: f32 = 0.01;

pub(super) struct Forecast {
    steady: Fixed,
    nimble: Fixed,
    adaptive: Adaptive,
    powers: [f32; MIXTURES],
    /// For each shape, the logarithm of what each mixture gives it.
    logs: Vec<[f32; MIXTURES]>,
    /// Empty before the first round.
    chances: Vec<f32>,
    /// Room for a row for each turn, and for a number for each shape.
    by_turn: Vec<Each>,
    by_shape: Vec<f32>,
}

impl Forecast {
    pub fn new(shapes: usize, prior: &Prior) -> Self {
        Self {
            steady: Fixed::new(STEADY, prior),
            nimble: Fixed::new(NIMBLE, prior),
            adaptive: Adaptive::new(prior),
            powers: [1.0 / MIXTURES as f32; MIXTURES],
            logs: vec![[0.0; MIXTURES]; shapes],
            chances: Vec::new(),
            by_turn: vec![Each::ZERO; prior.by_turn.len()],
            by_shape: vec![0.0; shapes],
        }
    }

    pub fn chances(&self) -> Option<&[f32]> {
        (!self.chances.is_empty()).then_some(&self.chances)
    }

    /// `hints` are those of the last prediction.
    #[inline(always)]
    pub fn learn(&mut self, hints: &[Each], turns: &Turns, prior: &Prior, theirs: Shape) {
        for (mixture, power) in self.powers.iter_mut().enumerate() {
            let logs =
                self.chances.iter().zip(&self.logs).map(|(chance, logs)| chance * logs[mixture]);
            let slope = self.logs[theirs.index()][mixture] - logs.sum::<f32>();
            *power = (*power + LEARNING_RATE * slope).clamp(0.0, MOST_POWER);
        }
        for (excesses, turn) in self.by_turn.iter_mut().zip(turns.iter()) {
            excesses.update(|_, _| 0.0);
            for &(source, chance) in &turn.sources[theirs.index()] {
                let row = &hints[source];
                excesses.update(|hint, excess| excess + chance * row[hint]);
            }
        }
        self.steady.learn(&self.by_turn, prior);
        self.nimble.learn(&self.by_turn, prior);
        self.adaptive.learn(&self.by_turn, turns, prior);
    }

    #[inline(always)]
    pub fn predict(&mut self, hints: &[Each], turns: &Turns) {
        self.adaptive.reliance(turns, &mut self.by_turn);
        for mixture in 0..MIXTURES {
            self.spread(mixture, hints, turns);
        }
        let powered = self
            .logs
            .iter()
            .map(|logs| libm::expf((0..MIXTURES).map(|it| self.powers[it] * logs[it]).sum()));
        self.chances.clear();
        self.chances.extend(powered);
        let total: f32 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= total);
    }

    /// From a mixture's reliance on each hint and turn to what it gives each shape.
    #[inline(always)]
    fn spread(&mut self, mixture: usize, hints: &[Each], turns: &Turns) {
        self.logs.iter_mut().for_each(|logs| logs[mixture] = 1.0);
        let (reliance, scale) =
            [self.steady.reliance(), self.nimble.reliance(), (&self.by_turn, 1.0)][mixture];
        for (reliance, turn) in reliance.iter().zip(turns.iter()) {
            // A hint's excesses add up to 0, which saves the work for one shape.
            let (last, others) = self.by_shape.split_last_mut().expect("a game has shapes");
            for (excess, row) in others.iter_mut().zip(hints) {
                *excess = scale * reliance.dot(row);
            }
            *last = -others.iter().sum::<f32>();
            for (logs, sources) in self.logs.iter_mut().zip(&turn.sources) {
                let excesses =
                    sources.iter().map(|&(source, chance)| chance * self.by_shape[source]);
                logs[mixture] += excesses.sum::<f32>();
            }
        }
        for logs in &mut self.logs {
            logs[mixture] = libm::logf(larger(logs[mixture], LEAST_CHANCE));
        }
    }
}
