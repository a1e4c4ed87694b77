//! The flags that several commands share.

use crate::app::{BotOptions, Convention, FirstTo, FormatOptions, MaxRounds, Preset};
use crate::choice::Choice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

pub(super) const AGAINST_TAKES_ALL: &str = "--against takes every SPEC up to the next option";

/// Parses one of an enum's names, and lists them in the help and the completions.
pub(super) fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(|name| T::named(&name))
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct GameFlag {
    /// rps, rpsls, an odd number of shapes up to 101, or a game file [default: rps]
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct ThreadsFlag {
    /// Threads to play on; this never changes a result [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<u64>,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Match format", about = None, long_about = None)]
pub(super) struct FormatFlags {
    /// Round wins (or score, with payoffs) that end a match; with A,B the sides have different targets [default: 20, unless the bots were written for another format]
    #[arg(long, value_name = "N|A,B|none")]
    first_to: Option<FirstTo>,
    /// The cap on rounds, at which the side that leads takes the match [default: 100; none in play]
    #[arg(long, value_name = "N|none")]
    max_rounds: Option<MaxRounds>,
    /// Exactly N rounds: no target, and a cap of N
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// At the cap, a lead of N or less is a draw too [default: 0]
    #[arg(long, value_name = "N")]
    draw_margin: Option<u32>,
    /// The chance that a move is replaced by a uniformly random shape [default: 0]
    #[arg(long, value_name = "P")]
    noise: Option<f64>,
    /// A well-known format; the options above win over it
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<Preset>())]
    preset: Option<Preset>,
}

impl FormatFlags {
    pub fn options(&self) -> FormatOptions {
        let Self { first_to, max_rounds, rounds, draw_margin, noise, preset } = *self;
        FormatOptions { first_to, max_rounds, rounds, draw_margin, noise, preset, of_grid: None }
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Bots", about = None, long_about = None)]
pub(super) struct BotFlags {
    /// Seconds that a bot may compute or sleep for a move [default: 1]
    #[arg(long, value_name = "S")]
    move_timeout: Option<f64>,
    /// Seconds that a bot may take to load [default: 30]
    #[arg(long, value_name = "S")]
    start_timeout: Option<f64>,
    /// Seconds by which the moves of one match may overrun, all told [default: 0]
    #[arg(long, value_name = "S")]
    overage: Option<f64>,
    /// Megabytes of memory that a bot may really use [default: 2048]
    #[arg(long, value_name = "MB")]
    bot_memory: Option<u64>,
    /// How Python files are written [default: detected]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice::<Convention>())]
    convention: Option<Convention>,
    /// A Python file whose adapt(bot) calls bots that follow a contest's own convention
    #[arg(long, value_name = "FILE")]
    adapter: Option<PathBuf>,
    /// A folder or archive is a class, such as a course's download: one row for each student
    #[arg(long)]
    class: bool,
    /// With --class, a table of submission,name; it also lists who handed in nothing
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
    /// The Python 3 for bots [default: from PATH]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// The Python 2.7 for rpscontest scripts [default: from PATH]
    #[arg(long, value_name = "PATH")]
    python2: Option<PathBuf>,
    /// Trust programs to forget each match, and do not start them anew for the next
    #[arg(long)]
    reuse_processes: bool,
    /// A file or folder that bots may read besides their own work; repeat it for more
    #[arg(long, value_name = "PATH")]
    bot_read: Vec<PathBuf>,
    /// An environment variable that bots get too; its value is never stored or shown
    #[arg(long, value_name = "NAME")]
    bot_env: Vec<String>,
    /// Let bots read and write anywhere and use the network, as any program of yours can
    #[arg(long)]
    unconfined: bool,
    /// A file or folder that bots may not read, even if it lies with their work
    #[arg(long, value_name = "PATH")]
    hide: Vec<PathBuf>,
}

impl BotFlags {
    pub fn options(&self) -> BotOptions {
        let Self {
            move_timeout,
            start_timeout,
            overage,
            bot_memory,
            convention,
            adapter,
            class,
            names,
            python,
            python2,
            reuse_processes,
            unconfined,
            bot_read,
            bot_env,
            hide,
        } = self.clone();
        BotOptions {
            move_timeout,
            start_timeout,
            overage,
            bot_memory,
            convention,
            adapter,
            class,
            names,
            python,
            python2,
            reuse_processes,
            unconfined,
            bot_read,
            bot_env,
            hide,
            own: Vec::new(),
        }
    }
}
