//! Who plays whom, in parallel, and the run that stores it.

mod bot_matches;
mod builder;
mod ledger;
mod play;
mod probe;
mod results;
mod roster;
mod schedule;
mod settings;
mod shard;
pub(crate) mod spec;
mod store;

pub(crate) use bot_matches::skipped;
pub use builder::Tournament;
pub(crate) use play::Session;
pub(crate) use results::PairResult;
pub use results::Results;
pub(crate) use roster::{Member, Role, Roster};
pub(crate) use schedule::TIMEOUTS_TO_GIVE_UP;
pub(crate) use settings::{CsvStyle, MAX_MATCHES, Points, Settings};
pub(crate) use shard::Shard;
pub(crate) use store::{Manifest, Run, RunLock, merge};
