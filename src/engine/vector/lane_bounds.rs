//! A way to choose where most rows have bounds of their own: each lane's bound is put together bit
//! by bit, and compared with its roll.

use crate::dice::{Chances, LaneRolls};
use crate::lanes::Lanes;

/// The lanes of every subset of this many rows are found first, so that a bit of the bounds takes
/// one lookup for each group (the method of the four Russians).
const GROUP: usize = 4;
const SUBSETS: usize = 1 << GROUP;
/// Those of the highest roll of any die.
const NIBBLES: usize = 8;

pub(super) struct LaneBounds<V> {
    /// For each choice but the last, and each group.
    bounds: Vec<Bounds>,
    /// For each group, the lanes of each subset of its rows.
    subsets: Vec<[V; SUBSETS]>,
}

/// One choice's bounds in a group, as subsets of its rows.
#[derive(Clone, Default)]
struct Bounds {
    /// The rows in which every roll is below the bound.
    certain: u8,
    /// For each nibble and each of its bits, the rows in which that bit is 1.
    ones: [[u8; 4]; NIBBLES],
}

impl<V: Lanes> LaneBounds<V> {
    pub fn new(chances: &Chances) -> Self {
        let groups = chances.row_count().div_ceil(GROUP);
        let mut all = vec![Bounds::default(); (chances.bounds(0).len() - 1) * groups];
        for row in 0..chances.row_count() {
            let of_group = all.iter_mut().skip(row / GROUP).step_by(groups);
            for (Bounds { certain, ones }, &bound) in of_group.zip(chances.bounds(row)) {
                *certain |= u8::from(bound == chances.die().sides()) << (row % GROUP);
                for (place, ones) in ones.as_flattened_mut().iter_mut().enumerate() {
                    *ones |= u8::from(bound as u32 & 1 << place != 0) << (row % GROUP);
                }
            }
        }
        Self { bounds: all, subsets: vec![[V::none(); _]; groups] }
    }

    #[inline(never)]
    pub fn choose(
        &mut self,
        rows: &[V],
        rolls: &mut LaneRolls<V>,
        round: u32,
        live: &V,
        choices: &mut [V],
    ) {
        V::enter(
            #[inline(always)]
            || {
                let Some((last, others)) = choices.split_last_mut() else { return };
                self.find_subsets(rows);
                let (subsets, mut earlier) = (&self.subsets[..], V::none());
                for (lanes, bounds) in others.iter_mut().zip(self.bounds.chunks(subsets.len())) {
                    let mut certain = V::none();
                    for (subsets, bounds) in subsets.iter().zip(bounds) {
                        certain = certain | subsets[usize::from(bounds.certain) % SUBSETS];
                    }
                    let below = rolls.below(
                        round,
                        *live & !certain,
                        #[inline(always)]
                        |nibble| {
                            let mut bits = [V::none(); 4];
                            for (subsets, bounds) in subsets.iter().zip(bounds) {
                                for (bit, ones) in bits.iter_mut().zip(bounds.ones[nibble]) {
                                    *bit = *bit | subsets[usize::from(ones) % SUBSETS];
                                }
                            }
                            bits
                        },
                    );
                    let below = below | certain;
                    (*lanes, earlier) = (below ^ earlier, below);
                }
                *last = !earlier;
            },
        );
    }

    #[inline(always)]
    fn find_subsets(&mut self, rows: &[V]) {
        for (subsets, rows) in self.subsets.iter_mut().zip(rows.chunks(GROUP)) {
            for bit in 0..GROUP {
                let Some(&row) = rows.get(bit) else { break };
                for without in 0..1 << bit {
                    subsets[without | 1 << bit] = subsets[without] | row;
                }
            }
        }
    }
}
