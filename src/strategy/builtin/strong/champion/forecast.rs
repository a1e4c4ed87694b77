//! The probability of each of the opponent's shapes: a product of six models, each raised to a
//! power that is learnt by gradient descent, as in context-mixing compressors.

use super::arithmetic::{ONE, independent, indicator, max, min, power, soft_logs};
use super::imitator::Imitator;
use super::mixture::{Adaptive, Assumptions, FixedShare};
use super::predictors::*;
use super::regression::Regression;
use super::rules::{BEATEN, BEATS, Rules, SAME};
use crate::lanes::{Fixed, Floats};

/// For an opponent that keeps to one simple rule.
const STEADY: Assumptions<9> = Assumptions {
    experts: [
        Experts(THEIR_FREQUENCIES, SAME, 4.1),
        Experts(THEIR_RAREST, SAME, 0.82),
        Experts(THEIR_RAREST_LATELY, SAME, 1.0),
        Experts(MY_COMMONEST, BEATS, 2.6),
        Experts(REPLY_TO_ME_LATELY, SAME, 2.5),
        Experts(GUESSES, SAME, 2.8),
        Experts(GUESSES, BEATS, 3.9),
        Experts(OTHER_GUESSES, SAME, 3.3),
        Experts(OTHER_GUESSES, BEATS, 1.2),
    ],
    unusual: 0.059,
    confidence: 0.87,
    to_any: 0.009,
    to_rotations: 0.0,
};
/// For one that loosely follows a guess, and now and then changes its rotation.
const DRIFTING: Assumptions<3> = Assumptions {
    experts: Experts::every_rotation(&[GUESSES]),
    unusual: 0.78,
    confidence: 0.68,
    to_any: 0.015,
    to_rotations: 0.04,
};
/// For one that changes its rule every few rounds.
const NIMBLE: Assumptions<6> = Assumptions {
    experts: Experts::every_rotation(&[SELECTED, SELECTED_FROM_ALL]),
    unusual: 0.26,
    confidence: 0.58,
    to_any: 0.054,
    to_rotations: 0.11,
};
/// For one that follows any predictor, however loosely.
const ADAPTIVE: [(usize, f32); 8] = [
    (THEIR_RAREST, 1.5),
    (THEIR_COMMONEST_LATELY, 2.1),
    (REPLY_TO_ME_LATELY, 1.2),
    (REPLY_TO_LEARNERS, 1.3),
    (GUESSES, 3.7),
    (OTHER_GUESSES, 3.2),
    (SELECTED, 2.3),
    (SELECTED_FROM_ALL, 2.2),
];
/// For one that blends predictions.
const BLENDING: [Experts; 11] = [
    Experts(THEIR_FREQUENCIES, SAME, 0.06),
    Experts(THEIR_RAREST, SAME, 0.0047),
    Experts(THEIR_COMMONEST_LATELY, SAME, 0.0044),
    Experts(MY_FREQUENCIES, BEATS, 0.043),
    Experts(MY_COMMONEST, BEATS, 0.0061),
    Experts(MY_COMMONEST, BEATEN, 0.006),
    Experts(REPLY_TO_ME_LATELY, SAME, 0.0084),
    Experts(LEARNERS, BEATS, 0.069),
    Experts(REPLY_TO_LEARNERS, SAME, 0.0038),
    Experts(GUESSES, SAME, 0.0036),
    Experts(GUESSES, BEATS, 0.0033),
];

/// In the order of [`Models`], and two lanes to spare.
type PerModel<F> = <F as Fixed>::Floats;
const FIRST_POWERS: [f32; 8] = [1.2, 0.14, 0.37, 1.4, 0.63, 0.45, 0.0, 0.0];
/// A power's learning rate is its variance in a Kalman filter, which starts at this...
const VARIANCES: [f32; 8] = [0.05, 0.037, 0.099, 0.066, 0.087, 0.12, 0.0, 0.0];
/// ...shrinks by this share of what a round would tell of it alone...
const INFORMATION: f32 = 0.56;
/// ...and grows back by this share in a round.
const DRIFT: f32 = 0.00085;
/// The models learn nothing from a shape that had more than this probability.
const SURE: f32 = 0.8;
const MAX_POWER: f32 = 2.5;
/// No model can rule a shape out: its probability is at least this fraction of the uniform one.
const MIN_PROBABILITY: f32 = 0.092;

#[derive(Clone)]
struct Models<F> {
    steady: FixedShare<F, 9>,
    drifting: FixedShare<F, 3>,
    nimble: FixedShare<F, 6>,
    adaptive: Adaptive<F, 8>,
    blending: Regression<F, 11>,
    imitator: Imitator<F>,
}

#[derive(Clone)]
pub(super) struct Forecast<F: Fixed> {
    models: Models<F>,
    /// The total weight of each mixture, and 1 for the other models.
    totals: PerModel<F>,
    powers: PerModel<F>,
    variances: PerModel<F>,
    /// For each shape, the probability that each model gives it, and the logarithm of its ratio
    /// to the uniform one.
    by_model: Vec<[PerModel<F>; 2]>,
    probabilities: Vec<f32>,
}

impl<F: Fixed> Forecast<F> {
    pub fn new(shapes: usize) -> Self {
        let uniform = 1.0 / shapes as f32;
        let (fixed, adaptive) = (FixedShare::<F, 0>::TOTAL, Adaptive::<F, 0>::TOTAL);
        Self {
            models: Models {
                steady: FixedShare::new(&STEADY),
                drifting: FixedShare::new(&DRIFTING),
                nimble: FixedShare::new(&NIMBLE),
                adaptive: Adaptive::new(&ADAPTIVE),
                blending: Regression::new(&BLENDING),
                imitator: Imitator::new(),
            },
            totals: Floats::new([fixed, fixed, fixed, adaptive, 1.0, 1.0, 1.0, 1.0]),
            powers: Floats::new(FIRST_POWERS),
            variances: Floats::new(VARIANCES),
            by_model: vec![[uniform, 0.0].map(Floats::splat); shapes],
            probabilities: vec![uniform; shapes],
        }
    }

    pub fn probabilities(&self) -> &[f32] {
        &self.probabilities
    }

    /// `inputs` must still hold the rows from which the last forecast was made.
    #[inline(always)]
    pub fn learn(&mut self, rules: &Rules, inputs: &Predictors<F>, theirs: usize, rounds: usize) {
        let (shapes, uniform) = (rules.shapes, 1.0 / rules.shapes as f32);
        self.learn_powers(shapes, theirs);
        if self.probabilities[theirs] > SURE {
            return;
        }
        let Self { models, totals, by_model, .. } = self;
        let (rows, by_model) = (inputs.rotated(rules, theirs), &by_model[..shapes]);
        let (chances, totals) = (by_model[theirs][0].numbers(), totals.numbers());
        models.steady.learn(&STEADY, shapes, rows, chances[0] * totals[0]);
        models.drifting.learn(&DRIFTING, shapes, rows, chances[1] * totals[1]);
        models.nimble.learn(&NIMBLE, shapes, rows, chances[2] * totals[2]);
        models.adaptive.learn(&ADAPTIVE, rows, [chances[3] - uniform, totals[3]], rules.fan_outs);
        let error =
            |shape: usize| indicator(shape == theirs) - min(by_model[shape][0].numbers()[4], 1.0);
        // The rows add up to 0, so a shape can be left out if its error is taken from the others'.
        models.blending.learn(
            &BLENDING,
            shapes - 1,
            #[inline(always)]
            |shape| (inputs.rotated(rules, shape), error(shape) - error(shapes - 1)),
            rounds,
        );
        if rounds > WARM_UP {
            models.imitator.learn(theirs, rounds);
        }
    }

    #[inline(always)]
    fn learn_powers(&mut self, shapes: usize, theirs: usize) {
        let [_, mut gradient] = self.by_model[theirs];
        for (&probability, [_, logs]) in
            self.probabilities[..shapes].iter().zip(&self.by_model[..shapes])
        {
            gradient = gradient - logs.times(probability);
        }
        let (variances, first) = (self.variances, PerModel::<F>::new(VARIANCES));
        let news = (variances.times(INFORMATION) * gradient * gradient).plus(1.0);
        self.variances = variances / news + (first - variances).times(DRIFT);
        self.powers = (self.powers + self.variances * gradient).clamp(0.0, MAX_POWER);
    }

    #[inline(always)]
    pub fn predict(
        &mut self,
        rules: &Rules,
        inputs: &Predictors<F>,
        round: [usize; 2],
        rounds: usize,
    ) {
        let shapes = rules.shapes;
        let Models { steady, drifting, nimble, adaptive, blending, imitator } = &mut self.models;
        if rounds >= WARM_UP {
            imitator.advance(shapes, round, inputs.guesses);
        }
        let (uniform, none) = (1.0 / shapes as f32, F::zeroed());
        // The lanes of this add up to 1.
        let one = F::splat((ONE / 16.0) as i16);
        let totals =
            sums([steady.total, drifting.total, nimble.total, adaptive.total, one, one, one, one]);
        self.totals = totals.at_least(1.0 / ONE);
        let confidences =
            [STEADY.confidence, DRIFTING.confidence, NIMBLE.confidence, 1.0, 1.0, 1.0, 0.0, 0.0];
        let scales = PerModel::<F>::new(confidences) / self.totals;
        let (mut remainders, mut total) = (PerModel::<F>::splat(0.0), 0.0);
        let (by_model, probabilities) =
            (&mut self.by_model[..shapes], &mut self.probabilities[..shapes]);
        for shape in 0..shapes {
            let mut excesses = remainders;
            if shape < independent(shapes) {
                let rows = inputs.rotated(rules, shape);
                let sums = sums([
                    steady.predict(&STEADY, rows),
                    drifting.predict(&DRIFTING, rows),
                    nimble.predict(&NIMBLE, rows),
                    adaptive.predict(&ADAPTIVE, rows),
                    blending.predict(&BLENDING, rows),
                    if rounds >= WARM_UP { imitator.predict(shapes, shape) } else { none },
                    none,
                    none,
                ]);
                excesses = sums * scales;
            }
            remainders = remainders - excesses;
            let chances = excesses.plus(uniform).at_least(MIN_PROBABILITY * uniform);
            let logs = soft_logs(chances.times(shapes as f32));
            let logit = (self.powers * logs).sum();
            // Close to the exponential, and quicker.
            let odds = power(max(1.0 + logit / 16.0, 0.1), 4);
            (by_model[shape], probabilities[shape]) = ([chances, logs], odds);
            total += odds;
        }
        probabilities.iter_mut().for_each(|odds| *odds /= total);
    }
}

#[inline(always)]
fn sums<F: Fixed>(vectors: [F; 8]) -> PerModel<F> {
    F::half_sums(vectors).fold().to_floats()[0].times(1.0 / ONE)
}
