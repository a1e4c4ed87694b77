//! A bot that times out in every match would keep a tournament waiting for hours, so its pairs
//! end early. Only a pair's opening matches decide that, whatever the order of play, and the
//! matches that are left unplayed count for nobody.

use super::{Conditions, PairResult};
use crate::cancel::Cancel;
use crate::engine::{Detail, Forfeit};
use crate::strategy::{Entrant, FaultKind};

/// Enough that a bot that times out in half its matches stalls in only one pair in a thousand.
pub(crate) const OPENING_MATCHES: u64 = 10;

impl PairResult {
    /// The side that timed out in each of the opening matches, if one did.
    pub(crate) fn stalled_side(&self) -> Option<usize> {
        (0..2).find(|&side| {
            let opening = self.forfeits.iter().take_while(|it| it.index < OPENING_MATCHES);
            opening.filter(|forfeit| is_timeout(forfeit, side)).count() as u64 == OPENING_MATCHES
        })
    }

    /// Whether it ended after its opening matches.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.tally.matches() == OPENING_MATCHES && self.stalled_side().is_some()
    }

    /// How many matches it has when it is finished, in a run of `planned` matches a pair.
    pub(crate) fn due(&self, planned: u64) -> u64 {
        if self.is_abandoned() { OPENING_MATCHES } else { planned }
    }
}

/// Whether the first of two entrants times out in each of their opening matches.
pub(super) fn stalls(conditions: &Conditions, entrants: [&Entrant; 2], cancel: &Cancel) -> bool {
    (0..OPENING_MATCHES).all(|index| {
        let played = conditions.pair(entrants).play(index..index + 1, Detail::Tally, cancel);
        played.forfeits.iter().any(|forfeit| is_timeout(forfeit, 0))
    })
}

fn is_timeout(forfeit: &Forfeit, side: usize) -> bool {
    forfeit.side == side && forfeit.fault.kind == FaultKind::Timeout
}
