//! Refuses a zipped workbook that would take far more memory than its size suggests.
//!
//! A contest's tables come from anybody, and calamine holds all that a file asks for.

use super::limits::{MAX_CELLS, MAX_UNPACKED, MEGABYTE};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Cursor, Read};

const MAX_STYLES: usize = 2 * MEGABYTE;
const MAX_STYLE_TAG: u64 = 2048;

/// What the parts of a workbook say about it.
#[derive(Default)]
pub(super) struct Archive {
    pub is_ods: bool,
    /// The program that wrote it did not work out its formulas.
    pub asks_to_recalculate: bool,
    /// The merged cells of each sheet of an ods workbook, which calamine does not give.
    pub merged: Vec<Vec<Dimensions>>,
}

/// Unpacks every part, since an archive can lie about its sizes.
pub(super) fn inspect(bytes: &[u8]) -> io::Result<Archive> {
    let mut parts = zip::ZipArchive::new(Cursor::new(bytes))?;
    let (mut archive, mut left) = (Archive::default(), MAX_UNPACKED);
    for index in 0..parts.len() {
        let (part, mut xml) = (parts.by_index(index)?, Vec::new());
        let name = part.name_raw().to_ascii_lowercase();
        part.take(left as u64 + 1).read_to_end(&mut xml)?;
        left = left.checked_sub(xml.len()).ok_or_else(too_large)?;
        if name == b"content.xml" {
            archive.is_ods = true;
            archive.merged = inspect_ods(&xml)?;
        } else if name.ends_with(b"styles.xml") {
            check_styles(&xml)?;
        } else if name.ends_with(b"workbook.xml") {
            archive.asks_to_recalculate = String::from_utf8_lossy(&xml).contains("fullCalcOnLoad");
        }
    }
    Ok(archive)
}

pub(super) fn too_large() -> io::Error {
    io::Error::other(format!("it unpacks to over {} MB", MAX_UNPACKED / MEGABYTE))
}

/// Every style gets its own copy of the formats and fonts that it names, so those must be short.
fn check_styles(xml: &[u8]) -> io::Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        if xml.len() > MAX_STYLES || reader.buffer_position() - start > MAX_STYLE_TAG {
            return Err(io::Error::other("its styles are too large; save it as CSV"));
        }
        if event.map_err(io::Error::other)? == Event::Eof {
            return Ok(());
        }
    }
}

/// ods stores repeated rows and cells once, with a count, and calamine expands them. This refuses
/// a file that would expand too far, and returns the merged cells.
fn inspect_ods(xml: &[u8]) -> io::Result<Vec<Vec<Dimensions>>> {
    let count = |tag: &BytesStart, name: &str| {
        let value = tag.try_get_attribute(name).ok().flatten();
        value.and_then(|it| it.value.parse::<u32>().ok()).map_or(1.0, f64::from)
    };
    let mut reader = quick_xml::Reader::from_reader(xml);
    let [mut row, mut rows, mut column, mut width, mut earlier, mut area, mut bytes] = [0.0; 7];
    let mut merged = Vec::<Vec<_>>::new();
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(io::Error::other)?;
        let (Event::Start(tag) | Event::Empty(tag)) = &event else {
            if event == Event::Eof {
                return Ok(merged);
            }
            continue;
        };
        match tag.name().as_ref() {
            "table:table" => {
                (earlier, area, row, width) = (earlier + area, 0.0, 0.0, 0.0);
                merged.push(Vec::new());
            }
            "table:table-row" => {
                rows = count(tag, "table:number-rows-repeated");
                (row, column) = (row + rows, 0.0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let columns = count(tag, "table:number-columns-repeated");
                let [down, across] = ["table:number-rows-spanned", "table:number-columns-spanned"]
                    .map(|name| count(tag, name) - 1.0);
                if let Some(regions) = merged.last_mut().filter(|_| down + across > 0.0) {
                    let top = row - rows;
                    let end = ((top + down) as u32, (column + across) as u32);
                    regions.push(Dimensions { start: (top as u32, column as u32), end });
                }
                column += columns;
                if matches!(event, Event::Start(_)) {
                    reader.read_to_end(tag.name()).map_err(io::Error::other)?;
                } else if !tag.contains("value") && !tag.contains("formula") {
                    continue;
                }
                bytes += (reader.buffer_position() - start) as f64 * rows * columns;
                width = width.max(column);
                area = row * width;
            }
            _ => {}
        }
        if bytes > MAX_UNPACKED as f64 {
            return Err(too_large());
        } else if earlier + area > 4.0 * MAX_CELLS as f64 {
            return Err(io::Error::other("its cells lie too far apart; save it as xlsx or CSV"));
        }
    }
}
