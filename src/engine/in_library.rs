//! A shortcut for two strategies of one library, Axelrod or OpenSpiel: a single process plays the
//! whole match, since a message for each move would take longer than the move.

use super::{Finish, MatchRecord, Pair, Side};
use crate::dice::Key;
use crate::game::{Round, Score, Shape};
use crate::strategy::Seat;

impl Pair<'_> {
    /// The same match as the plain loop's. `None` if the shortcut does not apply, or if anything
    /// failed: the plain loop then finds out whose fault that is.
    pub(crate) fn play_in_library(
        &self,
        [first, second]: &mut [Side; 2],
        index: u64,
    ) -> Option<(Finish, Vec<Round>)> {
        let rival = first.player.name_in_library().and(second.player.name_in_library())?.to_owned();
        let (game, told, keys) = (self.game, self.format_of(index), self.keys());
        let format = told.cut_short(|| Key::for_lengths(keys).uniform(index));
        let length = u16::try_from(format.max_rounds?).ok().filter(|_| told.first_to.is_none())?;
        let mut noises = [&mut first.noise, &mut second.noise];
        noises.iter_mut().flat_map(|noise| noise.as_mut()).for_each(|noise| noise.begin(index));
        let kept = Shape::new(game.shape_count());
        let noise = Vec::from_iter((0..length).map(|_| {
            let played = noises.each_mut().map(|noise| Some(noise.as_mut()?.apply(game, kept)));
            played.map(|shape| shape.filter(|&shape| shape != kept))
        }));
        let seats = keys.map(|key| Seat { index, ..Seat::alone(game, told, key) });
        let rounds = first.player.play_both(&rival, seats, &noise)?;
        let mut score = Score::default();
        rounds.iter().for_each(|&round| score.add(game.payoffs(round)));
        let record = MatchRecord::new(score, format.outcome(&score)?);
        Some((Finish { record, faults: [None, None], rounds_played: score.rounds }, rounds))
    }
}
