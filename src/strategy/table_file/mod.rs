//! A table strategy from a spreadsheet.

#[cfg(test)]
mod fuzz;

use super::{Entrant, Form, Table};
use crate::dice::fingerprint;
use crate::error::{Error, Result, ensure};
use crate::game::{Game, Round, Shape};
use crate::sheet::{self, Marks, Row, Sheet, quoted};
use crate::text::did_you_mean;
use std::collections::HashMap;
use std::path::Path;

const MARKS: Marks = [&["mine"], &["theirs"]];
/// Columns of numbers that are surely not a shape of some other game.
const BOOKKEEPING: [&str; 10] =
    ["total", "sum", "check", "#", "no", "no.", "id", "row", "index", "unnamed: 0"];

/// Whether the file is a table strategy, going by its extension.
pub(crate) fn is_table(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["csv", "tsv", "xlsx"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether the file has a table strategy's header, unlike a game file or a bot's data.
pub(crate) fn has_table_header(path: &Path) -> bool {
    Sheet::has_header(path, MARKS)
}

/// The table in a file, named after the file's stem.
pub(crate) fn entrant(path: &Path, game: &Game) -> Result<Entrant> {
    let table = table_in(&Sheet::read(path, MARKS)?, game)?;
    Ok(Entrant {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        spec: path.to_string_lossy().into(),
        fingerprint: fingerprint_of(&table, game),
        form: Form::Table(table),
    })
}

/// Follows how it plays, so a file that was saved in another way is the same entrant.
fn fingerprint_of(table: &Table, game: &Game) -> String {
    let rows = situations(game).map(|last| {
        let bounds = table.chances().bounds(table.row(last));
        bounds.iter().flat_map(|bound| bound.to_le_bytes()).collect()
    });
    fingerprint([b"table".to_vec()].into_iter().chain(rows))
}

/// The first round, and then every possible last round.
fn situations(game: &Game) -> impl Iterator<Item = Option<Round>> {
    let rounds =
        game.shapes().flat_map(|mine| game.shapes().map(move |theirs| Round { mine, theirs }));
    [None].into_iter().chain(rounds.map(Some))
}

/// When a row applies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Case {
    Start,
    /// My last shape and theirs, with `None` for any.
    After(Option<Shape>, Option<Shape>),
}

fn table_in(sheet: &Sheet, game: &Game) -> Result<Table> {
    let (case_columns, weight_columns) =
        (sheet.marked_columns(MARKS)?, weight_columns(sheet, game)?);
    let is_used = |row: &&Row| {
        case_columns.iter().chain(&weight_columns).any(|column| row.cells.contains_key(column))
    };
    let decimal_commas = sheet.has_decimal_commas();
    let mut first_rows = HashMap::new();
    for row in sheet.rows.iter().filter(is_used) {
        let in_row = |cause| sheet.error_in(row, cause);
        let case = case_of(case_columns.map(|column| row.cell(column)), game).map_err(in_row)?;
        let weights = weights_in(sheet, row, &weight_columns, decimal_commas).map_err(in_row)?;
        first_rows.entry(case).or_insert((row.line, weights));
    }
    let weights = |last: Option<Round>| {
        let row = match last.map(|last| (Some(last.mine), Some(last.theirs))) {
            None => first_rows.get(&Case::Start).or(first_rows.get(&Case::After(None, None))),
            Some((mine, theirs)) => [(mine, theirs), (mine, None), (None, theirs), (None, None)]
                .into_iter()
                .filter_map(|(mine, theirs)| first_rows.get(&Case::After(mine, theirs)))
                .min_by_key(|(line, _)| line),
        };
        row.map(|(_, weights)| weights)
    };
    if let Some(last) = situations(game).find(|&last| weights(last).is_none()) {
        return Err(sheet.error(uncovered(last, game)));
    }
    Ok(Table::new(game, |last| weights(last).expect("every case is covered").clone()))
}

fn uncovered(last: Option<Round>, game: &Game) -> String {
    let Some(Round { mine, theirs }) = last else {
        return "no row covers the first round; add one with start under mine and theirs".into();
    };
    let [mine, theirs] = [mine, theirs].map(|shape| game.shape_name(shape));
    format!("no row covers mine = {mine}, theirs = {theirs}; add one, or a last row with * and *")
}

/// The column of each shape.
fn weight_columns(sheet: &Sheet, game: &Game) -> Result<Vec<usize>> {
    let mut columns = vec![None; game.shape_count()];
    for (&column, name) in &sheet.header.cells {
        if let Some(shape) = game.shape_named(name) {
            if columns[shape.index()].replace(column).is_some() {
                return Err(sheet.twice(game.shape_name(shape)));
            }
        } else if !MARKS.concat().iter().chain(&BOOKKEEPING).any(|known| known == name) {
            // Ignoring it would misplay a table that was written for a larger game.
            let mut cells = sheet.rows.iter().filter_map(|row| row.cells.get(&column)).peekable();
            if cells.peek().is_some() && cells.all(|cell| sheet::weight(cell, true).is_ok()) {
                let cause = format!("a column has weights, but {}", no_shape(name, game));
                return Err(sheet.error_in(&sheet.header, cause));
            }
        }
    }
    let column = |shape: Shape| {
        columns[shape.index()].ok_or_else(|| {
            let (shape, game) = (game.shape_name(shape), game.name());
            let cause = format!("there is no column for {shape}, a shape of the game {game}");
            sheet.error_in(&sheet.header, cause)
        })
    };
    game.shapes().map(column).collect()
}

fn case_of([mine, theirs]: [&str; 2], game: &Game) -> Result<Case> {
    let shape = |text: &str| match game.shape_named(text) {
        Some(shape) => Ok(Some(shape)),
        None if ["*", "any"].contains(&text) => Ok(None),
        None => Err(Error::input(no_shape(text, game))),
    };
    if let ["start", other] | [other, "start"] = [mine, theirs] {
        ensure!(
            ["start", "*", ""].contains(&other),
            "start is the first round, so it goes with start, not with {}",
            quoted(other)
        );
        return Ok(Case::Start);
    }
    ensure!(
        !mine.is_empty() && !theirs.is_empty(),
        "mine and theirs each need a shape, * or start"
    );
    Ok(Case::After(shape(mine)?, shape(theirs)?))
}

fn weights_in(
    sheet: &Sheet,
    row: &Row,
    columns: &[usize],
    decimal_commas: bool,
) -> Result<Vec<f64>> {
    let weight = |&column| {
        sheet::weight(row.cell(column), decimal_commas)
            .map_err(|error| error.at(format_args!("under {}", sheet.header.cell(column))))
    };
    let weights = columns.iter().map(weight).collect::<Result<Vec<_>>>()?;
    ensure!(weights.iter().any(|&weight| weight > 0.0), "no shape has a weight above 0");
    Ok(weights)
}

fn no_shape(text: &str, game: &Game) -> String {
    let names = game.shapes().map(|shape| game.shape_name(shape)).chain(["start"]);
    format!(
        "{} is not a shape of the game {}{}",
        quoted(text),
        game.name(),
        did_you_mean(text, names)
    )
}
