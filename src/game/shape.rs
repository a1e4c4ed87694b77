//! The small values that a match is made of.

use serde::{Deserialize, Serialize};

/// One of a game's shapes, by its place in the game's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shape(u8);

impl Shape {
    /// The shape at this place, from 0. In `rps`, 0 is rock, 1 paper and 2 scissors.
    #[inline]
    pub const fn new(index: usize) -> Self {
        // Saturates, so that a wild index stays an illegal move rather than wrapping to a legal one.
        Self(if index < 255 { index as u8 } else { 255 })
    }

    /// Its place in the game's list, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What both sides played in a round, seen from one of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Round {
    /// This side's shape.
    pub mine: Shape,
    /// The opponent's shape.
    pub theirs: Shape,
}

impl Round {
    /// The same round, seen from the other side.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }
}

/// How a round or a match went for one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// This side won.
    Win,
    /// Neither side won.
    Draw,
    /// The opponent won.
    Loss,
}

impl std::str::FromStr for Outcome {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(text.to_lowercase().into())
    }
}

impl Outcome {
    /// How it went for the other side.
    #[must_use]
    pub const fn flipped(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Draw => Self::Draw,
            Self::Loss => Self::Win,
        }
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub const fn margin(self) -> i32 {
        1 - self as i32
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
        }
    }
}
