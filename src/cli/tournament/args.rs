//! The arguments of `tournament`.

use crate::cli::bot_options::BotOptions;
use crate::cli::options::{FormatOptions, GameOption, Seed, ThreadsOption};
use crate::tournament::{CsvStyle, Points, Shard};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  roshambo tournament                                   every built-in strategy
  roshambo tournament core frequency --game rpsls       a group and a strategy, in another game
  roshambo tournament submissions/ --out league         a folder of bots; run it again to resume
  roshambo tournament v1=old.py v2=new.py --against classic --preset competition";

/// Play a round robin, and say which strategy is best
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Built-ins, groups, tables, bots or folders of them; LABEL=SPEC renames one
    #[arg(value_name = "SPEC", default_value = "all")]
    pub specs: Vec<String>,
    /// Play a gauntlet: each entrant plays each of these, and not the other entrants
    #[arg(long, value_name = "SPEC")]
    pub against: Vec<String>,
    #[command(flatten)]
    pub game: GameOption,
    /// Matches for each pair [default: 1000, or 100 if a bot is entered]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub matches: Option<u64>,
    /// Points for a win, a draw and a loss
    #[arg(long, value_name = "W,D,L", default_value = "2,1,0", allow_hyphen_values = true)]
    pub points: Points,
    /// With the settings and the names, this decides every match
    #[arg(long, value_name = "N|random", default_value = "0", allow_negative_numbers = true)]
    pub seed: Seed,
    #[command(flatten)]
    pub threads: ThreadsOption,
    /// A TOML file with these options as keys, and `strategies`; the command line wins
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// The run's folder; one with the same run is resumed or extended [default: results/run-NNN]
    #[arg(long, value_name = "DIR", help_heading = "The run")]
    pub out: Option<PathBuf>,
    /// Start afresh in --out, replacing only the files that roshambo writes
    #[arg(long, help_heading = "The run")]
    pub force: bool,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N", help_heading = "The run")]
    pub shard: Option<Shard>,
    /// Also write matches.csv, with a row for each match
    #[arg(long, help_heading = "The run")]
    pub save_matches: bool,
    /// How the CSVs are spelt [default: plain]
    #[arg(long, value_name = "STYLE", ignore_case = true, help_heading = "The run")]
    pub csv_style: Option<CsvStyle>,

    #[command(flatten)]
    pub format: FormatOptions,
    #[command(flatten)]
    pub bots: BotOptions,

    /// What the SPECs are relative to: the config file's folder, if they come from there.
    #[arg(skip)]
    pub base: PathBuf,
}
