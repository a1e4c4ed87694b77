//! The `rules` command.

use super::Console;
use super::flags::GameFlag;
use crate::app::{Presenter, Request, RulesRequest};
use crate::cancel::Cancel;
use crate::error::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  roshambo rules                     rock, paper, scissors
  roshambo rules --game rpsls        with Spock and the lizard
  roshambo rules --game well.csv     check a game file of your own
  roshambo rules a.ods --out a.csv   write it again, one rule a row";

/// Show a game's rules, and the mix of shapes that nobody can gain against
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameFlag,
    /// The same as --game
    #[arg(value_name = "GAME", conflicts_with = "game")]
    named: Option<String>,
    /// Also write the rules to this CSV file, one a row
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace an --out that exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Read the file as a chart of what each shape loses to
    #[arg(long)]
    reverse: bool,
    /// Read it as a chart of what each shape beats, although it looks backwards
    #[arg(long)]
    as_written: bool,
    /// Read a matrix of multipliers as each cell less its mirror
    #[arg(long)]
    zero_sum: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let Args { game, named, out, force, reverse, as_written, zero_sum } = args;
    let request =
        RulesRequest { game: game.game.or(named), out, force, reverse, as_written, zero_sum };
    request.run(console, &Cancel::new()).map(|rules| console.show(&rules))
}
