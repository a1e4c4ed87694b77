//! [`Chances`] in every lane.

use crate::dice::{Chances, Key, LaneRolls};
use crate::lanes::Lanes;
use std::collections::BTreeMap;

/// Fewer rows do not repay the loop that joins them.
const FEWEST_SHARING: usize = 4;
/// In 97 rounds of 100, this many high bits of a roll tell it from a bound in all 512 lanes.
const DECIDING_BITS: usize = 14;

pub(super) struct Chooser<V> {
    /// The lanes in which each row holds: the caller's input.
    pub rows: Vec<V>,
    rolls: LaneRolls<V>,
    /// The rows with more than one choice. While no live lane is in one, nothing is rolled.
    chancy_rows: Vec<usize>,
    /// Every distinct bound in order, from 0 to the sides of the die.
    bounds: Vec<u64>,
    /// The lanes that rolled below each bound.
    below: Vec<V>,
    /// For each choice, the ways that lead to it from one row, and those that several rows share.
    ways: Vec<Vec<Way<u32>>>,
    shared_ways: Vec<(usize, Way<Vec<u32>>)>,
}

/// A roll between two of the bounds.
struct Way<Rows> {
    rows: Rows,
    from: usize,
    to: usize,
}

impl<V: Lanes> Chooser<V> {
    pub fn new(chances: &Chances, key: Key) -> Self {
        let rows: Vec<_> = (0..chances.row_count()).map(|row| chances.bounds(row)).collect();
        let mut bounds: Vec<_> = rows.concat().into_iter().chain([0]).collect();
        bounds.sort_unstable();
        bounds.dedup();
        let place = |bound: u64| bounds.partition_point(|&other| other < bound);
        let mut spans = BTreeMap::<_, Vec<_>>::new();
        for (row, bounds) in (0..).zip(&rows) {
            let mut from = 0;
            for (choice, to) in bounds.iter().map(|&bound| place(bound)).enumerate() {
                spans.entry((choice, from, to)).or_default().extend((from < to).then_some(row));
                from = to;
            }
        }
        let (mut ways, mut shared_ways) = (Vec::new(), Vec::new());
        ways.resize_with(rows[0].len(), Vec::new);
        for ((choice, from, to), rows) in spans {
            if rows.len() >= FEWEST_SHARING {
                shared_ways.push((choice, Way { rows, from, to }));
            } else {
                ways[choice].extend(rows.into_iter().map(|rows| Way { rows, from, to }));
            }
        }
        let sides = chances.die().sides();
        let is_chancy = |row: &usize| rows[*row].iter().any(|bound| (1..sides).contains(bound));
        Self {
            rows: vec![V::none(); rows.len()],
            rolls: LaneRolls::new(key, chances.die()),
            chancy_rows: (0..rows.len()).filter(is_chancy).collect(),
            below: bounds.iter().map(|&bound| V::all_if(bound == sides)).collect(),
            ways,
            shared_ways,
            bounds,
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, first: u64) {
        self.rolls.begin(first);
    }

    /// Fills in the lanes that make each choice.
    #[inline(always)]
    pub fn choose(&mut self, round: u32, live: V, choices: &mut [V]) {
        for &row in &self.chancy_rows {
            if !(self.rows[row] & live).is_empty() {
                self.roll(round);
                break;
            }
        }
        for (choice, ways) in choices.iter_mut().zip(&self.ways) {
            let mut lanes = V::none();
            for way in ways {
                lanes = lanes | self.rows[way.rows as usize] & self.between(way);
            }
            *choice = lanes;
        }
        for (choice, way) in &self.shared_ways {
            let mut rows = V::none();
            for &row in &way.rows {
                rows = rows | self.rows[row as usize];
            }
            choices[*choice] = choices[*choice] | rows & self.between(way);
        }
    }

    #[inline(always)]
    fn between<Rows>(&self, way: &Way<Rows>) -> V {
        self.below[way.to] ^ self.below[way.from]
    }

    #[inline(always)]
    fn roll(&mut self, round: u32) {
        let roll = self.rolls.roll(round);
        let inner = 1..self.bounds.len() - 1;
        let bounds = self.below[inner.clone()].iter_mut().zip(&self.bounds[inner]);
        // A die of three or four sides is by far the commonest, and worth a loop of its own.
        if let [low, high] = *roll {
            for (below, &bound) in bounds {
                *below = match bound {
                    1 => !(low | high),
                    2 => !high,
                    _ => !(low & high),
                };
            }
        } else if roll.len() <= DECIDING_BITS {
            for (below, &bound) in bounds {
                *below = compare(roll, bound)[0];
            }
        } else {
            let skipped = roll.len() - DECIDING_BITS;
            for (below, &bound) in bounds {
                let [less, at_most] = compare(&roll[skipped..], bound >> skipped);
                *below = if (less ^ at_most).is_empty() { less } else { compare(roll, bound)[0] };
            }
        }
    }
}

/// The lanes whose roll is less than the bound, and those in which it is at most that.
#[inline(always)]
fn compare<V: Lanes>(roll: &[V], bound: u64) -> [V; 2] {
    // The highest bit that differs decides, so later bits overrule earlier ones.
    let (mut less, mut at_most) = (V::none(), V::all_if(true));
    for (place, &bit) in roll.iter().enumerate() {
        (less, at_most) = match bound >> place & 1 {
            1 => (less | !bit, at_most | !bit),
            _ => (less & !bit, at_most & !bit),
        };
    }
    [less, at_most]
}
