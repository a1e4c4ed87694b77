//! `tournament.xlsx`: the tables as typed cells.

use super::data_table::{Cell, DataTable, cells};
use super::verdict::Conclusion;
use super::{Report, TOO_MANY_FOR_PAIRS};
use crate::text::capitalised;
use crate::tournament::Ranking;
use rust_xlsxwriter::{
    Chart, ChartMarker, ChartMarkerType, ChartSolidFill, ChartType, ConditionalFormat3ColorScale,
    ConditionalFormatType, DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError,
};
use std::io::{self, Write};
use std::sync::LazyLock;

pub(super) type Result<T> = std::result::Result<T, XlsxError>;

/// A long sheet is slow to write and to open, so the rest of a longer table is left to its CSV.
const MAX_ROWS: u32 = 100_000;
/// Excel's limit on the text of a cell, in characters that may each count twice.
const MAX_TEXT: usize = 16_000;
const CHARTED: u32 = 30;
const CHARTED_LINES: usize = 10;

static FRACTION: LazyLock<Format> = LazyLock::new(|| Format::new().set_num_format("0.000"));
/// Excel's own format `0`.
static WHOLE: LazyLock<Format> = LazyLock::new(|| Format::new().set_num_format_index(1));

/// A worksheet with a table on it.
pub(super) struct Tab {
    worksheet: Worksheet,
    name: &'static str,
    /// The rows written below the header.
    rows: u32,
    /// Whether rows beyond [`MAX_ROWS`] were left out.
    is_cut: bool,
    header: Vec<String>,
    widths: Vec<usize>,
    /// Whether a column has the format of fractions. A cell's own format takes long to look up.
    has_fractions: Vec<bool>,
}

impl Report<'_> {
    pub(super) fn write_workbook(&self, out: &mut dyn Write) -> io::Result<()> {
        save(Workbook::new(), self.tabs(), out)
    }

    fn tabs(&self) -> Result<Vec<Tab>> {
        let mut tabs = vec![
            self.verdict_tab()?,
            Tab::new(self.standings_with_parameters(), 2)?.charted(self.ranking())?,
        ];
        if self.shows_pairs() {
            tabs.push(Tab::new(self.matrix_table(), 1)?.coloured()?);
            tabs.push(Tab::new(self.pairs_table(), 2)?);
        }
        tabs.extend([Tab::new(self.ratings_table(), 1)?, Tab::new(self.faults_table(), 1)?]);
        if self.provisional {
            for tab in &mut tabs {
                tab.worksheet.set_header("&CProvisional").set_tab_color("#E08214");
            }
        }
        Ok(tabs)
    }

    fn verdict_tab(&self) -> Result<Tab> {
        let omitted = (!self.shows_pairs()).then(|| ("Left out", TOO_MANY_FOR_PAIRS.into()));
        let facts = omitted.into_iter().chain(super::settings_facts(&self.results.settings));
        let facts = facts.chain([("Command", super::commands::tournament(self.results))]);
        Tab::verdict(self.verdict(), facts.map(|(topic, text)| (topic.into(), text)))
    }
}

impl Tab {
    /// A table with a filter, whose header and first `frozen` columns stay in view.
    pub fn new(table: DataTable, frozen: u16) -> Result<Self> {
        Self::begin(Worksheet::new(), table, frozen)?.end()
    }

    /// The start of such a table, whose rows wait in a temporary file where there is a disk.
    pub fn streamed(workbook: &mut Workbook, table: DataTable, frozen: u16) -> Result<Self> {
        let worksheet = match cfg!(target_family = "wasm") {
            true => Worksheet::new(),
            false => workbook.new_worksheet_with_constant_memory()?,
        };
        Self::begin(worksheet, table, frozen)
    }

    /// The conclusion, and then more topics with what there is to say of each.
    pub fn verdict(
        Conclusion { headline, findings }: Conclusion,
        more: impl Iterator<Item = (String, String)>,
    ) -> Result<Self> {
        let facts = [("Verdict", headline)].into_iter().chain(findings);
        let rows = facts
            .map(|(topic, text)| cells![topic, text])
            .chain(more.map(|(topic, text)| cells![topic, text]));
        let mut tab = Self::new(DataTable::new("verdict", "topic,finding", rows), 0)?;
        tab.worksheet
            .set_column_width(1, 110)?
            .set_column_format(1, &Format::new().set_text_wrap())?;
        Ok(tab)
    }

    /// The start of such a table, which takes more rows until it is [ended](Self::end).
    pub fn begin(mut worksheet: Worksheet, table: DataTable, frozen: u16) -> Result<Self> {
        let DataTable { name, header, rows } = table;
        worksheet.set_name(name)?.set_freeze_panes(1, frozen)?;
        worksheet.set_landscape().set_print_fit_to_pages(1, 0);
        let heading = Format::new().set_bold().set_background_color("#E8ECF1");
        worksheet.write_row_with_format(0, 0, header.iter().map(|it| &**it), &heading)?;
        let mut tab = Self {
            worksheet,
            name,
            rows: 0,
            is_cut: false,
            // The filter's button takes room too.
            widths: header.iter().map(|it| it.chars().count().max(5) + 3).collect(),
            has_fractions: vec![false; header.len()],
            header: header.into_iter().map(Into::into).collect(),
        };
        rows.take(MAX_ROWS as usize + 1).try_for_each(|row| tab.row(&row))?;
        Ok(tab)
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        if self.rows == MAX_ROWS {
            self.is_cut = true;
            return Ok(());
        }
        self.rows += 1;
        for (column, cell) in cells.iter().enumerate().take(self.header.len()) {
            self.widths[column] = self.widths[column].max(self.write(column as u16, cell)? + 2);
        }
        Ok(())
    }

    /// Returns the cell's width. Text is always written as text, so nothing can become a formula.
    fn write(&mut self, column: u16, cell: &Cell) -> Result<usize> {
        let (worksheet, row) = (&mut self.worksheet, self.rows);
        let has_fractions = &mut self.has_fractions[usize::from(column)];
        let text = match *cell {
            Cell::Empty => return Ok(0),
            Cell::Fraction(number) => {
                let number = Cell::rounded(number);
                if row == 1 {
                    worksheet.set_column_format(column, &FRACTION)?;
                    *has_fractions = true;
                }
                match has_fractions {
                    true => worksheet.write_number(row, column, number)?,
                    false => worksheet.write_number_with_format(row, column, number, &FRACTION)?,
                };
                return Ok(9);
            }
            // Excel keeps 15 digits of a number, and a seed may have more.
            Cell::Whole(number) if number.abs() >= 10i128.pow(15) => number.to_string(),
            Cell::Whole(number) => {
                match has_fractions {
                    true => {
                        worksheet.write_number_with_format(row, column, number as f64, &WHOLE)?
                    }
                    false => worksheet.write_number(row, column, number as f64)?,
                };
                return Ok(number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1);
            }
            Cell::Text(ref text) => text.chars().take(MAX_TEXT).collect(),
        };
        let width = text.chars().count();
        worksheet.write_string(row, column, text).map(|_| width)
    }

    pub fn end(mut self) -> Result<Self> {
        if self.is_cut {
            let note = format!("The table goes on in {}.csv.", self.name);
            self.worksheet.write_string(self.rows + 2, 0, note)?;
        }
        self.worksheet.autofilter(0, 0, self.rows, self.header.len() as u16 - 1)?;
        for (column, &width) in (0..).zip(&self.widths) {
            self.worksheet.set_column_width(column, width.min(60) as f64)?;
        }
        Ok(self)
    }

    /// Draws the first few columns against the leftmost, below a short table or beside a long one.
    pub fn with_lines(mut self, figure: &str) -> Result<Self> {
        let columns = self.header.len() as u16;
        if columns < 2 {
            return Ok(self);
        }
        let mut chart = Chart::new(ChartType::Line);
        for column in (1..columns).take(CHARTED_LINES) {
            chart
                .add_series()
                .set_name((self.name, 0, column))
                .set_categories((self.name, 1, 0, self.rows, 0))
                .set_values((self.name, 1, column, self.rows, column))
                .set_marker(ChartMarker::new().set_type(ChartMarkerType::Circle));
        }
        chart.title().set_name(&format!("{figure}, as the mean over the other settings"));
        chart.x_axis().set_name(self.name);
        chart.set_width(720).set_height(400);
        let (row, column) =
            if self.rows <= CHARTED { (self.rows + 2, 1) } else { (1, columns + 1) };
        self.worksheet.insert_chart(row, column, &chart)?;
        Ok(self)
    }

    /// Shades a matrix of shares from orange to blue, which colour-blind readers can tell apart.
    fn coloured(mut self) -> Result<Self> {
        let scale = ConditionalFormat3ColorScale::new()
            .set_minimum(ConditionalFormatType::Number, 0)
            .set_midpoint(ConditionalFormatType::Number, 0.5)
            .set_maximum(ConditionalFormatType::Number, 1)
            .set_minimum_color("#F1A340")
            .set_midpoint_color("#F7F7F7")
            .set_maximum_color("#67A9CF");
        self.worksheet.add_conditional_format(
            1,
            1,
            self.rows,
            self.header.len() as u16 - 1,
            &scale,
        )?;
        Ok(self)
    }

    /// Draws the leaders' figures below the standings or beside long ones.
    fn charted(mut self, ranking: Ranking) -> Result<Self> {
        let shown = self.rows.min(CHARTED);
        let range = |heading| {
            let column = self.header.iter().position(|it| it == heading).unwrap_or(0) as u16;
            (self.name, 1, column, shown, column)
        };
        let mut chart = Chart::new(ChartType::Bar);
        chart
            .add_series()
            .set_categories(range("strategy"))
            .set_values(range(ranking.column()))
            .set_format(ChartSolidFill::new().set_color("#2166AC"))
            .set_gap(60);
        chart.title().set_name(&capitalised(ranking.figure()));
        chart.legend().set_hidden();
        chart.y_axis().set_reverse();
        chart.set_width(720).set_height(140 + 24 * shown);
        let beside = (1, self.header.len() as u16 + 1);
        let (row, column) = if self.rows <= CHARTED { (self.rows + 2, 2) } else { beside };
        self.worksheet.insert_chart(row, column, &chart)?;
        Ok(self)
    }
}

pub(super) fn save(
    mut workbook: Workbook,
    tabs: Result<Vec<Tab>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let bytes = tabs.and_then(|tabs| {
        // A fixed date, so that the same results give the same file.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        for tab in tabs {
            workbook.push_worksheet(tab.worksheet);
        }
        // Excel's own level, which takes a third less time than the usual one.
        workbook.set_zip_compression_level(3);
        workbook.save_to_buffer()
    });
    out.write_all(&bytes.map_err(io::Error::other)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    #[test]
    fn a_fraction_has_decimals_and_a_whole_number_none_whatever_else_is_in_its_column() {
        let rows = [cells![0.5, 1_u64], cells![2_u64, 0.25], cells![0.75, 3_u64]];
        let (tab, mut bytes) = (Tab::new(DataTable::new("t", "a,b", rows.into_iter()), 0), vec![]);
        save(Workbook::new(), tab.map(|tab| vec![tab]), &mut bytes).unwrap();
        let mut parts = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut part = |name| io::read_to_string(parts.by_name(name).unwrap()).unwrap();
        let (sheet, styles) = (part("xl/worksheets/sheet1.xml"), part("xl/styles.xml"));
        let after = |text: &str, start: &str| {
            text.split_once(start).map(|it| it.1.split('"').next().unwrap().to_owned())
        };
        let formats = Vec::from_iter(styles.split_once("<cellXfs").unwrap().1.split("<xf "));
        let format = |cell| {
            let style = after(&sheet, &format!(r#"<c r="{cell}" s=""#));
            after(formats[1 + style.map_or(0, |it| it.parse().unwrap())], r#"numFmtId=""#).unwrap()
        };
        // Excel's own formats 0 and 1 are `General` and `0`.
        assert!(styles.contains(r#"numFmtId="164" formatCode="0.000""#), "{styles}");
        let seen = ["A2", "B2", "A3", "B3", "A4", "B4"].map(format);
        assert_eq!(seen, ["164", "0", "1", "164", "164", "0"]);
    }
}
