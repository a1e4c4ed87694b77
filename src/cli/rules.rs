//! The `rules` command.

use super::Console;
use crate::app::RulesRequest;
use crate::cancel::Cancel;
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  roshambo rules                     rock, paper, scissors
  roshambo rules --game rpsls        with Spock and the lizard
  roshambo rules --game well.csv     check a game file of your own
  roshambo rules a.ods --out a.csv   write it again, one rule a row";

/// Show a game's rules, and the mix of shapes that nobody can gain against
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The same as --game
    #[arg(value_name = "GAME", conflicts_with = "game")]
    named: Option<String>,
    #[command(flatten)]
    request: RulesRequest,
}

pub(super) fn run(Args { named, mut request }: Args, console: &Console) -> Result<()> {
    request.game = request.game.or(named);
    console.answer(&request, &Cancel::new()).map(drop)
}
