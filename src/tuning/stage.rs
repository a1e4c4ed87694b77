//! Chooses who plays in the next stage of the race.
//!
//! Each turn goes to the leader or to its likeliest rival, whichever would tell them apart more.
//! That is top-two expected improvement (Qin, Klabjan and Russo, 2017).

use super::model::{Belief, Model, Weights};
use super::noise::Noise;
use super::race::MAX_BLOCKS;
use super::{Point, Race};
use crate::dice::Dice;
use std::f64::consts::{SQRT_2, TAU};

/// A stage adds about this share to the matches so far.
const GROWTH: f64 = 0.2;
/// A gain of this share of the tolerance is not worth racing for, or changing a value for.
const NEGLIGIBLE: f64 = 0.005;
/// No new candidate enters once there are this many.
const MAX_CANDIDATES: usize = 768;
/// The untried points that are weighed: so many near the best few, and so many from anywhere.
const NEAR: usize = 96;
const ELITES: usize = 8;
const ANYWHERE: usize = 32;
/// The standard deviations of a new value from its parent's, as shares of the range.
const SPREADS: [f64; 3] = [0.25, 0.08, 0.03];

pub(super) struct Stage {
    /// The leader before this stage is played.
    pub leader: Point,
    /// Who plays, and the blocks that it will then have. Empty if nothing that matters is in doubt.
    pub goals: Vec<(Point, usize)>,
}

impl Stage {
    /// It has no more blocks than are `affordable`. `None` if nothing has been played.
    pub fn plan(
        race: &Race,
        weights: &mut Weights,
        affordable: usize,
        dice: &mut Dice,
    ) -> Option<Self> {
        let played = Vec::from_iter(race.all.iter().filter(|it| !it.values.is_empty()));
        let noise = Noise::of(&played)?;
        let model = Model::fit(race.space, &played, &noise, weights);
        let mut ranked = Vec::from_iter(model.points().map(|it| (worth(race, &model, it), it)));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pool = Vec::from_iter(ranked.into_iter().map(|(_, point)| point.clone()));
        if race.all.len() < MAX_CANDIDATES {
            pool.extend(untried(race, &pool[..ELITES.min(pool.len())], dice));
        }

        let turns = race.turns().min(affordable);
        let size = ((GROWTH * race.blocks() as f64) as usize).min(affordable);
        // With little noise, few blocks measure a candidate as well as is of any use.
        let enough = (noise.own / (negligible(race) * negligible(race))) as usize;
        let blocks = (size / turns.max(1)).min(enough).max(1);
        Some(Self { goals: allot(race, model, &pool, turns, blocks), leader: pool.swap_remove(0) })
    }
}

/// Hands out turns of so many blocks. The first of the pool is the leader.
fn allot<'a>(
    race: &Race,
    mut model: Model<'a>,
    pool: &'a [Point],
    turns: usize,
    blocks: usize,
) -> Vec<(Point, usize)> {
    let worths = Vec::from_iter(pool.iter().map(|point| worth(race, &model, point)));
    let mut scores = Vec::from_iter(pool.iter().map(|point| model.score(point)));
    let before = Vec::from_iter(pool.iter().map(|point| race.blocks_of(point)));
    let mut after = before.clone();
    for _ in 0..turns {
        scores.iter_mut().for_each(|score| model.update(score));
        let over_leader = |belief: &Belief, rival: usize| {
            model.covariance(belief, &scores[rival]) - model.covariance(belief, &scores[0])
        };
        let gain = |rival: usize| {
            let variance = over_leader(&scores[rival], rival) - over_leader(&scores[0], rival);
            (rival, expected_gain(worths[rival] - worths[0], variance))
        };
        // The model may be wrong, so an untried point is always worth a turn.
        let rivals = (1..pool.len()).map(gain);
        let rivals = rivals.filter(|&(rival, gain)| after[rival] == 0 || gain > negligible(race));
        let Some((rival, _)) = rivals.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };

        let turn = |player: usize| {
            let result = model.belief(&pool[player], after[player] + blocks);
            (over_leader(&result, rival).abs() / model.variance(&result).sqrt(), player, result)
        };
        let turns = [0, rival].into_iter().filter(|&player| after[player] < MAX_BLOCKS).map(turn);
        let Some((_, player, result)) = turns.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        after[player] += blocks;
        // As if it came out as expected, so that the next turn goes to another doubt.
        let expected = model.mean(&result);
        model.observe(result, expected);
    }
    let players = (0..pool.len()).filter(|&it| after[it] > before[it]);
    players.map(|it| (pool[it].clone(), after[it])).collect()
}

/// The better of the elites are the likelier parents.
fn untried(race: &Race, elites: &[Point], dice: &mut Dice) -> Vec<Point> {
    let mut new = race.space.neighbours(&elites[0]);
    new.extend(race.space.spread_out(ANYWHERE, dice));
    for _ in 0..NEAR {
        let parent = &elites[dice.below(elites.len()).min(dice.below(elites.len()))];
        new.push(race.space.near(parent, dice.pick(&SPREADS), dice));
    }
    new.sort();
    new.dedup();
    new.retain(|point| race.blocks_of(point) == 0);
    new
}

/// Of equals, the one with fewer changes is worth more.
fn worth<'a>(race: &Race, model: &Model<'a>, point: &'a Point) -> f64 {
    model.mean(&model.score(point)) - negligible(race) * race.space.changes(point) as f64
}

fn negligible(race: &Race) -> f64 {
    (NEGLIGIBLE * race.tolerance).max(1e-6)
}

/// The mean of a normal lead, where one below 0 counts as 0.
fn expected_gain(lead: f64, variance: f64) -> f64 {
    let spread = variance.max(f64::MIN_POSITIVE).sqrt();
    let z = lead / spread;
    lead * libm::erfc(-z / SQRT_2) / 2.0 + spread * libm::exp(-z * z / 2.0) / TAU.sqrt()
}
