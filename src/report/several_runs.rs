//! Several runs that are reported together.

use super::stacking::{self, Visit, stack};
use super::terminal::table;
use super::{Answer, OutputFile, Report, upkeep};
use crate::error::Result;
use crate::observer::Observer;
use crate::text::grouped;
use crate::tournament::{Conditions, Results, Settings};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::path::Path;

pub(crate) struct SeveralRuns<'a> {
    /// At least one.
    reports: Vec<Report<'a>>,
}

impl<'a> SeveralRuns<'a> {
    pub(crate) fn new(runs: &'a [Results]) -> Self {
        Self { reports: runs.iter().map(Report::new).collect() }
    }

    /// Writes each run's own files, as far as it can.
    pub(crate) fn write_each(&self, observer: &dyn Observer) -> Result<()> {
        let written: Vec<_> = self.reports.iter().map(|it| it.write(it.run(), observer)).collect();
        written.into_iter().collect()
    }

    /// Writes the stacked tables, in the first run's style. They replace all that an earlier report
    /// left in the folder.
    pub(crate) fn write(&self, path: &Path, observer: &dyn Observer) -> Result<()> {
        let style = self.reports[0].results.settings.output.csv_style;
        let mut folder = upkeep::open(path, self.reports.iter().any(|it| it.provisional))?;
        let each_run = |visit: Visit| {
            self.reports.iter().for_each(|it| visit(it, &it.run().to_string_lossy()));
            Ok(())
        };
        stack(&mut folder, style, Ok(Vec::new()), &each_run)?;
        folder.close(&self.reports.iter().map(Report::run).collect::<Vec<_>>(), observer)
    }

    /// The same tables, for memory.
    pub(crate) fn files_of(runs: &'a [Results]) -> Vec<OutputFile<'a>> {
        let style = runs.first().map(|run| run.settings.output.csv_style).unwrap_or_default();
        let each_run = move |visit: Visit| {
            runs.iter().map(Report::new).for_each(|it| visit(&it, &it.run().to_string_lossy()));
            Ok(())
        };
        stacking::files(style, !runs.iter().all(Results::is_complete), || Ok(Vec::new()), each_run)
    }
}

impl Answer for SeveralRuns<'_> {
    /// A row for each run, with its verdict.
    fn text(&self, _: usize) -> String {
        let rows = self.reports.iter().map(|report| {
            let Settings { conditions: Conditions { game, format, seed }, matches, .. } =
                &report.results.settings;
            let none = if report.provisional { "(provisional)" } else { "(none shown)" };
            vec![
                report.run().display().to_string(),
                game.name().into(),
                format.to_string(),
                grouped(*matches),
                seed.to_string(),
                report.best().unwrap_or(none).into(),
            ]
        });
        table(&["<run", "<game", "<format", "matches a pair", "seed", "<best"], rows)
    }
}

impl Serialize for SeveralRuns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "runs": self.reports }).serialize(serializer)
    }
}

impl Report<'_> {
    fn run(&self) -> &Path {
        self.results.folder.as_deref().unwrap_or(Path::new(""))
    }
}
