//! A game from what the user typed.

use super::{Game, file};
use crate::error::{Error, Result, ensure};
use crate::text::did_you_mean;
use std::path::Path;
use std::str::FromStr;

impl Game {
    /// Reads `rps`, `rpsls`, a number of shapes, or a game file's path. Also gives
    /// warnings about the file.
    pub(crate) fn load(text: &str) -> Result<(Self, Vec<String>)> {
        let game = match (text.to_lowercase().as_str(), text.parse()) {
            ("rps" | "rock-paper-scissors", _) => Self::rps(),
            ("rpsls" | "rock-paper-scissors-lizard-spock", _) => Self::rpsls(),
            (_, Ok(count)) => Self::balanced(count)?,
            _ => {
                let path = Path::new(text);
                ensure!(
                    !text.is_empty() && path.exists(),
                    "no game or file is called '{text}': a game is rps, rpsls, \
                     an odd number of shapes or a game file{}",
                    did_you_mean(text, ["rps", "rpsls"])
                );
                return file::read(path).map(|(game, warnings)| (game.read_from(text), warnings));
            }
        };
        Ok((game, Vec::new()))
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads `rps`, `rpsls`, an odd number of shapes, or the path of a game file.
    fn from_str(text: &str) -> Result<Self> {
        Self::load(text).map(|(game, _)| game)
    }
}
