//! Plays the matches of one pair.

mod earnings;
mod episodes;
mod finish;
mod in_library;
mod noise;
mod pair;
mod plain;
mod play;
mod stopwatch;
mod tally;
mod together;
pub(crate) mod vector;

pub(crate) use earnings::Earnings;
pub(crate) use episodes::Episodes;
pub use episodes::{MatchEnd, Steps};
pub(crate) use finish::{Finish, MatchRecord};
pub(crate) use pair::{Pair, format_of};
pub(crate) use plain::{Match, Side, player_of};
pub(crate) use stopwatch::MoveTime;
pub use tally::Tally;
pub(crate) use tally::{Detail, Forfeit, Moves, Played};
pub(crate) use together::Witness;
