//! What an opponent expects if it learns by gradient descent from the last few rounds.
//!
//! Each lane is a linear regression of the champion's shape, fitted by least mean squares. On shapes
//! that are close to random, softmax regressions and small neural networks learn much the same.

use super::arithmetic::{LANES, ONE, fraction, independent, mask, round, step};
use crate::lanes::Fixed;

const ROUNDS: usize = 5;
/// A constant, and for each round my shape, theirs, and the step between them.
const FEATURES: usize = 1 + 3 * ROUNDS;
/// With many shapes, a feature's values share weights, so that it has no more than these.
const MAX_WEIGHTS: usize = 512;

/// How many rounds a learner sees, how many of a round's features, and its learning rate.
const LEARNERS: [(usize, usize, f32); LANES] = [
    (1, 3, 0.0031),
    (1, 3, 0.013),
    (1, 3, 0.068),
    (2, 3, 0.0038),
    (2, 3, 0.021),
    (3, 3, 0.0016),
    (3, 3, 0.0048),
    (3, 3, 0.04),
    (5, 3, 0.0025),
    (5, 3, 0.022),
    (1, 2, 0.018),
    (2, 2, 0.0065),
    (3, 2, 0.038),
    (4, 2, 0.0039),
    (5, 2, 0.015),
    (4, 1, 0.011),
];

/// For each feature, every learner's rate.
pub(super) struct Rates<F>([F; FEATURES]);

impl<F: Fixed> Rates<F> {
    pub fn new() -> Self {
        Self(std::array::from_fn(|feature| {
            F::from_fn(|lane| {
                let (rounds, width, rate) = LEARNERS[lane];
                let sees =
                    feature.checked_sub(1).is_none_or(|it| it / 3 < rounds && it % 3 < width);
                i16::from(sees) * round(ONE * rate)
            })
        }))
    }
}

pub(super) struct Learners<F> {
    /// By pair of shapes, feature and value.
    weights: Vec<[F; 2]>,
    values: [u8; FEATURES],
    /// For each shape, its expected probability minus the uniform one.
    pub excesses: Vec<F>,
}

/// How many values of a feature have weights of their own.
#[inline(always)]
fn value_count(shapes: usize) -> usize {
    shapes.min(MAX_WEIGHTS / shapes)
}

impl<F: Fixed> Learners<F> {
    pub fn new(shapes: usize) -> Self {
        Self {
            weights: vec![
                [F::zeroed(); _];
                independent(shapes).div_ceil(2) * FEATURES * value_count(shapes)
            ],
            values: [0; _],
            excesses: vec![F::zeroed(); shapes.next_multiple_of(2)],
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, shapes: usize, rates: &Rates<F>, [theirs, mine]: [usize; 2]) {
        let (width, last) = (independent(shapes), self.values);
        self.values.copy_within(1..FEATURES - 3, 4);
        for (feature, value) in (1..).zip([mine, theirs, step(theirs, mine, shapes)]) {
            self.values[feature] = (value % value_count(shapes)) as u8;
        }
        // Two shapes at a time, which is all that `rps` needs.
        let excesses = &mut self.excesses[..shapes.next_multiple_of(2)];
        let pairs = self.weights.chunks_exact_mut(FEATURES * value_count(shapes));
        for (pair, weights) in (0..width.div_ceil(2)).zip(pairs) {
            let hit =
                |shape| F::splat(mask(shape == mine) & i16::MAX) - fraction(1.0 / shapes as f32);
            let errors =
                [hit(2 * pair) - excesses[2 * pair], hit(2 * pair + 1) - excesses[2 * pair + 1]];
            let mut sums = [F::zeroed(); 2];
            for (feature, weights) in weights.chunks_exact_mut(value_count(shapes)).enumerate() {
                let ([a, b], rate) = (&mut weights[usize::from(last[feature])], rates.0[feature]);
                (*a, *b) = (*a + errors[0] * rate, *b + errors[1] * rate);
                let [a, b] = weights[usize::from(self.values[feature])];
                sums = [sums[0] + a, sums[1] + b];
            }
            [excesses[2 * pair], excesses[2 * pair + 1]] = sums;
        }
        if width < shapes {
            excesses[2] = F::zeroed() - excesses[0] - excesses[1];
        }
    }
}
