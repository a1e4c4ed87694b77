//! xlsx workbooks, read cell by cell, so that a stray cell far away costs nothing.

use super::{MAX_BYTES, MEGABYTE, Marks, Row, Sheet, TITLE_ROWS, quoted};
use crate::error::{Error, Result};
use calamine::XlsxCellFormulaMetadataRecord as Cell;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::iter::from_fn;

const MAX_UNPACKED: usize = 48 * MEGABYTE;
/// Styles take far more memory than their text.
const MAX_STYLES: usize = 2 * MEGABYTE;
const MAX_STYLE_TAG: u64 = 2048;
const MAX_SHEETS: usize = 50;

/// Looks through the visible sheets, so that one workbook can hold a game, a table and notes.
pub(super) fn find(name: &str, bytes: &[u8], marks: Marks, depth: usize) -> Result<Option<Sheet>> {
    check_size(bytes).map_err(|error| unreadable(name, error))?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let titles: Vec<_> = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    if titles.len() > MAX_SHEETS {
        return Err(unreadable(name, format_args!("it has over {MAX_SHEETS} sheets")));
    }
    let mut found: Option<Sheet> = None;
    for title in titles {
        let mut reader =
            workbook.worksheet_cells_reader(&title).map_err(|error| unreadable(name, error))?;
        let cells = from_fn(|| reader.next_cell_with_formula_metadata().transpose());
        let mut rows = rows(name, cells.map(|cell| cell.map_err(|error| unreadable(name, error))));
        let is_title = |row: &Result<Row>| row.as_ref().is_ok_and(|row| !row.is_header(marks));
        let header = rows.by_ref().take(TITLE_ROWS + 1).find(|row| !is_title(row)).transpose()?;
        let Some(header) = header else { continue };
        match &found {
            Some(_) if depth == 0 => break,
            Some(first) => {
                let cause = format!("sheet {} has such a header too", quoted(&title));
                return Err(first.error(format_args!("{cause}; hide or remove all but one")));
            }
            None => {}
        }
        let place = format!("{name}, sheet {}", quoted(&title));
        let sheet = Sheet { place, unit: "row", semicolons: false, header, rows: vec![] };
        found.insert(sheet).fill(rows.take(depth))?;
    }
    Ok(found)
}

fn unreadable(name: &str, cause: impl Display) -> Error {
    let cause: String = cause.to_string().replace('\n', " ").chars().take(200).collect();
    Error::input(format!("cannot read {name} as an xlsx workbook: {cause}"))
}

/// Unpacks every part and keeps none, since an archive can lie about its sizes.
fn check_size(bytes: &[u8]) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut left = MAX_UNPACKED as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let mut part = part.take(left + 1);
        let size =
            if is_styles { check_styles(part)? } else { io::copy(&mut part, &mut io::sink())? };
        let too_large =
            || io::Error::other(format!("it unpacks to over {} MB", MAX_UNPACKED / MEGABYTE));
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// Every style gets its own copy of the formats and fonts that it names, so those must be short.
fn check_styles(part: impl Read) -> io::Result<u64> {
    let mut styles = Vec::new();
    part.take(MAX_STYLES as u64 + 1).read_to_end(&mut styles)?;
    let mut reader = quick_xml::Reader::from_reader(&styles[..]);
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        if styles.len() > MAX_STYLES || reader.buffer_position() - start > MAX_STYLE_TAG {
            return Err(io::Error::other("its styles are too large; save it as CSV"));
        }
        if event.map_err(io::Error::other)? == quick_xml::events::Event::Eof {
            return Ok(styles.len() as u64);
        }
    }
}

/// Gathers cells into the rows that are not empty.
fn rows<'a>(
    name: &str,
    cells: impl Iterator<Item = Result<Cell<'a>>>,
) -> impl Iterator<Item = Result<Row>> {
    let mut cells = cells.peekable();
    // Any number of cells can point to one long text.
    let mut bytes = 0;
    let gathered = from_fn(move || {
        let mut row = Row::default();
        loop {
            let line = |cell: &Cell| (cell.pos.0 as usize).saturating_add(1);
            let cell = match cells
                .next_if(|it| it.as_ref().map_or(true, |it| [0, line(it)].contains(&row.line)))
            {
                Some(Ok(cell)) => cell,
                Some(Err(error)) => return Some(Err(error)),
                None => return (row.line > 0).then_some(Ok(row)),
            };
            let (column, number, text) = (cell.pos.1 as usize, line(&cell), text_of(cell));
            bytes += text.len() + 1;
            if bytes > 4 * MAX_BYTES {
                return Some(Err(unreadable(name, "a sheet holds too much text")));
            }
            row.line = number;
            row.set(column, &text);
        }
    });
    gathered.filter(|row| !row.as_ref().is_ok_and(|row| row.cells.is_empty()))
}

fn text_of(cell: Cell) -> String {
    match cell.value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => text.into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        DataRef::Error(error) => format!("error {error}"),
        // A program that writes formulas may not work them out, and that must not read as 0.
        DataRef::Empty if cell.formula.is_some() => "=...".into(),
        DataRef::Empty => String::new(),
    }
}
