//! Reads recorded rounds: a row for each player's move, with or without the opponent's, or a row
//! for both players. `layout` finds which, and what a cell holds. [`round_robin`] reads recorded
//! results.

mod coding;
mod columns;
mod layout;
mod matches;
mod names;
mod order;
mod repeats;
pub(crate) mod round_robin;
mod spelling;
mod times;

pub use columns::RecordOptions;

use crate::analysis::habits::Habits;
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::files::InputFiles;
use crate::game::Game;
use crate::observer::Observer;
use crate::sheet::{Stream, fold, is_unit, number, quoted, unescaped};
use crate::text::{counted, grouped};
use coding::{Coding, Move};
use columns::key;
use csv::StringRecord;
use layout::{Cell, Layout};
use names::Names;
use order::OrderClues;
use std::path::Path;

/// A row takes 20 bytes of memory, and more if rows are ordered by time.
pub(crate) const MAX_ROWS: u64 = 100_000_000;

/// A row, with numbers for its names.
#[derive(Debug, Clone, Copy)]
struct Entry {
    r#match: u32,
    /// The player and the opponent, or 0 if the file has no such column.
    names: [u32; 2],
    /// The round's number, or the row's index if the file has no such column.
    round: u32,
    moves: [Move; 2],
}

struct Reader<'a> {
    layout: Layout,
    coding: Coding<'a>,
    clues: OrderClues,
    players: Names,
    matches: Names,
    entries: Vec<Entry>,
    /// The rows that hold no round: how many, and the text of the first.
    others: (u64, String),
    /// How many matches have ended that no column names.
    ended: u64,
}

/// What a file of rounds holds.
pub(crate) struct Records {
    /// Each player's name and rounds.
    pub players: Vec<(String, Habits)>,
    /// How the file was read.
    pub assumptions: Vec<String>,
}

pub(crate) fn read(
    path: &Path,
    files: &InputFiles,
    game: &Game,
    options: &RecordOptions,
    observer: &dyn Observer,
    cancel: &Cancel,
) -> Result<Records> {
    let coding = Coding::new(game, options.codes.as_deref())?;
    let mut stream =
        Stream::open(path, files, &|sheet| layout::score(sheet, options, &coding), observer)?;
    let origin = stream.origin.clone();
    let layout =
        Layout::find(&mut stream, options, &coding).map_err(|it| origin.error(it.marked()))?;
    let (clues, players, matches, entries, others) = Default::default();
    let mut reader = Reader { layout, coding, clues, players, matches, entries, others, ended: 0 };
    let mut label = String::new();
    let read = stream.for_each(&mut |row, place| {
        cancel.check()?;
        let line = reader.layout.split_line(row, place, &reader.coding);
        reader.add(line.as_ref().unwrap_or(row), place, &mut label)
    });
    if read.is_ok() && options.player.is_none() {
        reader.forget_row_ids();
    }
    let times = reader.clues.times.iter().filter(|times| times.are_moments());
    let times = times.flat_map(|times| [Some(times.column), times.clock]).flatten();
    origin.note(reader.layout.columns.describe(&reader.layout.header, times));
    reader.layout.describe().into_iter().for_each(|remark| origin.note(remark));
    read.and_then(|()| reader.coding.finish(&origin))?;
    if let (count @ 1.., first) = &reader.others {
        let rows = counted(*count, "row holds no round and is", "rows hold no round and are");
        origin.note(format_args!("{rows} left out, such as {}", quoted(first)));
    }
    let players = matches::gather(reader, game, &origin, cancel)?;
    Ok(Records { players, assumptions: origin.assumptions() })
}

impl Reader<'_> {
    /// `label` is a reusable buffer for the name of the row's match.
    fn add(
        &mut self,
        row: &StringRecord,
        place: &dyn Fn() -> String,
        label: &mut String,
    ) -> Result<()> {
        let cell = |column: usize| bare(row.get(column).unwrap_or_default());
        let Layout { columns, header, .. } = &self.layout;
        let spelt = columns.moves.map(|it| it.map_or("", cell));
        let blank = columns.labels().find(|&it| cell(it).is_empty());
        let is_rule = |it: &str| it.starts_with("---") || it.starts_with(":--");
        let is_alone = row.len() < header.len() && cell(0).starts_with(['#', '`']);
        // In these cases an empty row is skipped. In any other, it is a missed round.
        let is_no_round = self.clues.times.is_some()
            || row.len() < header.len()
            || self.layout.cell != Cell::Move;
        let is_empty = is_no_round && row.iter().all(|cell| bare(cell).is_empty());
        let is_units = self.entries.is_empty() && row.iter().all(|cell| is_unit(&fold(cell)));
        if self.layout.ends_a_match(spelt[0]) {
            self.ended += 1;
            return Ok(());
        } else if spelt == ["", ""] && blank.is_some()
            || is_rule(spelt[0])
            || is_alone
            || is_units
            || is_empty
        {
            if let Some(text) = row.iter().map(str::trim).find(|it| !it.is_empty()) {
                let (count, first) = &mut self.others;
                if *count == 0 {
                    *first = text.into();
                }
                *count += 1;
            }
            return Ok(());
        } else if let Some(column) = blank {
            let heading = quoted(header[column].trim());
            return Err(Error::input(format!("{heading} is empty; fill it in on every row")));
        }
        if self.entries.is_empty() {
            self.clues = OrderClues::new(header, row, columns);
        }
        self.clues.add(row, place);
        label.clear();
        for (place, &column) in columns.matches.iter().enumerate() {
            ensure!(!is_missing_value(cell(column)), "{} names no match", quoted(cell(column)));
            label.extend([if place > 0 { "/" } else { "" }, cell(column)]);
        }
        if self.ended > 0 {
            *label += &format!("/{}", self.ended);
        }
        let mut name =
            |side: usize| columns.names[side].map_or(Ok(0), |it| self.players.number(cell(it)));
        let (names, r#match) = ([name(0)?, name(1)?], self.matches.number(label)?);
        let number = columns.round.map(|it| round(cell(it))).transpose()?;
        let several =
            (self.layout.cell != Cell::Move).then(|| self.layout.rounds(spelt, &self.coding));
        for [mine, theirs] in several.transpose()?.as_deref().unwrap_or(&[spelt]) {
            let count = self.entries.len();
            ensure!((count as u64) < MAX_ROWS, "a file has at most {} rows", grouped(MAX_ROWS));
            let moves = [self.coding.read(mine, place)?, self.coding.read(theirs, place)?];
            self.entries.push(Entry {
                names,
                r#match,
                round: number.unwrap_or(count as u32),
                moves,
            });
        }
        if matches!(self.layout.cell, Cell::String | Cell::Match) && columns.matches.is_empty() {
            self.ended += 1;
        }
        Ok(())
    }

    /// An `id` that is new in every row numbers the rows, and names no player.
    fn forget_row_ids(&mut self) {
        let Layout { columns, header, .. } = &mut self.layout;
        let is_id = columns.names[0].is_some_and(|column| key(&header[column]) == "id");
        let rows = self.entries.len();
        if is_id && columns.names[1].is_none() && rows > 2 && self.players.count() == rows {
            (columns.names[0], self.players) = (None, Names::default());
            self.entries.iter_mut().for_each(|entry| entry.names[0] = 0);
        }
    }
}

/// Whether a cell is a data frame's or a spreadsheet's marker for a missing value.
fn is_missing_value(cell: &str) -> bool {
    ["na", "nan", "n/a", "#n/a", "null", "inf"].iter().any(|it| cell.eq_ignore_ascii_case(it))
        || cell.starts_with('#') && cell.ends_with(['!', '?'])
}

/// Without padding, stray quotes, a whole number's `.0`, or the apostrophe that keeps a name from
/// being a formula.
fn bare(cell: &str) -> &str {
    let text = cell.trim_matches(|it: char| it.is_whitespace() || it == '\x1a');
    let text = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(text);
    let text = text
        .strip_suffix(".0")
        .filter(|whole| whole.bytes().all(|it| it.is_ascii_digit()))
        .unwrap_or(text);
    unescaped(text)
}

/// `7`, and also `7.0` and `Round 7`.
fn round(cell: &str) -> Result<u32> {
    let loosely = || {
        let digits = cell.trim_start_matches(|it: char| it.is_alphabetic() || " #".contains(it));
        let value = number(&fold(digits), false, "").ok();
        value.filter(|it| it.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(it))
    };
    cell.parse().ok().or_else(|| Some(loosely()? as u32)).ok_or_else(|| {
        Error::input(format!("{} is not a round's number, such as 7 or 1500", quoted(cell)))
    })
}
