//! Pure functions from tallies to intervals, ratings and verdicts, the exact solver, and the
//! sequential comparison, which alone plays matches.
//!
//! Stored figures must be the same bytes on every machine, so sums run in name order and
//! everything beyond arithmetic and square roots comes from `libm`.

pub(crate) mod comparison;
mod cycles;
mod dominance;
pub(crate) mod dynamics;
mod earned;
mod estimate;
pub(crate) mod exact;
mod field;
pub(crate) mod habits;
mod leadership;
mod meta_game;
mod population_score;
mod rates;
mod ratings;
pub(crate) mod readiness;
mod significance;
mod standings;
#[cfg(test)]
mod tests;

pub(crate) use cycles::Cycles;
pub(crate) use dominance::Dominance;
pub(crate) use earned::Earned;
pub use estimate::Interval;
pub(crate) use estimate::mean_worth;
pub(crate) use field::Field;
pub(crate) use leadership::{CellScore, Contender, LeadChange, Leadership};
pub(crate) use meta_game::{MetaGame, Nash};
pub(crate) use population_score::PopulationScore;
pub(crate) use rates::Rates;
pub(crate) use ratings::Ratings;
pub(crate) use significance::t_95;
pub use standings::Standing;
pub(crate) use standings::{Gap, Standings};
