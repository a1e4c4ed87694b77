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

    /// The indices must ascend.
    #[inline(always)]
    pub fn update(&mut self, index: impl Operand<Int<V>>, value: C) {
        self.index = self.index.max(index.column().only_if(value.gt(self.value)));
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
pub(crate) fn weighted<V: Lanes, W: Weight<V>>(weights: &[W], dice: &mut ColumnDice<V>) -> Int<V> {
    let total = total(weights);
    let has_weight = total.gt(W::default());
    let index = index_at(total.share(dice.unit_if(has_weight)), weights);
    dice.below_if(!has_weight, weights.len() as i32, index)
}

/// The index that a [`ColumnDice::unit`] draws, in proportion to weights that are not all 0.
#[inline(always)]
pub(crate) fn weighted_by<V: Lanes>(unit: Real<V>, weights: &[Real<V>]) -> Int<V> {
    index_at(unit * total(weights), weights)
}

/// The first index at which the sum of the weights passes `draw`, or else the last.
#[inline(always)]
fn index_at<V: Lanes, W: Weight<V>>(draw: W, weights: &[W]) -> Int<V> {
    let (mut sum, mut passed) = (W::default(), Int::default());
    for &weight in &weights[..weights.len() - 1] {
        sum = sum + weight;
        passed += !sum.gt(draw);
    }
    passed
}

#[inline(always)]
fn total<V: Lanes, W: Weight<V>>(weights: &[W]) -> W {
    let mut total = weights[0];
    for &weight in &weights[1..] {
        total = total + weight;
    }
    total
}
