//! The `report` command.

use super::Console;
use super::flags::choice;
use super::tournament::point_to_files;
use crate::app::{CsvStyle, ReportRequest};
use crate::error::Result;
use crate::text::printable;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  roshambo report results/run-001                        write its files again
  roshambo report league --csv-style excel-eu --out eu   a copy for a European Excel
  roshambo report short long noisy --out all             stack three runs for a pivot table";

/// Write a run's tables, page and workbook again, or stack those of several runs
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folders of runs or grids; an unfinished run gives provisional files
    #[arg(value_name = "DIR", required = true)]
    runs: Vec<PathBuf>,
    /// Write here, not in each run; several runs are then stacked, with their settings as columns
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write to an --out that holds other files too, replacing only roshambo's own
    #[arg(long, requires = "out")]
    force: bool,
    /// How the CSVs are spelt [default: as in the run]
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = choice::<CsvStyle>())]
    csv_style: Option<CsvStyle>,
}

pub(super) fn run(Args { runs, out, force, csv_style }: Args, console: &Console) -> Result<()> {
    let request = ReportRequest { runs, out, force, csv_style };
    let reports = request.write(console, console)?;
    let folder = request.out.as_ref().unwrap_or(&request.runs[0]);
    if let Some(grid) = &reports.grid {
        point_to_files(grid.is_complete(), folder, console);
        return Ok(());
    }
    match (&reports.runs[..], &request.out) {
        ([only], _) => point_to_files(only.is_complete(), folder, console),
        _ if console.json => {}
        (_, Some(out)) => console.say(format_args!(
            "\nThe stacked tables are in {}.",
            printable(&out.to_string_lossy())
        )),
        (_, None) => console.say("\nEach run has its files. To stack their tables, add --out DIR."),
    }
    Ok(())
}
