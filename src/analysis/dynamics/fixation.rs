//! A finite population with rare mutants, which goes from one strategy to the next.
//!
//! A mutant takes over with the chance 1 / (1 + Σₖ Πⱼ gⱼ/fⱼ), where fⱼ and gⱼ are its fitness and
//! the resident's among j mutants (Nowak, Sasaki, Taylor and Fudenberg, 2004). Such chances can be
//! far too small for a float, and their ratios still decide the shares, so they are logarithms here.

use super::{Dynamics, History, Model, Payoffs};
use std::iter::zip;

/// A term this far below the largest, as a logarithm, is lost in rounding.
const NEGLIGIBLE: f64 = -40.0;
const POINTS_IN_TIME: usize = 100;

/// The fixation probabilities, by resident and then by mutant.
pub(super) fn chances(dynamics: &Dynamics, payoffs: &Payoffs) -> Vec<Vec<f64>> {
    let row = |logs: Vec<f64>| logs.into_iter().map(libm::exp).collect();
    log_chances(dynamics, payoffs).into_iter().map(row).collect()
}

pub(super) fn log_chances(dynamics: &Dynamics, payoffs: &Payoffs) -> Vec<Vec<f64>> {
    let row = |resident| {
        (0..payoffs.len()).map(|mutant| log_chance(dynamics, payoffs, resident, mutant)).collect()
    };
    (0..payoffs.len()).map(row).collect()
}

/// The mutant's log fitness ratio, as `[first, slope]`: ln(fⱼ/gⱼ) = first + slope × (j − 1).
pub(super) fn advantage(
    dynamics: &Dynamics,
    payoffs: &Payoffs,
    resident: usize,
    mutant: usize,
) -> [f64; 2] {
    let [[a, b], [c, d]] =
        [mutant, resident].map(|it| [payoffs[it][mutant], payoffs[it][resident]]);
    let others = f64::from(dynamics.size - 1);
    match dynamics.model {
        // The local selection of Omidshafiei et al., "α-Rank" (2019): only the two meet.
        Model::AlphaRank => [b - c, 0.0],
        // Each meets all the others, and its fitness is exp(selection × its mean payoff).
        _ => [b - (c + (others - 1.0) * d) / others, (a - b - c + d) / others],
    }
    .map(|it| it * dynamics.selection)
}

fn log_chance(dynamics: &Dynamics, payoffs: &Payoffs, resident: usize, mutant: usize) -> f64 {
    let ([first, slope], size) =
        (advantage(dynamics, payoffs, resident, mutant), f64::from(dynamics.size));
    if (slope * size * size).abs() >= 1e-9 {
        let steps = (0..dynamics.size).map(f64::from);
        -log_sum_exp(steps.map(|k| -k * (first + slope * (k - 1.0) / 2.0)))
    } else if first == 0.0 {
        -libm::log(size)
    } else {
        // A geometric series, with its largest term taken out.
        let ratio = libm::expm1(-first.abs()) / libm::expm1(-first.abs() * size);
        libm::log(ratio) + first.min(0.0) * (size - 1.0)
    }
}

fn log_sum_exp(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let top = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    let terms = logs.map(|log| log - top).filter(|&log| log > NEGLIGIBLE).map(libm::exp);
    top + libm::log(terms.sum())
}

/// The share of the time that each strategy is the resident. The algorithm of Grassmann, Taksar and
/// Heyman (1985) eliminates the strategies from the last on and never subtracts, so it works in
/// logarithms.
pub(super) fn stationary(dynamics: &Dynamics, payoffs: &Payoffs) -> Vec<f64> {
    let (direct, count) = (log_chances(dynamics, payoffs), payoffs.len());
    // For each strategy: its rate into each eliminated one, and the chance that this leads to it.
    let (mut into, mut onward) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    let mut outflows = vec![0.0; count];
    for last in (1..count).rev() {
        let rate = |from: usize, to: usize| {
            let detours = zip(&into[from], &onward[to]).map(|(rate, chance)| rate + chance);
            log_sum_exp(detours.chain([direct[from][to]]))
        };
        let rates: Vec<_> = (0..last).map(|other| [rate(other, last), rate(last, other)]).collect();
        outflows[last] = log_sum_exp(rates.iter().map(|&[_, leaving]| leaving));
        for (other, [entering, leaving]) in rates.into_iter().enumerate() {
            into[other].push(entering);
            onward[other].push(leaving - outflows[last]);
        }
    }
    let mut logs = vec![0.0];
    for (next, outflow) in outflows.iter().enumerate().skip(1) {
        let inflows = zip(&logs, &into).map(|(share, rates)| share + rates[count - 1 - next]);
        logs.push(log_sum_exp(inflows) - outflow);
    }
    let top = logs.iter().copied().fold(0.0, f64::max);
    let weights = logs.iter().map(|log| libm::exp(log - top));
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

/// The chance that each is the resident, as mutant after mutant appears.
pub(super) fn history(fixation: &[Vec<f64>]) -> History {
    let count = fixation.len();
    let step = count.div_ceil(5).min(20);
    let mut shares = vec![1.0 / count as f64; count];
    let mut history = vec![shares.clone()];
    for mutant in 1..=step * POINTS_IN_TIME {
        let mut next = shares.clone();
        for (resident, (row, share)) in fixation.iter().zip(&shares).enumerate() {
            for (other, chance) in row.iter().enumerate() {
                let moved = share * chance / (count - 1) as f64;
                next[resident] -= moved;
                next[other] += moved;
            }
        }
        shares = next;
        history.extend((mutant % step == 0).then(|| shares.clone()));
    }
    History { shares: history, step, unit: "mutant" }
}
