//! The payoffs between strategies, keeping only the differences that are significant.
//!
//! Selection compounds the slightest advantage, so on raw results the luckier of two equal
//! strategies would take over. Here a difference counts only if it is significant.

use super::{Payoffs, resample};
use crate::analysis::significance::{ALPHA, benjamini_hochberg, binomial_test, two_sided};
use crate::dice::Dice;
use crate::engine::Tally;
use crate::tournament::Points;

/// The matches of a round robin, between groups of strategies that count as one.
pub(crate) struct Evidence {
    /// Each strategy's group.
    groups: Vec<usize>,
    /// By group and opposing group.
    tallies: Vec<Vec<Tally>>,
}

/// The payoffs that decide the shares, and how they differ from the raw results.
#[derive(Debug, Clone)]
pub(crate) struct Significant {
    pub payoffs: Payoffs,
    /// Each set of strategies whose matches were pooled.
    pub pooled: Vec<Vec<usize>>,
    /// The pairs of strategies in which one was ahead, but not significantly.
    pub levelled: u64,
}

impl Evidence {
    /// `tallies` is a square matrix, whose diagonal may have no matches.
    pub(crate) fn new(tallies: Vec<Vec<Tally>>) -> Self {
        Self { groups: (0..tallies.len()).collect(), tallies }
    }

    /// Pools the groups that are `alike`. Each joins the first whose members are all like it.
    pub(crate) fn pooling(&self, alike: impl Fn(usize, usize) -> bool) -> Self {
        let (mut pools, mut pool_of) = (Vec::<Vec<usize>>::new(), Vec::new());
        for group in 0..self.tallies.len() {
            let fitting = pools.iter().position(|pool| pool.iter().all(|&one| alike(one, group)));
            let place = fitting.unwrap_or(pools.len());
            pools.resize(pools.len().max(place + 1), Vec::new());
            pools[place].push(group);
            pool_of.push(place);
        }
        let mut tallies = vec![vec![Tally::default(); pools.len()]; pools.len()];
        for (a, row) in self.tallies.iter().enumerate() {
            // Within a pool, each pair is added from one side only.
            let others =
                row.iter().enumerate().filter(|&(b, _)| pool_of[a] != pool_of[b] || a <= b);
            others.for_each(|(b, &tally)| tallies[pool_of[a]][pool_of[b]] += tally);
        }
        Self { groups: self.groups.iter().map(|&group| pool_of[group]).collect(), tallies }
    }

    /// The observed payoffs between strategies or, with dice, a draw from their posterior.
    pub(super) fn payoffs(&self, points: &Points, dice: Option<&mut Dice>) -> Payoffs {
        self.by_strategy(&resample::payoffs(&self.tallies, points, dice))
    }

    /// Pools the strategies that no opponent tells apart, and levels each pair that has no
    /// significant winner.
    pub(super) fn significant(&self, points: &Points) -> Significant {
        let decided = self.decided_pairs();
        let pooled = self.pooling(|a, b| !decided[a][b] && !self.score_differently(a, b, points));
        let (decided, mut payoffs) =
            (pooled.decided_pairs(), resample::payoffs(&pooled.tallies, points, None));
        for (a, b) in pairs(payoffs.len()).filter(|&(a, b)| !decided[a][b]) {
            let level = payoffs[a][b].midpoint(payoffs[b][a]);
            (payoffs[a][b], payoffs[b][a]) = (level, level);
        }
        let is_levelled = |&(a, b): &(usize, usize)| {
            let [a, b] = [a, b].map(|strategy| pooled.groups[strategy]);
            a != b && !decided[a][b] && pooled.tallies[a][b].wins != pooled.tallies[a][b].losses
        };
        let mut pools = vec![Vec::new(); payoffs.len()];
        pooled.groups.iter().enumerate().for_each(|(strategy, &pool)| pools[pool].push(strategy));
        pools.retain(|pool| pool.len() > 1);
        Significant {
            payoffs: pooled.by_strategy(&payoffs),
            pooled: pools,
            levelled: pairs(self.groups.len()).filter(is_levelled).count() as u64,
        }
    }

    fn by_strategy(&self, by_group: &Payoffs) -> Payoffs {
        let row = |&a: &usize| self.groups.iter().map(|&b| by_group[a][b]).collect();
        self.groups.iter().map(row).collect()
    }

    /// Which pairs of groups have a winner. Holm's correction would level even clean sweeps in a
    /// large field with few matches, so this bounds the share of false winners instead.
    fn decided_pairs(&self) -> Vec<Vec<bool>> {
        let count = self.tallies.len();
        let sign_test = |(a, b): (usize, usize)| {
            let Tally { wins, losses, .. } = self.tallies[a][b];
            binomial_test(wins, wins + losses, 0.5)
        };
        let rejected = benjamini_hochberg(&Vec::from_iter(pairs(count).map(sign_test)));
        let mut decided = vec![vec![false; count]; count];
        for ((a, b), is_decided) in pairs(count).zip(rejected) {
            (decided[a][b], decided[b][a]) = (is_decided, is_decided);
        }
        decided
    }

    /// Whether two groups' points differ against any opponent, by z-tests with Bonferroni's
    /// correction.
    fn score_differently(&self, a: usize, b: usize, points: &Points) -> bool {
        let (count, values) = (self.tallies.len(), [points.win, points.draw, points.loss]);
        (0..count).any(|opponent| {
            let [mine, theirs] = [a, b].map(|group| self.outcomes(group, opponent));
            let both = [0, 1, 2].map(|outcome| mine[outcome] + theirs[outcome]);
            let [my_matches, their_matches] = [mine, theirs].map(|row| row.iter().sum::<f64>());
            let squares = values.map(|value| (value - mean(both, values)).powi(2));
            let variance = mean(both, squares) * (1.0 / my_matches + 1.0 / their_matches);
            let gap = mean(mine, values) - mean(theirs, values);
            my_matches * their_matches > 0.0
                && gap.abs() > 1e-9
                && two_sided(gap / variance.sqrt()) * count as f64 <= ALPHA
        })
    }

    /// Wins, draws and losses. Against itself a group wins as often as it loses.
    fn outcomes(&self, group: usize, opponent: usize) -> [f64; 3] {
        let tally = &self.tallies[group][opponent];
        let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(|n| n as f64);
        let decisive = wins.midpoint(losses);
        if group == opponent { [decisive, draws, decisive] } else { [wins, draws, losses] }
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

fn mean(counts: [f64; 3], values: [f64; 3]) -> f64 {
    let sum: f64 = counts.iter().zip(values).map(|(count, value)| count * value).sum();
    sum / counts.iter().sum::<f64>()
}
