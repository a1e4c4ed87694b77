//! The kernel of strategies that are written on columns. A column is a run of 16 lanes, or of 4.

use super::bytes::ShapeBytes;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::{ColumnDice, Key};
use crate::lanes::{Lanes, Mask};
use crate::strategy::{ColumnStep, Stepper};

pub(super) struct ColumnKernel<V> {
    stepper: Box<dyn Stepper<V>>,
    key: Key,
    /// For the columns that hold the wanted lanes.
    dice: Vec<ColumnDice<V>>,
    /// The lanes that the dice take to be live.
    live: V,
    bytes: ShapeBytes,
}

impl<V: Lanes> ColumnKernel<V> {
    pub fn new(stepper: Box<dyn Stepper<V>>, key: Key, bytes: ShapeBytes) -> Self {
        Self { stepper, key, dice: Vec::new(), live: V::none(), bytes }
    }
}

impl<V: Lanes> Kernel<V> for ColumnKernel<V> {
    fn begin(&mut self, Start { first, lanes, .. }: &Start) {
        let columns = lanes.start / V::WORDS..lanes.end.div_ceil(V::WORDS);
        self.stepper.begin(columns.len());
        self.dice.resize_with(columns.len(), || ColumnDice::new(self.key, 0));
        for (dice, column) in self.dice.iter_mut().zip(columns) {
            dice.begin(first + (column * V::WORDS) as u64);
        }
        (self.live, self.bytes.lanes) = (V::none(), lanes.clone());
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        V::enter(
            #[inline(always)]
            || {
                let Self { stepper, dice, live, bytes, .. } = self;
                let first = bytes.lanes.start - bytes.lanes.start % V::WORDS;
                if !(std::mem::replace(live, turn.live) ^ turn.live).is_empty() {
                    let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&turn.live));
                    for (column, dice) in dice.iter_mut().enumerate() {
                        let lane = first + column * V::WORDS;
                        dice.live = Mask::from_bits(words[lane / 32] >> (lane % 32));
                    }
                }
                bytes.read(turn);
                let last =
                    (turn.round > 0).then_some([&bytes.mine[first..], &bytes.theirs[first..]]);
                stepper.step(ColumnStep { dice, last, chosen: &mut bytes.chosen[first..] });
                bytes.write(shapes);
            },
        );
        &[]
    }
}
