//! Who beats whom significantly.

use super::significance::{holm, two_sided};
use super::{Field, Rates};
use crate::engine::Tally;

/// The pairs in which one side wins more matches than it loses, after Holm's correction.
pub(crate) struct Dominance {
    /// The winner and the loser of each, the most one-sided first.
    pub victories: Vec<[usize; 2]>,
    /// For each member, those who beat it, in the same order.
    pub beaten_by: Vec<Vec<usize>>,
}

impl Dominance {
    pub(crate) fn new(field: &Field) -> Self {
        let pairs = field.results.pairs.iter();
        let pairs: Vec<_> = pairs
            .filter(|pair| pair.members[0] != pair.members[1] && pair.tally.matches() > 0)
            .collect();
        let significant =
            holm(&pairs.iter().map(|pair| sign_test(&pair.tally)).collect::<Vec<_>>());
        let mut victories: Vec<_> =
            (pairs.iter().zip(significant).filter(|&(_, significant)| significant))
                .map(|(pair, _)| (pair.members, pair.tally.advantage()))
                .map(|([a, b], lead)| if lead > 0.0 { ([a, b], lead) } else { ([b, a], -lead) })
                .collect();
        victories.sort_by(|a, b| b.1.total_cmp(&a.1));
        let victories: Vec<_> = victories.into_iter().map(|(members, _)| members).collect();
        let mut beaten_by = vec![Vec::new(); field.size()];
        for &[winner, loser] in &victories {
            beaten_by[loser].push(winner);
        }
        Self { victories, beaten_by }
    }

    pub(crate) fn beats(&self, winner: usize, loser: usize) -> bool {
        self.beaten_by[loser].contains(&winner)
    }
}

/// The p-value of wins and losses being equally likely: McNemar's test, with continuity correction.
pub(super) fn sign_test(tally: &Tally) -> f64 {
    match tally.wins.abs_diff(tally.losses) {
        0 => 1.0,
        lead => two_sided((lead - 1) as f64 / ((tally.wins + tally.losses) as f64).sqrt()),
    }
}
