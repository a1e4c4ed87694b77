//! Writes the tables of many runs as one, with their settings as leading columns for a pivot table.
//! It holds one run at a time.

use super::csv::Csv;
use super::data_table::{Cell, DataTable, cells};
use super::folder::{Folder, file_name};
use super::frame::{Frame, no_table};
use super::outputs::{OUTPUTS, Source, TableOf, WORKBOOK, source_of};
use super::workbook::{self, Tab};
use super::{OutputFile, Report};
use crate::error::Result;
use crate::tournament::{Conditions, CsvStyle, Settings};
use rust_xlsxwriter::{Workbook, Worksheet};
use std::io::{self, Write};
use std::iter;

const SETTINGS: &str = "run,game,first_to,max_rounds,draw_margin,noise,points_win,points_draw,\
    points_loss,matches_per_pair,seed,provisional";

/// A callback for each run and its name.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&Report, &str);

struct Stackable {
    file: &'static str,
    table_of: TableOf,
    /// The columns of all runs, in order of first appearance.
    columns: Vec<String>,
}

/// A table that is being written. A file that fails does not stop the others.
struct Sink<'a, W: Write> {
    table: &'a Stackable,
    csv: Option<io::Result<Csv<W>>>,
    tab: Option<workbook::Result<Tab>>,
}

/// Puts the stacked CSVs in a folder, and a workbook that has them after `tabs`.
pub(super) fn stack(
    folder: &mut Folder,
    style: CsvStyle,
    mut tabs: workbook::Result<Vec<Tab>>,
    each_run: &dyn Fn(Visit) -> Result<()>,
) -> Result<()> {
    let (tables, mut workbook) = (stackables(each_run)?, Workbook::new());
    let sinks = tables.iter().map(|table| Sink {
        table,
        csv: Some(folder.draft(table.file).and_then(|out| Csv::begin(out, style, table.header()))),
        tab: Some(Tab::streamed(&mut workbook, table.header(), 1)),
    });
    for (file, written) in fill(sinks.collect(), &mut tabs, each_run)? {
        folder.note(file, written);
    }
    folder.put(WORKBOOK, |out| workbook::save(workbook, tabs, out));
    Ok(())
}

/// The same files, to be made one at a time and with no temporary file.
pub(super) fn files<'a>(
    style: CsvStyle,
    provisional: bool,
    tabs: impl Fn() -> workbook::Result<Vec<Tab>> + 'a,
    each_run: impl Fn(Visit) -> Result<()> + Copy + 'a,
) -> Vec<OutputFile<'a>> {
    let csv = |(place, table): (usize, Stackable)| {
        OutputFile::new(file_name(table.file, provisional), move |out| {
            let table = &stackables(&each_run).map_err(io::Error::other)?[place];
            let sink = Sink { table, csv: Some(Csv::begin(out, style, table.header())), tab: None };
            let csvs = fill(vec![sink], &mut Ok(Vec::new()), &each_run);
            csvs.map_err(io::Error::other)?.into_iter().try_for_each(|(_, written)| written)
        })
    };
    let workbook = OutputFile::new(file_name(WORKBOOK, provisional), move |out| {
        let (tables, mut tabs) = (stackables(&each_run).map_err(io::Error::other)?, tabs());
        let sinks = tables.iter().map(|table| Sink::<io::Sink> {
            table,
            csv: None,
            tab: Some(Tab::begin(Worksheet::new(), table.header(), 1)),
        });
        fill(sinks.collect(), &mut tabs, &each_run).map_err(io::Error::other)?;
        workbook::save(Workbook::new(), tabs, out)
    });
    without_columns().enumerate().map(csv).chain([workbook]).collect()
}

/// Writes every run to the sinks, adds their tabs to `tabs`, and returns how each CSV went.
fn fill<W: Write>(
    mut sinks: Vec<Sink<W>>,
    tabs: &mut workbook::Result<Vec<Tab>>,
    each_run: &dyn Fn(Visit) -> Result<()>,
) -> Result<Vec<(&'static str, io::Result<()>)>> {
    each_run(&mut |report, name| sinks.iter_mut().for_each(|sink| sink.add(report, name)))?;
    let mut csvs = Vec::new();
    for Sink { table, csv, tab } in sinks {
        csvs.extend(csv.map(|csv| (table.file, csv.and_then(Csv::end))));
        match (tabs.as_mut(), tab.map(|tab| tab?.end()).transpose()) {
            (Ok(tabs), Ok(tab)) => tabs.extend(tab),
            (Ok(_), Err(error)) => *tabs = Err(error),
            (Err(_), _) => {}
        }
    }
    Ok(csvs)
}

/// One of the stacked tables, in memory.
pub(super) fn stacked(name: &str, each_run: &dyn Fn(Visit) -> Result<()>) -> Result<Frame> {
    let Some(Source::Stackable(table_of)) = source_of(name) else {
        return Err(no_table(name));
    };
    let mut frame = Frame::default();
    each_run(&mut |report, run| {
        let (DataTable { header, rows, .. }, settings) =
            (report.with_rare_settings(table_of), report.settings_cells(run));
        let rows = rows.map(|row| [&settings[..], &row].concat());
        frame.append(Frame::of(DataTable::new("", SETTINGS, rows).with_columns(header)));
    })?;
    Ok(frame)
}

fn without_columns() -> impl Iterator<Item = Stackable> {
    OUTPUTS.into_iter().filter_map(|output| match output.source {
        Source::Stackable(table_of) => {
            Some(Stackable { file: output.file, table_of, columns: Vec::new() })
        }
        _ => None,
    })
}

fn stackables(each_run: &dyn Fn(Visit) -> Result<()>) -> Result<Vec<Stackable>> {
    let mut tables: Vec<_> = without_columns().collect();
    each_run(&mut |report, _| {
        for Stackable { table_of, columns, .. } in &mut tables {
            for column in report.with_rare_settings(*table_of).header {
                if !columns.iter().any(|known| *known == column) {
                    columns.push(column.into());
                }
            }
        }
    })?;
    Ok(tables)
}

impl Stackable {
    fn header(&self) -> DataTable<'_> {
        DataTable::new(self.file.trim_end_matches(".csv"), SETTINGS, iter::empty())
            .with_columns(self.columns.iter().map(String::as_str))
    }
}

impl<W: Write> Sink<'_, W> {
    fn add(&mut self, report: &Report, name: &str) {
        let DataTable { header, rows, .. } = report.with_rare_settings(self.table.table_of);
        let place = |column: &String| header.iter().position(|it| it == column);
        let places: Vec<_> = self.table.columns.iter().map(place).collect();
        let mut whole = report.settings_cells(name);
        let settings = whole.len();
        for row in rows {
            whole.truncate(settings);
            whole.extend(places.iter().map(|it| it.map_or(Cell::Empty, |it| row[it].clone())));
            if let Some(Ok(csv)) = &mut self.csv
                && let Err(error) = csv.row(&whole)
            {
                self.csv = Some(Err(error));
            }
            if let Some(Ok(tab)) = &mut self.tab
                && let Err(error) = tab.row(&whole)
            {
                self.tab = Some(Err(error));
            }
        }
    }
}

impl Report<'_> {
    /// A table with a column on its right for each setting that only some runs have.
    fn with_rare_settings(&self, table_of: TableOf) -> DataTable<'_> {
        let (settings, mut table) = (&self.results.settings, table_of(self));
        let Conditions { game, format, .. } = &settings.conditions;
        let parameters = game.parameters().map(|(name, value)| {
            (format!("game.{name}"), Cell::number(value, value.fract() == 0.0))
        });
        let others = [
            format.is_hidden().then(|| ("end_chance", format.end_chance.into())),
            settings.self_play.then(|| ("self_play", "yes".into())),
            settings.counts_earnings().then(|| ("rank_by", settings.rank_by.name().into())),
        ];
        let others = others.into_iter().flatten().map(|(name, cell)| (name.into(), cell));
        let (names, cells): (Vec<String>, Vec<Cell>) = parameters.chain(others).unzip();
        table.rows = Box::new(table.rows.map(move |mut row| {
            row.extend_from_slice(&cells);
            row
        }));
        table.with_columns(names)
    }

    fn settings_cells<'a>(&'a self, name: &'a str) -> Vec<Cell<'a>> {
        let Settings { conditions: Conditions { game, format, seed }, points, matches, .. } =
            &self.results.settings;
        // Not "3,5", which a spreadsheet may take for three and a half.
        let targets =
            |[a, b]: [u32; 2]| if a == b { a.into() } else { Cell::from(format!("{a} and {b}")) };
        let [win, draw, loss] =
            [points.win, points.draw, points.loss].map(|it| Cell::number(it, it.fract() == 0.0));
        cells![
            name,
            game.name(),
            format.first_to.map(targets),
            format.max_rounds,
            format.draw_margin,
            format.noise,
            win,
            draw,
            loss,
            *matches,
            *seed,
            if self.provisional { "yes" } else { "no" },
        ]
    }
}
