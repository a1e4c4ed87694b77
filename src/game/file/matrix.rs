//! A matrix, with a row and a column for each shape.

use super::draft::Draft;
use super::entries::{Entry, draft, is_entry};
use super::payoffs::Numbers;
use super::words::result;
use crate::error::Result;
use crate::game::MAX_SHAPES;
use crate::sheet::{self, Sheet, is_blank, quoted};
use crate::text::did_you_mean;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn is_matrix(sheet: &Sheet) -> bool {
    label_column(sheet).is_some()
}

/// The column of row labels: one in which the first rows repeat different headings, beside results.
fn label_column(sheet: &Sheet) -> Option<usize> {
    let is_heading = |name: &str| sheet.header.has(&[name]);
    let is_result = |text: &str| is_entry(text) || is_heading(text) || ["x", "n/a"].contains(&text);
    let first_rows = &sheet.rows[..sheet.rows.len().min(4)];
    let columns: BTreeSet<_> = first_rows.iter().flat_map(|row| row.cells.keys()).collect();
    columns.into_iter().copied().take(2 * MAX_SHAPES).find(|&column| {
        let rows: Vec<_> = first_rows.iter().filter(|row| is_heading(row.cell(column))).collect();
        let cells = rows.iter().flat_map(|row| &row.cells).filter(|(at, _)| **at != column);
        let (results, others): (Vec<_>, Vec<_>) = cells.partition(|(_, text)| is_result(text));
        let corner = sheet.header.cell(column);
        rows.iter().any(|row| row.cell(column) != rows[0].cell(column))
            && (is_blank(corner) || !is_entry(corner))
            && (others.is_empty() || !sheet.is_spaced() && results.len() > others.len())
    })
}

pub(super) fn read(mut sheet: Sheet, zero_sum: bool) -> Result<Draft> {
    let labels = label_column(&sheet).expect("it was found as a matrix");
    sheet.restore_corner(labels);
    sheet.check_widths()?;
    let sheet = &sheet;
    let (mut rows, mut columns) = (Vec::new(), BTreeMap::new());
    for (place, row) in sheet.rows.iter().enumerate() {
        let (shape, here) = (row.cell(labels), sheet.at(row));
        if row.is_total() {
            here.note("skipped as a row of totals");
        } else if let Some(column) = sheet.column(&[shape])? {
            if columns.insert(column, shape).is_some() {
                return Err(here.error(format_args!("two rows are for {}", quoted(shape))));
            }
            if rows.len() == MAX_SHAPES {
                return Err(here.error(format_args!("a game has at most {MAX_SHAPES} shapes")));
            }
            rows.push(row);
        } else if place == 0 && row.is_units(&[]) {
            here.note("skipped as a row of units");
        } else if !row.cells.values().any(|text| is_entry(text)) {
            here.warn("this row is no part of the matrix, and is left out");
        } else {
            let hint = did_you_mean(shape, sheet.header.cells.values().map(String::as_str));
            return Err(here.error(format_args!("no column is headed {}{hint}", quoted(shape))));
        }
    }
    for (column, heading) in &sheet.header.cells {
        let cells = || rows.iter().filter_map(|row| row.cells.get(column));
        let is_other = *column != labels && !columns.contains_key(column);
        let is_count = sheet::is_bookkeeping(heading) || result(heading).is_some();
        if is_other && !is_count && cells().count() > 0 && cells().all(|text| is_entry(text)) {
            let cause = format!("{} has a column of results, but no row", quoted(heading));
            return Err(sheet.at(&sheet.header).error(cause));
        }
    }
    let entries = rows.iter().flat_map(|row| {
        columns.iter().map(move |(&column, &other)| Entry {
            shapes: [row.cell(labels), other],
            text: row.cell(column),
            spot: format!("{}, under {other}", sheet.line_of(row)),
        })
    });
    let numbers = Numbers { decimal_commas: sheet.has_decimal_commas(), zero_sum };
    let draft = draft(&sheet.origin, entries.collect(), numbers)?;
    sheet.warn_of_other_columns(&Vec::from_iter(columns.into_keys().chain([labels])), "");
    Ok(draft)
}
