//! P-values, and corrections for multiple tests.

/// The significance level of each family of tests.
pub(super) const ALPHA: f64 = 0.05;
/// The normal quantile that leaves `ALPHA` in both tails together.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The same quantile of Student's t, by its Cornish-Fisher expansion.
pub(crate) fn t_95(degrees_of_freedom: f64) -> f64 {
    [1.59, 2.556, 2.823, 2.372, Z_95].iter().fold(0.0, |sum, term| sum / degrees_of_freedom + term)
}

/// The chance that a standard normal variable is at least this far from 0.
pub(super) fn two_sided(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

/// The two-sided p-value of `hits` in `trials` at this chance: twice the exact binomial tail.
pub(super) fn binomial_test(hits: u64, trials: u64, chance: f64) -> f64 {
    if (hits as f64) < chance * trials as f64 {
        (2.0 * upper_tail(trials - hits, trials, 1.0 - chance)).min(1.0)
    } else {
        (2.0 * upper_tail(hits, trials, chance)).min(1.0)
    }
}

/// The chance of `hits` or more, where that is no less than the mean, so that the terms shrink.
fn upper_tail(hits: u64, trials: u64, chance: f64) -> f64 {
    if hits == 0 || chance >= 1.0 {
        return 1.0;
    }
    let (k, n) = (hits as f64, trials as f64);
    let ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let mut term = libm::exp(ways + k * libm::log(chance) + (n - k) * libm::log1p(-chance));
    let mut sum = 0.0;
    for k in hits..=trials {
        sum += term;
        term *= (trials - k) as f64 / (k + 1) as f64 * chance / (1.0 - chance);
        if term <= sum * 1e-12 {
            break;
        }
    }
    sum
}

/// Which hypotheses Holm's step-down procedure (1979) rejects, given their p-values.
pub(super) fn holm(p_values: &[f64]) -> Vec<bool> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_unstable_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut rejected = vec![false; order.len()];
    for (done, &test) in order.iter().enumerate() {
        if p_values[test] * (order.len() - done) as f64 > ALPHA {
            break;
        }
        rejected[test] = true;
    }
    rejected
}

/// Which hypotheses the step-up procedure of Benjamini and Hochberg (1995) rejects. On average,
/// at most `ALPHA` of them are true.
pub(super) fn benjamini_hochberg(p_values: &[f64]) -> Vec<bool> {
    let mut sorted = p_values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let step = ALPHA / sorted.len() as f64;
    let passing = sorted.iter().zip(1_u32..).filter(|&(&p, rank)| p <= step * f64::from(rank));
    let largest = passing.fold(f64::NEG_INFINITY, |_, (&p, _)| p);
    p_values.iter().map(|&p| p <= largest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_matches_the_level() {
        assert!((two_sided(Z_95) - ALPHA).abs() < 1e-15);
    }

    #[test]
    fn binomial_tails_have_their_known_values() {
        for (hits, trials, chance, expected) in [
            (6, 6, 0.5, 2.0 / 64.0),
            (1, 10, 0.5, 22.0 / 1024.0),
            (0, 4, 1.0 / 3.0, 32.0 / 81.0),
            (5, 10, 0.5, 1.0),
            (0, 0, 0.5, 1.0),
            (1, 9, 0.0, 0.0),
            (9, 9, 1.0, 1.0),
        ] {
            let p = binomial_test(hits, trials, chance);
            assert!((p - expected).abs() < 1e-12, "{hits} of {trials}: {p}");
        }
    }

    #[test]
    fn benjamini_hochberg_rejects_all_up_to_the_last_that_passes() {
        assert_eq!(benjamini_hochberg(&[0.03, 0.9, 0.02, 0.035]), [true, false, true, true]);
        assert_eq!(benjamini_hochberg(&[0.03, 0.9]), [false, false]);
    }

    #[test]
    fn holm_relaxes_as_it_goes_and_stops_at_the_first_failure() {
        assert_eq!(holm(&[0.04, 0.01, 0.02]), [true, true, true]);
        assert_eq!(holm(&[0.04, 0.01, 0.03, 0.005]), [false, true, false, true]);
    }
}
