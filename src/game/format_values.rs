//! The values of the format's options that are more than a number.

use crate::choice::choices;
use crate::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

choices! {
    /// A well-known format.
    pub enum Preset {
        /// 1000 rounds, draw margin 50
        Competition = "competition",
        /// 999 rounds, draw margin 19, and 60 s of overage a match
        Kaggle = "kaggle",
        /// First to 3,5
        Handicap = "handicap",
    }
}

/// The round wins that end a match for each side, if any. It parses from `20`, `3,5` or `none`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FirstTo(pub Option<[u32; 2]>);

impl FromStr for FirstTo {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        match (a.trim().parse(), b.trim().parse()) {
            (Ok(a), Ok(b)) => Ok(Self(Some([a, b]))),
            _ => Err(Error::input(
                "expected up to 1,000,000 wins, two such numbers as in 3,5, or none",
            )),
        }
    }
}

impl fmt::Display for FirstTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([a, b]) if a == b => write!(f, "{a}"),
            Some([a, b]) => write!(f, "{a},{b}"),
            None => f.write_str("none"),
        }
    }
}

/// The cap on the rounds of a match, if any. It parses from `100` or `none`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MaxRounds(pub Option<u32>);

impl FromStr for MaxRounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        text.parse()
            .map(|cap| Self(Some(cap)))
            .map_err(|_| Error::input("expected up to 10,000,000 rounds, or none"))
    }
}

impl fmt::Display for MaxRounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(cap) => write!(f, "{cap}"),
            None => f.write_str("none"),
        }
    }
}
