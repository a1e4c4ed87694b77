//! From a row for every case to a few rows with wildcards.

use super::rounded;
use super::view::View;
use crate::strategy::table::{Case, Condition, TableRow};
use rustc_hash::FxHashMap;

/// A longer table would be unreadable.
const MAX_ROWS: usize = 250;

/// A decision list, built greedily from the most general row up. Each new row goes on top, and is
/// the one that most reduces the squared error in the chances, weighted by visits.
pub(super) struct Summary {
    first_round: Vec<f64>,
    targets: Vec<Target>,
    /// The last is the top row.
    cases: Vec<Case>,
    parts: usize,
}

struct Target {
    case: Case,
    visits: f64,
    chances: Vec<f64>,
}

/// Sums over the targets that one row covers.
#[derive(Default)]
struct Group {
    visits: f64,
    /// For each shape, the sum of its chance times the visits.
    sums: Vec<f64>,
    squares: f64,
}

impl Summary {
    /// Takes the chances and the visits of each of a view's cases. Rows get weights in `parts`.
    pub fn new(view: &View, chances: Vec<Vec<f64>>, visits: &[i64], parts: usize) -> Self {
        let all = view.cases.iter().zip(chances).zip(visits);
        let mut targets =
            all.map(|((&case, chances), &n)| Target { case, visits: n as f64, chances });
        let first_round = targets.next().expect("every match has a first round").chances;
        let targets: Vec<_> = targets.filter(|it| it.visits > 0.0).collect();
        let patterns = Patterns::new(view, &targets);
        let (mut errors, mut cases) = (vec![0.0; targets.len()], Vec::new());
        let mut next = (!targets.is_empty()).then_some(Case::default());
        while let Some(case) = next.filter(|_| cases.len() < MAX_ROWS) {
            let mean = Group::of(targets.iter().filter(|it| case.covers(&it.case))).mean();
            for (error, target) in
                errors.iter_mut().zip(&targets).filter(|it| case.covers(&it.1.case))
            {
                *error = mean.iter().zip(&target.chances).map(|(a, b)| (a - b) * (a - b)).sum();
            }
            cases.push(case);
            next = patterns.best(&targets, &errors);
        }
        Self { first_round, targets, cases, parts }
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// The table after this many greedy steps, without its redundant rows.
    pub fn rows(&self, steps: usize) -> Vec<TableRow> {
        let cases: Vec<_> = self.cases.iter().take(steps).rev().collect();
        let index = |target: &Target| cases.iter().position(|it| it.covers(&target.case));
        let indices: Vec<_> = self.targets.iter().map(index).collect();
        let first = TableRow::new(Case::FIRST_ROUND, self.weights(&self.first_round));
        let mut rows: Vec<TableRow> = Vec::new();
        for (index, &&case) in cases.iter().enumerate().rev() {
            let own = || {
                let all = self.targets.iter().zip(&indices);
                all.filter_map(|(target, &row)| (row == Some(index)).then_some(target))
            };
            if own().next().is_none() {
                continue;
            }
            let weights = self.weights(&Group::of(own()).mean());
            let below =
                |case| rows.iter().rfind(|row| row.case.covers(case)).map(|row| &*row.weights);
            if own().any(|target| below(&target.case) != Some(&weights)) {
                // The bottom row also serves the cases that never came up.
                let case = if rows.is_empty() { Case::default() } else { case };
                rows.push(TableRow::new(case, weights));
            }
        }
        if rows.is_empty() {
            return vec![TableRow { case: Case::default(), ..first }];
        }
        let in_first_round = rows.iter().rfind(|row| row.case.covers(&first.case));
        rows.extend(
            (in_first_round.map(|row| &row.weights) != Some(&first.weights)).then_some(first),
        );
        rows.reverse();
        rows
    }

    /// Rounds the chances to whole numbers in lowest terms.
    fn weights(&self, chances: &[f64]) -> Vec<f64> {
        let weights = rounded(chances, self.parts);
        let divides = |divisor: &f64| weights.iter().all(|weight| weight % divisor == 0.0);
        let divisor = (1..=self.parts).rev().map(|it| it as f64).find(divides).unwrap_or(1.0);
        weights.iter().map(|weight| weight / divisor).collect()
    }
}

/// Every case with wildcards that covers a target, the most general first. Each has the targets
/// that it covers, and their [`Group::squared_error`].
struct Patterns(Vec<(Case, Vec<usize>, f64)>);

impl Patterns {
    fn new(view: &View, targets: &[Target]) -> Self {
        let mut choices: Vec<u32> = (0..1 << view.columns.len()).collect();
        choices.sort_by_key(|kept| kept.count_ones());
        let (mut patterns, mut indices) = (Vec::new(), FxHashMap::default());
        for kept in choices {
            let columns = view.columns.iter().enumerate().filter(|(bit, _)| kept >> bit & 1 == 1);
            for (index, target) in targets.iter().enumerate() {
                let mut case = Case::default();
                for (_, &column) in columns.clone() {
                    match target.case.0[column] {
                        Condition::Start => case.0[column & !1..].fill(Condition::Start),
                        condition => case.0[column] = condition,
                    }
                }
                let pattern = *indices.entry(case).or_insert_with(|| {
                    patterns.push((case, Vec::new(), 0.0));
                    patterns.len() - 1
                });
                patterns[pattern].1.push(index);
            }
        }
        for (_, covered, squared_error) in &mut patterns {
            covered.sort_unstable();
            covered.dedup();
            *squared_error = Group::of(covered.iter().map(|&it| &targets[it])).squared_error();
        }
        Self(patterns)
    }

    /// The pattern that would most reduce the squared error, if any would.
    fn best(&self, targets: &[Target], errors: &[f64]) -> Option<Case> {
        let mut best = (None, 1e-6);
        for (case, covered, squared_error) in &self.0 {
            let gain =
                covered.iter().map(|&i| targets[i].visits * errors[i]).sum::<f64>() - squared_error;
            if gain > best.1 * (1.0 + 1e-9) {
                best = (Some(*case), gain);
            }
        }
        best.0
    }
}

impl Group {
    fn of<'a>(targets: impl Iterator<Item = &'a Target>) -> Self {
        let mut group = Self::default();
        for Target { visits, chances, .. } in targets {
            group.visits += visits;
            group.sums.resize(chances.len(), 0.0);
            for (sum, chance) in group.sums.iter_mut().zip(chances) {
                *sum += visits * chance;
                group.squares += visits * chance * chance;
            }
        }
        group
    }

    fn mean(&self) -> Vec<f64> {
        self.sums.iter().map(|sum| sum / self.visits).collect()
    }

    /// The squared error that remains if all its targets play the mean.
    fn squared_error(&self) -> f64 {
        self.squares - self.sums.iter().map(|sum| sum * sum).sum::<f64>() / self.visits
    }
}
