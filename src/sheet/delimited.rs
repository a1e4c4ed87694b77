//! CSV, TSV and other text with a separator.

use super::{MAX_CELLS, Marks, Row, Sheet, TITLE_ROWS};
use crate::error::{Error, Result, ensure};

const SEPARATORS: [u8; 6] = *b",;\t|: ";
/// Put after the last line. A quote that is never closed swallows it.
const END: &str = "\u{4}end";

/// The separator is whichever makes a line into the header, so neither a title nor decimal
/// commas can mislead it.
pub(super) fn find(name: &str, text: &str, marks: Marks, depth: usize) -> Result<Option<Sheet>> {
    let header = SEPARATORS.into_iter().find_map(|separator| {
        let lines = text.split('\n').zip(1..);
        let filled = lines.filter(|(line, _)| line.contains(char::is_alphanumeric));
        filled.take(TITLE_ROWS + 1).find_map(|(line, number)| {
            let header =
                Rows::new(name, &prepare(line, separator), separator, number).next()?.ok()?;
            // A sentence such as "the winner beats the loser" is a title.
            let is_prose = separator == b' ' && !marks.concat().contains(&header.cell(0));
            (header.is_header(marks) && !is_prose).then_some((header, separator))
        })
    });
    let Some((header, separator)) = header else { return Ok(None) };
    let below = text.splitn(header.line + 1, '\n').nth(header.line).unwrap_or_default();
    let below = prepare(below, separator);
    let rows = Rows::new(name, &below, separator, header.line + 1);
    let decimal_commas = separator == b';';
    let mut sheet =
        Sheet { place: name.into(), unit: "line", decimal_commas, header, rows: vec![] };
    sheet.fill(rows.take(depth))?;
    refuse_overflow(&sheet)?;
    Ok(Some(sheet))
}

/// Drops the spaces that would hide a cell's opening quote or count as empty cells, and marks the end.
fn prepare(text: &str, separator: u8) -> String {
    let mut prepared = String::with_capacity(text.len());
    let mut at_cell_start = true;
    for c in text.chars() {
        if !(at_cell_start && c == ' ') {
            prepared.push(c);
            at_cell_start = c == '\n' || c == char::from(separator);
        }
    }
    prepared + "\n" + END
}

/// A cell just beyond the header means that a separator too many has shifted the row.
fn refuse_overflow(sheet: &Sheet) -> Result<()> {
    let beyond = sheet.header.cells.keys().max().map_or(0, |last| last + 1);
    match sheet.rows.iter().find(|row| row.cells.contains_key(&beyond)) {
        Some(row) => Err(sheet.error_in(
            row,
            "the row has more cells than the header; \
             name every column, and put quotes round a cell that holds the separator, as in \"0,5\"",
        )),
        None => Ok(()),
    }
}

/// The rows of prepared text that are not empty.
struct Rows<'a> {
    name: &'a str,
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
    /// The line at which the reader stands.
    line: usize,
}

impl<'a> Rows<'a> {
    fn new(name: &'a str, text: &'a str, separator: u8, line: usize) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self { name, text, reader, record: csv::StringRecord::new(), line }
    }

    fn read(&mut self) -> Result<Option<Row>> {
        let start = self.reader.position().byte() as usize;
        let more = self.reader.read_record(&mut self.record);
        let more = more.map_err(|error| Error::input(error).at(self.name))?;
        let raw = &self.text[start..self.reader.position().byte() as usize];
        // The reader's own line number is that of any blank lines before the row.
        let line = self.line + raw.iter().take_while(|&&byte| byte == b'\n').count();
        self.line += raw.iter().filter(|&&byte| byte == b'\n').count();
        if !more || raw.trim_ascii_start() == END.as_bytes() {
            return Ok(None);
        }
        let name = self.name;
        ensure!(!raw.ends_with(END.as_bytes()), "{name}, line {line}: a quote is never closed");
        ensure!(self.record.len() <= MAX_CELLS, "{name}, line {line}: the row has too many cells");
        let mut row = Row { line, ..Row::default() };
        self.record.iter().enumerate().for_each(|(column, text)| row.set(column, text));
        Ok(Some(row))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        std::iter::from_fn(|| self.read().transpose())
            .find(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
    }
}
