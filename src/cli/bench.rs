//! The `bench` command.

use super::flags::{BotFlags, FormatFlags, GameFlag, ThreadsFlag, choice};
use super::{Console, exit};
use crate::app::{BenchRequest, Export, Presenter, Request, Seed};
use crate::error::{Error, Result};
use std::path::PathBuf;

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
    /// Built-in strategies, tables or bots, each timed against random [default: the engine]
    #[arg(value_name = "SPEC")]
    specs: Vec<String>,
    /// Compare each with this one, and end with status 1 if any is significantly slower
    #[arg(long, value_name = "SPEC")]
    versus: Option<String>,
    /// The slowdown that --versus allows [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    threshold: Option<f64>,
    /// Print the figures as JSON for a service that tracks benchmarks
    #[arg(long, value_name = "SERVICE", ignore_case = true, value_parser = choice::<Export>())]
    export: Option<Export>,
    /// Add the figures to this CSV
    #[arg(long, value_name = "FILE")]
    append: Option<PathBuf>,
    /// Seconds to spend on each; with 0, as few as can be [default: 1 a SPEC, 0.25 a workload]
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// What scripts/bench-gate compares: every instruction set, on one thread, with no bot
    #[arg(long)]
    gate: bool,
    #[command(flatten)]
    game: GameFlag,
    /// The source of all chance [default: 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    bots: BotFlags,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "expected a percentage, such as 5")
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let request = BenchRequest {
        strategies: args.specs,
        versus: args.versus,
        threshold: args.threshold,
        append: args.append,
        seconds: args.seconds,
        gate: args.gate,
        game: args.game.game,
        seed: args.seed,
        threads: args.threads.threads,
        format: args.format.options(),
        bots: args.bots.options(),
    };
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
