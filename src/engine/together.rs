//! Plays several matches of a quick bot side by side, so that one message holds a round of each.
//!
//! They are the same matches as on the plain loop. That rests on the bot being self-contained, which
//! is judged from its source and then tested: one of the matches repeats one that it played alone.

use super::{Finish, Match, Pair, Side};
use crate::cancel::Cancel;
use crate::dice::Key;
use crate::game::Round;
use std::ops::Range;

/// A match that was played alone, and so shows what the same match must be among others.
pub(crate) struct Witness {
    pub index: u64,
    pub rounds: Vec<Round>,
}

impl Pair<'_> {
    /// `None` if a side cannot do it, or if anything failed. The plain loop then plays them, and
    /// finds out whose fault that is.
    pub(crate) fn play_together(
        &self,
        [first, second]: &mut [Side; 2],
        matches: Range<u64>,
        witness: &Witness,
        cancel: &Cancel,
    ) -> Option<Vec<(Finish, Vec<Round>)>> {
        // No bot can tell which match is the witness.
        let chance = Key::for_lengths(self.keys()).uniform(u64::MAX - matches.start);
        let mut indices = Vec::from_iter(matches);
        let place = (chance * indices.len() as f64).ceil() as usize;
        indices.insert(place, witness.index);

        let firsts = first.copies(&self.entrants[0].form, indices.len(), self)?;
        let seconds = second.copies(&self.entrants[1].form, indices.len(), self)?;
        let mut sides = Vec::from_iter(firsts.into_iter().zip(seconds).map(<[Side; 2]>::from));
        let mut in_play = Vec::from_iter(sides.iter_mut().zip(&indices).map(|(sides, &index)| {
            (Match::begin(self.game, self.format_of(index), sides, index), Vec::new())
        }));
        while in_play.iter().any(|(it, _)| !it.is_over()) {
            cancel.check().ok()?;
            for (it, rounds) in in_play.iter_mut().filter(|(it, _)| !it.is_over()) {
                rounds.push(it.next()?);
            }
        }
        let (_, repeated) = in_play.remove(place);
        let played = in_play.into_iter().map(|(it, rounds)| (it.finish(), rounds));
        (repeated == witness.rounds).then(|| played.collect())
    }
}
