//! Everything about a tournament but its entrants.

use crate::bot;
use crate::error::{Error, Result, ensure};
use crate::game::{Format, Game};
use crate::text::grouped;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

pub(crate) const MAX_MATCHES: u64 = 10_000_000_000;
const MAX_POINTS: f64 = 1e6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub seed: u64,
    /// For each pair.
    pub matches: u64,
    pub format: Format,
    pub points: Points,
    pub save_matches: bool,
    pub csv_style: CsvStyle,
    pub bots: bot::Settings,
    pub game: Game,
    /// Only for showing the command again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<Typed>,
}

/// The SPECs as they were typed, which the entrants do not tell: one may have been a pattern.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Typed {
    pub strategies: Vec<String>,
    pub against: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            matches: 1000,
            format: Format::default(),
            points: Points::default(),
            save_matches: false,
            csv_style: CsvStyle::default(),
            bots: bot::Settings::default(),
            game: Game::rps(),
            typed: None,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(
            (1..=MAX_MATCHES).contains(&self.matches),
            "a pair plays 1 to {} matches, not {}",
            grouped(MAX_MATCHES),
            self.matches
        );
        self.format.check()?;
        self.points.check()
    }
}

/// The points for a match.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Points {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Default for Points {
    fn default() -> Self {
        Self { win: 2.0, draw: 1.0, loss: 0.0 }
    }
}

impl Points {
    fn check(&self) -> Result<()> {
        let Self { win, draw, loss } = *self;
        ensure!(
            [win, draw, loss].iter().all(|points| points.abs() <= MAX_POINTS),
            "the points for a match are between -1,000,000 and 1,000,000, not {self}"
        );
        ensure!(
            win > loss && (loss..=win).contains(&draw),
            "a win must earn more than a loss, and a draw lie between them, unlike {self}"
        );
        Ok(())
    }
}

impl FromStr for Points {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Vec<_> =
            text.split([',', '/']).map(|number| number.trim().parse().ok()).collect();
        let [Some(win), Some(draw), Some(loss)] = numbers[..] else {
            return Err(Error::input(
                "expected the points for a win, a draw and a loss, such as 2,1,0",
            ));
        };
        let points = Self { win, draw, loss };
        points.check().map(|()| points)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.win, self.draw, self.loss)
    }
}

/// How CSV files are spelt.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CsvStyle {
    /// UTF-8 with LF
    #[default]
    Plain,
    /// Also a BOM and CRLF
    Excel,
    /// Also semicolons and decimal commas
    ExcelEu,
}
