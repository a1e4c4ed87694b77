//! How bots are run.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// How bots are run. A run stores this, so that its matches can be replayed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub limits: Limits,
    /// Files and folders that no bot may read, such as the run.
    #[serde(skip)]
    pub hidden: Vec<PathBuf>,
    /// Whether a bot's prints go to our stderr as they come.
    #[serde(skip)]
    pub echo: bool,
}

/// What a bot may use before it forfeits.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Seconds for a move.
    pub move_timeout: f64,
    /// Seconds to load.
    pub start_timeout: f64,
    /// Seconds by which the moves of one match may overrun, all told.
    pub overage: f64,
    /// Megabytes really in use.
    pub bot_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { move_timeout: 1.0, start_timeout: 30.0, overage: 0.0, bot_memory: 2048 }
    }
}
