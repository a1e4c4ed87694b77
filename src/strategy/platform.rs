//! The courses and contests that bots are written for, each with its native format.

use crate::game::Format;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Platform {
    Freecodecamp,
    Rpscontest,
    Kaggle,
    /// The International RoShamBo Programming Competition.
    Competition,
}

impl Platform {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freecodecamp => "freeCodeCamp",
            Self::Rpscontest => "rpscontest",
            Self::Kaggle => "Kaggle",
            Self::Competition => "the RoShamBo competition",
        }
    }

    pub(crate) fn format(self) -> Format {
        match self {
            Self::Freecodecamp | Self::Rpscontest => Format::rounds(1000),
            Self::Kaggle => Format::kaggle(),
            Self::Competition => Format::competition(),
        }
    }

    /// The seconds by which the moves of one match may overrun there, all told.
    pub(crate) fn overage(self) -> f64 {
        if self == Self::Kaggle { 60.0 } else { 0.0 }
    }

    /// The options that give its format and overage, as a message marks them.
    pub(crate) fn options(self) -> &'static str {
        match self {
            Self::Freecodecamp | Self::Rpscontest => "[opt\0rounds=1000]",
            Self::Kaggle => "[opt\0preset=kaggle]",
            Self::Competition => "[opt\0preset=competition]",
        }
    }
}
