//! Pure functions from tallies to intervals, ratings and verdicts, and the exact solver.

pub(crate) mod exact;
