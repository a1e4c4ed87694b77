//! Pure functions from tallies to intervals, ratings and verdicts, and the exact solver.
//!
//! Stored figures must be the same bytes on every machine, so sums run in name order and
//! everything beyond arithmetic and square roots comes from `libm`.

mod estimate;
pub(crate) mod exact;
mod field;
pub(crate) mod habits;
mod rates;
mod significance;
mod standings;

pub(crate) use estimate::Interval;
pub(crate) use field::Field;
pub(crate) use rates::Rates;
pub use standings::Standing;
pub(crate) use standings::{Gap, Standings};
