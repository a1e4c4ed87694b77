//! The `compare` command.

use super::{Configured, Console, exit};
use crate::app::{CompareRequest, Comparison, Verdict};
use crate::error::{Error, Result};

const EXAMPLES: &str = "Examples:
  roshambo compare clever frequency                     head to head
  roshambo compare new.py old.py --against classic      each against a field
  roshambo compare new.py old.py --require not-worse    a check for CI: status 1 if it fails";

/// Is A better than B? Plays until it knows
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// End with status 1 unless A is shown to be this; an undecided verdict fails
    #[arg(long, value_name = "VERDICT")]
    require: Option<Requirement>,
    #[command(flatten)]
    request: Configured<CompareRequest>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Requirement {
    /// Better than B
    Better,
    /// Better than B, or equal to it
    NotWorse,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<()> {
    let request = args.request.resolve(console)?;
    let found = console.answer(&request, &exit::cancel_on_interrupt())?;
    args.require.map_or(Ok(()), |requirement| requirement.check(&found))
}

impl Requirement {
    fn check(self, found: &Comparison) -> Result<()> {
        let name = match (self, found.verdict) {
            (_, Verdict::Better) | (Self::NotWorse, Verdict::Equal) => return Ok(()),
            (Self::Better, _) => "better",
            (Self::NotWorse, _) => "not-worse",
        };
        Err(Error::failed(format!("--require {name} is not met: {}", found.headline())))
    }
}
