//! The matches of a pair with a bot, which are slow enough to save often and can be forfeited.

use super::ledger::{Ledger, Span};
use super::schedule::{TIMEOUTS_TO_GIVE_UP, Unit};
use crate::engine::{Finish, Pair, Played};
use crate::error::Result;
use crate::game::Score;
use crate::strategy::{Fault, FaultKind};
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The most work that a kill can lose, besides the match in play.
const SAVE_EVERY: Duration = Duration::from_millis(500);
/// A bot that fails in every match says the same thing each time.
const LOGS_PER_UNIT: usize = 3;

pub(super) struct BotMatches {
    /// By pair, each side's timeouts in a row.
    timeouts: Mutex<HashMap<usize, [u64; 2]>>,
    save_matches: bool,
}

impl BotMatches {
    /// Picks up any run of timeouts that a pair's stored matches end with.
    pub fn resuming(ledger: &Ledger, save_matches: bool) -> Self {
        let with_forfeits =
            ledger.pairs.iter().enumerate().filter(|(_, pair)| !pair.forfeits.is_empty());
        let timeouts = with_forfeits.map(|(place, pair)| {
            let end = ledger.missing(place, 0..u64::MAX).last().map_or(0, |gap| gap.start);
            let in_a_row = |side| {
                let forfeits = pair
                    .forfeits
                    .iter()
                    .rev()
                    .filter(|it| it.side == side && is_timeout(&it.fault));
                forfeits
                    .zip((0..end).rev())
                    .take_while(|(forfeit, index)| forfeit.index == *index)
                    .count() as u64
            };
            (place, [0, 1].map(in_a_row))
        });
        Self { timeouts: Mutex::new(timeouts.collect()), save_matches }
    }

    /// Each forfeit is a span of its own, so that it alone is played again if a limit is raised.
    pub fn play(&self, pair: &Pair, unit: Unit, keep: &dyn Fn(Span) -> Result<()>) -> Result<()> {
        let empty = |first| Span { pair: unit.pair, first, played: Played::default() };
        let keep_any = |span: Span| if span.matches().is_empty() { Ok(()) } else { keep(span) };
        let (mut span, mut saved, mut forfeits) = (empty(unit.matches.start), Instant::now(), 0);
        let mut sides = None;
        for index in unit.matches.clone() {
            let format = pair.format_of(index);
            let mut finish = match self.skipped(unit.pair) {
                [None, None] => {
                    pair.begin(sides.get_or_insert_with(|| pair.sides()), index).finish()
                }
                faults => Finish::by_forfeit(&format, Score::default(), faults),
            };
            self.count_timeouts(unit.pair, &finish);
            let forfeited = finish.faults.iter().any(Option::is_some);
            if forfeited {
                keep_any(std::mem::replace(&mut span, empty(index)))?;
                forfeits += 1;
                if forfeits > LOGS_PER_UNIT {
                    finish.faults.iter_mut().flatten().for_each(|fault| fault.log = String::new());
                }
            }
            span.played.add(&format, index, finish, self.save_matches);
            if forfeited || saved.elapsed() >= SAVE_EVERY {
                keep(std::mem::replace(&mut span, empty(index + 1)))?;
                saved = Instant::now();
            }
        }
        keep_any(span)
    }

    fn skipped(&self, pair: usize) -> [Option<Fault>; 2] {
        let in_a_row = self.timeouts().get(&pair).copied().unwrap_or_default();
        in_a_row.map(|count| (count >= TIMEOUTS_TO_GIVE_UP).then(skipped))
    }

    fn count_timeouts(&self, pair: usize, finish: &Finish) {
        let mut timeouts = self.timeouts();
        for (count, fault) in timeouts.entry(pair).or_default().iter_mut().zip(&finish.faults) {
            if *count < TIMEOUTS_TO_GIVE_UP {
                *count = if fault.as_ref().is_some_and(is_timeout) { *count + 1 } else { 0 };
            }
        }
    }

    fn timeouts(&self) -> MutexGuard<'_, HashMap<usize, [u64; 2]>> {
        self.timeouts.lock().expect("counting does not panic")
    }
}

/// The fault of a side that has timed out too often to be asked again.
pub(crate) fn skipped() -> Fault {
    Fault::new(FaultKind::Skipped, "not played, after three timeouts in a row")
}

fn is_timeout(fault: &Fault) -> bool {
    matches!(fault.kind, FaultKind::Timeout | FaultKind::Skipped)
}
