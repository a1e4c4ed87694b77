//! CSV in each of its styles.

use super::data_table::{Cell, DataTable};
use crate::sheet::FORMULA_STARTS;
use crate::tournament::CsvStyle;
use csv::{Terminator, WriterBuilder};
use std::borrow::Cow;
use std::io::{self, Write};

pub(super) struct Csv<W: Write> {
    writer: csv::Writer<W>,
    style: CsvStyle,
}

impl DataTable<'_> {
    pub(super) fn write_csv(self, out: impl Write, style: CsvStyle) -> io::Result<()> {
        Csv::begin(out, style, self)?.end()
    }
}

impl<W: Write> Csv<W> {
    /// Writes a whole table. More rows may follow.
    pub fn begin(mut out: W, style: CsvStyle, table: DataTable) -> io::Result<Self> {
        if style != CsvStyle::Plain {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let (delimiter, terminator) = match style {
            CsvStyle::Plain => (b',', Terminator::Any(b'\n')),
            CsvStyle::Excel => (b',', Terminator::CRLF),
            CsvStyle::ExcelEu => (b';', Terminator::CRLF),
        };
        let writer =
            WriterBuilder::new().delimiter(delimiter).terminator(terminator).from_writer(out);
        let mut csv = Self { writer, style };
        csv.writer.write_record(table.header.iter().map(|name| as_text(name).into_owned()))?;
        for row in table.rows {
            csv.row(&row)?;
        }
        Ok(csv)
    }

    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        for cell in cells {
            let field = match cell {
                Cell::Empty => "".into(),
                Cell::Text(text) => as_text(text),
                Cell::Whole(number) => number.to_string().into(),
                Cell::Fraction(number) if self.style == CsvStyle::ExcelEu => {
                    Cell::spelt(*number).replace('.', ",").into()
                }
                Cell::Fraction(number) => Cell::spelt(*number).into(),
            };
            self.writer.write_field(field.as_bytes())?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    /// Writes fields that are already text. The caller applies [`as_text`] where needed.
    pub fn spelt_row(&mut self, fields: &[&str]) -> io::Result<()> {
        Ok(self.writer.write_record(fields)?)
    }

    pub fn end(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Quotes do not stop a spreadsheet from running a formula, but a leading apostrophe does.
pub(crate) fn as_text(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
