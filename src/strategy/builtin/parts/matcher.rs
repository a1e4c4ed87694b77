//! History matching: when did the latest rounds happen before, and what came next?
//!
//! Each lag gets a 16-bit rank: the length of its match in the high bits, and its recency in the
//! low bits. So a 32-bit word holds two lags, and the best match is the largest rank.

use super::Stream;
use super::prelude::*;

pub(crate) const LONGEST_MATCH: usize = 31;
pub(crate) const WIDEST_WINDOW: usize = 1000;
const RECENCY_BITS: u32 = 10;
/// The recency of lag 1.
const MAX_RECENCY: u16 = (1 << RECENCY_BITS) - 1;
/// Rounds that have left the window are dropped this many at a time.
const SLACK: usize = 64;

pub(crate) struct Matcher<V> {
    stream: Stream,
    longest: u16,
    window: usize,
    /// A word per round: a byte for each side in the low half, and the round before in the high.
    rounds: Vec<Int<V>>,
    /// The match length at lags 1 and 2, then 3 and 4, and so on, shifted to its bits in a rank.
    lengths: Vec<V>,
}

/// The round that came after the best match.
#[derive(Clone, Copy, Default)]
pub(crate) struct Continuation<V> {
    /// How many rounds matched, and how long ago. If the length is 0, ignore the other fields.
    pub length: Int<V>,
    pub distance: Int<V>,
    pub rounds: Rounds<V>,
}

impl<V: Lanes> Matcher<V> {
    /// Compares at most `longest` rounds, and looks at most `window` rounds back.
    pub fn new(stream: Stream, longest: usize, window: usize, format: &Format) -> Self {
        debug_assert!(longest <= LONGEST_MATCH && window <= WIDEST_WINDOW);
        let window = window.min(format.longest_match() as usize);
        let (rounds, lengths) =
            (Vec::with_capacity(window + SLACK), vec![V::none(); window.div_ceil(2)]);
        Self { stream, longest: longest as u16, window, rounds, lengths }
    }

    /// Adds a round. The search that it begins must then be taken as far as the window.
    #[inline(always)]
    pub fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>) -> Search<'_, V> {
        if self.rounds.len() == self.window + SLACK {
            self.rounds.drain(..SLACK);
        }
        let round = mine << 8 | theirs;
        let before = self.rounds.last().copied().unwrap_or_default();
        self.rounds.push(before << 16 | round);
        Search {
            rounds: &self.rounds,
            lengths: &mut self.lengths,
            max_lag: (self.rounds.len() - 1).min(self.window),
            searched: 0,
            latest: (round << 16 | round).0,
            relevant: V::splat_16(match self.stream {
                Stream::Theirs => 0x00ff,
                Stream::Mine => 0xff00,
                Stream::Both => 0xffff,
            }),
            longest_but_one: V::splat_16((self.longest - 1) << RECENCY_BITS),
            recency: V::splat(u32::from(MAX_RECENCY - 1) << 16 | u32::from(MAX_RECENCY)),
            best: V::none(),
            found: Continuation::default(),
        }
    }
}

/// What a matcher allocates for each match.
pub(crate) fn matcher_bytes(window: usize, format: &Format) -> usize {
    6 * window.min(format.longest_match() as usize) + 4 * SLACK
}

/// One round's pass over the window, from near to far.
pub(crate) struct Search<'a, V> {
    rounds: &'a [Int<V>],
    lengths: &'a mut [V],
    max_lag: usize,
    searched: usize,
    latest: V,
    /// Masks out the side that the stream ignores.
    relevant: V,
    /// Lengths are clamped to this before they grow by one.
    longest_but_one: V,
    recency: V,
    best: V,
    found: Continuation<V>,
}

impl<V: Lanes> Search<'_, V> {
    /// What followed the longest match within so many rounds. A tie goes to the latest. The horizons
    /// of one search must be even and ascending.
    #[inline(always)]
    pub fn within(&mut self, horizon: usize) -> Continuation<V> {
        let (distance, newest) = (horizon.min(self.max_lag), self.rounds.len() - 1);
        if distance == self.searched {
            return self.found;
        }
        let all_lengths = std::mem::take(&mut self.lengths);
        let pairs = self.rounds[..newest - self.searched].as_rchunks::<2>().1.iter().rev();
        for ([_, earlier], lengths) in pairs.zip(&mut all_lengths[self.searched / 2..distance / 2])
        {
            self.compare(*earlier, lengths, !0);
        }
        if distance % 2 == 1 {
            self.compare(self.rounds[newest - distance], &mut all_lengths[distance / 2], 0xffff);
        }
        let best = Int(self.best.max_16(self.best.shift_right_32(16))) & 0xffff;
        let length = best >> RECENCY_BITS;
        let back = (Int::from(i32::from(MAX_RECENCY)) - (best & i32::from(MAX_RECENCY)))
            .only_if(length.gt(0));
        let next = Int::pick(self.rounds, Int::from(newest as i32) - back);
        let rounds = Rounds { mine: next >> 8 & 0xff, theirs: next & 0xff };
        (self.lengths, self.searched) = (all_lengths, distance);
        self.found = Continuation { length, distance: back + 1, rounds };
        self.found
    }

    /// Compares the next two lags. `halves` masks out a lag that is beyond the window.
    #[inline(always)]
    fn compare(&mut self, earlier: Int<V>, lengths: &mut V, halves: u32) {
        let is_same = ((earlier.0 ^ self.latest) & self.relevant).zeros_16() & V::splat(halves);
        *lengths =
            lengths.min_16(self.longest_but_one).add_32(V::splat_16(1 << RECENCY_BITS)) & is_same;
        self.best = self.best.max_16(*lengths | self.recency);
        self.recency = self.recency.sub_32(V::splat_16(2));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::lanes::Portable;

    #[test]
    fn it_agrees_with_a_plain_search_also_after_old_rounds_are_dropped() {
        let (mut dice, mut rounds) = (Dice::seeded(1), Vec::new());
        let mut matcher = Matcher::<Portable>::new(Stream::Theirs, 6, 51, &Format::rounds(500));
        let horizons = [2, 8, 1000];
        for count in 1..500_usize {
            let [mine, theirs] = [100, 2].map(|shapes| dice.below(shapes) as i32);
            rounds.push([mine, theirs]);
            let mut search = matcher.observe(Rounds { mine: mine.column(), theirs: theirs.into() });
            let results = horizons.map(|horizon| search.within(horizon));
            let length = |end: usize| {
                let same = |&back: &usize| rounds[end - back][1] == rounds[count - back][1];
                (1..=end.min(6)).take_while(same).count()
            };
            for (Continuation { length: found, rounds: next, .. }, horizon) in
                results.into_iter().zip(horizons)
            {
                let ends = count.saturating_sub(horizon.min(51))..count;
                let best = ends.filter(|&end| length(end) > 0).max_by_key(|&end| length(end));
                let next =
                    found.gt(0).any().then(|| [next.mine, next.theirs].map(|it| it.numbers()[0]));
                assert_eq!(next, best.map(|end| rounds[end]));
            }
        }
    }
}
