//! Measures speed: of the workloads that `roshambo bench`, criterion and the gate share, and of a
//! user's own strategies and bots.

mod answer;
mod export;
mod figure;
mod history;
mod median;
mod sample;
mod speed;
mod stopwatch;
mod workloads;

pub use answer::Benchmarks;
pub use export::Export;
pub use figure::{Figure, Measurement, Versus};
pub(crate) use history::History;
pub(crate) use sample::Sampler;
pub(crate) use speed::Baseline;
pub use workloads::{bot_round_trips, corners, kernels, search, strategies, tournaments};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::lanes::Simd;
use crate::observer::Observer;
use std::time::{Duration, Instant};

/// Measures the engine's own workloads, each for `budget`. For the `gate` they are on every
/// instruction set and on one thread, and the only bot is Python's.
pub(crate) fn engine(
    gate: bool,
    budget: Duration,
    observer: &dyn Observer,
    cancel: &Cancel,
) -> Result<Vec<Figure>> {
    let mut workloads = if gate { kernels() } else { workloads::kernels_on([Simd::best()]) };
    workloads.extend([workloads::champion(), search()?]);
    workloads.extend(tournaments()?.into_iter().filter(|workload| !gate || workload.threads == 1));
    workloads.extend(corners()?);
    for bot in bot_round_trips().take(if gate { 1 } else { usize::MAX }) {
        match bot {
            Ok(workload) => workloads.push(workload),
            Err(error) => {
                observer.note(format_args!("a bot's round trip is left out: {}", error.marked()))
            }
        }
    }
    let add = observer.counter(workloads.len() as u64, "benchmarks");
    let measure = |workload: &Workload| {
        let rate = workload.rounds_per_second(budget, cancel)?;
        add(1);
        let figure = Figure::new(&workload.name, Measurement::exactly(rate.recip()));
        Ok(Figure { simd: workload.simd, threads: workload.threads, ..figure })
    };
    workloads.iter().map(measure).collect()
}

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
    /// Does the work once, and returns the rounds played. `scripts/bench-gate` counts the
    /// instructions of this function, by its name.
    #[inline(never)]
    pub fn play(&self) -> u64 {
        std::hint::black_box((self.work)())
    }

    /// The rate of its fastest repetition: whatever else the machine does can only slow it down.
    /// With no time to spend, it is played exactly once.
    fn rounds_per_second(&self, budget: Duration, cancel: &Cancel) -> Result<f64> {
        let (began, mut best) = (Instant::now(), 0.0_f64);
        loop {
            cancel.check()?;
            let start = Instant::now();
            let rounds = self.play();
            best = best.max(rounds as f64 / start.elapsed().as_secs_f64().max(1e-9));
            if began.elapsed() >= budget {
                return Ok(best);
            }
        }
    }
}
