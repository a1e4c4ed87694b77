//! A game from what the user typed.

use super::Game;
use crate::error::{Error, Result};
use crate::text::did_you_mean;
use std::str::FromStr;

impl FromStr for Game {
    type Err = Error;

    /// Reads `rps`, `rpsls` or a number of shapes.
    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "rps" => Ok(Self::rps()),
            "rpsls" => Ok(Self::rpsls()),
            other => other.parse().map(Self::balanced).unwrap_or_else(|_| {
                Err(Error::input(format!(
                    "no game '{text}'{}",
                    did_you_mean(text, ["rps", "rpsls"])
                )))
            }),
        }
    }
}
