//! The options that several commands share.

use super::Console;
use super::console::warn;
use crate::engine::Tally;
use crate::error::{Error, Result, ensure};
use crate::game::{Format, Game, Targets};
use rand::TryRng;
use std::str::FromStr;

const MAX_THREADS: u64 = 1024;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct GameOption {
    /// rps, rpsls, an odd number of shapes up to 101, or a game file [default: rps]
    #[arg(long, value_name = "GAME")]
    pub game: Option<String>,
}

impl GameOption {
    pub fn load(&self) -> Result<Game> {
        let (game, warnings) = Game::load(self.game.as_deref().unwrap_or("rps"))?;
        warnings.iter().for_each(warn);
        Ok(game)
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Match format", about = None, long_about = None)]
pub(super) struct FormatOptions {
    /// Round wins that end a match; with A,B the sides have different targets [default: 20]
    #[arg(long, value_name = "N|A,B|none")]
    pub first_to: Option<FirstTo>,
    /// The cap on rounds, at which the side that leads takes the match [default: 100; none in play]
    #[arg(long, value_name = "N|none")]
    pub max_rounds: Option<Cap>,
    /// Exactly N rounds: no target, and a cap of N
    #[arg(long, value_name = "N", conflicts_with_all = ["first_to", "max_rounds"])]
    pub rounds: Option<u32>,
    /// At the cap, a lead of N or less is a draw too [default: 0]
    #[arg(long, value_name = "N")]
    pub draw_margin: Option<u32>,
    /// The chance that a move is replaced by a uniformly random shape [default: 0]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub noise: Option<f64>,
    /// A well-known format; the options above win over it
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub preset: Option<Preset>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Preset {
    /// 1000 rounds, draw margin 50
    Competition,
    /// 999 rounds, draw margin 19, and 60 s of overage a match
    Kaggle,
    /// First to 3,5
    Handicap,
}

impl FormatOptions {
    /// Whether the user said anything about how long a match is.
    pub fn length_was_chosen(&self) -> bool {
        self.first_to.is_some()
            || self.max_rounds.is_some()
            || self.rounds.is_some()
            || self.preset.is_some()
    }

    /// The command's default, then the preset, then the explicit options.
    pub fn over(&self, default: Format) -> Result<Format> {
        let preset = match self.preset {
            None => default,
            Some(Preset::Competition) => Format::competition(),
            Some(Preset::Kaggle) => Format::kaggle(),
            Some(Preset::Handicap) => Format { first_to: Some([3, 5]), ..default },
        };
        let length = self.rounds.map_or(preset, Format::rounds);
        let format = Format {
            first_to: self.first_to.map_or(length.first_to, |FirstTo(targets)| targets),
            max_rounds: self.max_rounds.map_or(length.max_rounds, |Cap(cap)| cap),
            draw_margin: self.draw_margin.unwrap_or(preset.draw_margin),
            noise: self.noise.unwrap_or(preset.noise),
        };
        format.check().map(|()| format)
    }

    /// As [`Self::over`], with a warning if the cap makes a target unreachable.
    pub fn format(&self, default: Format, console: &Console) -> Result<Format> {
        let format = self.over(default)?;
        if let (Some([a, b]), Some(cap)) = (format.first_to, format.max_rounds)
            && a.max(b) > cap
        {
            console.warn(format_args!(
                "a target of {} wins is unreachable within the cap of {cap} rounds; \
                 raise --max-rounds, or use --rounds {cap} for matches of that length",
                a.max(b)
            ));
        }
        Ok(format)
    }

    /// An explicit cap or margin that changed nothing was probably meant as a match's length.
    pub fn warn_if_idle(&self, format: &Format, all: &Tally, console: &Console) {
        if let Some(Cap(Some(cap))) = self.max_rounds
            && format.first_to.is_some()
            && all.capped == 0
        {
            console.warn(format_args!(
                "--max-rounds {cap} affected no match, as each ended on its target; \
                 for matches of exactly that length, use --rounds {cap}"
            ));
        }
        if let Some(margin @ 1..) = self.draw_margin
            && all.drawn_by_margin == 0
        {
            console.warn(format_args!(
                "--draw-margin {margin} affected no match: it counts only at the cap, \
                 which every match reaches with --rounds N"
            ));
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct FirstTo(pub Targets);

impl FromStr for FirstTo {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        match (a.trim().parse(), b.trim().parse()) {
            (Ok(a), Ok(b)) => Ok(Self(Some([a, b]))),
            _ => Err("expected up to 1,000,000 wins, two such numbers as in 3,5, or none"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cap(pub Option<u32>);

impl FromStr for Cap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        text.parse()
            .map(|cap| Self(Some(cap)))
            .map_err(|_| "expected up to 10,000,000 rounds, or none")
    }
}

/// The value of `--seed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    /// A random seed is below 2^53, so that every reader of JSON keeps it exactly.
    pub fn value(self) -> Result<u64> {
        match self {
            Self::Fixed(seed) => Ok(seed),
            Self::Random => (rand::rngs::SysRng.try_next_u64().map(|bits| bits >> 11))
                .map_err(|error| Error::failed(format!("the system gave no random seed: {error}"))),
        }
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        text.parse()
            .map(Self::Fixed)
            .map_err(|_| "expected a whole number from 0 to 2^64 - 1, or random")
    }
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct ThreadsOption {
    /// Threads to play on; this never changes a result [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<u64>,
}

impl ThreadsOption {
    /// Sizes rayon's pool. Call it once, before any parallel work.
    pub fn apply(self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        ensure!(
            (1..=MAX_THREADS).contains(&threads),
            "--threads is 1 to {MAX_THREADS}, not {threads}"
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global();
        pool.map_err(|error| Error::failed(format!("cannot start {threads} threads: {error}")))
    }
}
