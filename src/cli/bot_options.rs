//! The options of every command that can run a bot.

use super::options::Preset;
use crate::bot::{Convention, Home, Limits, Settings};
use crate::error::Result;
use std::path::PathBuf;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Bots", about = None, long_about = None)]
pub(super) struct BotOptions {
    /// Seconds that a bot may compute or sleep for a move [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    move_timeout: Option<f64>,
    /// Seconds that a bot may take to load [default: 30]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start_timeout: Option<f64>,
    /// Seconds by which the moves of one match may overrun, all told [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    overage: Option<f64>,
    /// Megabytes of memory that a bot may really use [default: 2048]
    #[arg(long, value_name = "MB")]
    bot_memory: Option<u64>,
    /// How Python files are written [default: detected]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    convention: Option<Convention>,
    /// The Python 3 for bots [default: from PATH]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
    /// The Python 2.7 for rpscontest scripts [default: from PATH]
    #[arg(long, value_name = "PATH")]
    python2: Option<PathBuf>,
    /// Let bots write anywhere and use the network, as any program of yours can
    #[arg(long)]
    unconfined: bool,
}

impl BotOptions {
    /// Whether the user said anything about how long a move may take.
    pub fn time_was_chosen(&self) -> bool {
        self.move_timeout.is_some() || self.overage.is_some()
    }

    /// The defaults or a run's settings, then the preset, then the explicit options.
    pub fn over(&self, base: Settings, preset: Option<Preset>) -> Result<Settings> {
        let preset_overage = (preset == Some(Preset::Kaggle)).then(|| Home::kaggle().overage);
        let limits = Limits {
            move_timeout: self.move_timeout.unwrap_or(base.limits.move_timeout),
            start_timeout: self.start_timeout.unwrap_or(base.limits.start_timeout),
            overage: self.overage.or(preset_overage).unwrap_or(base.limits.overage),
            bot_memory: self.bot_memory.unwrap_or(base.limits.bot_memory),
        };
        limits.check()?;
        Ok(Settings {
            limits,
            convention: self.convention.or(base.convention),
            python: self.python.clone().or(base.python),
            python2: self.python2.clone().or(base.python2),
            unconfined: self.unconfined || base.unconfined,
            ..base
        })
    }
}
