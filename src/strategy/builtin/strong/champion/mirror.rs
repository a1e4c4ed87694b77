//! What an opponent expects if, like the champion, it keeps a Bayesian mixture of counts.

use super::arithmetic::{ONE, independent, leader, max};
use super::mixture::{Assumptions, FixedShare};
use super::predictors::{Experts, MY_FREQUENCIES, PerPredictor, THEIR_FREQUENCIES};
use super::rules::Rules;
use crate::lanes::Fixed;

const MIRROR: Assumptions<6> = Assumptions {
    experts: Experts::every_rotation(&[MY_FREQUENCIES, THEIR_FREQUENCIES]),
    unusual: 1.0,
    confidence: 1.0,
    to_any: 0.04,
    to_rotations: 0.0,
};

#[derive(Clone)]
pub(super) struct Mirror<F> {
    mixture: FixedShare<F, 6>,
    /// The probability of each of my shapes, times the total weight.
    chances: Vec<f32>,
}

impl<F: Fixed> Mirror<F> {
    pub fn new(shapes: usize) -> Self {
        let chance = FixedShare::<F, 6>::TOTAL / shapes as f32;
        Self { mixture: FixedShare::new(&MIRROR), chances: vec![chance; shapes] }
    }

    /// `rows` must still be those from which it last predicted.
    #[inline(always)]
    pub fn learn(&mut self, rules: &Rules, rows: &[PerPredictor<F>], mine: usize) {
        let evidence = max(self.chances[mine], 1.0 / ONE);
        self.mixture.learn(&MIRROR, rules.shapes, rules.rotated(rows, mine), evidence);
    }

    /// Its best reply, and the shape that it expects of me.
    #[inline(always)]
    pub fn predict(&mut self, rules: &Rules, rows: &[PerPredictor<F>]) -> [usize; 2] {
        let shapes = rules.shapes;
        let (chances, mut remainder) = (&mut self.chances[..shapes], 0.0);
        for (shape, chance) in chances[..independent(shapes)].iter_mut().enumerate() {
            let excess = self.mixture.predict(&MIRROR, rules.rotated(rows, shape));
            let sums = F::half_sums([excess, self.mixture.total]).fold().numbers();
            let (excess, uniform) =
                (f32::from(sums[0]) / ONE, f32::from(sums[4]) / ONE / shapes as f32);
            *chance = uniform + excess;
            remainder = if shape == 0 { uniform } else { remainder } - excess;
        }
        chances[independent(shapes)..].fill(remainder);
        [
            leader((0..shapes).map(|reply| rules.gain(reply, chances))),
            leader(chances.iter().copied()),
        ]
    }
}
