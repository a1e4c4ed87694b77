//! The order and the pieces in which matches are played. Neither changes a result.
//!
//! Work goes round all the pairs in passes that grow fourfold, so that an unfinished run has
//! some matches of every pair.

use super::Shard;
use super::ledger::Ledger;
use crate::engine::{Pair, TIMEOUTS_TO_GIVE_UP};
use crate::lanes::MOST_LANES;
use std::ops::Range;

const GROWTH: u64 = 4;
/// Enough that the threads finish a pass together.
const UNITS_PER_THREAD: u64 = 16;
/// Bounds the memory that a unit's saved matches take.
const MOST_SAVED_MATCHES: u64 = 1 << 15;

/// What plays a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Vector,
    Plain,
    Bot,
}

impl Pace {
    pub fn of(pair: &Pair) -> Self {
        if pair.is_vectorised() {
            Self::Vector
        } else if pair.entrants.iter().any(|entrant| entrant.program().is_some()) {
            Self::Bot
        } else {
            Self::Plain
        }
    }

    /// Fewer matches than this take no less time.
    fn grain(self) -> u64 {
        if self == Self::Vector { MOST_LANES } else { 1 }
    }

    /// About the rounds of a unit: from a few milliseconds' work to a second's.
    fn unit_rounds(self) -> u64 {
        match self {
            Self::Vector => 1 << 25,
            Self::Plain => 1 << 16,
            Self::Bot => 1 << 17,
        }
    }

    /// The matches that a pair has played by the end of a pass.
    fn matches_by(self, pass: u32) -> u64 {
        match self {
            Self::Vector => 8 * MOST_LANES * GROWTH.pow(pass),
            Self::Plain => 128 * GROWTH.pow(pass),
            Self::Bot if pass == 0 => TIMEOUTS_TO_GIVE_UP,
            // Each pass starts the bots' interpreters again, which costs as much as many matches.
            Self::Bot => 8 * GROWTH.pow(pass),
        }
    }
}

/// Some matches of a pair, for one thread.
#[derive(Debug)]
pub(super) struct Unit {
    pub pair: usize,
    pub matches: Range<u64>,
}

#[derive(Debug)]
pub(super) struct Schedule {
    pub paces: Vec<Pace>,
    pub has_bots: bool,
    pub matches: u64,
    pub usual_rounds: u64,
    pub save_matches: bool,
    pub shard: Option<Shard>,
}

impl Schedule {
    /// The matches of a pair that this run, or this shard, is to hold.
    pub fn share(&self, pair: usize) -> Range<u64> {
        let worthwhile = self.paces[pair].grain().max(32);
        self.shard.map_or(0..self.matches, |shard| {
            shard.slice(pair, self.paces.len(), self.matches, worthwhile)
        })
    }

    /// Whether a pair is one of those that the time goes on.
    pub fn is_slow(&self, pair: usize) -> bool {
        !self.has_bots || self.paces[pair] == Pace::Bot
    }

    /// Enough for every pair to finish.
    pub fn passes(&self) -> Range<u32> {
        0..self.matches.ilog(GROWTH) + 2
    }

    /// The units of a pass that the ledger lacks, made as they are needed.
    pub fn units(
        &self,
        pass: u32,
        ledger: &Ledger,
        threads: usize,
    ) -> impl Iterator<Item = Unit> + Send + use<'_> {
        let mut gaps = Vec::new();
        for (pair, pace) in self.paces.iter().enumerate() {
            let Range { start, end } = self.share(pair);
            let due = start..end.min(start + pace.matches_by(pass));
            gaps.extend(ledger.missing(pair, due).map(|matches| Unit { pair, matches }));
        }
        let pieces =
            (UNITS_PER_THREAD * (threads as u64 - 1)).div_ceil(gaps.len().max(1) as u64).max(1);
        gaps.into_iter().flat_map(move |Unit { pair, matches: Range { start, end } }| {
            let size = match self.paces[pair] {
                // In one piece, so that a bot that never answers times out exactly three times.
                Pace::Bot if pass == 0 => end - start,
                pace => self.unit_size(pace, (end - start).div_ceil(pieces)),
            };
            (start..end)
                .step_by(size as usize)
                .map(move |first| Unit { pair, matches: first..end.min(first + size) })
        })
    }

    fn unit_size(&self, pace: Pace, at_most: u64) -> u64 {
        let by_memory = if self.save_matches { MOST_SAVED_MATCHES } else { u64::MAX };
        (pace.unit_rounds() / self.usual_rounds)
            .min(by_memory)
            .min(at_most)
            .max(1)
            .next_multiple_of(pace.grain())
    }
}
