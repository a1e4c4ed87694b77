//! Medians, with bounds from the sign test, which assumes nothing about the noise.

use crate::analysis::Interval;

/// Needs at least one value.
pub(super) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    middle(&sorted(values))
}

/// The true median is beyond each bound with a chance of at most `alpha`. `None` if there are too
/// few values to be that sure.
pub(super) fn with_bounds(values: impl IntoIterator<Item = f64>, alpha: f64) -> Option<Interval> {
    let values = sorted(values);
    let count = values.len();
    // The chances that at most 0, 1, 2... of the values are below the true median.
    let tails = (0..count).scan((0.5_f64.powi(count as i32), 0.0), |(chance, tail), below| {
        *tail += *chance;
        *chance *= (count - below) as f64 / (below + 1) as f64;
        Some(*tail)
    });
    let skipped = tails.take_while(|&tail| tail <= alpha).count().checked_sub(1)?;
    let (low, high) = (values[skipped], values[count - 1 - skipped]);
    Some(Interval { value: middle(&values), low, high })
}

fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

fn middle(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_are_the_ranks_of_the_sign_test() {
        let ranks = |count: u32, alpha| {
            with_bounds((1..=count).rev().map(f64::from), alpha)
                .map(|it| (it.low, it.value, it.high))
        };
        // Of 12 tosses, at most 1, 2 and 3 are heads with chances of 13, 79 and 299 in 4096.
        assert_eq!(ranks(12, 0.025), Some((3.0, 6.5, 10.0)));
        assert_eq!(ranks(12, 0.005), Some((2.0, 6.5, 11.0)));
        assert_eq!(ranks(100, 0.025), Some((40.0, 50.5, 61.0)));
        assert_eq!(ranks(6, 0.025), Some((1.0, 3.5, 6.0)));
        assert_eq!(ranks(5, 0.025), None);
    }
}
