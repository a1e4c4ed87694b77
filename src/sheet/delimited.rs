//! CSV, TSV and other text with a separator.

use super::{MAX_CELLS, Marks, Row, Sheet, TITLE_ROWS};
use crate::error::{Error, Result, ensure};

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// In characters.
const MAX_HEADER: usize = 1 << 14;
/// Put after the last line. A quote that is never closed swallows it.
const END: &str = "\u{4}end";

/// The separator is whichever makes a line into the header, so neither a title nor decimal
/// commas can mislead it.
pub(super) fn find(name: &str, text: &str, marks: Marks, depth: usize) -> Result<Option<Sheet>> {
    let header = SEPARATORS.into_iter().find_map(|separator| {
        let (line, rest) =
            first_lines(text).find(|(_, rest)| starts_with_header(rest, separator, marks))?;
        Some((separator, line, prepare(rest, separator)))
    });
    let Some((separator, line, text)) = header else { return Ok(None) };
    let mut rows = Rows::new(name, &text, separator, line);
    let Some(header) = rows.next().transpose()?.filter(|row| row.is_header(marks)) else {
        return Ok(None);
    };
    let semicolons = separator == b';';
    let mut sheet = Sheet { place: name.into(), unit: "line", semicolons, header, rows: vec![] };
    sheet.fill(rows.take(depth))?;
    refuse_overflow(&sheet)?;
    Ok(Some(sheet))
}

/// The lines that could be the header: the number of each, and the text from there on.
fn first_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let rests = std::iter::successors(Some(text), |rest| Some(rest.split_once('\n')?.1));
    let has_words = |rest: &str| rest.chars().take_while(|&c| c != '\n').any(char::is_alphanumeric);
    (1..).zip(rests).filter(move |(_, rest)| has_words(rest)).take(TITLE_ROWS + 1)
}

fn starts_with_header(text: &str, separator: u8, marks: Marks) -> bool {
    let start = prepare(&text.chars().take(MAX_HEADER).collect::<String>(), separator);
    Rows::new("", &start, separator, 1).next().and_then(Result::ok).is_some_and(|row| {
        // A sentence such as "the winner beats the loser" is a title.
        row.is_header(marks) && (separator != b' ' || marks.concat().contains(&row.cell(0)))
    })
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

/// A cell beyond the header means that a separator too many has shifted the row.
fn refuse_overflow(sheet: &Sheet) -> Result<()> {
    let beyond = sheet.header.cells.keys().max().map_or(0, |last| last + 1);
    let overflows =
        |row: &&Row| row.width > sheet.header.width && row.cells.range(beyond..).next().is_some();
    match sheet.rows.iter().find(overflows) {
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
