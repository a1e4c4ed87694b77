//! A grid on disk: `grid.json` says what was asked for, and each folder in `cells/` is a run.

use super::merge::{check_shards, merge};
use super::{
    ClearOutputs, JOURNAL, LOCK, MANIFEST, MANIFEST_DRAFT, MAX_BYTES, Manifest, Run,
    check_is_no_shard, write_json,
};
use crate::error::{Error, Result, ensure};
use crate::files::read_start;
use crate::tournament::Axes;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) const CELLS: &str = "cells";
pub(super) const GRID: &str = "grid.json";
const GRID_DRAFT: &str = ".grid.json.tmp";
const FORMAT_VERSION: u64 = 1;

/// `grid.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct GridManifest {
    format_version: u64,
    /// What the paths in the values and the options are relative to.
    pub working_directory: PathBuf,
    pub vary: Axes,
    /// What the cells share, under the keys of a config file.
    pub options: Map<String, Value>,
}

/// Whether a folder holds a grid. A run that was forced into it has taken its place.
pub(crate) fn is_grid(folder: &Path) -> bool {
    folder.join(GRID).exists() && !folder.join(MANIFEST).exists()
}

/// For the commands that need a single run.
pub(crate) fn refuse_grid(folder: &Path) -> Result<()> {
    ensure!(
        !is_grid(folder),
        "{} is a grid, not a run; give one of its cells, which are in {}",
        folder.display(),
        folder.join(CELLS).display()
    );
    Ok(())
}

/// Where a cell is, or will be.
pub(crate) fn cell_folder(grid: &Path, axes: &Axes, cell: usize) -> PathBuf {
    grid.join(CELLS).join(axes.name(cell))
}

impl GridManifest {
    pub(crate) fn new(vary: Axes, options: Map<String, Value>) -> Self {
        let working_directory = std::env::current_dir().unwrap_or_default();
        Self { format_version: FORMAT_VERSION, working_directory, vary, options }
    }

    pub(crate) fn of_grid(folder: &Path) -> Result<Self> {
        ensure!(is_grid(folder), "{} is not a grid: it has no {GRID}", folder.display());
        let path = folder.join(GRID);
        let bytes =
            read_start(&path, MAX_BYTES).map_err(|error| Error::cannot_read(&path, error))?;
        let damaged = |error| {
            Error::input(format!("{} is damaged, or not roshambo's: {error}", path.display()))
        };
        let stored: Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        ensure!(
            stored["format_version"].as_u64() <= Some(FORMAT_VERSION),
            "a newer roshambo wrote {}, so upgrade this one",
            path.display()
        );
        serde_json::from_value(stored).map_err(damaged)
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        write_json(self, &folder.join(GRID_DRAFT), &folder.join(GRID))
    }
}

impl Run {
    /// As [`Self::at`], for a grid. Also returns the grid that is already there.
    pub(crate) fn for_grid(folder: &Path, force: bool) -> Result<(Self, Option<GridManifest>)> {
        let is_ours = is_grid(folder) || folder.join(GRID_DRAFT).exists();
        let claim = Self::at(folder, force || is_ours)?;
        ensure!(
            claim.stored().is_none(),
            "{} holds a run, not a grid; choose another [opt\0out], or add [opt\0force] to replace it",
            folder.display()
        );
        let stored = (!force && is_grid(folder)).then(|| GridManifest::of_grid(folder));
        Ok((claim, stored.transpose()?))
    }
}

/// The folders in `cells/` that hold a run.
pub(crate) fn stored_cells(grid: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(grid.join(CELLS)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|cell| cell.join(MANIFEST).exists()).collect()
}

/// Removes the run or the grid in a folder, with their outputs and nothing else.
pub(crate) fn discard(folder: &Path, outputs: ClearOutputs) -> Result<()> {
    let remove =
        |folder: &Path| super::remove(folder, outputs, &[JOURNAL, MANIFEST_DRAFT, MANIFEST]);
    if folder.join(GRID).exists() {
        for cell in stored_cells(folder).into_iter().filter(|cell| !is_copy(cell)) {
            remove(&cell)?;
            let _ = fs::remove_file(cell.join(LOCK)).and_then(|()| fs::remove_dir(&cell));
        }
    }
    remove(folder)
}

/// Whether a run in `cells/` has a name that no grid gave it, such as `noise=0.1-before`.
fn is_copy(cell: &Path) -> bool {
    let game = Manifest::of_run(cell).ok().map(|run| run.settings.conditions.game);
    let name = cell.file_name().unwrap_or_default().to_string_lossy();
    !Axes::could_name(&name, game.as_ref())
}

/// Joins the shards of a grid, cell by cell. It checks them all before it writes anything.
pub(crate) fn merge_grid(
    shards: &[PathBuf],
    out: &Path,
    force: bool,
    outputs: ClearOutputs,
) -> Result<Run> {
    check_is_no_shard(out, shards)?;
    let mut manifest = GridManifest::of_grid(&shards[0])?;
    let axes = manifest.vary.clone();
    let names = |axes: &Axes| (0..axes.cell_count()).map(|it| axes.name(it)).collect();
    let wanted: BTreeSet<_> = names(&axes);
    for shard in shards {
        ensure!(
            names(&GridManifest::of_grid(shard)?.vary) == wanted,
            "{} is from another grid than {}: [opt\0vary] differs",
            shard.display(),
            shards[0].display()
        );
    }
    let parts = |cell| shards.iter().map(|it| cell_folder(it, &axes, cell)).collect::<Vec<_>>();
    for parts in (0..axes.cell_count()).map(parts) {
        for part in &parts {
            ensure!(
                part.join(MANIFEST).exists(),
                "{} has not been played; run its shard's command again",
                part.display()
            );
        }
        check_shards(&parts)?;
    }
    let (claim, stored) = Run::for_grid(out, force)?;
    ensure!(
        stored.is_none(),
        "{} already holds a grid; choose another [opt\0out], or add [opt\0force] to replace it",
        out.display()
    );
    discard(out, outputs)?;
    manifest.options.shift_remove("shard");
    manifest.write(out)?;
    for cell in 0..axes.cell_count() {
        merge(&parts(cell), &Run::at(&cell_folder(out, &axes, cell), true)?, outputs)?;
    }
    Ok(claim)
}
