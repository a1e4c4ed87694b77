//! How quickly a pair plays, and so how many of its matches to play at once.

use crate::engine::Pair;
use crate::lanes::{MAX_LANES, Simd};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What a batch should take. Threads finish within about this of each other.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(50);
/// Fewer matches than this waste much of a loop that plays them side by side...
const EFFICIENT_BATCH: u64 = 64;
/// ...so a batch may take up to this long to have that many.
const LONGEST_BATCH: Duration = Duration::from_millis(200);
/// The factor by which a batch may grow at once, since a few matches predict the time of many badly.
const MOST_GROWTH: u64 = 64;
/// The vector loop plays this many rounds in about a millisecond. On a busy machine the timings
/// would otherwise shrink its batches until they were mostly overhead.
const LEAST_VECTOR_ROUNDS: u64 = 1 << 20;
/// The same for columns: about a millisecond in `rps`, and a fifth of a second in 101 shapes.
const LEAST_COLUMN_ROUNDS: u64 = 1 << 17;

/// What plays a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    /// Tables and counters alone.
    Vector,
    /// Built-ins on columns, whose speed is known roughly, if a whole column fits in memory.
    Columns,
    Code,
    Bot,
}

impl Engine {
    pub fn of(pair: &Pair) -> Self {
        if pair.is_bit_sliced() {
            Self::Vector
        } else if pair.has_bot() {
            Self::Bot
        } else if pair.declared_batch_size().is_some_and(|size| size >= Self::Columns.width()) {
            Self::Columns
        } else {
            Self::Code
        }
    }

    /// This many matches take no longer than one.
    pub fn width(self) -> u64 {
        match self {
            Self::Vector => MAX_LANES,
            Self::Columns => Simd::best().column(),
            Self::Code | Self::Bot => 1,
        }
    }

    /// About so many matches, but a number that leaves no lane idle.
    pub fn filling(self, matches: u64) -> u64 {
        (matches / self.width()).max(1) * self.width()
    }
}

/// A pair's engine and measured speed, shared by the threads that play it.
#[derive(Debug)]
pub(super) struct Pace {
    pub engine: Engine,
    least_batch: u64,
    batch: AtomicU64,
}

impl Pace {
    /// A user's code can be arbitrarily slow, so it starts with a single match.
    pub fn new(engine: Engine, longest_match: u32) -> Self {
        let least_batch = match engine {
            Engine::Vector => {
                LEAST_VECTOR_ROUNDS.div_ceil(longest_match.into()).next_multiple_of(MAX_LANES)
            }
            Engine::Columns => engine.filling(LEAST_COLUMN_ROUNDS / u64::from(longest_match)),
            Engine::Code | Engine::Bot => 1,
        };
        Self { engine, least_batch, batch: least_batch.into() }
    }

    /// How many matches to play at once.
    pub fn batch(&self) -> u64 {
        self.batch.load(Relaxed)
    }

    /// Sizes the next batch from the time that one took.
    pub fn measured(&self, matches: u64, time: Duration) {
        let fit = |limit: Duration| (matches as f64 * limit.div_duration_f64(time)) as u64;
        let batch = fit(BATCH_TIME).max(fit(LONGEST_BATCH).min(EFFICIENT_BATCH));
        let most = self.batch().saturating_mul(MOST_GROWTH);
        self.batch.store(self.engine.filling(batch.min(most)).max(self.least_batch), Relaxed);
    }
}

/// Up to `count` matches from the start of a range. Where it can, it ends on a whole vector.
pub(super) fn front(Range { start, end }: Range<u64>, count: u64) -> Range<u64> {
    let limit = start.saturating_add(count);
    let whole_vectors = Some(limit - limit % MAX_LANES).filter(|&edge| edge > start);
    start..if limit >= end { end } else { whole_vectors.unwrap_or(limit) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first few batches of a pair whose matches each take this long.
    fn batches(engine: Engine, a_match: Duration) -> [u64; 4] {
        let pace = Pace::new(engine, 1000);
        std::array::from_fn(|_| {
            let batch = pace.batch();
            pace.measured(batch, a_match * batch as u32);
            batch
        })
    }

    #[test]
    fn batches_grow_until_they_fill_their_time() {
        let micros = Duration::from_micros;
        assert_eq!(batches(Engine::Code, micros(3)), [1, 64, 4096, 16_666]);
        assert_eq!(batches(Engine::Code, micros(2000)), [1, 64, 64, 64]);
        assert_eq!(batches(Engine::Code, micros(30_000)), [1, 6, 6, 6]);
        assert_eq!(batches(Engine::Code, micros(5_000_000)), [1; 4]);
        assert_eq!(batches(Engine::Code, Duration::ZERO), [1, 64, 4096, 262_144]);
        assert_eq!(batches(Engine::Vector, micros(1000)), [1536; 4]);
    }

    #[test]
    fn a_batch_fills_its_columns_however_long_the_matches() {
        let (pace, column) = (Pace::new(Engine::Columns, 1_000_000), Simd::best().column());
        assert_eq!(pace.batch(), column);
        for (milliseconds, columns) in [(5000, 1), (130, 1), (70, 2)] {
            pace.measured(column, Duration::from_millis(milliseconds));
            assert_eq!(pace.batch(), columns * column);
        }
    }

    #[test]
    fn a_batch_ends_on_a_whole_vector_if_it_passes_one() {
        assert_eq!(front(1..5000, 64), 1..65);
        assert_eq!(front(65..5000, 1000), 65..1024);
        assert_eq!(front(65..1000, u64::MAX), 65..1000);
    }
}
