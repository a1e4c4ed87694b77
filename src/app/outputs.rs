//! Writes the outputs of a run or a grid.

use crate::error::Result;
use crate::observer::Observer;
use crate::report::{Answer, Grid, Report};
use crate::text::grouped;
use crate::tournament::Results;
use std::path::Path;

/// The header is one of them.
const EXCEL_ROWS: u64 = 1 << 20;

/// Is shown the analysis that outputs were written from, even if one could not be written. So the
/// command can print the results either way, and need not analyse them again.
pub(crate) trait Presenter: Sync {
    fn show(&self, answer: &impl Answer);
}

/// Nobody.
impl Presenter for () {
    fn show(&self, _: &impl Answer) {}
}

/// Without a folder, it only shows the results.
pub(super) fn write(
    results: &Results,
    folder: Option<&Path>,
    presenter: &impl Presenter,
    observer: &dyn Observer,
) -> Result<()> {
    let matches = results.total().matches();
    if folder.is_some() && results.settings.output.save_matches && matches >= EXCEL_ROWS {
        observer.note(format_args!(
            "matches.csv has {} matches, and Excel opens only {} rows; read it with a script",
            grouped(matches),
            grouped(EXCEL_ROWS)
        ));
    }
    let report = Report::new(results);
    let written = folder.map_or(Ok(()), |folder| report.write(folder, observer));
    presenter.show(&report);
    written
}

/// The same for a grid, whose cells have their outputs already.
pub(super) fn write_grid(
    grid: &Grid,
    folder: Option<&Path>,
    presenter: &impl Presenter,
    observer: &dyn Observer,
) -> Result<()> {
    let written = folder.map_or(Ok(()), |folder| grid.write_summary(folder, observer));
    presenter.show(grid);
    written
}
