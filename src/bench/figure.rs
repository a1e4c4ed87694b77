//! What `bench` reports.

use crate::analysis::Interval;
use crate::lanes::Simd;
use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The speed of one workload, strategy or bot. It serialises as `bench`'s JSON.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// In UTC, as `2026-01-31`.
    pub date: String,
    /// The version of roshambo.
    pub version: &'static str,
    /// The processor's brand.
    pub cpu: String,
    /// The widest instruction set that it may use.
    pub simd: &'static str,
    /// The threads that it played on.
    pub threads: usize,
    /// The workload's name, or the strategy's.
    pub benchmark: String,
    /// The rate, rounded to a whole number.
    pub rounds_per_second: u64,
    /// The time for a round. That of a workload is its fastest, and has no bounds.
    #[serde(skip_serializing_if = "Measurement::has_no_bounds")]
    pub round_seconds: Measurement,
    /// For a bot: the time from starting its process to its first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_seconds: Option<Measurement>,
    /// For a bot: the median time of its moves, without each match's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_move_seconds: Option<f64>,
    /// For a bot: the longest of those moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_move_seconds: Option<f64>,
    /// How it compares with the baseline, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<Versus>,
}

/// A measured value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The estimate.
    pub value: f64,
    /// The ends of its 95% interval, the lower first.
    pub interval: Option<[f64; 2]>,
}

/// How much slower a strategy is than the baseline.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The baseline's name.
    pub baseline: String,
    /// How much longer a round takes. It is negative for a faster strategy.
    pub slower_percent: Measurement,
    /// The slowdown that counts as a regression.
    pub threshold_percent: f64,
    /// Whether the whole interval is above the threshold.
    pub regression: bool,
}

impl Measurement {
    pub(super) fn exactly(value: f64) -> Self {
        Self { value, interval: None }
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        let interval = self.interval.map(|ends| ends.map(|end| end * factor));
        Self { value: self.value * factor, interval }
    }

    /// From the time for a round to rounds a second.
    pub(super) fn inverse(self) -> Self {
        let interval = self.interval.map(|[low, high]| [high.recip(), low.recip()]);
        Self { value: self.value.recip(), interval }
    }

    fn has_no_bounds(&self) -> bool {
        self.interval.is_none()
    }
}

impl From<Interval> for Measurement {
    fn from(Interval { value, low, high }: Interval) -> Self {
        Self { value, interval: Some([low, high]) }
    }
}

impl Figure {
    /// A figure for one thread, dated today and describing this machine.
    pub(super) fn new(benchmark: &str, round_seconds: Measurement) -> Self {
        Self {
            date: humantime::format_rfc3339(std::time::SystemTime::now()).to_string()[..10].into(),
            version: env!("CARGO_PKG_VERSION"),
            cpu: processor(),
            simd: Simd::best().name(),
            threads: 1,
            benchmark: benchmark.into(),
            rounds_per_second: round_seconds.value.recip().round() as u64,
            round_seconds,
            start_seconds: None,
            median_move_seconds: None,
            worst_move_seconds: None,
            versus: None,
        }
    }
}

fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).into()
}
