//! The `merge` command.

use super::Console;
use super::tournament::point_to_files;
use crate::app::MergeRequest;
use crate::error::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  roshambo tournament core --shard 1/2 --out part-1
  roshambo tournament core --shard 2/2 --out part-2
  roshambo merge part-1 part-2 --out whole";

/// Join the shards of a tournament or a grid into one
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Start afresh in --out, replacing only roshambo's own files
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Args { shards, out, force }: Args, console: &Console) -> Result<()> {
    let request = MergeRequest { shards, out, force };
    request.merge(console, console).map(|_| point_to_files(true, &request.out, console))
}
