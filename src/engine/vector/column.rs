//! The kernel of strategies that are written on columns. A column is a run of 16 lanes, or of 4.

use super::bytes::ShapeBytes;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::{ColumnDice, Key};
use crate::game::Game;
use crate::lanes::{Column, Int, Lanes, Mask};
use crate::strategy::{Columns, Rounds, Stepper};

pub(super) struct ColumnKernel<V> {
    blueprint: Columns,
    game: Game,
    key: Key,
    /// The column of the first strategy.
    offset: usize,
    strategies: Vec<Box<dyn Stepper<V>>>,
    dice: Vec<ColumnDice<V>>,
    bytes: ShapeBytes,
}

impl<V: Lanes> ColumnKernel<V> {
    pub fn new(blueprint: Columns, game: Game, key: Key, bytes: ShapeBytes) -> Self {
        Self { blueprint, game, key, offset: 0, strategies: Vec::new(), dice: Vec::new(), bytes }
    }
}

impl<V: Lanes> Kernel<V> for ColumnKernel<V> {
    fn begin(&mut self, Start { first, lanes, formats }: &Start) {
        let columns = lanes.start / V::WORDS..lanes.end.div_ceil(V::WORDS);
        self.offset = columns.start;
        // Replaced one by one, so that the allocator does not return the memory to the system.
        let start = || self.blueprint.start(&self.game, &formats[0]);
        self.strategies.truncate(columns.len());
        self.strategies.fill_with(start);
        self.strategies.resize_with(columns.len(), start);
        self.dice.resize_with(columns.len(), || ColumnDice::new(self.key, 0));
        for (dice, column) in self.dice.iter_mut().zip(columns) {
            dice.begin(first + (column * V::WORDS) as u64);
        }
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        V::enter(
            #[inline(always)]
            || {
                self.bytes.read(turn);
                let live_words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&turn.live));
                for (column, (strategy, dice)) in
                    (self.offset..).zip(self.strategies.iter_mut().zip(&mut self.dice))
                {
                    let first = column * V::WORDS;
                    let live = live_words[first / 32] >> (first % 32) & ((1 << V::WORDS) - 1);
                    if live == 0 {
                        continue;
                    }
                    dice.live = Mask::from_bits(live);
                    let last = Rounds {
                        mine: Int(V::widen(&self.bytes.mine[first..])).only_if(dice.live),
                        theirs: Int(V::widen(&self.bytes.theirs[first..])).only_if(dice.live),
                    };
                    let chosen = strategy.step((turn.round > 0).then_some(&last), dice);
                    chosen.0.narrow(&mut self.bytes.chosen[first..]);
                }
                self.bytes.write(shapes);
            },
        );
        &[]
    }
}
