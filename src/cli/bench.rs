//! The `bench` command.

use super::{Configured, Console, exit};
use crate::app::{BenchRequest, Export, Request};
use crate::error::{Error, Result};

const EXAMPLES: &str = "Examples:
  roshambo bench                                  the engine's own workloads
  roshambo bench bot.py champion                  your bot beside a built-in
  roshambo bench new.py --versus old.py           a check for CI: status 1 if it is slower
  roshambo bench bot.py --export github           for github-action-benchmark
  roshambo bench --append history.csv             keep the figures, to see a drift over months";

/// Measure the speed of strategies and bots, or of the engine
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print the figures as JSON for a service that tracks benchmarks
    #[arg(long, value_name = "SERVICE")]
    export: Option<Export>,
    #[command(flatten)]
    request: Configured<BenchRequest>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<()> {
    let request = args.request.resolve(console)?;
    let measured = request.run(console, &exit::cancel_on_interrupt())?;
    match args.export {
        Some(export) => console.say(export.of(&measured.figures)),
        None => console.show(&measured),
    }
    match &measured.regressions()[..] {
        [] => Ok(()),
        regressions => Err(Error::failed(regressions.join("\n"))),
    }
}
