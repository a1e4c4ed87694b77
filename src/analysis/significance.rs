//! From a statistic to "beyond doubt".

/// The chance, for each family of claims, that any of them is false.
pub(super) const ALPHA: f64 = 0.05;
/// The normal quantile that leaves `ALPHA` in both tails together.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The chance that a standard normal variable is at least this far from 0.
pub(super) fn two_sided(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_matches_the_level() {
        assert!((two_sided(Z_95) - ALPHA).abs() < 1e-15);
    }

    #[test]
    fn holm_relaxes_as_it_goes_and_stops_at_the_first_failure() {
        assert_eq!(holm(&[0.04, 0.01, 0.02]), [true, true, true]);
        assert_eq!(holm(&[0.04, 0.01, 0.03, 0.005]), [false, true, false, true]);
    }
}
