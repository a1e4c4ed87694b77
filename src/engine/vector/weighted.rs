//! Both sides' scores in every lane, in a game whose rounds are not all worth the same.

use super::rules::Rules;
use crate::game::{Amount, Format, Game, PayoffRange, Round};
use crate::lanes::{Lanes, Numbers};
use std::collections::BTreeMap;

/// Scores are in the game's unit, so that they need few digits.
pub(super) struct Weighted<V> {
    payoff_range: PayoffRange,
    /// The lowest payoff. Each round is counted less this, so that no total is negative.
    pub floor: Amount,
    /// A side's shape and the other's, by what they pay that side.
    cases: Vec<Cases>,
    pub totals: [Numbers<V>; 2],
    /// What the round in play adds.
    gains: [Numbers<V>; 2],
}

struct Cases {
    units: u32,
    are_wins: bool,
    shapes: Rules,
}

impl<V: Lanes> Weighted<V> {
    pub fn new(game: &Game, format: &Format) -> Self {
        let payoff_range = game.payoff_range();
        let floor = if game.is_general() { payoff_range.min } else { Amount(0) };
        let units = |payoff: Amount| payoff_range.units(Amount(payoff.lead_over(floor)));
        let (most, rounds) = (units(payoff_range.max), format.longest_in(game));
        // The round that reaches a target may go past it.
        let past = |[a, b]: [u32; 2]| units(Amount::whole(a.max(b))) + most;
        let highest = format.first_to.map_or(u64::MAX, past).min(most * u64::from(rounds));
        let zeros = |most| [Numbers::up_to(most), Numbers::up_to(most)];
        let mut cases = BTreeMap::<_, Vec<_>>::new();
        for mine in game.shapes() {
            for theirs in game.shapes() {
                let [own, other] = game.payoffs(Round { mine, theirs });
                cases.entry((units(own) as u32, own > other)).or_default().push([mine, theirs]);
            }
        }
        let cases = cases.into_iter().filter(|((units, _), _)| *units > 0);
        let cases = cases.map(|((units, are_wins), shapes)| Cases {
            units,
            are_wins,
            shapes: Rules::new(shapes),
        });
        Self {
            payoff_range,
            floor,
            cases: cases.collect(),
            totals: zeros(highest),
            gains: zeros(most),
        }
    }

    /// Adds a round's payoffs, and returns the lanes that each side won, as [`Rules::winners`] does.
    #[inline(always)]
    pub fn add_round(&mut self, shapes: &[Vec<V>; 2], live: V) -> [V; 2] {
        let mut won = [V::none(); 2];
        for cases in &self.cases {
            let lanes = cases.shapes.winners(shapes, live);
            for side in 0..2 {
                self.gains[side].set(lanes[side], cases.units);
                won[side] = won[side] | lanes[side] & V::all_if(cases.are_wins);
            }
        }
        for (total, gain) in self.totals.iter_mut().zip(&mut self.gains) {
            total.take_from(gain);
        }
        won
    }

    /// The lanes in which a side has reached a target.
    #[inline(always)]
    pub fn reached(&self, side: usize, target: u32) -> V {
        self.totals[side].at_least(self.payoff_range.units(Amount::whole(target)))
    }
}
