//! The kernel of strategies that are written on columns. A column is a run of 16 lanes, or of 4.

use super::bytes::ShapeBytes;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::{ColumnDice, Key};
use crate::lanes::{Lanes, Mask};
use crate::strategy::{ColumnStep, Stepper};
use std::any::Any;
use std::cell::RefCell;

thread_local! {
    /// The dice of the thread's last pair. Allocating them anew would be a real part of a short one.
    static SPARE_DICE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct ColumnKernel<V: Lanes> {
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
        let spare = SPARE_DICE.with_borrow_mut(Vec::pop).and_then(|dice| dice.downcast().ok());
        Self { stepper, key, dice: *spare.unwrap_or_default(), live: V::none(), bytes }
    }
}

impl<V: Lanes> Drop for ColumnKernel<V> {
    fn drop(&mut self) {
        SPARE_DICE.with_borrow_mut(|spare| spare.push(Box::new(std::mem::take(&mut self.dice))));
    }
}

impl<V: Lanes> Kernel<V> for ColumnKernel<V> {
    fn begin(&mut self, Start { first, lanes, .. }: &Start) {
        let columns = lanes.start / V::WORDS..lanes.end.div_ceil(V::WORDS);
        self.stepper.begin(columns.len());
        self.dice.resize_with(columns.len(), || ColumnDice::new(self.key, 0));
        for (dice, column) in self.dice.iter_mut().zip(columns) {
            dice.begin(self.key, first + (column * V::WORDS) as u64);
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
