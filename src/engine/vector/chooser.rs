//! [`Chances`] in every lane.

use crate::dice::{Chances, Key, LaneRolls};
use crate::lanes::Lanes;
use std::collections::BTreeMap;

/// A span is shared once this many rows have it. For fewer, the extra loop costs more.
const MIN_SHARING: usize = 4;
/// In 97% of rounds, this many high bits decide a roll's comparison with a bound in all 512 lanes.
const DECIDING_BITS: usize = 14;

pub(super) struct Chooser<V> {
    /// The lanes in which each row applies. The caller sets these.
    pub rows: Vec<V>,
    rolls: LaneRolls<V>,
    /// The rows with more than one choice. While no live lane is in one, nothing is rolled.
    random_rows: Vec<usize>,
    /// Every distinct bound in order, from 0 to the sides of the die.
    bounds: Vec<u64>,
    /// The lanes that rolled below each bound.
    below: Vec<V>,
    /// For each choice, its spans in single rows. Spans in many rows are in `shared`.
    spans: Vec<Vec<Span<u32>>>,
    shared: Vec<(usize, Span<Vec<u32>>)>,
}

/// The rolls from `bounds[from]` up to `bounds[to]`, in one row or several.
struct Span<Rows> {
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
        let index = |bound: u64| bounds.partition_point(|&other| other < bound);
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (row, bounds) in (0..).zip(&rows) {
            let mut from = 0;
            for (choice, to) in bounds.iter().map(|&bound| index(bound)).enumerate() {
                groups.entry((choice, from, to)).or_default().extend((from < to).then_some(row));
                from = to;
            }
        }
        let (mut spans, mut shared) = (Vec::new(), Vec::new());
        spans.resize_with(rows[0].len(), Vec::new);
        for ((choice, from, to), rows) in groups {
            if rows.len() >= MIN_SHARING {
                shared.push((choice, Span { rows, from, to }));
            } else {
                spans[choice].extend(rows.into_iter().map(|rows| Span { rows, from, to }));
            }
        }
        let sides = chances.die().sides();
        let is_random = |row: &usize| rows[*row].iter().any(|bound| (1..sides).contains(bound));
        Self {
            rows: vec![V::none(); rows.len()],
            rolls: LaneRolls::new(key, chances.die()),
            random_rows: (0..rows.len()).filter(is_random).collect(),
            below: bounds.iter().map(|&bound| V::all_if(bound == sides)).collect(),
            spans,
            shared,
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
        for &row in &self.random_rows {
            if !(self.rows[row] & live).is_empty() {
                self.roll(round);
                break;
            }
        }
        for (choice, spans) in choices.iter_mut().zip(&self.spans) {
            let mut lanes = V::none();
            for span in spans {
                lanes = lanes | self.rows[span.rows as usize] & self.between(span);
            }
            *choice = lanes;
        }
        for (choice, span) in &self.shared {
            let mut rows = V::none();
            for &row in &span.rows {
                rows = rows | self.rows[row as usize];
            }
            choices[*choice] = choices[*choice] | rows & self.between(span);
        }
    }

    #[inline(always)]
    fn between<Rows>(&self, span: &Span<Rows>) -> V {
        self.below[span.to] ^ self.below[span.from]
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
    for (index, &bit) in roll.iter().enumerate() {
        (less, at_most) = match bound >> index & 1 {
            1 => (less | !bit, at_most | !bit),
            _ => (less & !bit, at_most & !bit),
        };
    }
    [less, at_most]
}
