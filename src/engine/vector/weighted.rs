//! Both sides' scores in every lane, in a game whose rounds are not all worth the same.

use crate::game::{Amount, Format, Game, PayoffRange, Round, Rule, Shape};
use crate::lanes::{Lanes, Numbers};
use std::collections::BTreeMap;

/// Scores are in the game's unit, so that they need few digits.
pub(super) struct Weighted<V> {
    payoff_range: PayoffRange,
    /// Every winner and loser of the game, by their payoff.
    rules: Vec<(u32, Vec<[Shape; 2]>)>,
    pub totals: [Numbers<V>; 2],
    /// What the round in play adds.
    gains: [Numbers<V>; 2],
}

impl<V: Lanes> Weighted<V> {
    pub fn new(game: &Game, format: &Format) -> Self {
        let payoff_range = game.payoff_range();
        let (most, rounds) = (payoff_range.units(payoff_range.max), format.longest_in(game));
        // The round that reaches a target may go past it.
        let past = |[a, b]: [u32; 2]| payoff_range.units(Amount::whole(a.max(b))) + most;
        let highest = format.first_to.map_or(u64::MAX, past).min(most * u64::from(rounds));
        let zeros = |most| [Numbers::up_to(most), Numbers::up_to(most)];
        let mut rules = BTreeMap::<_, Vec<_>>::new();
        for &Rule { winner: mine, loser: theirs, .. } in game.rules() {
            let units = game.gain_in_units(Round { mine, theirs }).unsigned_abs();
            rules.entry(units).or_default().push([mine, theirs]);
        }
        Self {
            payoff_range,
            rules: rules.into_iter().collect(),
            totals: zeros(highest),
            gains: zeros(most),
        }
    }

    /// Adds a round's payoffs, and returns the lanes that each side won, as [`winners`] does.
    #[inline(always)]
    pub fn add_round(&mut self, shapes: &[Vec<V>; 2], live: V) -> [V; 2] {
        let mut all = [V::none(); 2];
        for (units, rules) in &self.rules {
            let lanes = winners(rules, shapes, live);
            for side in 0..2 {
                self.gains[side].set(lanes[side], *units);
                all[side] = all[side] | lanes[side];
            }
        }
        for (total, gain) in self.totals.iter_mut().zip(&mut self.gains) {
            total.take_from(gain);
        }
        all
    }

    /// The lanes in which a side has reached a target.
    #[inline(always)]
    pub fn reached(&self, side: usize, target: u32) -> V {
        self.totals[side].at_least(self.payoff_range.units(Amount::whole(target)))
    }
}

/// The live lanes that each side wins by one of these rules, given its lanes for each shape.
#[inline(always)]
pub(super) fn winners<V: Lanes>(rules: &[[Shape; 2]], [a, b]: &[Vec<V>; 2], live: V) -> [V; 2] {
    let (mut won, mut lost, b) = (V::none(), V::none(), &b[..a.len()]);
    for [winner, loser] in rules {
        won = won | a[winner.index()] & b[loser.index()];
        lost = lost | b[winner.index()] & a[loser.index()];
    }
    [won & live, lost & live]
}
