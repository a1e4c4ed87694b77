//! The matches of a pair with a bot, which are slow enough to save often and can be forfeited.

use super::ledger::{Ledger, Span};
use super::schedule::{Pace, Unit};
use crate::engine::{Pair, Played, Timeouts};
use crate::error::Result;
use crate::strategy::FaultKind;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// The most work that a kill can lose, besides the match in play.
const SAVE_EVERY: Duration = Duration::from_millis(500);
/// A bot that fails in every match says the same thing each time.
const LOGS_PER_UNIT: usize = 3;

pub(super) struct BotMatches {
    /// By pair.
    timeouts: HashMap<usize, Timeouts>,
    save_matches: bool,
}

impl BotMatches {
    pub fn resuming(ledger: &Ledger, paces: &[Pace], save_matches: bool) -> Self {
        let with_bots = (0..paces.len()).filter(|&pair| paces[pair] == Pace::Bot);
        Self {
            timeouts: with_bots.map(|pair| (pair, stored_timeouts(ledger, pair))).collect(),
            save_matches,
        }
    }

    /// Each forfeit is a span of its own, so that it alone is played again if a limit is raised.
    pub fn play(&self, pair: &Pair, unit: Unit, keep: &dyn Fn(Span) -> Result<()>) -> Result<()> {
        let empty = |first| Span { pair: unit.pair, first, played: Played::default() };
        let keep_any = |span: Span| if span.matches().is_empty() { Ok(()) } else { keep(span) };
        let (mut span, mut saved, mut forfeits) = (empty(unit.matches.start), Instant::now(), 0);
        let mut sides = None;
        for index in unit.matches.clone() {
            let format = pair.format_of(index);
            let mut finish = self.timeouts[&unit.pair].play_or_skip(&format, || {
                pair.begin(sides.get_or_insert_with(|| pair.sides()), index).finish()
            });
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
}

/// Any run of timeouts that a pair's stored matches end with.
fn stored_timeouts(ledger: &Ledger, pair: usize) -> Timeouts {
    let end = ledger.missing(pair, 0..u64::MAX).last().map_or(0, |gap| gap.start);
    Timeouts::already([0, 1].map(|side| {
        let timeouts = ledger.pairs[pair].forfeits.iter().rev().filter(|forfeit| {
            forfeit.side == side
                && matches!(forfeit.fault.kind, FaultKind::Timeout | FaultKind::Skipped)
        });
        timeouts.zip((0..end).rev()).take_while(|(it, index)| it.index == *index).count() as u64
    }))
}
