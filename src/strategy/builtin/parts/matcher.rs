//! History matching: when did the latest rounds happen before, and what came next?

use super::Stream;
use crate::game::Round;

pub(crate) const LONGEST_MATCH: usize = 31;
pub(crate) const WIDEST_WINDOW: usize = 1000;
/// A match is ranked by one number, its length above its place, so that vector code finds the best.
const PLACE_BITS: u32 = 10;

pub(crate) struct Matcher {
    stream: Stream,
    longest: i16,
    window: usize,
    /// The rounds in the window, and some older ones that are yet to be dropped.
    rounds: Vec<Round>,
    symbols: Vec<u16>,
    /// How many of the latest symbols equal those `window - place` rounds before them.
    lengths: Vec<i16>,
}

impl Matcher {
    /// Compares at most `longest` rounds, and looks at most `window` rounds back.
    pub fn new(stream: Stream, longest: usize, window: usize) -> Self {
        debug_assert!(longest <= LONGEST_MATCH && window <= WIDEST_WINDOW);
        Self {
            stream,
            longest: longest as i16,
            window,
            rounds: Vec::with_capacity(128),
            symbols: Vec::with_capacity(128),
            lengths: vec![0; window],
        }
    }

    #[inline(always)]
    pub fn observe(&mut self, round: Round) {
        if self.rounds.len() == 4 * WIDEST_WINDOW {
            self.rounds.drain(..3 * WIDEST_WINDOW);
            self.symbols.drain(..3 * WIDEST_WINDOW);
        }
        let symbol = self.stream.symbol(round);
        let reach = self.symbols.len().min(self.window);
        let earlier = &self.symbols[self.symbols.len() - reach..];
        for (length, &earlier) in self.lengths[self.window - reach..].iter_mut().zip(earlier) {
            *length = (*length + 1).min(self.longest) * i16::from(earlier == symbol);
        }
        self.symbols.push(symbol);
        self.rounds.push(round);
    }

    /// The round after the longest match that ended within `horizon` rounds; of equal ones, the latest.
    #[inline(always)]
    pub fn sequel(&self, horizon: usize) -> Option<Round> {
        let reach = self.rounds.len().min(self.window).min(horizon);
        let (mut best, mut place) = (0, 0_i16);
        for length in &self.lengths[self.window - reach..] {
            best = best.max(length << PLACE_BITS | place);
            place = place.wrapping_add(1);
        }
        let (length, place) = (best as usize >> PLACE_BITS, best as usize % (1 << PLACE_BITS));
        (length > 0).then(|| self.rounds[self.rounds.len() - reach + place])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::game::Shape;

    #[test]
    fn it_agrees_with_a_plain_search_also_after_old_rounds_are_dropped() {
        let (mut dice, mut rounds) = (Dice::seeded(1), Vec::new());
        let mut matcher = Matcher::new(Stream::Theirs, 6, 50);
        for count in 1..4200 {
            let [mine, theirs] = [100, 2].map(|shapes| Shape::new(dice.below(shapes)));
            rounds.push(Round { mine, theirs });
            matcher.observe(rounds[count - 1]);
            let length = |end: usize| {
                let same = |&back: &usize| rounds[end - back].theirs == rounds[count - back].theirs;
                (1..=end.min(6)).take_while(same).count()
            };
            for horizon in [1, 7, 50] {
                let ends = count.saturating_sub(horizon)..count;
                let best = ends.filter(|&end| length(end) > 0).max_by_key(|&end| length(end));
                assert_eq!(matcher.sequel(horizon), best.map(|end| rounds[end]));
            }
        }
    }
}
