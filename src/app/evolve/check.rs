//! Keeps a search from returning less than it had before it began.

use crate::analysis::{Earned, Interval, mean_worth};
use crate::engine::Played;
use crate::game::Game;
use crate::report::discovery::Origin;
use crate::search::{Arena, MatchRange, form_of};
use crate::strategy::table::{Case, TableRow};
use crate::tournament::Points;

/// Of the half-width of a 95% interval, the share that a one-sided test at 5% needs.
const ONE_SIDED: f64 = 1.645 / 1.96;

/// The width of a 95% interval that is narrow enough, where a win is worth 1.
const PRECISE: f64 = 0.001;

/// The tables to fall back on: any that the search started from, and `random`.
pub(super) fn fallbacks(game: &Game, start: Option<Vec<TableRow>>) -> Vec<(Origin, Vec<TableRow>)> {
    let random = vec![TableRow::new(Case::default(), vec![1.0; game.shape_count()])];
    start.map(|rows| (Origin::Start, rows)).into_iter().chain([(Origin::Random, random)]).collect()
}

/// What the search found if it is significantly better than the best fallback, and else that one.
/// If the matches are cut short, significance is too much to ask, and the higher score decides.
pub(super) fn best(
    arena: &Arena,
    points: &Points,
    found: Vec<TableRow>,
    mut fallbacks: Vec<(Origin, Vec<TableRow>)>,
    matches_each: u64,
    range: MatchRange,
) -> (Origin, Vec<TableRow>) {
    let tables = [&found].into_iter().chain(fallbacks.iter().map(|(_, rows)| rows));
    let (forms, cancel) =
        (Vec::from_iter(tables.map(|rows| form_of(rows, arena.game))), range.cancel);
    let Some(sums) = arena.measure(&forms, matches_each, range) else {
        return (Origin::Search, found);
    };
    let score = |sums: &Vec<Played>| {
        let (points, payoff) = scores(arena.game, points, sums);
        payoff.unwrap_or(points)
    };
    let others = sums[1..].iter().map(score).enumerate();
    let (index, old) = others
        .reduce(|best, other| if other.1.value > best.1.value { other } else { best })
        .expect("random is among them");
    let new = score(&sums[0]);
    let luck = ONE_SIDED * libm::hypot(new.value - new.low, old.high - old.value);
    let needed = if cancel.is_cancelled() { 0.0 } else { luck };
    if new.value - old.value > needed {
        (Origin::Search, found)
    } else {
        fallbacks.swap_remove(index)
    }
}

/// Whether more matches would tell little more of a strategy's share of the points. A payoff has no
/// such scale.
pub(super) fn is_precise(game: &Game, sums: &[Played]) -> bool {
    let tallies = Vec::from_iter(sums.iter().map(|played| played.tally));
    let Interval { low, high, .. } = mean_worth(&tallies, [1.0, 0.5, 0.0]);
    !game.is_general() && high - low <= PRECISE
}

/// The points a match over some opponents, and in a general game the payoff a round.
pub(super) fn scores(
    game: &Game,
    points: &Points,
    sums: &[Played],
) -> (Interval, Option<Interval>) {
    let tallies = Vec::from_iter(sums.iter().map(|played| played.tally));
    let earned: Option<Vec<_>> = sums.iter().map(Earned::of).collect();
    let worth = mean_worth(&tallies, [points.win, points.draw, points.loss]);
    (worth, earned.map(|earned| Earned::mean_payoff(game, &earned)))
}
