//! What the results so far say of any point, played or not.
//!
//! The model is a Gaussian process (Rasmussen and Williams, 2006): near points score much the same,
//! so each candidate's matches also count for its neighbours. How much depends on the size of each
//! parameter's effect, which is fitted to the results.

use super::noise::Noise;
use super::{Candidate, Point, Space};
use std::cmp::Reverse;

/// The most candidates in the model, whose cost is cubic.
const MAX_MODELLED: usize = 64;
/// The power of a distance in the correlation. Below 2, a peak may be sharp.
const SMOOTHNESS: f64 = 1.6;
/// Any change of a value adds this to its distance, so that a dent between neighbours is possible.
const ROUGHNESS: f64 = 0.01;
/// The correlation of the own luck of two candidates whose scores are sure to be the same.
const ALIKE: f64 = 0.95;
/// The step by which a weight is fitted.
const STEP: f64 = 0.8;
/// Added to each variance, as a share of the prior's, as results may have no noise at all.
const JITTER: f64 = 1e-8;

/// The logarithm of each parameter's effect, and last that of the scores' variance. Their prior is
/// the standard normal.
#[derive(Clone)]
pub(super) struct Weights(Vec<f64>);

impl Weights {
    pub fn new(space: &Space) -> Self {
        Self(vec![0.0; space.axes.len() + 1])
    }
}

/// Scores are measured from their mean.
pub(super) struct Model<'a> {
    noise: &'a Noise,
    /// Of a score, before any result.
    variance: f64,
    /// Of two scores: for each parameter, by the number of places between its two values.
    correlations: Vec<Vec<f64>>,
    /// These are the rows of the Cholesky factor of the results' covariance.
    results: Vec<Observation<'a>>,
}

/// What is believed of a point's mean over its first blocks.
pub(super) struct Belief<'a> {
    point: &'a Point,
    blocks: usize,
    /// How far it moves with each result's surprise.
    loadings: Vec<f64>,
}

struct Observation<'a> {
    /// The belief before this result. `spread` is its standard deviation.
    belief: Belief<'a>,
    spread: f64,
    /// How many standard deviations the result was above that belief's mean.
    surprise: f64,
}

impl<'a> Model<'a> {
    /// Also moves each weight a step, if that fits better. There is at least one candidate.
    pub fn fit(
        space: &Space,
        played: &[&'a Candidate],
        noise: &'a Noise,
        weights: &mut Weights,
    ) -> Self {
        let (candidates, mut scores) = most_telling(played, noise);
        soften(&mut scores, noise);
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let variance = scores.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / count;
        let distances = Vec::from_iter(space.axes.iter().map(|axis| {
            let distance = |places| libm::pow(axis.distance(places), SMOOTHNESS) + ROUGHNESS;
            Vec::from_iter([0.0].into_iter().chain((1..axis.values.len()).map(distance)))
        }));
        let with = |Weights(weights): &Weights| {
            let factors = Vec::from_iter(weights.iter().map(|&weight| libm::exp(weight)));
            let correlations = distances.iter().zip(&factors).map(|(distances, effect)| {
                distances.iter().map(|distance| libm::exp(-effect * distance)).collect()
            });
            let variance = variance.max(1e-18) * factors[distances.len()];
            let mut model =
                Self { noise, variance, correlations: correlations.collect(), results: Vec::new() };
            for (candidate, score) in candidates.iter().zip(&scores) {
                model.observe(model.belief(&candidate.point, candidate.values.len()), score - mean);
            }
            (model.deviance() + weights.iter().map(|it| it * it).sum::<f64>(), model)
        };
        let mut best = with(weights);
        for index in 0..weights.0.len() {
            for step in [STEP, -STEP] {
                let mut moved = weights.clone();
                moved.0[index] += step;
                let other = with(&moved);
                if other.0 < best.0 {
                    (best, *weights) = (other, moved);
                    break;
                }
            }
        }
        best.1
    }

    /// The points whose results it has.
    pub fn points(&self) -> impl Iterator<Item = &'a Point> {
        self.results.iter().map(|result| result.belief.point)
    }

    /// About its true score, which is its mean over endless blocks.
    pub fn score(&self, point: &'a Point) -> Belief<'a> {
        self.belief(point, usize::MAX)
    }

    pub fn belief(&self, point: &'a Point, blocks: usize) -> Belief<'a> {
        let mut belief = Belief { point, blocks, loadings: Vec::with_capacity(MAX_MODELLED) };
        self.update(&mut belief);
        belief
    }

    /// Takes in the results that have come since.
    pub fn update(&self, belief: &mut Belief) {
        for result in &self.results[belief.loadings.len()..] {
            belief.loadings.push(self.covariance(belief, &result.belief) / result.spread);
        }
    }

    pub fn observe(&mut self, belief: Belief<'a>, value: f64) {
        let spread = self.variance(&belief).sqrt();
        let surprise = (value - self.mean(&belief)) / spread;
        self.results.push(Observation { belief, spread, surprise });
    }

    pub fn mean(&self, belief: &Belief) -> f64 {
        belief.loadings.iter().zip(&self.results).map(|(loading, it)| loading * it.surprise).sum()
    }

    pub fn variance(&self, belief: &Belief) -> f64 {
        self.covariance(belief, belief).max(0.0) + JITTER * self.variance
    }

    pub fn covariance(&self, one: &Belief, other: &Belief) -> f64 {
        let axes = self.correlations.iter().zip(one.point.iter().zip(other.point));
        let near: f64 = axes.map(|(by_places, (a, b))| by_places[a.abs_diff(*b)]).product();
        // Points that play much the same moves have much the same luck, so they are no new evidence.
        let is_same = one.point.iter().eq(other.point);
        let alike = if is_same { 1.0 } else { ALIKE * (near * near) * (near * near) };
        let luck = self.noise.covariance(one.blocks.max(other.blocks), alike);
        let explained: f64 = one.loadings.iter().zip(&other.loadings).map(|(a, b)| a * b).sum();
        self.variance * near + luck - explained
    }

    /// The results' log likelihood times -2, but for a constant.
    fn deviance(&self) -> f64 {
        self.results.iter().map(|it| it.surprise * it.surprise + 2.0 * libm::log(it.spread)).sum()
    }
}

/// Half are the best, and half those of the rest that have played most. Also gives their scores.
fn most_telling<'a>(played: &[&'a Candidate], noise: &Noise) -> (Vec<&'a Candidate>, Vec<f64>) {
    let mut scored = Vec::from_iter(played.iter().map(|&it| (it, noise.fair_mean(it))));
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    let rest = scored.get_mut(MAX_MODELLED / 2..).unwrap_or_default();
    rest.sort_by_key(|(candidate, _)| Reverse(candidate.values.len()));
    scored.into_iter().take(MAX_MODELLED).unzip()
}

/// Draws in the scores that are far behind the first, as a cliff would hide the slopes at the top.
/// Far is below the median, and more than luck in one block.
fn soften(scores: &mut [f64], noise: &Noise) {
    let median = *scores.to_vec().select_nth_unstable_by(scores.len() / 2, f64::total_cmp).1;
    let far = (scores[0] - median).max(3.0 * noise.own.sqrt()).max(1e-6);
    let edge = scores[0] - far;
    for score in scores.iter_mut().filter(|score| **score < edge) {
        *score = edge - far * libm::log1p((edge - *score) / far);
    }
}
