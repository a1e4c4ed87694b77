//! Reads the results of a round robin: a square table of payoffs, or a row for each pair as in
//! `pairs.csv`.

use crate::analysis::Interval;
use crate::analysis::dynamics::{Income, Payoffs};
use crate::engine::Tally;
use crate::error::{Error, Result, ensure};
use crate::files::InputFiles;
use crate::observer::Observer;
use crate::sheet::{Document, Row, Sheet, is_blank, is_bookkeeping, number, quoted, unescaped};
use crate::text::{did_you_mean, printable};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;

const STRATEGY: &[&str] = &["strategy", "player"];
const OPPONENT: &[&str] = &["opponent"];
const PAYOFF: &[&str] = &["payoff per round", "payoff"];
const OUTCOMES: [&[&str]; 3] = [&["wins"], &["draws"], &["losses"]];
/// How the headings of the other columns of `pairs.csv` start.
const KNOWN: &str = "matches,wins,draws,losses,round,win probability,mean margin,margin sd,forfeits,\
    score,opponent score,share ";
/// Keeps squares and sums finite, and counts exact.
const LARGEST: f64 = 1e12;
/// The files have six decimals.
const ROUNDING: f64 = 2e-6;

pub(crate) struct RoundRobin {
    pub names: Vec<String>,
    pub results: PairResults,
    /// How the file was read.
    pub assumptions: Vec<String>,
}

/// By strategy and opponent.
pub(crate) enum PairResults {
    /// Any on the diagonal may have no matches.
    Outcomes(Vec<Vec<Tally>>),
    /// With the lowest and the highest bound of their intervals.
    Incomes(Vec<Vec<Income>>, [f64; 2]),
    /// With nothing on how far to trust them.
    Payoffs(Payoffs),
}

/// One side of a pair.
#[derive(Clone, Copy)]
struct Payoff {
    interval: Interval,
    /// Only if the interval is known too.
    matches: Option<f64>,
    /// Whether its matches, of which there are several, all had the same margin.
    is_steady: bool,
}

/// The strategies in order of appearance, and what the file says of each against each.
struct Entries<T> {
    places: BTreeMap<String, usize>,
    names: Vec<String>,
    by_pair: BTreeMap<[usize; 2], T>,
}

struct Reader<'a> {
    sheet: Sheet<'a>,
    decimal_commas: bool,
}

impl RoundRobin {
    /// A file with more than `most` strategies is refused.
    pub(crate) fn read(
        path: &Path,
        files: &InputFiles,
        most: usize,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let document = Document::open(path, files, observer)?;
        let found = document.find(|sheet| has_pairs(sheet) || label_column(sheet).is_some())?;
        let mut sheet = found.ok_or_else(|| {
            document.origin.error(
                "expected a square table of payoffs with the strategies' names along its top and side, \
                 or the columns strategy and opponent with payoff or with wins, draws and losses",
            )
        })?;
        let labels = label_column(&sheet).filter(|_| !has_pairs(&sheet));
        if let Some(labels) = labels {
            sheet.restore_corner(labels);
        }
        sheet.check_widths()?;
        let reader = Reader { decimal_commas: sheet.has_decimal_commas(), sheet };
        let read = match (labels, reader.sheet.column(PAYOFF)?) {
            (Some(labels), _) => reader.completed(reader.square(labels)?, most),
            (None, Some(payoff)) => reader.completed(reader.payoffs(payoff)?, most),
            (None, None) => reader.outcomes(most),
        };
        read.map(|(names, results)| Self {
            names,
            results,
            assumptions: document.origin.assumptions(),
        })
    }
}

fn has_pairs(sheet: &Sheet) -> bool {
    let [wins, draws, losses] = OUTCOMES;
    sheet.has_columns(&[STRATEGY, OPPONENT, PAYOFF])
        || sheet.has_columns(&[STRATEGY, OPPONENT, wins, draws, losses])
}

/// The column in which the first rows repeat different headings, beside numbers.
fn label_column(sheet: &Sheet) -> Option<usize> {
    let is_number = |text: &str| number(text, text.contains(','), "").is_ok();
    let first_rows = &sheet.rows[..sheet.rows.len().min(4)];
    let columns = BTreeSet::from_iter(first_rows.iter().flat_map(|row| row.cells.keys().copied()));
    columns.into_iter().take(1000).find(|&column| {
        let has_numbers =
            |row: &&Row| row.cells.iter().any(|(&at, text)| at != column && is_number(text));
        let labels = first_rows.iter().filter(has_numbers).map(|row| row.cell(column));
        let labels = BTreeSet::from_iter(labels.filter(|label| sheet.header.has(&[label])));
        labels.len() > 1 && !is_number(sheet.header.cell(column))
    })
}

impl Reader<'_> {
    fn square(&self, labels: usize) -> Result<Entries<Payoff>> {
        let (sheet, mut entries, mut rows) = (&self.sheet, Entries::new(), Vec::new());
        let has_numbers =
            |row: &Row| row.cells.iter().any(|(&at, text)| at != labels && self.is_number(text));
        for (place, row) in sheet.rows.iter().enumerate() {
            let (name, here) = (row.cell(labels), sheet.at(row));
            match sheet.column(&[name])? {
                // A strategy may be called `mean`.
                column if row.is_total() && (column.is_none() || place + 1 == sheet.rows.len()) => {
                    here.note("skipped as a row of totals");
                }
                Some(column) if column != labels => {
                    rows.push((row, column, entries.place_of(row, labels)))
                }
                _ if !has_numbers(row) => here.note("skipped, as it has no payoffs"),
                _ => {
                    let hint = did_you_mean(name, sheet.header.cells.values().map(String::as_str));
                    return Err(
                        here.error(format_args!("no column is headed {}{hint}", quoted(name)))
                    );
                }
            }
        }
        let read = Vec::from_iter(rows.iter().map(|it| it.1).chain([labels]));
        for (&column, heading) in sheet.header.cells.iter().filter(|it| !read.contains(it.0)) {
            let is_summary =
                is_bookkeeping(heading) || ["mean", "average"].contains(&heading.as_str());
            if !is_summary && rows.iter().all(|it| self.is_number(it.0.cell(column))) {
                let cause = format!("{} has a column of payoffs, but no row", quoted(heading));
                return Err(sheet.at(&sheet.header).error(cause));
            }
        }
        sheet.warn_of_other_columns(&read, "");
        for &(row, _, mine) in &rows {
            for &(_, column, theirs) in &rows {
                if !is_blank(row.cell(column)) {
                    let payoff = Payoff::exactly(self.number(row, column, "a payoff")?);
                    entries
                        .insert([mine, theirs], payoff)
                        .map_err(|cause| sheet.at(row).error(cause))?;
                }
            }
        }
        Ok(entries)
    }

    fn payoffs(&self, payoff: usize) -> Result<Entries<Payoff>> {
        let column = |names| self.sheet.column(names);
        let (low, high) = (
            column(&["payoff per round low", "payoff low"])?,
            column(&["payoff per round high", "payoff high"])?,
        );
        let (matches, spread) = (column(&["matches"])?, column(&["margin sd"])?);
        self.pairs(&Vec::from_iter([Some(payoff), low, high].into_iter().flatten()), |row| {
            let value = self.number(row, payoff, "a payoff")?;
            let Some(((low, high), matches)) = low.zip(high).zip(matches) else {
                return Ok(Payoff::exactly(value));
            };
            let (low, high) =
                (self.number(row, low, "a payoff")?, self.number(row, high, "a payoff")?);
            let matches = self.count(row, matches)?;
            if matches == 0 || !(low..=high).contains(&value) {
                return Err(self
                    .sheet
                    .at(row)
                    .error("a payoff needs a match, and lies within its interval"));
            }
            let is_steady =
                spread.is_some_and(|at| self.number(row, at, "").is_ok_and(|it| it == 0.0));
            let is_steady = is_steady && matches > 1;
            Ok(Payoff {
                interval: Interval { value, low, high },
                matches: Some(matches as f64),
                is_steady,
            })
        })
    }

    fn outcomes(&self, most: usize) -> Result<(Vec<String>, PairResults)> {
        let columns = OUTCOMES.iter().filter_map(|names| self.sheet.column(names).transpose());
        let columns = columns.collect::<Result<Vec<_>>>()?;
        let entries = self.pairs(&columns, |row| {
            let [wins, draws, losses] = [0, 1, 2].map(|outcome| self.count(row, columns[outcome]));
            Ok(Tally { wins: wins?, draws: draws?, losses: losses?, ..Tally::default() })
        })?;
        let tallies = entries.matrix(most, |[a, b], given, mirror| {
            match (given, mirror.map(Tally::flipped)) {
                (Some(given), Some(mirror)) if a != b && given != mirror => {
                    Err(format!("the rows for {a} against {b} and for {b} against {a} disagree"))
                }
                (given, mirror) => match given.or(mirror).unwrap_or_default() {
                    tally if a == b || tally.matches() > 0 => Ok(tally),
                    _ => Err(not_met(a, b)),
                },
            }
        });
        Ok((
            entries.names,
            PairResults::Outcomes(tallies.map_err(|cause| self.sheet.origin.error(cause))?),
        ))
    }

    /// Reads each row that is for a pair. `columns` are those that `read` takes.
    fn pairs<T>(&self, columns: &[usize], read: impl Fn(&Row) -> Result<T>) -> Result<Entries<T>> {
        let (sheet, mut entries) = (&self.sheet, Entries::new());
        let sides =
            [sheet.column(STRATEGY)?, sheet.column(OPPONENT)?].map(Option::unwrap_or_default);
        for (place, row) in sheet.rows.iter().enumerate() {
            let (here, is_named) =
                (sheet.at(row), sides.iter().all(|&side| !row.cell(side).is_empty()));
            if place == 0 && row.is_units(columns) {
                here.note("skipped as a row of units");
            } else if is_named {
                let pair = sides.map(|side| entries.place_of(row, side));
                entries.insert(pair, read(row)?).map_err(|cause| here.error(cause))?;
            } else if row.is_total() {
                here.note("skipped as a row of totals");
            } else if columns.iter().any(|&column| self.is_number(row.cell(column))) {
                return Err(here.error("the row needs a strategy and an opponent"));
            } else {
                here.note("skipped, as it has no results");
            }
        }
        let is_known = |heading: &str| KNOWN.split(',').any(|start| heading.starts_with(start));
        let known = sheet.header.cells.iter().filter(|it| is_known(it.1)).map(|it| *it.0);
        sheet.warn_of_other_columns(
            &Vec::from_iter(known.chain(sides).chain(columns.iter().copied())),
            "",
        );
        Ok(entries)
    }

    /// If each pair shares out the same sum, a strategy gets half of that against itself.
    fn completed(
        &self,
        entries: Entries<Payoff>,
        most: usize,
    ) -> Result<(Vec<String>, PairResults)> {
        let sum = |(&[a, b], mine): (&[usize; 2], &Payoff)| {
            Some(
                mine.interval.value
                    + entries.by_pair.get(&[b, a]).filter(|_| a <= b)?.interval.value,
            )
        };
        let sums = Vec::from_iter(entries.by_pair.iter().filter_map(sum));
        // One pair alone shows no rule, unless its sum is 0.
        let constant = sums.first().filter(|first| sums.len() > 1 || first.abs() <= ROUNDING);
        let half = constant
            .filter(|&first| sums.iter().all(|sum| (sum - first).abs() <= ROUNDING))
            .map(|sum| sum / 2.0);
        let matrix = entries.matrix(most, |[a, b], given, _| match (given, half) {
            (Some(given), _) => Ok(given),
            (None, Some(half)) if a == b => Ok(Payoff { matches: Some(1.0), ..Payoff::exactly(half) }),
            (None, None) if a == b => Err(format!(
                "a population needs the payoff of {a} against itself; give the run's folder, or play it with [opt\0self-play]"
            )),
            (None, _) => Err(not_met(a, b)),
        });
        let (matrix, origin) =
            (matrix.map_err(|cause| self.sheet.origin.error(cause))?, &self.sheet.origin);
        if let Some(half) = half.filter(|_| entries.by_pair.len() < matrix.len() * matrix.len()) {
            origin.note(format_args!("every pair's payoffs have the same sum, so a strategy gets half of it, {half}, against itself"));
        }
        // Where the two sides' payoffs can differ, matches with one margin all went alike. Their
        // interval only allows for matches that never came up, and a run's population ignores those.
        let can_differ = entries
            .by_pair
            .iter()
            .any(|(&[a, b], mine)| mine.interval.value != matrix[b][a].interval.value);
        let income = |a: usize, b: usize| {
            let sides = [matrix[a][b], matrix[b][a]];
            let intervals = sides.map(|side| match side.is_steady && can_differ {
                true => Payoff::exactly(side.interval.value).interval,
                false => side.interval,
            });
            Some(Income::of_intervals(intervals, sides[0].matches?))
        };
        let places = 0..matrix.len();
        let incomes =
            places.clone().map(|a| places.clone().map(|b| income(a, b)).collect()).collect();
        let intervals = || matrix.iter().flatten().map(|payoff| payoff.interval);
        let results = match incomes {
            Some(incomes) => {
                let least = intervals().map(|it| it.low).fold(f64::MAX, f64::min);
                PairResults::Incomes(
                    incomes,
                    [least, intervals().map(|it| it.high).fold(least, f64::max)],
                )
            }
            None => PairResults::Payoffs(
                matrix.iter().map(|row| row.iter().map(|it| it.interval.value).collect()).collect(),
            ),
        };
        Ok((entries.names, results))
    }

    fn is_number(&self, text: &str) -> bool {
        number(text, self.decimal_commas, "").is_ok()
    }

    fn number(&self, row: &Row, column: usize, what: &str) -> Result<f64> {
        let checked = number(row.cell(column), self.decimal_commas, what).and_then(|value| {
            ensure!(value.abs() <= LARGEST, "{what} is at most 10^12 in size, unlike {value:e}");
            Ok(value)
        });
        checked.map_err(|error| self.error(row, column, error.marked()))
    }

    fn count(&self, row: &Row, column: usize) -> Result<u64> {
        match self.number(row, column, "a count of matches")? {
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
            other => Err(self.error(
                row,
                column,
                format_args!("a count of matches is a whole number of 0 or more, not {other}"),
            )),
        }
    }

    fn error(&self, row: &Row, column: usize, cause: impl Display) -> Error {
        self.sheet
            .at(row)
            .at(format_args!("under {}", quoted(self.sheet.header.cell(column))))
            .error(cause)
    }
}

impl Payoff {
    fn exactly(value: f64) -> Self {
        Self {
            interval: Interval { value, low: value, high: value },
            matches: None,
            is_steady: false,
        }
    }
}

impl<T> Entries<T> {
    fn new() -> Self {
        Self { places: BTreeMap::new(), names: Vec::new(), by_pair: BTreeMap::new() }
    }

    /// That of the strategy in a cell, which is added if it is new.
    fn place_of(&mut self, row: &Row, column: usize) -> usize {
        *self.places.entry(row.cell(column).into()).or_insert_with(|| {
            self.names.push(printable(unescaped(row.as_typed(column))));
            self.names.len() - 1
        })
    }

    fn insert(&mut self, pair: [usize; 2], entry: T) -> Result<(), String> {
        let is_new = self.by_pair.insert(pair, entry).is_none();
        let [a, b] = pair.map(|place| &self.names[place]);
        if is_new {
            Ok(())
        } else {
            Err(format!("{a} against {b} comes twice; give one round robin, with a row for each"))
        }
    }

    /// `cell` takes two names, and the entries for the first against the second and the reverse.
    fn matrix(
        &self,
        most: usize,
        cell: impl Fn([&str; 2], Option<T>, Option<T>) -> Result<T, String>,
    ) -> Result<Vec<Vec<T>>, String>
    where
        T: Copy,
    {
        let (count, entry) =
            (self.names.len(), |pair: [usize; 2]| self.by_pair.get(&pair).copied());
        if !(2..=most).contains(&count) {
            return Err(format!(
                "a population has 2 to {most} strategies, and this file has {count}"
            ));
        }
        let at = |a: usize, b: usize| {
            cell([&self.names[a], &self.names[b]], entry([a, b]), entry([b, a]))
        };
        (0..count).map(|a| (0..count).map(|b| at(a, b)).collect()).collect()
    }
}

fn not_met(a: &str, b: &str) -> String {
    format!(
        "there is no result of {a} against {b}, and a population needs every pair of a round robin"
    )
}
