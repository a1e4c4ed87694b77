//! The `match` command.

use super::play::{Dialogue, Screen};
use super::{Configured, Console};
use crate::app::{Duel, MatchRequest};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::report::commentary::Style;
use crate::text::printable;

const EXAMPLES: &str = "Examples:
  roshambo match clever copy                     one match, round by round
  roshambo match clever bot.py --step            Enter plays each round, and the bot's prints show
  roshambo match clever bot.py --html m.html     a page that steps and plays through it
  roshambo match clever copy --index 7 --seed 3  match 7 of any tournament with these settings
  roshambo match clever copy --index 7 --run results/run-001";

/// Show one match round by round, or replay one from a tournament
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Wait for Enter before each round
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    request: Configured<MatchRequest>,
}

pub(super) fn run(Args { step, request }: Args, console: &mut Console) -> Result<()> {
    let request = request.resolve(console)?;
    let console = &*console;
    let cancel = Cancel::new();
    if console.json && !step {
        return console.answer(&request, &cancel).map(drop);
    }
    let lineup = request.lineup(console, &cancel)?;
    let screen = Screen { names: lineup.names().map(Into::into), style: Style::Usual, step };
    let duel = Duel::begin(lineup, console, &cancel);
    let (replay, ending) = screen.show(duel, &Dialogue::new(console), |_| Ok(()))?;
    let written = request.write_files(&replay, console);
    if console.json {
        console.say_json(&replay);
    } else {
        console.say(format_args!("\n{ending}"));
        if let (Some(file), Ok(())) = (&request.html, &written) {
            console.say(format_args!("The page is {}.", printable(&file.to_string_lossy())));
        }
    }
    written
}
