//! The options of every command that can run a bot.

use super::options::Preset;
use crate::bot::{Limits, Settings};
use crate::error::Result;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Bots", about = None, long_about = None)]
pub(super) struct BotOptions {
    /// Seconds that a bot may take for a move [default: 1]
    #[arg(long, value_name = "S")]
    move_timeout: Option<f64>,
}

impl BotOptions {
    /// The defaults or a run's settings, then the preset, then the explicit options.
    pub fn over(&self, base: Settings, preset: Option<Preset>) -> Result<Settings> {
        let limits = Limits {
            move_timeout: self.move_timeout.unwrap_or(base.limits.move_timeout),
            overage: if preset == Some(Preset::Kaggle) { 60.0 } else { base.limits.overage },
            ..base.limits
        };
        Ok(Settings { limits, ..base })
    }
}
