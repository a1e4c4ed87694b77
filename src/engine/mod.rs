//! Plays the matches of one pair.

mod noise;
mod pair;
mod plain;
mod tally;
mod timeouts;
pub(crate) mod vector;

pub(crate) use pair::Pair;
pub(crate) use plain::{Finish, Match, Side};
pub use tally::Tally;
pub(crate) use tally::{Forfeit, MatchRecord, Played};
pub(crate) use timeouts::{TIMEOUTS_TO_GIVE_UP, Timeouts};
