//! Weighted choices, decided by one roll of a die.

use super::Die;
use super::die::MAX_SIDES;

/// Several rows of weights that share the smallest die that suits them all.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Chances {
    die: Die,
    choices: usize,
    /// The cumulative bounds of each row, concatenated.
    bounds: Vec<u64>,
}

impl Chances {
    /// Each row holds probabilities that add up to 1. They are met exactly if they are fractions
    /// with a common denominator of up to 16,384, and to within 2^-32 otherwise.
    pub(crate) fn new(rows: &[Vec<f64>]) -> Self {
        let die = rows.iter().flatten().try_fold(1, sides_for).map_or(Die::Fine, Die::Exact);
        let bounds = rows.iter().flat_map(|row| {
            let sums = row.iter().scan(0.0, |sum, probability| {
                *sum += probability;
                Some(*sum)
            });
            let total: f64 = row.iter().sum();
            sums.map(move |sum| (sum / total * die.sides() as f64).round() as u64)
        });
        Self { die, choices: rows[0].len(), bounds: bounds.collect() }
    }

    pub(crate) fn die(&self) -> Die {
        self.die
    }

    pub(crate) fn row_count(&self) -> usize {
        self.bounds.len() / self.choices
    }

    /// For each choice in a row, the number of sides that give it or an earlier one.
    #[inline]
    pub(crate) fn bounds(&self, row: usize) -> &[u64] {
        &self.bounds[row * self.choices..][..self.choices]
    }

    /// Whether a row has more than one choice.
    pub(crate) fn is_random(&self, row: usize) -> bool {
        self.bounds(row).iter().any(|bound| (1..self.die.sides()).contains(bound))
    }

    /// The bounds of all rows in order, each once, from 0 to the sides of the die.
    pub(crate) fn distinct_bounds(&self) -> Vec<u64> {
        let mut bounds = [&[0], &self.bounds[..]].concat();
        bounds.sort_unstable();
        bounds.dedup();
        bounds
    }

    /// The choice that a roll of the die gives in a row.
    #[inline]
    pub(crate) fn choice(&self, row: usize, roll: u32) -> usize {
        match *self.bounds(row) {
            [a, b, _] => usize::from(a <= u64::from(roll)) + usize::from(b <= u64::from(roll)),
            ref bounds => bounds.iter().filter(|&&bound| bound <= u64::from(roll)).count(),
        }
    }
}

/// The least multiple of `sides` on which the probability is a whole number of sides.
fn sides_for(sides: u16, probability: &f64) -> Option<u16> {
    (sides..=MAX_SIDES).step_by(sides.into()).find(|&sides| {
        let share = probability * f64::from(sides);
        (share - share.round()).abs() <= 1e-12 * f64::from(sides)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_die_is_the_smallest_that_suits_every_row() {
        let chances = Chances::new(&[vec![1.0 / 3.0; 3], vec![0.5, 0.0, 0.5]]);
        assert_eq!(chances.die(), Die::Exact(6));
        let choices = |row| (0..6).map(|roll| chances.choice(row, roll)).collect::<Vec<_>>();
        assert_eq!(choices(0), [0, 0, 1, 1, 2, 2]);
        assert_eq!(choices(1), [0, 0, 0, 2, 2, 2]);
    }

    #[test]
    fn a_fine_die_never_gives_a_choice_of_no_weight() {
        let odd = std::f64::consts::FRAC_1_PI;
        let chances = Chances::new(&[vec![0.0, odd, 1.0 - odd, 0.0]]);
        assert_eq!(chances.die(), Die::Fine);
        assert_eq!([0, u32::MAX].map(|roll| chances.choice(0, roll)), [1, 2]);
    }
}
