//! The `compare` command.

use super::flags::{BotFlags, FormatFlags, GameFlag, ThreadsFlag, choice};
use super::{Console, exit};
use crate::app::{CompareRequest, Comparison, Metric, Presenter, Request, Seed, Verdict};
use crate::error::{Error, Result};

const EXAMPLES: &str = "Examples:
  roshambo compare clever frequency                     head to head
  roshambo compare new.py old.py --against classic      each against a field
  roshambo compare new.py old.py --require not-worse    a check for CI: status 1 if it fails";

/// Is A better than B? Plays until it knows
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A built-in strategy, a table or a bot, such as the new version
    #[arg(value_name = "A")]
    first: String,
    /// What to compare it with
    #[arg(value_name = "B")]
    second: String,
    /// Have each play these, and not each other
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    against: Vec<String>,
    /// What a match is worth [default: score, or margin with --against]
    #[arg(long, ignore_case = true, value_parser = choice::<Metric>())]
    metric: Option<Metric>,
    /// The chance of a wrong verdict, over both directions together [default: 0.05]
    #[arg(long, value_name = "P")]
    alpha: Option<f64>,
    /// The difference between A's metric and B's that counts as equal [default: 0.02]
    #[arg(long, value_name = "D")]
    tolerance: Option<f64>,
    /// The budget: the most matches for each pair [default: 100000]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Stop after this many seconds of play, with the verdict so far
    #[arg(long, value_name = "S")]
    time: Option<f64>,
    /// End with status 1 unless A is shown to be this; an undecided verdict fails
    #[arg(long, value_name = "VERDICT", ignore_case = true)]
    require: Option<Requirement>,
    #[command(flatten)]
    game: GameFlag,
    /// With the settings and the names, this decides every match [default: 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    bots: BotFlags,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Requirement {
    /// Better than B
    Better,
    /// Better than B, or equal to it
    NotWorse,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let request = CompareRequest {
        first: args.first,
        second: args.second,
        against: args.against,
        metric: args.metric,
        alpha: args.alpha,
        tolerance: args.tolerance,
        matches: args.matches,
        time: args.time,
        game: args.game.game,
        seed: args.seed,
        threads: args.threads.threads,
        format: args.format.options(),
        bots: args.bots.options(),
    };
    let found = request.run(console, &exit::cancel_on_interrupt())?;
    console.show(&found);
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
