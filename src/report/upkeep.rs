//! What becomes of a folder's earlier outputs when a run goes on or starts afresh there.

use super::folder::{self, Folder, draft_path, file_name};
use super::outputs::{self, RANKS};
use super::record::{KEPT, Record, Writer};
use crate::error::{Error, Result, ensure};
use crate::observer::Observer;
use crate::tournament::{CELLS, foreign_files, holds_run};
use std::fs;
use std::path::{Path, PathBuf};

const OF_A_RUN: [Writer; 3] = [Writer::Report, Writer::Provisional, Writer::Feedback];

fn writer(provisional: bool) -> Writer {
    if provisional { Writer::Provisional } else { Writer::Report }
}

/// For the outputs of a run, a grid or several runs.
pub(super) fn open(folder: &Path, provisional: bool) -> Result<Folder<'_>> {
    remove_drafts(folder);
    Folder::open(folder, writer(provisional))
}

/// Refuses a folder in which one of these outputs would take the name of a file of the user's.
pub(super) fn check_names(folder: &Path, outputs: &[&str], provisional: bool) -> Result<()> {
    let names: Vec<_> = outputs.iter().map(|output| file_name(output, provisional)).collect();
    folder::check(folder, &writer(provisional), &names)
}

/// Refuses a folder that holds anything but an earlier report.
pub(crate) fn check_holds_only_report(folder: &Path) -> Result<()> {
    let ours = Record::read(folder).files_of(&OF_A_RUN);
    let is_grids = ours.iter().any(|name| name.ends_with(RANKS));
    let is_foreign = |name: &String| {
        let is_ours = ours.contains(name) || name == KEPT || name == CELLS && is_grids;
        // Systems and spreadsheets keep hidden files of their own beside ours.
        !is_ours && !name.starts_with(['.', '~'])
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let first = names.filter(is_foreign).min();
    ensure!(
        first.is_none(),
        "{} holds other files, such as {}; choose another [opt\0out], or add [opt\0force]",
        folder.display(),
        first.unwrap_or_default()
    );
    Ok(())
}

/// The outputs of a run that may be resumed. They are listed before its settings change, since in a
/// folder of release 1.0 or 1.1 only the settings tell them from the user's files.
pub(crate) struct EarlierOutputs(Record);

impl EarlierOutputs {
    pub(crate) fn of(run: &Path) -> Self {
        Self(Record::read(run))
    }

    /// Call this when the run is resumed. It removes the provisional outputs. It records the
    /// feedback pages as part of the report, so that whichever command writes new standings removes
    /// them.
    pub(crate) fn outdate(self, run: &Path, observer: &dyn Observer) {
        let mut record = Record::lock(run);
        for (name, entry) in &self.0.entries {
            if run.join(name).exists() {
                record.entries.entry(name.clone()).or_insert_with(|| entry.clone());
            }
        }
        for entry in record.entries.values_mut().filter(|entry| entry.writer == Writer::Feedback) {
            entry.writer = Writer::Report;
        }
        retire(&mut record, &[Writer::Provisional]);
        record.save(observer);
    }
}

/// Clears the way for a new run or grid. Files of the user's under the names of a stored run are kept.
pub(crate) fn discard_outputs(folder: &Path, observer: &dyn Observer) -> Result<()> {
    let mut record = Record::lock(folder);
    retire(&mut record, &OF_A_RUN);
    remove_drafts(folder);
    let kept = foreign_files(folder).try_for_each(|name| {
        record.keep(name).map_err(|error| Error::cannot_write(&folder.join(name), error))
    });
    record.save(observer);
    kept
}

/// Takes away the outputs of cells that an earlier report left in a folder, other than `current`.
pub(crate) fn discard_other_cells(folder: &Path, current: &[PathBuf], observer: &dyn Observer) {
    let entries = fs::read_dir(folder.join(CELLS)).into_iter().flatten().flatten();
    let is_current = |cell: &Path| current.iter().any(|it| it.file_name() == cell.file_name());
    for cell in entries.map(|entry| entry.path()) {
        if cell.is_dir() && !holds_run(&cell) && !is_current(&cell) {
            let mut record = Record::lock(&cell);
            let had_outputs = !record.files_of(&OF_A_RUN).is_empty();
            retire(&mut record, &OF_A_RUN);
            record.save(observer);
            drop(record);
            if had_outputs {
                let _ = fs::remove_dir(cell).and_then(|()| fs::remove_dir(folder.join(CELLS)));
            }
        }
    }
}

fn retire(record: &mut Record, writers: &[Writer]) {
    for name in record.files_of(writers) {
        // A file that is open in a spreadsheet stays recorded, and is reported when the run
        // finishes.
        let _ = record.retire(&name);
    }
}

/// Removes the drafts that a killed process left.
fn remove_drafts(folder: &Path) {
    outputs::names().iter().for_each(|output| _ = fs::remove_file(draft_path(folder, output)));
}
