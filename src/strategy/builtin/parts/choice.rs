//! Argmax and weighted draws, on columns.

use super::prelude::*;

/// The largest value so far, and the first index that had it.
#[derive(Clone, Copy)]
pub(crate) struct ArgMax<V, C> {
    pub index: Int<V>,
    pub value: C,
}

impl<V: Lanes, C: Column<V>> ArgMax<V, C> {
    /// Starts with the value at index 0.
    #[inline(always)]
    pub fn new(value: C) -> Self {
        Self { index: Int::default(), value }
    }

    #[inline(always)]
    pub fn update(&mut self, index: impl Operand<Int<V>>, value: C) {
        self.index = value.gt(self.value).select(index, self.index);
        self.value = self.value.max(value);
    }
}

#[inline(always)]
pub(crate) fn argmax<V: Lanes, C: Column<V>>(values: &[C]) -> ArgMax<V, C> {
    let mut best = ArgMax::new(values[0]);
    for (index, &value) in (1..).zip(&values[1..]) {
        best.update(index, value);
    }
    best
}

/// Draws an index in proportion to its weight, or uniformly if all weights are 0.
#[inline(always)]
pub(crate) fn weighted<V: Lanes>(weights: &[Real<V>], dice: &mut ColumnDice<V>) -> Int<V> {
    let has_weight = total(weights).gt(0.0);
    let index = weighted_if(has_weight, weights, dice);
    dice.below_if(!has_weight, weights.len() as i32, index)
}

/// Draws only in the `wanted` matches, whose weights must not all be 0. Ignore the other lanes.
#[inline(always)]
pub(crate) fn weighted_if<V: Lanes>(
    wanted: Mask<V>,
    weights: &[Real<V>],
    dice: &mut ColumnDice<V>,
) -> Int<V> {
    let draw = dice.unit_if(wanted) * total(weights);
    let (mut sum, mut passed) = (Real::default(), Int::default());
    for &weight in &weights[..weights.len() - 1] {
        sum = sum + weight;
        passed += !sum.gt(draw);
    }
    passed
}

#[inline(always)]
fn total<V: Lanes>(weights: &[Real<V>]) -> Real<V> {
    let mut total = weights[0];
    for &weight in &weights[1..] {
        total = total + weight;
    }
    total
}
