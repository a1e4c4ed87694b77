//! A selector whose scoring rule is learnt, for opponents whose rule is none of the common ones.
//!
//! Each shift of each guess is a candidate. The opponent follows it with a probability that is a
//! softmax of a weighted sum of its features, plus a bias for whether it uses that guess at all.
//! Strong bots switch between selectors, so there are two heads, each in one half of the lanes. The
//! first scores a candidate against my shapes, and the second against the opponent's own.

use super::arithmetic::{LANES, ONE, fraction, max, power, rotate, round};
use super::selectors::SHIFTS;
use crate::lanes::Fixed;

const HEADS: usize = 2;
const GUESSES: usize = LANES / HEADS;
/// Odds are divided by this before they are added, so that a head's sum is at most 1.
const CANDIDATES: f32 = (GUESSES * SHIFTS) as f32;
const FEATURES: usize = 6;

/// A decaying count of an event: for each head the decay, and the feature's first weight.
struct Feature([(f32, f32); HEADS]);

/// They count two events in turn. For the first head a candidate beat my shape or lost to it, and
/// for the second it lost to their shape or was it.
const COUNTS: [Feature; FEATURES] = [
    Feature([(0.65, 0.28), (0.54, 0.25)]),
    Feature([(0.6, -0.26), (0.37, -0.019)]),
    Feature([(0.9, 0.64), (0.86, 0.59)]),
    Feature([(0.88, -0.53), (0.87, -0.015)]),
    Feature([(0.971, 0.16), (0.967, 0.05)]),
    Feature([(0.982, -0.12), (0.947, -0.025)]),
];

/// For each pair of guesses.
const FIRST_BIASES: [f32; GUESSES / 2] = [0.0, -0.89, -0.75, -1.2];
const WEIGHT_RATE: f32 = 0.1;
/// The weights are updated once in this many rounds, because adding up their gradients is slow.
const BATCH: usize = 4;
const BIAS_RATE: f32 = 1.0;
/// The two rates fall to half in this many rounds, and no further than to a quarter.
const SETTLING: f32 = 280.0;
/// The probability that the opponent picks a head afresh after a round.
const SWITCH: f32 = 0.2;
/// Added to the probability of the observed shape, to limit the effect of one surprise.
const SMOOTHING: f32 = 0.016;

/// The logit that doubles a candidate's odds, which are (1 + logit)^16.
const BIT: f32 = std::f32::consts::LN_2 / 16.0;
/// Weights are stored divided by this.
const MAX_WEIGHT: f32 = 2.0;

#[inline(always)]
fn by_head<F: Fixed>(value: impl Fn(usize) -> f32) -> F {
    fraction::<F>(value(0)).pair_halves(fraction(value(1)))[0]
}

#[derive(Clone)]
pub(super) struct Imitator<F> {
    /// Each candidate's shape.
    shapes: [F; SHIFTS],
    features: [[F; SHIFTS]; FEATURES],
    decays: [F; FEATURES],
    /// What an event adds. These give all counts about the same variance.
    units: [F; FEATURES],
    weights: [F; FEATURES],
    /// Each guess's part of a weight's gradient since the last update.
    gradients: [F; FEATURES],
    biases: F,
    /// The best candidate of a head has odds of 1.
    odds: [F; SHIFTS],
    /// For each head, 1 over the sum of its odds, and the probability that the opponent follows it.
    scales: [f32; HEADS],
    shares: [f32; HEADS],
}

impl<F: Fixed> Imitator<F> {
    pub fn new() -> Self {
        let each = |value: fn((f32, f32)) -> f32| {
            std::array::from_fn(|index| {
                F::from_fn(|lane| round(ONE * value(COUNTS[index].0[lane / GUESSES])))
            })
        };
        Self {
            shapes: [F::splat(-1); _],
            features: [[F::zeroed(); _]; _],
            decays: each(|(decay, _)| decay),
            units: each(|(decay, _)| 2.0 * (1.0 - decay * decay).sqrt() * BIT * MAX_WEIGHT),
            weights: each(|(_, weight)| weight / MAX_WEIGHT),
            gradients: [F::zeroed(); _],
            biases: F::from_fn(|lane| round(ONE * BIT * FIRST_BIASES[lane % GUESSES / 2])),
            odds: [F::zeroed(); _],
            scales: [0.0; _],
            shares: [1.0 / HEADS as f32; _],
        }
    }

    /// One step of gradient ascent on the likelihood of their shape.
    #[inline(always)]
    pub fn learn(&mut self, theirs: usize, rounds: usize) {
        let (hits, mut odds) = (self.candidates_of(F::splat(theirs as i16)), F::zeroed());
        for (&candidates, &hits) in self.odds.iter().zip(&hits) {
            odds = odds + (candidates & hits) * fraction(1.0 / CANDIDATES);
        }
        let sums = F::half_sums([odds]).numbers();
        let likelihoods = [0, 1]
            .map(|head| f32::from(sums[head * GUESSES]) * (CANDIDATES / ONE) * self.scales[head]);
        let joint = [0, 1].map(|head| self.shares[head] * (likelihoods[head] + SMOOTHING));
        let (scale, pace) =
            (1.0 / (joint[0] + joint[1]), max(SETTLING / (SETTLING + rounds as f32), 0.25));
        // A factor can exceed 1, so it is applied in quarters.
        let factors = [0, 1].map(|head| pace * scale * self.shares[head] * self.scales[head] / 4.0);
        let hit: F = by_head(|head| factors[head] * (1.0 - likelihoods[head]));
        let missed: F = by_head(|head| -factors[head] * likelihoods[head]);
        self.shares = joint.map(|joint| (1.0 - SWITCH) * scale * joint + SWITCH / HEADS as f32);

        let mut slopes = [F::zeroed(); SHIFTS];
        for shift in 0..SHIFTS {
            let quarter = self.odds[shift] * hits[shift].select(hit, missed);
            slopes[shift] = (quarter + quarter) + (quarter + quarter);
        }
        let [a, b, c] = slopes;
        self.biases = self.biases + ((a + b + c) * fraction(BIAS_RATE * BIT)).fold();
        for (gradient, values) in self.gradients.iter_mut().zip(&self.features) {
            *gradient = *gradient + (a * values[0] + b * values[1] + c * values[2]);
        }
        if rounds.is_multiple_of(BATCH) {
            let rate = fraction(WEIGHT_RATE / (BIT * MAX_WEIGHT * MAX_WEIGHT));
            for (weight, gradient) in self.weights.iter_mut().zip(&mut self.gradients) {
                *weight = *weight + F::half_sums([*gradient]) * rate;
                *gradient = F::zeroed();
            }
        }
    }

    /// Updates the features with a round, and computes the odds of the new candidates.
    #[inline(always)]
    pub fn advance(&mut self, shapes: usize, [theirs, mine]: [usize; 2], guesses: F) {
        let halves = |first: usize, second: usize| {
            F::splat(first as i16).pair_halves(F::splat(second as i16))[0]
        };
        let events = [
            self.candidates_of(halves(rotate(mine, 1, shapes), rotate(theirs, shapes - 1, shapes))),
            self.candidates_of(halves(rotate(mine, shapes - 1, shapes), theirs)),
        ];
        let mut logits = [self.biases; SHIFTS];
        for (index, values) in self.features.iter_mut().enumerate() {
            for shift in 0..SHIFTS {
                let value = values[shift] * self.decays[index]
                    + (self.units[index] & events[index % 2][shift]);
                values[shift] = value;
                logits[shift] = logits[shift] + value * self.weights[index];
            }
        }
        let mut most = logits[0].max(logits[1]).max(logits[2]);
        for _ in 0..3 {
            let [low, high] = most.interleave(most);
            most = low.max(high);
        }
        let ([mut candidates, _], mut total) = (guesses.pair_halves(guesses), F::zeroed());
        for (shift, &logits) in logits.iter().enumerate() {
            self.odds[shift] = power((logits - most + fraction(1.0)).max(F::zeroed()), 4);
            total = total + self.odds[shift] * fraction(1.0 / CANDIDATES);
            self.shapes[shift] = candidates;
            candidates = candidates + F::splat(1);
            candidates = candidates.equal(F::splat(shapes as i16)).select(F::zeroed(), candidates);
        }
        let sums = F::half_sums([total]).numbers();
        self.scales = [0, 1].map(|head| ONE / CANDIDATES / f32::from(sums[head * GUESSES]));
    }

    /// Numbers that add up to the excess of a shape.
    #[inline(always)]
    pub fn predict(&self, shapes: usize, shape: usize) -> F {
        let (hits, scales) = (
            self.candidates_of(F::splat(shape as i16)),
            by_head(|head| self.shares[head] * self.scales[head]),
        );
        let mut sum = fraction(-1.0 / (LANES * shapes) as f32);
        for (&odds, &hits) in self.odds.iter().zip(&hits) {
            sum = sum + ((odds * scales) & hits);
        }
        sum
    }

    /// Masks of the candidates that are these shapes.
    #[inline(always)]
    fn candidates_of(&self, shapes: F) -> [F; SHIFTS] {
        [self.shapes[0].equal(shapes), self.shapes[1].equal(shapes), self.shapes[2].equal(shapes)]
    }
}
