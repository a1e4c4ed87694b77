//! One writer for each output.

mod commands;
mod csv;
mod faults;
mod folder;
pub(crate) mod habits;
mod sheet;
mod tables;
pub(crate) mod terminal;
mod text;

pub(crate) use folder::FILES;

use crate::analysis::{Field, Standing, Standings};
use crate::error::{Error, Result};
use crate::tournament::Results;
use csv::Csv;
use folder::Folder;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;

/// A tournament's results with their analysis.
pub(crate) struct Report<'a> {
    results: &'a Results,
    field: Field<'a>,
    standings: Standings,
    /// Some matches are still to be played.
    provisional: bool,
}

impl<'a> Report<'a> {
    pub(crate) fn new(results: &'a Results) -> Self {
        let field = Field::new(results);
        Self {
            results,
            standings: Standings::new(&field),
            field,
            provisional: !results.is_complete(),
        }
    }

    /// Writes every output into a folder.
    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let settings = &self.results.settings;
        let mut folder = Folder::open(path, self.provisional)?;
        for sheet in
            [self.standings_sheet(), self.matrix_sheet(), self.pairs_sheet(), self.faults_sheet()]
        {
            let name = format!("{}.csv", sheet.name);
            folder.put(&name, |out| Csv::begin(out, settings.csv_style, sheet)?.end());
        }
        folder.put("faults.log", |out| faults::write_log(self.results, out));
        if settings.save_matches {
            folder.put("matches.csv", |out| self.write_matches(out));
        }
        folder.close(self.results.folder.as_deref().as_slice())
    }

    fn write_matches(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::begin(out, self.results.settings.csv_style, tables::matches_sheet())?;
        let streamed = self.results.for_each_match(|pair, index, record| {
            let names = pair.members.map(|member| self.field.name(member));
            csv.row(&tables::match_row(names, index, record)).map_err(Error::failed)
        });
        streamed.map_err(io::Error::other).and_then(|()| csv.end())
    }

    /// The entrant that leads every rival on points beyond doubt, once all matches are played.
    fn best(&self) -> Option<&str> {
        self.standings.clear_leader().filter(|_| !self.provisional).map(|it| it.strategy.as_str())
    }

    /// The document for `--json`.
    pub(crate) fn json(&self) -> Value {
        json!({
            "provisional": self.provisional,
            "standings": self.standings_sheet().json(),
            "best": self.best(),
        })
    }
}

impl Results {
    /// The standings, best first, as in `standings.csv`.
    pub fn standings(&self) -> Vec<Standing> {
        Standings::new(&Field::new(self)).rows
    }

    /// The entrant that leads every rival on points beyond doubt. There is none if the evidence
    /// cannot separate the leaders, or if the run is unfinished.
    pub fn best(&self) -> Option<String> {
        Report::new(self).best().map(Into::into)
    }

    /// Writes the CSV files, the page and the workbook into a folder, which is made if need be.
    /// They replace any files of the same names.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        Report::new(self).write(folder.as_ref())
    }
}
