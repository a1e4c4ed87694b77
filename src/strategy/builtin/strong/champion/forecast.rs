//! The chance of each of the opponent's shapes: three mixtures, joined in a product whose powers
//! are learnt by gradient descent, as in context-mixing compressors.

use super::hints::{self, Each};
use super::mixture::{Adaptive, Fixed};
use super::row::larger;
use super::turns::Turns;
use crate::game::Shape;

const MIXTURES: usize = 3;
const LEARNING_RATE: f32 = 0.02;
const MOST_POWER: f32 = 2.0;
const AS0: f32 = 0.25;
const AS1: f32 = 0.9;
const ASH: f32 = 0.003;
const AOWN: f32 = 0.005;
const BS0: f32 = 0.4;
const BSH: f32 = 0.05;
const BOWN: f32 = 0.02;
const CD0: f32 = 0.995;
const CD1: f32 = 0.93;
const CSH: f32 = 0.003;
const PW0: f32 = 0.33;
const PW1: f32 = 0.33;
const PW2: f32 = 0.33;

pub(super) struct Forecast {
    prior: Each,
    steady: Fixed<2>,
    nimble: Fixed<1>,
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
    pub fn new(shapes: usize, turns: usize) -> Self {
        let prior = hints::prior();
        Self {
            steady: Fixed::new([AS0, AS1], [ASH, AOWN], turns, &prior),
            nimble: Fixed::new([BS0], [BSH, BOWN], turns, &prior),
            adaptive: Adaptive::new([CD0, CD1], CSH, turns, &prior),
            prior,
            powers: [PW0, PW1, PW2],
            logs: vec![[0.0; MIXTURES]; shapes],
            chances: Vec::new(),
            by_turn: vec![Each::ZERO; turns],
            by_shape: vec![0.0; shapes],
        }
    }

    pub fn chances(&self) -> Option<&[f32]> {
        (!self.chances.is_empty()).then_some(&self.chances)
    }

    /// `hints` are those of the last prediction.
    #[inline(always)]
    pub fn learn(&mut self, hints: &[Each], turns: &Turns, theirs: Shape) {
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
        self.steady.learn(&self.by_turn, &self.prior);
        self.nimble.learn(&self.by_turn, &self.prior);
        self.adaptive.learn(&self.by_turn, turns, &self.prior);
    }

    #[inline(always)]
    pub fn predict(&mut self, hints: &[Each], turns: &Turns) {
        for mixture in 0..MIXTURES {
            match mixture {
                0 => self.steady.reliance(&mut self.by_turn),
                1 => self.nimble.reliance(&mut self.by_turn),
                _ => self.adaptive.reliance(turns, &mut self.by_turn),
            }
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
        for (reliance, turn) in self.by_turn.iter().zip(turns.iter()) {
            // A hint's excesses add up to 0, which saves the work for one shape.
            let (last, others) = self.by_shape.split_last_mut().expect("a game has shapes");
            for (excess, row) in others.iter_mut().zip(hints) {
                *excess = reliance.dot(row);
            }
            *last = -others.iter().sum::<f32>();
            for (logs, sources) in self.logs.iter_mut().zip(&turn.sources) {
                let excesses =
                    sources.iter().map(|&(source, chance)| chance * self.by_shape[source]);
                logs[mixture] += excesses.sum::<f32>();
            }
        }
        for logs in &mut self.logs {
            logs[mixture] = libm::logf(larger(logs[mixture], 0.01));
        }
    }
}
