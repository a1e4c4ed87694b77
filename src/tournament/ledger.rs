//! Which matches of each pair have been played, and their sums.

use super::{OPENING_MATCHES, PairResult};
use crate::engine::{Earnings, MoveTime, Played};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// Consecutive matches of one pair: the unit in which results are kept and stored.
#[derive(Debug, Clone)]
pub(super) struct Span {
    /// An index into the ledger's pairs.
    pub pair: usize,
    pub first: u64,
    pub played: Played,
    /// For each side that is a bot.
    pub times: [MoveTime; 2],
}

impl Span {
    pub fn empty(pair: usize, first: u64) -> Self {
        Self { pair, first, played: Played::default(), times: Default::default() }
    }

    pub fn matches(&self) -> Range<u64> {
        self.first..self.first + self.played.tally.matches()
    }
}

/// Where the journal has the single matches of a span.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SavedLine {
    pub pair: usize,
    pub first: u64,
    pub offset: u64,
}

#[derive(Debug)]
pub(super) struct Ledger {
    pub pairs: Vec<PairResult>,
    /// For each member that has been timed.
    pub move_times: BTreeMap<usize, MoveTime>,
    pub saved: Vec<SavedLine>,
    /// For each pair that has skipped some matches: those played, as sorted ranges with gaps between
    /// them. Any other pair has played its first matches, as many as its tally has.
    scattered: HashMap<usize, Vec<Range<u64>>>,
    /// The sums of the opening matches that each pair has forfeited. `None` if no pair is to end
    /// early, as in a shard, which may not hold those matches.
    openings: Option<HashMap<usize, Played>>,
}

impl Ledger {
    pub fn new(pairs: Vec<[usize; 2]>) -> Self {
        Self {
            pairs: pairs
                .into_iter()
                .map(|members| PairResult { members, ..PairResult::default() })
                .collect(),
            move_times: BTreeMap::new(),
            saved: Vec::new(),
            scattered: HashMap::new(),
            openings: None,
        }
    }

    /// With `applies`, a pair that [stalls](super::stalling) keeps only its opening matches.
    pub fn abandoning_if(self, applies: bool) -> Self {
        Self { openings: applies.then(HashMap::new), ..self }
    }

    fn is_abandoned(&self, pair: usize) -> bool {
        self.openings.is_some() && self.pairs[pair].is_abandoned()
    }

    pub fn place_of(&self, members: [usize; 2]) -> Option<usize> {
        self.pairs.binary_search_by_key(&members, |pair| pair.members).ok()
    }

    /// Like [`Self::add`], with the offset of the span's line if that has its single matches.
    pub fn add_stored(&mut self, span: Span, saved_at: Option<u64>) {
        let (pair, first) = (span.pair, span.first);
        if self.add(span) {
            self.saved.extend(saved_at.map(|offset| SavedLine { pair, first, offset }));
        }
    }

    /// Adds a span, unless it overlaps one that is here or its pair was abandoned. Says if it did.
    pub fn add(&mut self, span: Span) -> bool {
        if self.is_abandoned(span.pair) {
            return false;
        }
        let (mut new, mut done) = (span.matches(), Vec::from_iter(self.done(span.pair)));
        let mut place = done.partition_point(|range| range.end <= new.start);
        if done.get(place).is_some_and(|next| next.start < new.end) {
            return false;
        }
        if done.get(place).is_some_and(|next| next.start == new.end) {
            new.end = done.remove(place).end;
        }
        if place > 0 && done[place - 1].end == new.start {
            place -= 1;
            new.start = done.remove(place).start;
        }
        done.insert(place, new);
        match done[..] {
            [Range { start: 0, .. }] => self.scattered.remove(&span.pair),
            _ => self.scattered.insert(span.pair, done),
        };

        let is_opening_forfeit =
            span.matches().end <= OPENING_MATCHES && !span.played.forfeits.is_empty();
        let pair = &mut self.pairs[span.pair];
        for (member, time) in pair.members.into_iter().zip(span.times) {
            if time.moves > 0 {
                *self.move_times.entry(member).or_default() += time;
            }
        }
        let Played { tally, earnings, .. } = span.played;
        let of_opening = is_opening_forfeit.then(|| Played {
            tally,
            earnings: earnings.clone(),
            ..Played::default()
        });
        pair.tally += tally;
        Earnings::accumulate(&mut pair.earnings, earnings);
        let place = pair.forfeits.partition_point(|forfeit| forfeit.index < span.first);
        pair.forfeits.splice(place..place, span.played.forfeits);

        if let Some((openings, played)) = self.openings.as_mut().zip(of_opening) {
            let opening = openings.entry(span.pair).or_default();
            opening.append(played);
            // Later matches can have come first, from another shard.
            if opening.tally.matches() == OPENING_MATCHES && pair.stalled_side().is_some() {
                (pair.tally, pair.earnings) = (opening.tally, opening.earnings.clone());
                pair.forfeits.retain(|forfeit| forfeit.index < OPENING_MATCHES);
            }
        }
        true
    }

    /// The parts of a range that a pair has still to play.
    pub fn missing(&self, pair: usize, wanted: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let wanted = if self.is_abandoned(pair) { 0..0 } else { wanted };
        let mut next = 0;
        let gaps = (self.done(pair).chain(std::iter::once(u64::MAX..u64::MAX)))
            .map(move |played| std::mem::replace(&mut next, played.end)..played.start);
        gaps.map(move |gap| gap.start.max(wanted.start)..gap.end.min(wanted.end))
            .filter(|gap| !gap.is_empty())
    }

    fn done(&self, pair: usize) -> impl Iterator<Item = Range<u64>> {
        let scattered = self.scattered.get(&pair);
        let first = Some(0..self.pairs[pair].tally.matches());
        let first = first.filter(|range| !range.is_empty() && scattered.is_none());
        scattered.into_iter().flatten().cloned().chain(first)
    }

    pub fn matches(&self) -> u64 {
        self.pairs.iter().map(|pair| pair.tally.matches()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tally;

    #[test]
    fn spans_join_in_any_order_and_never_count_twice() {
        let mut ledger = Ledger::new(vec![[0, 1]]);
        let mut add = |first, wins| {
            ledger.add(Span {
                played: Played { tally: Tally { wins, ..Tally::default() }, ..Played::default() },
                ..Span::empty(0, first)
            })
        };
        assert!(add(10, 5) && add(2, 3) && add(20, 1) && add(5, 5));
        assert!(!add(14, 2) && !add(0, 3) && !add(16, 10));
        assert_eq!(ledger.missing(0, 1..30).collect::<Vec<_>>(), [1..2, 15..20, 21..30]);
        assert_eq!(ledger.matches(), 14);
    }
}
