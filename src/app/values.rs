//! The value of the option `seed`.

use crate::error::{Error, Result};
use crate::tournament::seed;
use std::fmt;
use std::str::FromStr;

/// The source of all chance. It parses from a whole number or `random`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seed {
    /// This one.
    Fixed(u64),
    /// One from the system, which the answer gives.
    Random,
}

impl Default for Seed {
    fn default() -> Self {
        Self::Fixed(0)
    }
}

impl Seed {
    pub(crate) fn value(self) -> Result<u64> {
        match self {
            Self::Fixed(seed) => Ok(seed),
            Self::Random => seed::draw(),
        }
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        text.parse()
            .map(Self::Fixed)
            .map_err(|_| Error::input("expected a whole number from 0 to 2^64 - 1, or random"))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(seed) => write!(f, "{seed}"),
            Self::Random => f.write_str("random"),
        }
    }
}
