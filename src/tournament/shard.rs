//! One of several even parts of a tournament.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const MAX_SHARDS: u64 = 100_000;
/// With this many blocks each, shards differ by a few percent at most.
const BLOCKS_PER_SHARD: u64 = 64;

/// One of several even parts of a tournament. It parses from `I/N`, with I from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// This shard's matches of a pair. Every pair is cut into a slice for each shard, so a slow
    /// entrant weighs on all alike; the slices rotate, so that uneven ones even out. Slices are
    /// made of blocks of up to `worthwhile` matches, which is enough to repay a pair's start-up.
    pub(super) fn slice(
        self,
        pair: usize,
        pairs: usize,
        matches: u64,
        worthwhile: u64,
    ) -> Range<u64> {
        let block = (pairs as u64 * matches / (BLOCKS_PER_SHARD * self.count)).clamp(1, worthwhile);
        let blocks = matches.div_ceil(block);
        let slice = (self.number - 1 + pair as u64) % self.count;
        let edge = |slice: u64| (slice * blocks / self.count * block).min(matches);
        edge(slice)..edge(slice + 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').map(|(number, count)| (number.parse(), count.parse()));
        match parts {
            Some((Ok(number @ 1..), Ok(count @ ..=MAX_SHARDS))) if number <= count => {
                Ok(Self { number, count })
            }
            _ => Err("expected I/N with I from 1 to N, and N up to 100,000"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_match_once_and_share_the_work_evenly() {
        for (pairs, matches, count) in
            [(1, 1_000_000, 7), (3, 1000, 4), (1225, 100, 16), (780, 1000, 10), (45, 1, 5)]
        {
            let mut work = vec![0; count as usize];
            for pair in 0..pairs {
                let slice = |number| Shard { number, count }.slice(pair, pairs, matches, 512);
                let mut slices: Vec<_> = (1..=count).map(slice).collect();
                work.iter_mut()
                    .zip(&slices)
                    .for_each(|(work, slice)| *work += slice.end - slice.start);
                slices.sort_by_key(|slice| (slice.start, slice.end));
                assert_eq!(
                    slices
                        .iter()
                        .try_fold(0, |end, slice| (slice.start == end).then_some(slice.end)),
                    Some(matches)
                );
            }
            let (least, most) = (work.iter().min().unwrap(), work.iter().max().unwrap());
            assert!(most - least <= least / 20, "{pairs} pairs of {matches}: {work:?}");
        }
    }
}
