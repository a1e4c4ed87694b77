//! Finds the table that scores most against a field.
//!
//! Several [`learner`]s, each with a [`view`] of the past, compete in the [`arena`]. The best is
//! rounded, and cut to the shortest [`summary`] that plays as well. Tables with states are bred
//! by [`machines`] instead. See `docs/evolve.md`. A [`Hunt`] looks for any opponent
//! that beats one strategy.

mod arena;
mod exploit;
mod learner;
mod machines;
mod shadow;
mod summary;
mod view;

pub(crate) use arena::{Arena, MatchRange, Opponent};
pub(crate) use exploit::Hunt;
pub(crate) use machines::{MAX_STATES, Machine};

use crate::cancel::Cancel;
use crate::dice::Dice;
use crate::error::Result;
use crate::game::{Game, Round};
use crate::strategy::table::{Recent, TableRow};
use crate::strategy::{DILEMMA, Entrant, Form, Table, registry};
use crate::text::counted;
use learner::Learner;
use machines::Breeding;
use rayon::prelude::*;
use summary::Summary;
use view::View;

const MAX_LEARNERS: u64 = 24;
/// Each learner needs about this many rounds for each weight of its table.
const ROUNDS_PER_WEIGHT: u64 = 100_000;
const DISCOUNTS: [f64; 4] = [0.96, 0.9, 1.0, 0.8];
/// The bounds on the gradient steps in each stage of successive halving.
const MIN_STEPS: u64 = 30;
const MAX_STEPS: u64 = 150;
/// The score that a shorter table may lose, where a win is worth 1.
const TOLERANCE: f64 = 0.0015;
/// With fewer matches than this, a table that is too short could pass by luck.
const MIN_TEST_MATCHES: u64 = 20;
/// How often a table that loses is played, and gives up the cases in which it does.
const RETREATS: u64 = 8;

pub(crate) struct Search<'a> {
    pub arena: &'a Arena<'a>,
    pub memory: usize,
    /// An existing table to improve on.
    pub start: Option<&'a Table>,
    /// The most matches to play.
    pub budget: u64,
    /// The matches to learn from. Their token stops only the training, so that the quick steps
    /// after it still produce a table.
    pub learning: MatchRange<'a>,
    pub stop_finishing: &'a Cancel,
}

impl Search<'_> {
    pub(crate) fn run(&self) -> Vec<TableRow> {
        let mut range = self.learning.clone();
        let learners = self.train(self.budget * 84 / 100, &mut range);
        // If training was stopped, the later steps get budgets in proportion to what was played.
        let played = self.arena.matches();
        let (budget, range) = (
            self.budget.min(played * 100 / 84),
            &mut MatchRange { cancel: self.stop_finishing, ..range },
        );
        let retreated = self.retreat(&learners[0], budget * 4 / 100, range);
        let (learner, chances) = self.round_off(&learners, retreated, budget * 4 / 100, range);
        self.shorten(&learner, chances, budget.saturating_sub(self.arena.matches()), range)
    }

    /// The best table with up to this many states. `memory` and `start` play no part.
    pub(crate) fn run_with_states(&self, states: usize, start: Option<&Machine>) -> Vec<TableRow> {
        let mut range = self.learning.clone();
        let breeding = Breeding { arena: self.arena, states, start };
        let mut finalists = breeding.finalists(self.budget * 9 / 10, &mut range);
        let form = |rows: &Vec<_>| form_of(rows, self.arena.game);
        let (budget, forms) =
            (self.arena.matches() / 9, Vec::from_iter(finalists.iter().map(form)));
        let range = &mut MatchRange { cancel: self.stop_finishing, ..range };
        finalists.swap_remove(self.arena.best_of(&forms, budget, range))
    }

    /// A note, if the game has too many shapes for the memory that was asked for.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let fitting = View::new(self.arena.game, 0..2 * self.memory).columns.len();
        let (shapes, columns) =
            (self.arena.game.shape_count(), counted(fitting as u64, "column", "columns"));
        (fitting < 2 * self.memory)
            .then(|| format!("with {shapes} shapes, the search can look at only {columns} at once"))
    }

    /// In a general game, tit for tat: it opens with the shape that pays most if both play it. A
    /// search from random play seldom finds that, as it has long lost the opponent's trust.
    fn reciprocal(&self) -> Option<Table> {
        let game = self.arena.game;
        let first = game.shapes().max_by_key(|&mine| game.gain(Round { mine, theirs: mine }))?;
        let copied = |last: Option<Round>| vec![last.map_or(first, |last| last.theirs)];
        game.is_general().then(|| Table::uniform_among(game, copied))
    }

    /// Trains several learners, and returns the best two.
    fn train(&self, budget: u64, range: &mut MatchRange) -> Vec<Learner> {
        let (arena, columns) = (self.arena, 0..2 * self.memory);
        let rounds = budget.saturating_mul(arena.format.usual_match().into());
        let whole = View::new(arena.game, columns.clone());
        let weights = (whole.cases.len() * arena.game.shape_count()) as u64;
        let count = (rounds / weights / ROUNDS_PER_WEIGHT).clamp(3, MAX_LEARNERS);
        let only = |side| View::new(arena.game, columns.clone().filter(|it| it % 2 == side));
        let reciprocal = self.reciprocal();
        let learner = |number| {
            let (view, discount) = match number {
                0 => (whole.clone(), 0.3),
                1 => (only(1), 0.0),
                2 => (View::new(arena.game, 0..2), 0.0),
                3 => (only(0), 0.9),
                _ => (whole.clone(), DISCOUNTS[number as usize % 4]),
            };
            let start = self.start.filter(|_| number % 8 < 6);
            let start = start.or(reciprocal.as_ref().filter(|_| number % 2 == 0));
            // Cooperation pays only in later rounds, and the result of a match counts for nothing.
            let discount = match arena.game.is_general() && number != 1 {
                true => f64::clamp(discount, 0.8, 0.99),
                false => discount,
            };
            Learner::new(arena, view, discount, start, &mut Dice::seeded(range.seed ^ number))
        };
        let cancel = range.cancel;
        arena.successive_halving(
            (0..count).map(learner).collect(),
            2,
            budget,
            cancel,
            |learners, each| {
                let steps = (each / 4).clamp(MIN_STEPS, MAX_STEPS).min(each);
                let ranges: Vec<_> = (0..steps).map(|_| range.take(each / steps)).collect();
                let mut recent = vec![0.0; learners.len()];
                for (step, range) in
                    ranges.iter().enumerate().take_while(|_| !cancel.is_cancelled())
                {
                    learners.par_iter_mut().zip(&mut recent).for_each(|(learner, recent)| {
                        learner.step(arena, range, step as f64 / steps as f64);
                        *recent = 0.85 * *recent + 0.15 * arena.score(&learner.tallies);
                    });
                }
                recent
            },
        )
    }

    /// A gradient takes the opponent's moves as given, so it chases one that adapts round in circles,
    /// and never settles on the mix that cannot be read. If the learner loses to any opponent, this
    /// gives its chances with the equilibrium in each case in which it gains nothing.
    fn retreat(
        &self,
        learner: &Learner,
        budget: u64,
        range: &mut MatchRange,
    ) -> Option<Vec<Vec<f64>>> {
        let (arena, game) = (self.arena, self.arena.game);
        let each = budget / RETREATS / arena.field.len() as u64;
        let loses = learner.tallies.iter().any(|it| it.score() < it.opponent_score());
        if game.is_general() || !loses || each == 0 {
            return None;
        }
        let rounded = |row: &Vec<f64>| shares(row, self.parts());
        let mut chances = Vec::from_iter(learner.probabilities(game).iter().map(rounded));
        // It has no results yet, so it weighs every opponent the same.
        let watcher = Learner::new(arena, learner.view.clone(), 0.0, None, &mut Dice::seeded(0));
        let equilibrium = game.equilibrium();
        for _ in 0..RETREATS {
            let table = learner.view.table(game, chances.clone());
            let seen = watcher.observe(arena, table, &range.take(each));
            for (row, gain) in seen.gains(game, &chances).into_iter().enumerate() {
                if gain <= 0.0 {
                    chances[row].clone_from(&equilibrium);
                }
            }
        }
        Some(chances)
    }

    /// Rounds each learner's chances in a few ways, and returns the candidate that plays best.
    /// `retreated` is for the first learner.
    fn round_off(
        &self,
        learners: &[Learner],
        retreated: Option<Vec<Vec<f64>>>,
        budget: u64,
        range: &mut MatchRange,
    ) -> (Learner, Vec<Vec<f64>>) {
        let game = self.arena.game;
        let whole = View::new(game, 0..2 * self.memory);
        let mut candidates = Vec::new();
        for learner in learners {
            for parts in [1, self.parts(), game.shape_count()] {
                let rows = learner.probabilities(game).into_iter().map(|row| shares(&row, parts));
                candidates.push((learner.clone(), Vec::from_iter(rows)));
            }
        }
        let equilibrium = game.equilibrium();
        let equilibrium = Table::of_cases(game, &[], |_| equilibrium.clone());
        for start in [&equilibrium].into_iter().chain(&self.reciprocal()).chain(self.start) {
            let rows = whole.cases.iter().map(|it| start.probabilities(Recent::of(it)).into());
            let learner = Learner::new(self.arena, whole.clone(), 0.0, None, &mut Dice::seeded(0));
            candidates.insert(1, (learner, rows.collect()));
        }
        candidates.splice(1..1, retreated.map(|chances| (learners[0].clone(), chances)));
        let form = |(learner, chances): &(Learner, Vec<_>)| {
            Form::Table(learner.view.table(game, chances.clone()))
        };
        let best = self.arena.best_of(&Vec::from_iter(candidates.iter().map(form)), budget, range);
        candidates.swap_remove(best)
    }

    /// The shortest list of rows that scores within [`TOLERANCE`] of the best.
    fn shorten(
        &self,
        learner: &Learner,
        chances: Vec<Vec<f64>>,
        budget: u64,
        range: &mut MatchRange,
    ) -> Vec<TableRow> {
        let (arena, view) = (self.arena, &learner.view);
        let (opponents, shapes) = (arena.field.len() as u64, arena.game.shape_count());
        let table = view.table(arena.game, chances.clone());
        let seen = learner.observe(arena, table, &range.take(budget / 8 / opponents));
        let mut visits: Vec<i64> =
            seen.cells.chunks(shapes).map(|case| case.iter().map(|cell| cell[0]).sum()).collect();
        if visits.iter().sum::<i64>() < 10 * view.cases.len() as i64 {
            // Too few to tell which cases never come up.
            visits.resize(view.cases.len(), 0);
            visits.iter_mut().for_each(|visits| *visits += 1);
        }
        let summary = Summary::new(view, chances, &visits, self.parts());
        let lengths =
            std::iter::successors(Some(summary.len()), |&it| (it > 1).then_some(it * 2 / 3));
        let mut tables: Vec<_> = lengths.map(|steps| summary.rows(steps)).collect();
        tables.dedup();
        let range = range.take(budget * 7 / 8 / opponents / tables.len() as u64);
        let score =
            |rows: &Vec<TableRow>| arena.score(&arena.tallies(&form_of(rows, arena.game), &range));
        let scores: Vec<_> = tables.par_iter().map(score).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let is_known = (range.matches.end - range.matches.start) * opponents >= MIN_TEST_MATCHES
            && !range.cancel.is_cancelled();
        let shortest = scores.iter().rposition(|score| is_known && *score >= best - TOLERANCE);
        tables.swap_remove(shortest.unwrap_or(0))
    }

    /// What the weights of a finished row add up to, before they are reduced.
    fn parts(&self) -> usize {
        4 * self.arena.game.shape_count()
    }
}

/// The built-ins that may do best against a field. The strongest come first, in case a budget is
/// too small to try them all, and the SPECs in `more` come next.
pub(crate) fn built_ins(game: &Game, more: &[&str]) -> Result<Vec<Entrant>> {
    let classics = game.cooperation().map(|_| ["tit-for-tat", DILEMMA]).into_iter().flatten();
    let strongest = classics.chain(["champion", "iocaine", "bandit"]);
    let mut all: Vec<Entrant> = Vec::new();
    for spec in strongest.chain(more.iter().copied()).chain(["all"]) {
        let new = registry::entrants(spec, game)?.into_iter().flatten();
        all.extend(Vec::from_iter(
            new.filter(|entrant| all.iter().all(|known| known.name != entrant.name)),
        ));
    }
    Ok(all)
}

/// The table of some rows that a search has made.
pub(crate) fn form_of(rows: &[TableRow], game: &Game) -> Form {
    Form::Table(Table::of_rows(game, rows).expect("a search covers every case").0)
}

/// Rounds chances to multiples of 1 / `parts`.
fn shares(chances: &[f64], parts: usize) -> Vec<f64> {
    rounded(chances, parts).into_iter().map(|whole| whole / parts as f64).collect()
}

/// Rounds chances to whole numbers that add up to `parts`, by the largest remainder method.
fn rounded(chances: &[f64], parts: usize) -> Vec<f64> {
    let shares = || chances.iter().map(|chance| chance * parts as f64);
    let mut whole: Vec<_> = shares().map(f64::floor).collect();
    for _ in whole.iter().sum::<f64>() as usize..parts {
        let remainders = shares().zip(&whole).map(|(share, whole)| share - whole).enumerate();
        let largest = remainders.reduce(|best, it| if it.1 > best.1 { it } else { best });
        whole[largest.map_or(0, |it| it.0)] += 1.0;
    }
    whole
}
