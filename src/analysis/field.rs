//! Who has met whom.

use super::Rates;

use crate::engine::Tally;
use crate::tournament::Results;

/// A tournament's tallies as a matrix of members. A pair that has played no match has not met.
pub(crate) struct Field<'a> {
    pub results: &'a Results,
    /// For each two members, their index in [`Results::pairs`], or `u32::MAX` if they have not met.
    indices: Vec<u32>,
    gauntlet: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn new(results: &'a Results) -> Self {
        let size = results.members.len();
        let mut indices = vec![u32::MAX; size * size];
        for (index, pair) in (0..).zip(&results.pairs).filter(|(_, pair)| pair.tally.matches() > 0)
        {
            let [a, b] = pair.members;
            indices[a * size + b] = index;
            indices[b * size + a] = index;
        }
        Self { results, indices, gauntlet: results.is_gauntlet() }
    }

    pub(crate) fn size(&self) -> usize {
        self.results.members.len()
    }

    pub(crate) fn name(&self, member: usize) -> &'a str {
        &self.results.members[member].name
    }

    /// How one member did against another, if they have met.
    pub(crate) fn tally(&self, mine: usize, theirs: usize) -> Option<Tally> {
        let pair = self.results.pairs.get(self.indices[mine * self.size() + theirs] as usize)?;
        Some(if mine > theirs { pair.tally.flipped() } else { pair.tally })
    }

    /// All whom a member has met, in name order, with how it did.
    pub(crate) fn met(&self, mine: usize) -> impl Iterator<Item = (usize, Tally)> {
        (0..self.size()).filter_map(move |theirs| Some((theirs, self.tally(mine, theirs)?)))
    }

    /// The members that it has met and is scored against.
    pub(crate) fn opponents(&self, mine: usize) -> impl Iterator<Item = (usize, Tally)> {
        self.met(mine).filter(|&(theirs, _)| self.is_opponent(theirs))
    }

    /// Its opponents other than itself, from its best result to its worst.
    pub(crate) fn best_to_worst(&self, mine: usize) -> Vec<(usize, Tally)> {
        let mut met: Vec<_> = self.opponents(mine).filter(|it| it.0 != mine).collect();
        met.sort_by(|(_, a), (_, b)| {
            b.advantage()
                .total_cmp(&a.advantage())
                .then(b.mean_margin().total_cmp(&a.mean_margin()))
        });
        met
    }

    /// Whether matches against a member count for the other side. An entrant that is also one of a
    /// gauntlet's opponents meets the other entrants, but must be scored on the same field as they.
    pub(crate) fn is_opponent(&self, member: usize) -> bool {
        !self.gauntlet || self.results.members[member].role.is_opponent()
    }

    pub(crate) fn has_played(&self, member: usize) -> bool {
        self.met(member).next().is_some()
    }

    /// The members who are listed in the standings, in name order.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&member| self.results.members[member].role.is_entrant())
    }

    /// Whether two members are one strategy under two names.
    pub(crate) fn are_twins(&self, a: usize, b: usize) -> bool {
        self.results.members[a].change_to(&self.results.members[b]).is_none()
    }
}
