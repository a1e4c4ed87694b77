//! Who plays whom, in parallel, and the run that stores it.

mod play;
mod results;
mod roster;
mod settings;
pub(crate) mod spec;

pub use play::Tournament;
pub(crate) use results::PairResult;
pub use results::Results;
pub(crate) use roster::{Member, Role, Roster};
pub(crate) use settings::{CsvStyle, MAX_MATCHES, Points, Settings};
