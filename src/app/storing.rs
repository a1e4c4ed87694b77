//! Stores results as a run in another folder.

use super::tournament::RESULTS;
use crate::error::{Result, ensure};
use crate::files::is_same_place;
use crate::report::upkeep::discard_outputs;
use crate::report::{Grid, Report};
use crate::tournament::{GridManifest, Results, Run, discard, holds_run, is_grid};
use std::path::{Path, PathBuf};

impl Results {
    /// As [`Self::write`], and also stores the run, so that the folder can be opened and extended.
    /// It replaces other results only if `force` is set, which also moves any file of the user's that
    /// is in the way into `kept/`.
    pub fn store(&self, folder: impl AsRef<Path>, force: bool) -> Result<()> {
        let folder = folder.as_ref();
        let is_same = || Self::open(folder).is_ok_and(|there| self.has_matches_of(&there));
        check_free(folder, force, is_same)?;
        if !force {
            Report::new(self).check_names(folder)?;
        }
        let run = Run::at(folder, true)?;
        if !self.folder().is_some_and(|own| is_same_place(own, folder)) {
            discard(folder, &|folder| discard_outputs(folder, &()))?;
            run.store(self)?;
        }
        Report::new(&Self::open(folder)?).write(folder, &())
    }

    /// Stores them in the next free folder.
    pub(crate) fn store_anywhere(&self) -> Result<PathBuf> {
        let run = Run::next_free(Path::new(RESULTS))?;
        run.store(self)?;
        Self::open(run.folder())?.write(run.folder()).map(|()| run.folder().into())
    }
}

impl Grid {
    /// As [`Results::store`]. It fails for a grid that is not stored.
    pub fn store(&self, folder: impl AsRef<Path>, force: bool) -> Result<()> {
        let (folder, source) = (folder.as_ref(), self.stored()?);
        let (manifest, cells) = (GridManifest::of_grid(source)?, self.runs());
        let place = |cell: &Path| folder.join(cell.strip_prefix(source).unwrap_or(cell));
        let has_cell = |cell: &PathBuf| match (Results::open(cell), Results::open(place(cell))) {
            (Ok(here), Ok(there)) => here.has_matches_of(&there),
            _ => false,
        };
        let is_same = || Self::open(folder).is_ok_and(|it| it.runs().len() == cells.len());
        check_free(folder, force, || is_same() && cells.iter().all(has_cell))?;
        if !force {
            self.check_names(folder)?;
        }
        let _claim = Run::at(folder, true)?;
        if !is_same_place(source, folder) {
            discard(folder, &|folder| discard_outputs(folder, &()))?;
            manifest.write(folder)?;
            for cell in &cells {
                Run::at(&place(cell), true)?.store(&Results::open(cell)?)?;
            }
        }
        Self::open(folder)?.write_all(folder, &())
    }
}

fn check_free(folder: &Path, force: bool, is_same: impl Fn() -> bool) -> Result<()> {
    ensure!(
        force || !(holds_run(folder) || is_grid(folder)) || is_same(),
        "{} holds other results; choose another folder, or add [opt\0force] to replace them",
        folder.display()
    );
    Ok(())
}
