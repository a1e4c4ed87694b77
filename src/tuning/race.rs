//! Race candidates on common dice.
//!
//! A **block** is one match against each of the field, and block K has the same dice for every
//! candidate.

use super::space::{Point, Space};
use super::{Budget, SEARCHED};
use crate::analysis::comparison::{Metric, Series};
use crate::analysis::{Interval, t_95};
use crate::error::Result;
use crate::strategy::{Arguments, Entrant};
use crate::tournament::Conditions;
use rayon::prelude::*;

/// No candidate plays more, which keeps memory small.
pub(super) const MAX_BLOCKS: usize = 1 << 15;
/// The turns in a stage, beside one for each parameter.
const TURNS: usize = 4;

pub(crate) struct Candidate {
    pub point: Point,
    pub entrant: Entrant,
    /// The metric in each block that it has played.
    pub values: Vec<f64>,
    /// By it, and by its opponents.
    pub forfeits: [u64; 2],
}

impl Candidate {
    pub(crate) fn mean(&self) -> f64 {
        self.values.iter().sum::<f64>() / self.values.len() as f64
    }

    /// Over the blocks that both have played, with Student's 95% interval. One block has no width.
    pub(crate) fn lead_over(&self, other: &Self) -> Option<Interval> {
        let leads = || self.values.iter().zip(&other.values).map(|(own, other)| own - other);
        let count = leads().count() as f64;
        let value = leads().sum::<f64>() / count;
        let freedom = (count - 1.0).max(1.0);
        let variance = leads().map(|lead| (lead - value) * (lead - value)).sum::<f64>() / freedom;
        let half_width = t_95(freedom) * (variance / count).sqrt();
        (count > 0.0).then_some(Interval {
            value,
            low: value - half_width,
            high: value + half_width,
        })
    }
}

/// The candidates of one search, with their results.
pub(crate) struct Race<'a> {
    pub space: &'a Space,
    /// Makes the strategy with these arguments.
    pub build: &'a dyn Fn(&Arguments) -> Result<Entrant>,
    pub conditions: &'a Conditions,
    pub field: &'a [&'a Entrant],
    pub metric: Metric,
    /// The gain that counts as none.
    pub tolerance: f64,
    pub budget: &'a Budget<'a>,
    pub all: Vec<Candidate>,
}

impl Race<'_> {
    /// Gives each point's place in `all`.
    pub(super) fn enter(&mut self, points: impl IntoIterator<Item = Point>) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for point in points {
            let known = self.all.iter().position(|known| known.point == point);
            let place = known.unwrap_or(self.all.len());
            if known.is_none() {
                let entrant = (self.build)(&self.space.arguments(&point))?;
                self.all.push(Candidate { point, entrant, values: Vec::new(), forfeits: [0; 2] });
            }
            if !places.contains(&place) {
                places.push(place);
            }
        }
        Ok(places)
    }

    /// The most candidates that play in one stage.
    pub(super) fn turns(&self) -> usize {
        TURNS + self.space.axes.len()
    }

    /// All that have been played.
    pub(super) fn blocks(&self) -> usize {
        self.all.iter().map(|candidate| candidate.values.len()).sum()
    }

    /// The blocks that a point has played.
    pub(super) fn blocks_of(&self, point: &Point) -> usize {
        self.all.iter().find(|known| known.point == *point).map_or(0, |known| known.values.len())
    }

    /// The blocks that can be played until this share of the budget is spent.
    pub(super) fn affordable(&self, share: f64) -> usize {
        let blocks = self.budget.affordable(share) / self.field.len() as u64;
        blocks.try_into().unwrap_or(usize::MAX)
    }

    /// Brings each up to so many blocks, as far as this share of the budget goes.
    pub(super) fn play_evenly(&mut self, pool: &[usize], blocks: usize, until: f64) {
        let mut left = self.affordable(until);
        let goal = |&it: &usize| {
            left = left.checked_sub(blocks.saturating_sub(self.all[it].values.len()))?;
            Some((it, blocks))
        };
        let goals = Vec::from_iter(pool.iter().filter_map(goal));
        self.play(&goals);
    }

    /// Brings each up to its number of blocks. Returns false if it was stopped.
    pub(super) fn play(&mut self, goals: &[(usize, usize)]) -> bool {
        let Self { conditions, field, metric, budget, .. } = *self;
        let [least, most] = metric.bounds(&conditions.game);
        let (progress, stop) = (|matches| budget.spend(matches), || budget.is_over(SEARCHED));
        let play = |(place, candidate): (usize, &mut Candidate)| {
            let goal = goals.iter().find(|goal| goal.0 == place).map_or(0, |goal| goal.1);
            let blocks = candidate.values.len() as u64..goal.min(MAX_BLOCKS) as u64;
            if blocks.is_empty() {
                return Some(());
            }
            let pairs = field.iter().map(|&opponent| [&candidate.entrant, opponent]);
            let mut series =
                Vec::from_iter(pairs.map(|it| Series::of_candidate(conditions, it, metric)));
            let values = Series::play_all(&mut series, blocks, &progress, &stop)?;
            for (side, sum) in candidate.forfeits.iter_mut().enumerate() {
                *sum += series.iter().map(|series| series.tally().forfeits[side]).sum::<u64>();
            }
            let mean =
                |block: usize| values.iter().map(|it| it[block]).sum::<f64>() / field.len() as f64;
            let blocks = 0..values[0].len();
            candidate.values.extend(blocks.map(|block| least + (most - least) * mean(block)));
            Some(())
        };
        self.all.par_iter_mut().with_max_len(1).enumerate().try_for_each(play).is_some()
    }
}
