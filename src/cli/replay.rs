//! The `match` command.

use super::Console;
use super::flags::{BotFlags, FormatFlags, GameFlag};
use super::play::{Dialogue, Screen};
use crate::app::{Duel, MatchRequest, Request, Seed};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::Outcome;
use crate::report::commentary::Style;
use crate::text::printable;
use std::path::PathBuf;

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
    /// A built-in strategy, a table or a bot; with --run, a name in that run
    #[arg(value_name = "A")]
    first: String,
    /// Its opponent
    #[arg(value_name = "B")]
    second: String,
    /// Wait for Enter before each round
    #[arg(long)]
    step: bool,
    /// Play this match, from 0, of the tournament with the same settings
    #[arg(long, value_name = "K")]
    index: Option<u64>,
    /// Play a match with the pair's commonest result and a middling margin
    #[arg(long)]
    typical: bool,
    /// With --typical: A's result, in place of the commonest
    #[arg(long, value_name = "win|draw|loss", value_parser = outcome)]
    result: Option<Outcome>,
    /// Also write the match as a page that plays
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Take the settings and the entrants from this run
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    /// Write the rounds to a CSV file, which `study` reads
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlag,
    /// The source of all chance [default: 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    bots: BotFlags,
}

fn outcome(text: &str) -> Result<Outcome, serde_json::Error> {
    serde_json::from_value(text.to_lowercase().into())
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let Args { first, second, step, index, typical, result, html, run, save, seed, .. } = args;
    let (game, format, bots) = (args.game.game, args.format.options(), args.bots.options());
    let request = MatchRequest {
        first,
        second,
        index,
        typical,
        result,
        html,
        run,
        save,
        game,
        seed,
        format,
        bots,
    };
    let cancel = Cancel::new();
    if console.json && !step {
        return request.run(console, &cancel).map(|replay| console.say_json(&replay));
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
