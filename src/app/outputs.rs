//! Writes the outputs of a run.

use crate::error::Result;
use crate::observer::Observer;
use crate::report::Report;
use crate::text::grouped;
use crate::tournament::Results;
use std::path::Path;

/// The header is one of them.
const EXCEL_ROWS: u64 = 1 << 20;

pub(super) fn write(results: &Results, folder: &Path, observer: &dyn Observer) -> Result<()> {
    let matches = results.total().matches();
    if results.settings.output.save_matches && matches >= EXCEL_ROWS {
        observer.note(format_args!(
            "matches.csv has {} matches, and Excel opens only {} rows; read it with a script",
            grouped(matches),
            grouped(EXCEL_ROWS)
        ));
    }
    Report::new(results).write(folder, observer)
}
