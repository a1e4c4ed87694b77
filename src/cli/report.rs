//! The commands `report` and `merge`, which take several runs.

use super::Console;
use crate::app::{MergeRequest, ReportRequest};
use crate::cancel::Cancel;
use crate::error::{Result, ensure};
use crate::text::printable;
use std::path::PathBuf;

pub(super) fn run(mut request: ReportRequest, console: &Console) -> Result<()> {
    request.runs = expanded(request.runs);
    ensure!(!console.json || request.format.is_none(), "--format cannot be used with --json");
    let reports = console.answer(&request, &Cancel::new())?;
    if request.only_exports() || request.format.is_some() {
        return Ok(());
    }
    let folder = request.out.as_ref().unwrap_or(&request.runs[0]);
    if let Some(grid) = &reports.grid {
        console.point_to_files(grid.is_complete(), folder);
        return Ok(());
    }
    match (&reports.runs[..], &request.out) {
        ([only], _) => console.point_to_files(only.is_complete(), folder),
        _ if console.json => {}
        (_, Some(out)) => console.say(format_args!(
            "\nThe stacked tables are in {}.",
            printable(&out.to_string_lossy())
        )),
        (_, None) => console.say("\nEach run has its files. To stack their tables, add --out DIR."),
    }
    Ok(())
}

pub(super) fn merge(mut request: MergeRequest, console: &Console) -> Result<()> {
    request.shards = expanded(request.shards);
    console.answer(&request, &Cancel::new())?;
    console.point_to_files(true, &request.out);
    Ok(())
}

/// Windows' shells leave a pattern such as `parts/*` to the program.
fn expanded(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let expand = |path: PathBuf| {
        let matches = glob::glob_with(&path.to_string_lossy(), options).into_iter().flatten();
        let matches = Vec::from_iter(matches.flatten());
        if path.exists() || matches.is_empty() { vec![path] } else { matches }
    };
    paths.into_iter().flat_map(expand).collect()
}
