//! What the champion needs to know of a game.

use super::arithmetic::{ONE, fraction, round};
use super::predictors::{PerPredictor, Rotated};
use crate::game::{Game, Outcome, Round};
use crate::lanes::Fixed;
use std::borrow::Cow;
use std::ops::Range;

// An opponent's shape can follow from a prediction in three ways: it is the predicted shape, beats
// it, or is beaten by it. In `rps` these rotations cover every depth of second-guessing.
pub(super) const SAME: usize = 0;
pub(super) const BEATS: usize = 1;
pub(super) const BEATEN: usize = 2;
pub(super) const ROTATIONS: usize = 3;

#[derive(PartialEq)]
pub(super) struct Rules {
    pub shapes: usize,
    /// As [`scaled_payoffs`] gives them.
    payoffs: Cow<'static, [f32]>,
    /// The same in fixed point, scaled so that the largest is a half.
    fractions: Cow<'static, [i16]>,
    /// For each shape and rotation, the row of predictions that gives its probability. If only one
    /// predicted shape leads to it, as in `rps`, that is the predicted shape's own row.
    rows: Cow<'static, [[usize; ROTATIONS]]>,
    /// The remaining rows, each a weighted sum of the shapes' own rows, as (row, weight).
    blends: Vec<Vec<(usize, f32)>>,
    /// For each rotation, how many shapes a predicted shape leads to, on average.
    pub fan_outs: [f32; ROTATIONS],
}

/// What [`Rules::new`] gives for `rps`. Code that is inlined with this has it all as constants.
pub(super) static RPS: Rules = Rules {
    shapes: 3,
    payoffs: Cow::Borrowed(&[0.0, -1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, 0.0]),
    fractions: Cow::Borrowed(&[0, -HALF, HALF, HALF, 0, -HALF, -HALF, HALF, 0]),
    rows: Cow::Borrowed(&[[0, 2, 1], [1, 0, 2], [2, 1, 0]]),
    blends: Vec::new(),
    fan_outs: [1.0; _],
};
const HALF: i16 = (ONE / 2.0) as i16;

impl Rules {
    pub fn new(game: &Game, equilibrium: &[f64]) -> Self {
        let (shapes, payoffs) = (game.shape_count(), scaled_payoffs(game, equilibrium));
        let largest = payoffs.iter().fold(1e-6, |largest, gain| gain.abs().max(largest));
        let fractions =
            payoffs.iter().map(|gain| round(gain / largest * f32::from(HALF))).collect();
        let (mut rows, mut blends, mut ends) = (vec![[0; _]; shapes], Vec::new(), [0; _]);
        for (rotation, outcome) in
            [(SAME, None), (BEATS, Some(Outcome::Win)), (BEATEN, Some(Outcome::Loss))]
        {
            for (shape, sources) in sources(game, outcome).into_iter().enumerate() {
                ends[rotation] += sources.len();
                rows[shape][rotation] = if let [(source, 1.0)] = sources[..] {
                    source
                } else {
                    blends.push(sources);
                    shapes + blends.len() - 1
                };
            }
        }
        let fan_outs = ends.map(|ends| ends as f32 / shapes as f32);
        Self { shapes, payoffs: payoffs.into(), fractions, rows: rows.into(), blends, fan_outs }
    }

    /// What a shape gains against each.
    #[inline(always)]
    pub fn payoffs(&self, shape: usize) -> &[f32] {
        &self.payoffs[shape * self.shapes..][..self.shapes]
    }

    /// What a shape gains against shapes with these weights.
    #[inline(always)]
    pub fn gain(&self, shape: usize, weights: &[f32]) -> f32 {
        self.payoffs(shape).iter().zip(weights).map(|(payoff, weight)| payoff * weight).sum()
    }

    /// In each lane, what every shape gains against shapes whose weights are `mean` plus an excess.
    #[inline(always)]
    pub fn gains<F: Fixed>(&self, mean: F, excess: impl Fn(usize) -> F, gains: &mut [F]) {
        for (reply, gain) in gains.iter_mut().enumerate() {
            let mut sum = F::zeroed();
            for (shape, &payoff) in
                self.fractions[reply * self.shapes..][..self.shapes].iter().enumerate()
            {
                if payoff != 0 {
                    sum = sum + F::splat(payoff) * (excess(shape) + mean);
                }
            }
            *gain = sum;
        }
    }

    #[inline(always)]
    pub fn row_count(&self) -> usize {
        self.shapes + self.blends.len()
    }

    /// A shape's rows of predictions.
    #[inline(always)]
    pub fn rotated<'a, F>(&self, rows: &'a [PerPredictor<F>], shape: usize) -> Rotated<'a, F> {
        let [same, beats, beaten] = self.rows[shape];
        [&rows[same], &rows[beats], &rows[beaten]]
    }

    /// Fills in some blocks of the rows after the shapes' own.
    #[inline(always)]
    pub fn blend<F: Fixed>(&self, rows: &mut [PerPredictor<F>], blocks: Range<usize>) {
        let (own, blended) = rows.split_at_mut(self.shapes);
        for (row, sources) in blended.iter_mut().zip(&self.blends) {
            let mut sums: PerPredictor<F> = [F::zeroed(); _];
            for &(source, share) in sources {
                let share = fraction(share);
                for block in blocks.clone() {
                    sums[block] = sums[block] + own[source][block] * share;
                }
            }
            row[blocks.clone()].copy_from_slice(&sums[blocks.clone()]);
        }
    }
}

/// The payoff matrix, row by row, scaled so that the mean win is 1. In a general game a win is what
/// a shape gains over the equilibrium, to which the champion would otherwise retreat.
fn scaled_payoffs(game: &Game, equilibrium: &[f64]) -> Vec<f32> {
    let row = |mine| game.shapes().map(move |theirs| game.payoff(Round { mine, theirs }));
    let mut payoffs = Vec::from_iter(game.shapes().flat_map(row));
    let mut scale = game.payoff_range().mean;
    if game.is_general() {
        for theirs in 0..game.shape_count() {
            let column = payoffs[theirs..].iter().step_by(game.shape_count());
            let usual: f64 = column.zip(equilibrium).map(|(payoff, chance)| payoff * chance).sum();
            payoffs[theirs..].iter_mut().step_by(game.shape_count()).for_each(|it| *it -= usual);
        }
        let sizes =
            Vec::from_iter(payoffs.iter().map(|gain| gain.abs()).filter(|&size| size > 1e-6));
        scale = if sizes.is_empty() { 1.0 } else { sizes.iter().sum::<f64>() / sizes.len() as f64 };
    }
    payoffs.into_iter().map(|payoff| (payoff / scale) as f32).collect()
}

/// For each shape, the predicted shapes against which it has this outcome (for `None`, itself), and
/// the probability that each leads to it. One that leads to no shape leads to all equally.
fn sources(game: &Game, outcome: Option<Outcome>) -> Vec<Vec<(usize, f32)>> {
    let mut sources = vec![Vec::new(); game.shape_count()];
    for theirs in game.shapes() {
        let leads = |&mine: &_| {
            outcome.map_or(mine == theirs, |wanted| game.outcome(Round { mine, theirs }) == wanted)
        };
        let mut ends: Vec<_> = game.shapes().filter(leads).collect();
        if ends.is_empty() {
            ends.extend(game.shapes());
        }
        for end in &ends {
            sources[end.index()].push((theirs.index(), 1.0 / ends.len() as f32));
        }
    }
    sources
}
