//! Plays the matches of one pair.

mod noise;
mod pair;
mod plain;
mod tally;
pub(crate) mod vector;

pub(crate) use pair::Pair;
pub(crate) use plain::{Finish, Match, Side};
pub use tally::Tally;
pub(crate) use tally::{Forfeit, MatchRecord, Played};
