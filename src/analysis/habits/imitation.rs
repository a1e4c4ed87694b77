//! A table that plays as a side did.
//!
//! It is the decision tree over a table's columns that describes the moves most briefly, so cases
//! that are played alike share a row, and their counts.

use super::Habits;
use super::past::{ContextCounts, memory_in};
use crate::game::Game;
use crate::strategy::table::{Case, Condition, Table, TableRow};

/// With one more row for each inner node, a tree of this size still fits in a table file.
const MAX_LEAVES: u64 = 10_500;

/// A tree's description length in nats, and its rows. The last row covers cases that never came up.
type Tree = (f64, Vec<TableRow>);

impl Habits {
    /// The rows of a table that imitates this side. Their weights are counts of moves.
    pub(crate) fn imitation(&self, game: &Game) -> Vec<TableRow> {
        let contexts = self.contexts(game);
        let (first, later): (Vec<_>, Vec<_>) = contexts.iter().partition(|it| it.past.age == 0);
        let shapes = game.shape_count() as u64;
        let depth = MAX_LEAVES.ilog(shapes + 1).min(self.rounds().max(1).ilog(shapes));
        let columns: Vec<_> = (0..2 * memory_in(game)).collect();
        let mut rows = Vec::new();
        if !first.is_empty() {
            rows = tree(&first, Case::FIRST_ROUND, &[], 0).1;
        }
        if !later.is_empty() {
            rows.extend(tree(&later, Case::default(), &columns, depth).1);
        }
        let weights = rows.first().map_or_else(|| game.equilibrium(), |row| row.weights.to_vec());
        rows.push(TableRow::new(Case::default(), weights));
        if let Ok((_, applies)) = Table::of_rows(game, &rows) {
            let mut applies = applies.into_iter();
            rows.retain(|_| applies.next() == Some(true));
        }
        rows
    }
}

/// The best tree for the contexts that fit a case, which branches on up to `depth` of these columns.
fn tree(contexts: &[&ContextCounts], case: Case, columns: &[usize], depth: u32) -> Tree {
    let sum = |shape: usize| contexts.iter().map(|it| it.times[shape] as f64).sum();
    let leaf = TableRow::new(case, (0..contexts[0].times.len()).map(sum).collect());
    let mut best = (code_length(&leaf.weights), Vec::new());
    let is_mixed = leaf.weights.iter().filter(|&&it| it > 0.0).count() > 1;
    for &column in columns.iter().filter(|_| depth > 0 && is_mixed) {
        let others: Vec<_> = columns.iter().copied().filter(|&it| it != column).collect();
        let value = |context: &ContextCounts| {
            (
                usize::from(context.past.age) > column / 2,
                context.past.shape(1 - column % 2, column / 2),
            )
        };
        let mut sorted = contexts.to_vec();
        sorted.sort_by_key(|it| value(it));
        let (mut length, mut rows) = (libm::log(columns.len() as f64), Vec::new());
        for branch in sorted.chunk_by(|a, b| value(a) == value(b)) {
            if length >= best.0 || branch.len() == sorted.len() {
                length = f64::INFINITY;
                break;
            }
            let (mut case, value) = (case, value(branch[0]));
            match value {
                (_, Some(shape)) => case.0[column] = Condition::Is(shape),
                (false, _) => case.0[column / 2 * 2..].fill(Condition::Start),
                (true, None) => {}
            }
            let (more, its_rows) = tree(branch, case, &others, depth - 1);
            length += more;
            // A table has no condition for a missed move.
            rows.extend(its_rows.into_iter().filter(|_| value != (true, None)));
        }
        // The more recent column wins a tie.
        if length < best.0 - 1e-6 {
            best = (length, rows);
        }
    }
    best.1.push(leaf);
    best
}

/// The code length in nats of moves with these counts, by the Krichevsky-Trofimov estimator.
fn code_length(times: &[f64]) -> f64 {
    let rising = |from: f64, steps: f64| libm::lgamma(from + steps) - libm::lgamma(from);
    let each: f64 = times.iter().filter(|&&it| it > 0.0).map(|&it| rising(0.5, it)).sum();
    rising(times.len() as f64 / 2.0, times.iter().sum()) - each
}
