//! Plays one unit of work, and hands on its results as they come.

use super::ledger::Span;
use super::pace::{BATCH_TIME, Pace, front};
use super::schedule::Unit;
use crate::cancel::Cancel;
use crate::engine::{Detail, Finish, Pair, Side, Witness};
use crate::error::Result;
use crate::game::Round;
use crate::strategy::{Cause, Causes};
use std::ops::RangeInclusive;
use std::time::Duration;
use web_time::Instant;

/// Counting the batch in play, a kill loses less than half a second's work.
const SAVE_EVERY: Duration = Duration::from_millis(250);
/// A bot that fails in every match says the same thing each time. After this many, only the first
/// fault with each cause keeps its log.
const LOGS_PER_UNIT: usize = 3;
/// A bot's match is quick if it takes less than the first time, plus the second for each round.
/// Much of that is then spent on its process and its messages, which several matches can share.
const QUICK: [Duration; 2] = [Duration::from_millis(20), Duration::from_micros(60)];
/// How many matches go side by side. Fewer would not make up for the witness, and more gain little.
const TOGETHER: RangeInclusive<u64> = 4..=32;

/// Bounds the memory that saved moves take, and the length of a line of the journal.
const MOST_UNSAVED_ROUNDS: u64 = 1 << 20;

/// Takes some finished matches, with the time that they took.
pub(super) type Keep<'a> = dyn Fn(Span, Duration) -> Result<()> + 'a;

/// A unit in play. Once it is cancelled it keeps what was finished, and returns.
pub(super) struct UnitInPlay<'a> {
    pair: Pair<'a>,
    unit: Unit,
    detail: Detail,
    cancel: &'a Cancel,
    keep: &'a Keep<'a>,
    /// What has been played since the last save.
    unsaved: Span,
    saved: Instant,
}

impl<'a> UnitInPlay<'a> {
    pub fn new(
        pair: Pair<'a>,
        unit: Unit,
        detail: Detail,
        cancel: &'a Cancel,
        keep: &'a Keep<'a>,
    ) -> Self {
        let unsaved = Span::empty(unit.pair, unit.matches.start);
        Self { pair, unit, detail, cancel, keep, unsaved, saved: Instant::now() }
    }

    /// For strategies in this process. Each batch is timed, which sets the size of the next.
    pub fn play_in_batches(mut self, pace: &Pace) -> Result<()> {
        let (began, format) = (self.saved, self.pair.format);
        // Until some have been played, a match without a cap could be of any length.
        let mut length = format.max_rounds.map_or(MOST_UNSAVED_ROUNDS / 4, u64::from);
        while let Some(first) = self.next_match() {
            let size = match self.detail {
                Detail::Moves => pace.batch().min(MOST_UNSAVED_ROUNDS.div_ceil(length)),
                _ => pace.batch(),
            };
            let (batch, start) = (front(first..self.unit.matches.end, size), Instant::now());
            let count = batch.end - first;
            let played = self.pair.play(batch, self.detail, self.cancel);
            length = played.tally.rounds.div_ceil(count).max(1);
            self.unsaved.played.append(played);
            pace.measured(count, start.elapsed());
            if self.unit.is_trial && began.elapsed() >= BATCH_TIME {
                break;
            }
            self.save_if_due()?;
        }
        self.save()
    }

    /// For a pair with a bot. Each forfeit is a span of its own, so that it alone is played again
    /// if a limit is raised.
    pub fn play_with_bot(mut self, pace: &Pace) -> Result<()> {
        let (mut sides, mut forfeits, mut causes) =
            (self.pair.sides(), 0, <[Causes; 2]>::default());
        let mut has_tried_together = false;
        while let Some(index) = self.next_match() {
            if let Some((finish, rounds)) = self.pair.play_in_library(&mut sides, index) {
                self.add(index, finish, &rounds, &mut sides)?;
                self.save_if_due()?;
                continue;
            }
            let keeps_rounds =
                self.pair.keeps_rounds(self.detail) || self.unit.sample.may_take(index);
            let (mut rounds, start) = (Vec::new(), Instant::now());
            let watch = |round| {
                let may_be_witness = (rounds.len() as u64) < MOST_UNSAVED_ROUNDS;
                rounds.extend((keeps_rounds || may_be_witness).then_some(round));
            };
            let finish = self.pair.begin(&mut sides, index).finish_unless(self.cancel, watch);
            let Some(mut finish) = finish else { break };
            if finish.faults.iter().all(Option::is_none) {
                let time = start.elapsed();
                let is_quick = time < QUICK[0] + QUICK[1] * finish.rounds_played;
                self.add(index, finish, &rounds, &mut sides)?;
                self.save_if_due()?;
                if is_quick && !std::mem::replace(&mut has_tried_together, true) {
                    self.play_together(&mut sides, &Witness { index, rounds }, time / 2, pace)?;
                }
                continue;
            }
            forfeits += 1;
            for (side, fault) in finish.faults.iter_mut().enumerate() {
                let Some(fault) = fault else { continue };
                let is_new = causes[side].add(&Cause::of(fault));
                if forfeits > LOGS_PER_UNIT && !is_new {
                    fault.log = String::new();
                }
            }
            self.save()?;
            self.add(index, finish, &rounds, &mut sides)?;
            self.save()?;
        }
        self.save()
    }

    /// Plays matches side by side for as long as that works. `each` is what one should take.
    fn play_together(
        &mut self,
        sides: &mut [Side; 2],
        witness: &Witness,
        mut each: Duration,
        pace: &Pace,
    ) -> Result<()> {
        while let Some(first) = self.next_match() {
            let left = self.unit.matches.end - first;
            let most = (SAVE_EVERY.div_duration_f64(each) as u64).clamp(1, *TOGETHER.end());
            // Groups of equal size leave no matches over.
            let (count, start) = (left.div_ceil(left.div_ceil(most)), Instant::now());
            let matches = Some(first..first + count).filter(|_| TOGETHER.contains(&count));
            let play = |matches| self.pair.play_together(sides, matches, witness, self.cancel);
            let Some(played) = matches.and_then(play) else { break };
            pace.measured(count, start.elapsed());
            each = start.elapsed() / count as u32;
            for (index, (finish, rounds)) in (first..).zip(played) {
                self.add(index, finish, &rounds, sides)?;
            }
            self.save_if_due()?;
        }
        Ok(())
    }

    fn next_match(&self) -> Option<u64> {
        let next = self.unsaved.matches().end;
        (next < self.unit.matches.end && !self.cancel.is_cancelled()).then_some(next)
    }

    fn add(
        &mut self,
        index: u64,
        finish: Finish,
        rounds: &[Round],
        sides: &mut [Side; 2],
    ) -> Result<()> {
        let is_sampled = self.unit.sample.takes(index, finish.record.outcome);
        let detail = if is_sampled { Detail::Moves } else { self.detail };
        // A span has the moves of all its matches, or of none.
        if self.unsaved.played.moves.matches().next().is_some() != (detail == Detail::Moves) {
            self.save()?;
        }
        self.unsaved.played.add(&self.pair, index, finish, rounds, detail);
        self.unsaved.times.iter_mut().zip(sides).for_each(|(time, side)| *time += side.take_time());
        Ok(())
    }

    fn save_if_due(&mut self) -> Result<()> {
        let is_full = self.unsaved.played.moves.rounds.len() as u64 >= MOST_UNSAVED_ROUNDS;
        if is_full || self.saved.elapsed() >= SAVE_EVERY { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<()> {
        let matches = self.unsaved.matches();
        if matches.is_empty() {
            return Ok(());
        }
        let span = std::mem::replace(&mut self.unsaved, Span::empty(self.unit.pair, matches.end));
        let began = std::mem::replace(&mut self.saved, Instant::now());
        (self.keep)(span, self.saved - began)
    }
}
