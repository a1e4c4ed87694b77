//! The `study` command.

use super::flags::{BotFlags, FormatFlags, GameFlag, ThreadsFlag};
use super::{Console, exit};
use crate::app::{Presenter, RecordOptions, Request, Seed, StudyRequest};
use crate::error::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  roshambo study rounds.csv.gz                     how predictable is each player, and how?
  roshambo study rounds.csv --out study            a page, and each player as a table
  roshambo study log.csv --player who --move hand  columns that are not recognised
  roshambo study bot.py --against iocaine          why does it lose?";

/// Find the habits in recorded rounds, or why a strategy loses
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of rounds, or a run that saved its moves; with --against, a strategy
    #[arg(value_name = "FILE|SPEC")]
    subject: String,
    /// Have the strategy play these, and study those matches
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    against: Vec<String>,
    /// Matches against each [default: 200]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Write study.html, players.csv and tables/PLAYER.csv into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlag,
    /// With the settings and the names, this decides every match [default: 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    record: RecordFlags,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    bots: BotFlags,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A file that is not recognised", about = None, long_about = None)]
struct RecordFlags {
    /// The column of the players' names
    #[arg(long, value_name = "COLUMN")]
    player: Option<String>,
    /// That of their opponents' names
    #[arg(long, value_name = "COLUMN")]
    opponent: Option<String>,
    /// That of the player's move
    #[arg(long = "move", value_name = "COLUMN")]
    r#move: Option<String>,
    /// That of the opponent's move
    #[arg(long, value_name = "COLUMN")]
    opponent_move: Option<String>,
    /// That of the match, or several with commas between them
    #[arg(long = "match", value_name = "COLUMN")]
    r#match: Option<String>,
    /// That of the round's number
    #[arg(long, value_name = "COLUMN|none")]
    round: Option<String>,
    /// That of the time at which it was played
    #[arg(long, value_name = "COLUMN|none")]
    timestamp: Option<String>,
    /// What the moves' codes stand for, as in 1=rock,2=scissors,3=paper,0=none
    #[arg(long, value_name = "CODE=SHAPE,...", allow_hyphen_values = true)]
    codes: Option<String>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let RecordFlags { player, opponent, r#move, opponent_move, r#match, round, timestamp, codes } =
        args.record;
    let request = StudyRequest {
        subject: args.subject,
        against: args.against,
        matches: args.matches,
        out: args.out,
        game: args.game.game,
        seed: args.seed,
        threads: args.threads.threads,
        record: RecordOptions {
            player,
            opponent,
            r#move,
            opponent_move,
            r#match,
            round,
            timestamp,
            codes,
        },
        format: args.format.options(),
        bots: args.bots.options(),
    };
    console.show(&request.run(console, &exit::cancel_on_interrupt())?);
    Ok(())
}
