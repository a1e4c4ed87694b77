//! Joins the shards of a tournament.

use super::outputs::{self, Presenter};
use super::{Reports, Request};
use crate::cancel::Cancel;
use crate::error::{Result, ensure};
use crate::observer::Observer;
use crate::report::Grid;
use crate::report::upkeep::discard_outputs;
use crate::tournament::{Run, is_grid, merge, merge_grid};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Joins the shards of a tournament into one run, or those of a grid into one grid, and writes its outputs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MergeRequest {
    /// The folder of every shard, in any order.
    pub shards: Vec<PathBuf>,
    /// The folder for the whole run.
    pub out: PathBuf,
    /// Starts afresh in `out`, replacing only roshambo's own files.
    pub force: bool,
}

impl Request for MergeRequest {
    type Answer = Reports;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Reports> {
        cancel.check()?;
        self.merge(&(), observer)
    }
}

impl MergeRequest {
    pub(crate) fn merge(
        &self,
        presenter: &impl Presenter,
        observer: &dyn Observer,
    ) -> Result<Reports> {
        ensure!(!self.shards.is_empty(), "there are no shards to merge");
        ensure!(!self.out.as_os_str().is_empty(), "merging needs [opt\0out], a folder for the run");
        let clear = |folder: &Path| discard_outputs(folder, observer);
        if self.shards.iter().any(|shard| is_grid(shard)) {
            let _claim = merge_grid(&self.shards, &self.out, self.force, &clear)?;
            return Reports::of_grid(Grid::open(&self.out)?, &self.out, presenter, observer);
        }
        let run = Run::at(&self.out, self.force)?;
        let results = merge(&self.shards, &run, &clear)?;
        outputs::write(&results, Some(run.folder()), presenter, observer)?;
        Ok(Reports { runs: vec![results], grid: None })
    }
}
