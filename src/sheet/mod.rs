//! Reads a table as a spreadsheet or a person saved it.

mod cell;
mod delimited;
mod encoding;
mod workbook;

pub(crate) use cell::{fold, quoted, weight};
pub(crate) use encoding::decode;

use crate::error::{Error, Result, ensure};
use crate::text::grouped;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MEGABYTE: usize = 1 << 20;
/// Room for a table of 101 shapes with a row for every possible round.
const MAX_BYTES: usize = 8 * MEGABYTE;
const MAX_ROWS: usize = 20_000;
const MAX_CELLS: usize = 1_200_000;
/// How many rows that are not empty may stand above the header.
const TITLE_ROWS: usize = 50;

/// The columns that mark the header, each with the names that it goes by, the usual one first.
pub(crate) type Marks = [&'static [&'static str]; 2];

/// A header and the rows under it.
#[derive(Debug)]
pub(crate) struct Sheet {
    /// The file, and in a workbook the sheet.
    place: String,
    /// What its rows are called in a message.
    unit: &'static str,
    /// Whether its separator is the one that goes with decimal commas.
    semicolons: bool,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// A row that is not empty.
#[derive(Debug, Default)]
pub(crate) struct Row {
    /// From 1, as an editor or a spreadsheet shows it.
    pub line: usize,
    /// The cells that are not empty, by column, after [`fold`].
    pub cells: BTreeMap<usize, String>,
    /// How many cells it has, with the empty ones.
    width: usize,
}

impl Sheet {
    /// Reads a text or xlsx file, whatever its extension says.
    pub(crate) fn read(path: &Path, marks: Marks) -> Result<Self> {
        find(path, marks, usize::MAX)?.ok_or_else(|| {
            let [first, second] = marks.map(|names| names[0]);
            Error::input(format!("found no header row with the columns '{first}' and '{second}'"))
                .at(path.display())
        })
    }

    /// Whether the file can be read as far as such a header.
    pub(crate) fn has_header(path: &Path, marks: Marks) -> bool {
        path.is_file() && matches!(find(path, marks, 0), Ok(Some(_)))
    }

    /// The column with any of these names. Two such columns are an error.
    pub(crate) fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let mut columns = self.header.columns_named(names);
        match (columns.next(), columns.next()) {
            (Some(_), Some(_)) => Err(self.twice(names[0])),
            (only, _) => Ok(only),
        }
    }

    /// The two columns by which the header was found.
    pub(crate) fn marked_columns(&self, marks: Marks) -> Result<[usize; 2]> {
        let [first, second] = marks.map(|names| self.column(names));
        Ok([first?, second?].map(|column| column.expect("the header has both marks")))
    }

    /// Whether its numbers are written with decimal commas.
    pub(crate) fn has_decimal_commas(&self) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| row.cells.values());
        cells.any(|text| cell::shows_decimal_comma(text, self.semicolons))
    }

    pub(crate) fn twice(&self, name: &str) -> Error {
        self.error_in(&self.header, format_args!("two columns are for {}", quoted(name)))
    }

    /// A message about the whole sheet.
    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::input(cause).at(&self.place)
    }

    pub(crate) fn error_in(&self, row: &Row, cause: impl Display) -> Error {
        Error::input(cause).at(format_args!("{}, {}", self.place, self.line_of(row)))
    }

    /// "line 3", or in a workbook "row 3".
    pub(crate) fn line_of(&self, row: &Row) -> String {
        format!("{} {}", self.unit, row.line)
    }

    /// Takes the rows under the header, less comments and the header's repeats.
    fn fill(&mut self, rows: impl Iterator<Item = Result<Row>>) -> Result<()> {
        let (mut cells, mut bytes) = (0, 0);
        for (count, row) in rows.enumerate() {
            let row = row?;
            cells += row.cells.len();
            bytes += row.cells.values().map(String::len).sum::<usize>();
            if count >= MAX_ROWS || cells > MAX_CELLS || bytes > 4 * MAX_BYTES {
                let [rows, cells] = [MAX_ROWS, MAX_CELLS].map(|limit| grouped(limit as u64));
                let limits = format!("a file has at most {rows} rows and {cells} short cells");
                return Err(self.error_in(&row, limits));
            }
            if !row.is_comment() && row.cells != self.header.cells {
                self.rows.push(row);
            }
        }
        Ok(())
    }
}

impl Row {
    /// The text in a column, which is empty if there is none.
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(&column).map_or("", String::as_str)
    }

    fn set(&mut self, column: usize, text: &str) {
        self.width = column + 1;
        let text = fold(text);
        if !text.is_empty() {
            self.cells.insert(column, text);
        }
    }

    fn columns_named<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        self.cells.iter().filter(|(_, text)| names.contains(&text.as_str())).map(|(&at, _)| at)
    }

    fn is_header(&self, marks: Marks) -> bool {
        marks.iter().all(|names| self.columns_named(names).next().is_some())
    }

    /// A `#` comment, or the fence or rule of a table that was copied from Markdown.
    fn is_comment(&self) -> bool {
        let is_rule =
            |text: &String| text.contains("--") && text.chars().all(|c| "-:+= ".contains(c));
        let first = self.cells.values().next().map_or("", String::as_str);
        // Neither a row's number nor a spreadsheet's #REF! may make its row vanish.
        let is_remark = |rest: &str| {
            let is_error = !rest.contains(' ') && (rest.ends_with(['!', '?']) || rest == "n/a");
            !is_error && !rest.starts_with(|c: char| c.is_ascii_digit())
        };
        first.strip_prefix('#').is_some_and(is_remark)
            || first.starts_with("```")
            || self.cells.values().all(is_rule)
    }
}

/// The sheet with such a header, if there is one, and up to `depth` of its rows.
fn find(path: &Path, marks: Marks, depth: usize) -> Result<Option<Sheet>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::cannot_read(path, error))?;
    let name = path.display().to_string();
    ensure!(
        bytes.len() <= MAX_BYTES || depth == 0,
        "{name}: a file has at most {} MB",
        MAX_BYTES / MEGABYTE
    );
    ensure!(
        !bytes.starts_with(b"\xD0\xCF\x11\xE0"),
        "{name}: this is an old xls workbook, or has a password; save it as plain xlsx or CSV"
    );
    if bytes.starts_with(b"PK\x03\x04") {
        return workbook::find(&name, &bytes, marks, depth);
    }
    let text = decode(&bytes);
    ensure!(!text.trim().is_empty(), "{name}: the file is empty");
    delimited::find(&name, &text, marks, depth)
}
