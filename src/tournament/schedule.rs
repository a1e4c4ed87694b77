//! The order and the pieces in which matches are played. Neither changes a result.
//!
//! Work goes round all the pairs in passes that grow fourfold, so that an unfinished run has
//! some matches of every pair. The first pass times each pair, and the later ones give each about
//! the same time.

use super::ledger::Ledger;
use super::pace::{Engine, Pace, front};
use super::{MoveSample, OPENING_MATCHES, Shard};
use crate::engine::Detail;
use crate::lanes::MAX_LANES;
use std::ops::Range;

const GROWTH: u64 = 4;
/// Enough that the threads finish a pass together.
const UNITS_PER_THREAD: u64 = 16;
/// What a quick pair plays in the first pass. It covers the default tournament.
const TRIAL_MATCHES: u64 = 2 * MAX_LANES;
/// A unit may have to start a bot's interpreter, which costs as much as many matches. So it is
/// not sized by time, and is saved as it goes.
const BOT_UNIT_ROUNDS: u64 = 1 << 17;
/// Bounds the memory that a unit's saved matches take.
const MOST_SAVED_MATCHES: u64 = 1 << 15;

/// Some matches of a pair, for one thread.
#[derive(Debug)]
pub(super) struct Unit {
    pub pair: usize,
    pub matches: Range<u64>,
    /// It was sized before the pair was timed, so it stops if it runs out of time.
    pub is_trial: bool,
    /// Whose moves are kept, if the pair has a bot.
    pub sample: MoveSample,
}

#[derive(Debug)]
pub(super) struct Schedule {
    /// For each pair.
    pub paces: Vec<Pace>,
    pub has_bots: bool,
    /// If bots mostly wait: how many of their matches are to be in play at once, each as a unit.
    pub at_once: Option<u64>,
    pub matches: u64,
    pub usual_rounds: u64,
    pub detail: Detail,
    pub sample: MoveSample,
    pub shard: Option<Shard>,
    /// In order, the pairs that are dealt to the shards in turn, and not sliced.
    pub whole_bot_pairs: Vec<usize>,
}

impl Schedule {
    /// The matches of a pair that this run, or this shard, is to hold.
    pub fn share(&self, pair: usize) -> Range<u64> {
        let worthwhile = self.paces[pair].engine.width().max(32);
        self.shard.map_or(0..self.matches, |shard| {
            match self.whole_bot_pairs.binary_search(&pair) {
                Ok(turn) if turn as u64 % shard.count + 1 == shard.number => 0..self.matches,
                Ok(_) => 0..0,
                Err(_) => shard.slice(pair, self.paces.len(), self.matches, worthwhile),
            }
        })
    }

    /// Whether a pair counts towards progress. If there are bots, only their pairs take any time.
    pub fn is_slow(&self, pair: usize) -> bool {
        !self.has_bots || self.paces[pair].engine == Engine::Bot
    }

    /// The units still to play in a pass, made lazily. `None` once every pair is finished.
    pub fn units(
        &self,
        pass: u32,
        ledger: &Ledger,
        threads: usize,
    ) -> Option<impl Iterator<Item = Unit> + Send + use<'_>> {
        let (mut gaps, mut is_done) = (Vec::new(), true);
        for pair in 0..self.paces.len() {
            let Some(gap) = ledger.missing(pair, self.share(pair)).next() else { continue };
            is_done = false;
            let sample = self.sample.after(&ledger.pairs[pair].tally);
            let due = ledger.missing(pair, self.due(pair, pass, gap.start));
            gaps.extend(due.map(|gap| (pair, gap, sample)));
        }
        let pieces =
            (UNITS_PER_THREAD * (threads as u64 - 1)).div_ceil(gaps.len().max(1) as u64).max(1);
        let units = gaps.into_iter().flat_map(move |(pair, mut gap, sample)| {
            let size = self.unit_size(pair, pass, (gap.end - gap.start).div_ceil(pieces));
            std::iter::from_fn(move || {
                let matches = Some(front(gap.clone(), size)).filter(|it| !it.is_empty())?;
                gap.start = matches.end;
                Some(Unit { pair, matches, is_trial: pass == 0, sample })
            })
        });
        (!is_done).then_some(units)
    }

    /// The matches that a pair is to have after a pass.
    fn due(&self, pair: usize, pass: u32, first_missing: u64) -> Range<u64> {
        let (Range { start, end }, pace) = (self.share(pair), &self.paces[pair]);
        let grown = |matches: u64| matches.saturating_mul(GROWTH.saturating_pow(pass));
        if let (Engine::Bot, Some(at_once)) = (pace.engine, self.at_once) {
            // Even a single pair keeps every thread waiting until a pass is over.
            let matches = grown(OPENING_MATCHES.next_multiple_of(at_once));
            return start..end.min(start.saturating_add(matches));
        }
        match (pace.engine, pass) {
            // The opening matches come alone, since they decide whether the others are played.
            (Engine::Bot, 0) => start..end.min(start + OPENING_MATCHES),
            (Engine::Bot, _) => start..end.min(start.saturating_add(grown(8))),
            (_, 0) => front(first_missing..end, TRIAL_MATCHES),
            _ => front(first_missing..end, grown(pace.batch())),
        }
    }

    /// `piece` is the size that would spread the pair's matches in this pass over all threads.
    fn unit_size(&self, pair: usize, pass: u32, piece: u64) -> u64 {
        let pace = &self.paces[pair];
        let size = match (pace.engine, pass) {
            (Engine::Bot, _) if self.at_once.is_some() => 1,
            (Engine::Bot, 0) => OPENING_MATCHES,
            // Only a pair whose matches go side by side has a batch of more than one.
            (Engine::Bot, _) => piece.max(pace.batch()).min(BOT_UNIT_ROUNDS / self.usual_rounds),
            (_, 0) => piece,
            _ => piece.min(pace.batch()),
        };
        let by_memory = if self.detail > Detail::Tally { MOST_SAVED_MATCHES } else { u64::MAX };
        pace.engine.filling(size.min(by_memory))
    }
}
