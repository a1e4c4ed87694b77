//! Finds the best values for a strategy's parameters.
//!
//! Candidates from all over the [`space`] start a [`race`] on common dice. A [`model`] of their
//! results, which allows for their [`noise`], then says who is to play in each further [`stage`]: the
//! leader, its rivals, and new candidates that promise well. Near the end, one parameter at a time
//! is changed, which gives the [`Effect`]s. The [`Budget`] says how far each part may go.

mod budget;
mod model;
mod noise;
mod race;
mod space;
mod stage;

pub(crate) use budget::Budget;
pub(crate) use race::{Candidate, Race};
pub(crate) use space::{Point, Space};

use crate::dice::Dice;
use crate::error::Result;
use model::Weights;
use stage::Stage;

/// The share of the budget that is spent when each part ends. The rest tests the winner.
const EXPLORED: f64 = 0.2;
const REFINED: f64 = 0.45;
const PROFILED: f64 = 0.52;
const SEARCHED: f64 = 0.75;
/// The most candidates at the start.
const MAX_FIRST: usize = 512;
/// The most values of one parameter whose effect is measured.
const MAX_PROFILED: usize = 7;
/// Each of those plays this many blocks if it can, however few the search has needed.
const PROFILED_BLOCKS: usize = 32;

/// What a search has found. Its numbers are places among the candidates of its [`Race`].
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub best: usize,
    /// The leader when the effects were measured.
    pub centre: usize,
    /// Empty if the search was stopped before that.
    pub effects: Vec<Effect>,
}

/// The candidates that differ from the centre in one parameter alone, and the centre, by its value.
pub(crate) type Effect = Vec<usize>;

pub(crate) fn search(race: &mut Race, dice: &mut Dice) -> Result<Found> {
    let (space, mut found) = (race.space, Found::default());
    let weights = &mut Weights::new(space);
    explore(race, dice)?;
    found.best = refine(race, weights, REFINED, dice)?;
    if !race.budget.is_cancelled() {
        found.centre = found.best;
        found.effects = profile(race, found.centre)?;
        found.best = refine(race, weights, SEARCHED, dice)?;
    }
    Ok(found)
}

/// Plays candidates from all over the space.
fn explore(race: &mut Race, dice: &mut Dice) -> Result<()> {
    // A budget of time learns from these how long a match takes.
    let start = race.enter([race.space.start()])?;
    race.play_evenly(&start, 2, SEARCHED);
    let count = race.affordable(EXPLORED).clamp(3, MAX_FIRST);
    let mut first = race.enter(race.space.spread_out(count, dice))?;
    let blocks = (race.affordable(EXPLORED) / first.len()).max(1);
    race.play_evenly(&first, blocks, SEARCHED);
    // It takes a second block to show how large the noise is.
    first.retain(|&it| !race.all[it].values.is_empty());
    first.sort_by(|&a, &b| race.all[b].mean().total_cmp(&race.all[a].mean()));
    race.play_evenly(&first[..first.len().min(race.turns())], 2, REFINED);
    Ok(())
}

/// Plays stages until this share of the budget is spent, or nothing is in doubt. Gives the leader.
fn refine(race: &mut Race, weights: &mut Weights, until: f64, dice: &mut Dice) -> Result<usize> {
    let mut affordable = race.affordable(until);
    while let Some(Stage { leader, goals }) = Stage::plan(race, weights, affordable, dice) {
        if goals.is_empty() {
            return Ok(race.enter([leader])?[0]);
        }
        let (points, blocks): (Vec<_>, Vec<_>) = goals.into_iter().unzip();
        let goals = Vec::from_iter(race.enter(points)?.into_iter().zip(blocks));
        affordable = if race.play(&goals) { race.affordable(until) } else { 0 };
    }
    // Nothing has been played, so the leader is the starting point, which was entered first.
    Ok(0)
}

/// Changes one parameter of the centre at a time.
fn profile(race: &mut Race, centre: usize) -> Result<Vec<Effect>> {
    let affordable = race.affordable(PROFILED);
    let count = (affordable / 2 / race.space.axes.len()).clamp(2, MAX_PROFILED);
    let lines = race.space.lines_through(&race.all[centre].point, count);
    let all = race.enter(lines.concat())?;
    let most = PROFILED_BLOCKS.max(race.blocks() / all.len());
    race.play_evenly(&all, (affordable / all.len()).clamp(2, most), SEARCHED);
    lines.into_iter().map(|line| race.enter(line)).collect()
}
