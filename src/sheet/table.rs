//! A header and the rows under it.

use super::cell::{self, quoted};
use super::limits::{MAX_CELLS, MAX_ROWS};
use super::origin::Origin;
use super::row::Row;
use crate::error::{Error, Result};
use crate::text::{first_few, grouped};
use std::collections::BTreeSet;

#[rustfmt::skip]
const BOOKKEEPING: [&str; 15] = [
    "total", "sum", "check", "#", "no", "id", "row", "index", "unnamed: 0",
    "note", "notes", "comment", "comments", "remarks", "description",
];
pub(super) const TOO_WIDE: &str = "the row has more cells than the header; name every column, \
    and put quotes round a cell that holds the separator";

/// Whether a heading says that its column is only for the writer's own use.
pub(crate) fn is_bookkeeping(heading: &str) -> bool {
    BOOKKEEPING.contains(&heading)
}

pub(crate) struct Sheet<'a> {
    /// The file, and in a workbook the sheet.
    pub origin: Origin<'a>,
    /// `None` in a workbook.
    separator: Option<u8>,
    pub header: Row,
    /// Without empty rows, comments and repeats of the header.
    pub rows: Vec<Row>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        origin: Origin<'a>,
        separator: Option<u8>,
        header: Row,
        rows: impl Iterator<Item = Result<Row>>,
    ) -> Result<Self> {
        let mut sheet = Self { origin, separator, header, rows: Vec::new() };
        // In Brightspace's exports a row may start with `#` and a login.
        let has_comments = !sheet.header.has(&["end-of-line indicator"]);
        let mut cells = 0;
        for (count, row) in rows.enumerate() {
            let row = row?;
            cells += row.cells.len();
            if count >= MAX_ROWS || cells > MAX_CELLS {
                let [rows, cells] = [MAX_ROWS, MAX_CELLS].map(|limit| grouped(limit as u64));
                let limits = format!("a file has at most {rows} rows and {cells} cells");
                return Err(sheet.at(&row).error(limits));
            }
            if !(has_comments && row.is_comment()) && row.cells != sheet.header.cells {
                sheet.rows.push(row);
            }
        }
        Ok(sheet)
    }

    /// Whether only spaces separate its cells, so that any sentence would be a row.
    pub(crate) fn is_spaced(&self) -> bool {
        self.separator == Some(b' ')
    }

    /// Whether the header has a column for each of these lists of names.
    pub(crate) fn has_columns(&self, columns: &[&[&str]]) -> bool {
        // A sentence such as "the winner beats the loser" is a title.
        columns.iter().all(|names| self.header.has(names))
            && (!self.is_spaced() || columns.concat().contains(&self.header.cell(0)))
    }

    /// The column with any of these names. Two such columns are an error.
    pub(crate) fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let mut columns = self.header.columns_named(names);
        match (columns.next(), columns.next()) {
            (Some(_), Some(_)) => Err(self.twice(names[0])),
            (only, _) => Ok(only),
        }
    }

    /// For a square table with its rows' labels in this column. If the heading there is one of them,
    /// the header has left out its corner, and so moves one column to the right.
    pub(crate) fn restore_corner(&mut self, labels: usize) {
        let corner = self.header.cell(labels);
        if corner.is_empty() || self.rows.iter().all(|row| row.cell(labels) != corner) {
            return;
        }
        let cells = std::mem::take(&mut self.header.cells);
        self.header.cells = cells.into_iter().map(|(column, text)| (column + 1, text)).collect();
        self.header.width += 1;
    }

    /// A cell beyond the header means that a separator too many has shifted the row.
    pub(crate) fn check_widths(&self) -> Result<()> {
        self.rows.iter().try_for_each(|row| self.check_width(row))
    }

    pub(crate) fn check_width(&self, row: &Row) -> Result<()> {
        let beyond = self.header.cells.keys().next_back().map_or(0, |last| last + 1);
        match row.width > self.header.width && row.cells.range(beyond..).count() > 0 {
            true => Err(self.at(row).error(format_args!("{TOO_WIDE}, as in \"0,5\""))),
            false => Ok(()),
        }
    }

    /// Whether the column has cells, and all are numbers.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.cells.get(&column)).peekable();
        cells.peek().is_some() && cells.all(|text| cell::weight(text, true).is_ok())
    }

    /// Warns of filled columns that are not among those `read`, unless they are plainly notes.
    pub(crate) fn warn_of_other_columns(&self, read: &[usize], advice: &str) {
        let filled: BTreeSet<_> = self.rows.iter().flat_map(|row| row.cells.keys()).collect();
        let others = (filled.into_iter())
            .filter(|column| !read.contains(column) && !is_bookkeeping(self.header.cell(**column)));
        let names: Vec<_> = others
            .map(|&column| match self.header.cell(column) {
                "" => format!("number {} (with no heading)", column + 1),
                heading => quoted(heading),
            })
            .collect();

        let subject = match &names[..] {
            [] => return,
            [only] => format!("the column {only} is"),
            several => format!("the columns {} are", first_few(several)),
        };
        self.at(&self.header).warn(format_args!("{subject} not understood, and left out{advice}"));
    }

    /// Whether its numbers are written with decimal commas.
    pub(crate) fn has_decimal_commas(&self) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| row.cells.values());
        cells.any(|text| cell::shows_decimal_comma(text, self.separator == Some(b';')))
    }

    pub(crate) fn twice(&self, name: &str) -> Error {
        self.at(&self.header).error(format_args!("two columns are for {}", quoted(name)))
    }

    pub(crate) fn at(&self, row: &Row) -> Origin<'a> {
        self.origin.at(self.line_of(row))
    }

    /// "line 3", or in a workbook "row 3".
    pub(crate) fn line_of(&self, row: &Row) -> String {
        format!("{} {}", if self.separator.is_some() { "line" } else { "row" }, row.line)
    }
}
