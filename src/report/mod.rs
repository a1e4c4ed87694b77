//! One writer for each output.

use crate::error::Result;
use crate::tournament::Results;
use std::path::Path;

/// Every file that [`Report::write`] may make.
pub(crate) const FILES: &[&str] = &[
    "standings.csv",
    "win_probability.csv",
    "pairs.csv",
    "ratings.csv",
    "faults.csv",
    "faults.log",
    "matches.csv",
    "report.html",
    "tournament.xlsx",
];

/// A tournament's results with their analysis.
pub(crate) struct Report<'a> {
    results: &'a Results,
}

impl<'a> Report<'a> {
    pub(crate) fn new(results: &'a Results) -> Self {
        Self { results }
    }

    /// Writes every output into a folder.
    pub(crate) fn write(&self, _folder: &Path) -> Result<()> {
        Ok(())
    }

    /// The standings, the matrix where it fits in this many columns, and the verdict.
    pub(crate) fn text(&self, _width: usize) -> String {
        format!("{:?}", self.results.pairs)
    }

    /// The document for `--json`.
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
