//! Bradley-Terry ratings on the Elo scale.

use super::significance::Z_95;
use super::{Field, Interval};
use crate::engine::Tally;
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use std::cell::LazyCell;

/// Elo points in one unit of log-odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
const NEWTON_STEPS: usize = 60;
/// The entrants whose variances are summed side by side, in one pass over the pairs.
const AT_ONCE: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Ratings {
    /// By member, centred on the mean of the entrants.
    by_member: Vec<Option<Interval>>,
    /// The share of the variation in pairs' scores that the ratings miss, net of sampling noise.
    pub unexplained: Option<f64>,
}

/// A pair's score, where a draw is half a win and one virtual draw keeps a sweep finite.
struct PairScore {
    /// Indices among the members who have played, the lower first.
    sides: [usize; 2],
    mean: f64,
    /// The variance of that mean.
    variance: f64,
}

impl Ratings {
    /// There are none unless two entrants have played, and the pairs link all who have.
    pub(crate) fn new(field: &Field) -> Self {
        Self::fit(field).unwrap_or_default()
    }

    pub(crate) fn of(&self, member: usize) -> Option<Interval> {
        *self.by_member.get(member)?
    }

    fn fit(field: &Field) -> Option<Self> {
        let players = linked_players(field)?;
        let index = |member| players.binary_search(&member).ok();
        let entrants: Vec<_> = field.entrants().filter_map(index).collect();
        if entrants.len() < 2 {
            return None;
        }
        let scores: Vec<_> = (field.results.pairs.iter())
            .filter(|pair| pair.members[0] != pair.members[1] && pair.tally.matches() > 0)
            .filter_map(|pair| {
                let [a, b] = pair.members;
                Some(PairScore::new([index(a)?, index(b)?], &pair.tally))
            })
            .collect();
        let (strengths, hessian) = maximise_likelihood(players.len(), &scores)?;

        // The model is wrong wherever there are cycles or draws, so its own variance would be too.
        // Instead, each pair's observed variance is carried through the fit: a sandwich estimate.
        let inverse = hessian.inverse();
        let count = entrants.len() as f64;
        let centre = entrants.iter().map(|&it| strengths[it]).sum::<f64>() / count;
        let zero = DVector::zeros(players.len());
        let inverse_centre =
            entrants.iter().fold(zero, |sum, &it| sum + inverse.column(it)) / count;
        let mut by_member = vec![None; field.size()];
        for block in entrants.chunks(AT_ONCE) {
            let mut influences = vec![[0.0; AT_ONCE]; players.len()];
            for (player, row) in influences.iter_mut().enumerate() {
                for (influence, &entrant) in row.iter_mut().zip(block) {
                    *influence = inverse[(player, entrant)] - inverse_centre[player];
                }
            }
            for (&entrant, variance) in block.iter().zip(variances(&scores, &influences)) {
                let half_width = ELO * Z_95 * variance.sqrt();
                let value = ELO * (strengths[entrant] - centre);
                by_member[players[entrant]] =
                    Some(Interval { value, low: value - half_width, high: value + half_width });
            }
        }
        Some(Self { by_member, unexplained: unexplained(&scores, &strengths) })
    }
}

impl PairScore {
    fn new(sides: [usize; 2], tally: &Tally) -> Self {
        let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(|n| n as f64);
        let matches = wins + draws + losses + 1.0;
        let mean = (wins + (draws + 1.0) / 2.0) / matches;
        // As half a win and half a loss, the virtual draw also keeps the variance above 0.
        let squares = (wins + 0.5) * square(1.0 - mean)
            + draws * square(0.5 - mean)
            + (losses + 0.5) * square(mean);
        Self { sides, mean, variance: squares / square(matches) }
    }

    /// The chances of each side, according to the strengths.
    fn predicted(&self, strengths: &DVector<f64>) -> [f64; 2] {
        let lead = strengths[self.sides[0]] - strengths[self.sides[1]];
        let odds = libm::exp(-lead.abs());
        let [favourite, outsider] = [1.0 / (1.0 + odds), odds / (1.0 + odds)];
        if lead >= 0.0 { [favourite, outsider] } else { [outsider, favourite] }
    }
}

/// Those of some ratings, given how much each player's scores move them.
fn variances(scores: &[PairScore], influences: &[[f64; AT_ONCE]]) -> [f64; AT_ONCE] {
    let mut sums = [0.0; AT_ONCE];
    for &PairScore { sides: [a, b], variance, .. } in scores {
        for (sum, (of_a, of_b)) in sums.iter_mut().zip(influences[a].iter().zip(&influences[b])) {
            *sum += variance * square(of_a - of_b);
        }
    }
    sums
}

/// The members who have played, in order, if a chain of pairs joins any two of them.
fn linked_players(field: &Field) -> Option<Vec<usize>> {
    let players: Vec<_> = (0..field.size()).filter(|&it| field.has_played(it)).collect();
    let mut reached = vec![false; field.size()];
    let mut frontier = vec![*players.first()?];
    while let Some(member) = frontier.pop() {
        let opponents = field.met(member).map(|(opponent, _)| opponent);
        frontier.extend(opponents.filter(|&it| !std::mem::replace(&mut reached[it], true)));
    }
    players.iter().all(|&player| reached[player]).then_some(players)
}

/// Newton's method. Returns the strengths as log-odds, and the factorised Hessian there. Every pair
/// weighs the same, however many matches it has played so far.
fn maximise_likelihood(
    size: usize,
    scores: &[PairScore],
) -> Option<(DVector<f64>, Cholesky<f64, Dyn>)> {
    let mut strengths = DVector::zeros(size);
    let mut steps = 0;
    loop {
        let (gradient, hessian) = derivatives(scores, &strengths);
        let hessian = hessian.cholesky()?;
        let mut step = hessian.solve(&gradient);
        let before = LazyCell::new(|| negative_log_likelihood(scores, &strengths));
        while step.amax() > 0.1 && negative_log_likelihood(scores, &(&strengths + &step)) > *before
        {
            step /= 2.0;
        }
        strengths += &step;
        steps += 1;
        if step.amax() < 1e-8 || steps == NEWTON_STEPS {
            return Some((strengths, hessian));
        }
    }
}

fn derivatives(scores: &[PairScore], strengths: &DVector<f64>) -> (DVector<f64>, DMatrix<f64>) {
    let size = strengths.len();
    let (mut gradient, mut hessian) = (DVector::zeros(size), DMatrix::zeros(size, size));
    for score in scores {
        let ([a, b], [p, q]) = (score.sides, score.predicted(strengths));
        gradient[a] += score.mean - p;
        gradient[b] -= score.mean - p;
        // Cholesky's method reads only the lower triangle.
        for (at, sign) in [((a, a), 1.0), ((b, b), 1.0), ((b, a), -1.0)] {
            hessian[at] += sign * p * q;
        }
    }
    // Only differences matter. This pins their common offset, and moves none of them.
    let pin = hessian.trace() / square(size as f64);
    hessian.add_scalar_mut(pin);
    (gradient, hessian)
}

fn negative_log_likelihood(scores: &[PairScore], strengths: &DVector<f64>) -> f64 {
    let of = |score: &PairScore| {
        let [p, q] = score.predicted(strengths);
        -score.mean * libm::log(p) - (1.0 - score.mean) * libm::log(q)
    };
    scores.iter().map(of).sum()
}

/// One minus R-squared, with the part that sampling noise would give taken out of both sums.
fn unexplained(scores: &[PairScore], strengths: &DVector<f64>) -> Option<f64> {
    let sum = |of: &dyn Fn(&PairScore) -> f64| scores.iter().map(of).sum::<f64>();
    let noise = sum(&|it| it.variance);
    let signal = sum(&|it| square(it.mean - 0.5)) - noise;
    let missed = sum(&|it| square(it.mean - it.predicted(strengths)[0]));
    let freedom = scores.len() + 1 - strengths.len();
    let missed_by_noise = noise * freedom as f64 / scores.len() as f64;
    // With no degrees of freedom anything fits, and with a weak signal the ratio is only noise.
    (freedom > 0 && signal > noise).then(|| ((missed - missed_by_noise) / signal).clamp(0.0, 1.0))
}

fn square(x: f64) -> f64 {
    x * x
}
