//! The workloads that `roshambo bench`, the criterion benchmarks and the gate all measure.

mod workloads;

pub use workloads::{bot_round_trip, kernels, strategies, tournaments};
pub(crate) use workloads::{champion, kernels_on};

use std::time::{Duration, Instant};

/// A fixed piece of work, a millisecond or so long.
pub struct Workload {
    /// What it measures.
    pub name: String,
    /// The widest instruction set that it may use.
    pub simd: &'static str,
    /// The threads that it plays on.
    pub threads: usize,
    work: Box<dyn Fn() -> u64>,
}

impl Workload {
    /// Does the work once, and gives the rounds played. `scripts/bench-gate` counts the
    /// instructions of this function, by its name.
    #[inline(never)]
    pub fn play(&self) -> u64 {
        std::hint::black_box((self.work)())
    }

    /// The rate of its fastest repetition: whatever else the machine does can only slow it down.
    /// With no time to spend, it is played exactly once.
    pub(crate) fn rounds_per_second(&self, budget: Duration) -> f64 {
        let (began, mut best) = (Instant::now(), 0.0_f64);
        loop {
            let start = Instant::now();
            let rounds = self.play();
            best = best.max(rounds as f64 / start.elapsed().as_secs_f64().max(1e-9));
            if began.elapsed() >= budget {
                return best;
            }
        }
    }
}
