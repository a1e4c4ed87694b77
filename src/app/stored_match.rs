//! What a run has kept of one match, to which a replay is held.

use crate::engine::{Finish, MatchRecord};
use crate::error::Result;
use crate::game::Round;
use crate::strategy::Fault;
use crate::tournament::Results;

/// For the side that is named first.
pub(super) struct StoredMatch {
    faults: [Option<Fault>; 2],
    /// If the run saves matches.
    record: Option<MatchRecord>,
    /// If it saves moves.
    rounds: Option<Vec<Round>>,
}

impl StoredMatch {
    /// `sides` are places among the run's members. `None` if the run has not played that match.
    pub fn find(run: &Results, sides: [usize; 2], index: u64) -> Result<Option<Self>> {
        let is_flipped = sides[0] > sides[1];
        let members = if is_flipped { [sides[1], sides[0]] } else { sides };
        let pair = run.pairs.iter().find(|pair| pair.members == members);
        let Some(pair) = pair.filter(|pair| index < pair.tally.matches()) else { return Ok(None) };
        let faults = [is_flipped, !is_flipped].map(usize::from).map(|side| {
            let forfeit = pair.forfeits.iter().find(|it| (it.index, it.side) == (index, side));
            forfeit.map(|forfeit| forfeit.fault.clone())
        });
        let mut stored = Self { faults, record: None, rounds: None };
        run.for_each_span(|pair, first, played| {
            let place = index.checked_sub(first).map(|place| place as usize);
            let place =
                place.filter(|&place| pair.members == members && place < played.records.len());
            if let Some(place) = place {
                let record = played.records[place];
                stored.record = Some(if is_flipped { record.flipped() } else { record });
                let seen = |&round: &Round| if is_flipped { round.flipped() } else { round };
                stored.rounds =
                    played.moves.matches().nth(place).map(|all| all.iter().map(seen).collect());
            }
            Ok(())
        })?;
        Ok(Some(stored))
    }

    /// The whole match, if its moves were saved.
    pub fn whole(&self) -> Option<(Vec<Round>, Finish)> {
        let (rounds, faults) = (self.rounds.clone()?, self.faults.clone());
        let finish = Finish { record: self.record?, faults, rounds_played: rounds.len() as u32 };
        Some((rounds, finish))
    }

    /// Takes the rounds of a replay, so that a second replay that differs is found out.
    pub fn expect_rounds(&mut self, rounds: Vec<Round>) {
        self.rounds = Some(rounds);
    }

    /// Whether a replay agrees with all that is known.
    pub fn agrees_with(&self, rounds: &[Round], finish: &Finish) -> bool {
        let kinds =
            |faults: &[Option<Fault>; 2]| faults.each_ref().map(|it| Some(it.as_ref()?.kind));
        kinds(&self.faults) == kinds(&finish.faults)
            && self.record.is_none_or(|record| record == finish.record)
            && self.rounds.as_ref().is_none_or(|stored| stored == rounds)
    }
}
