//! Bit-sliced integers: a number in every lane, held as one vector for each binary digit.

use super::Lanes;

/// The lowest digit comes first.
#[derive(Debug, Clone)]
pub(crate) struct Numbers<V>(Vec<V>);

impl<V: Lanes> Numbers<V> {
    /// Zeros, with room to count up to `most`.
    pub(crate) fn up_to(most: impl Into<u64>) -> Self {
        Self(vec![V::none(); (u64::BITS - most.into().leading_zeros()) as usize])
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.0.fill(V::none());
    }

    /// Sets all other lanes to zero.
    #[inline(always)]
    pub(crate) fn keep(&mut self, lanes: V) {
        for digit in &mut self.0 {
            *digit = *digit & lanes;
        }
    }

    #[inline(always)]
    pub(crate) fn increment(&mut self, lanes: V) {
        let mut carry = lanes;
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Increments two of equal size in one loop.
    #[inline(always)]
    pub(crate) fn increment_both([first, second]: [&mut Self; 2], [mut one, mut other]: [V; 2]) {
        for (a, b) in first.0.iter_mut().zip(&mut second.0) {
            (*a, one) = (*a ^ one, *a & one);
            (*b, other) = (*b ^ other, *b & other);
        }
    }

    /// Adds `other`, which must have no more digits, and clears it.
    #[inline(always)]
    pub(crate) fn take_from(&mut self, other: &mut Self) {
        let (low, high) = self.0.split_at_mut(other.0.len());
        let mut carry = V::none();
        for (digit, more) in low.iter_mut().zip(&mut other.0) {
            *digit = add(*digit, std::mem::replace(more, V::none()), &mut carry);
        }
        for digit in high {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Sets some lanes, which must be zero, to `value`.
    #[inline(always)]
    pub(crate) fn set(&mut self, lanes: V, value: u32) {
        let mut ones = value;
        while let Some(digit) = self.0.get_mut(ones.trailing_zeros() as usize).filter(|_| ones != 0)
        {
            *digit = *digit | lanes;
            ones &= ones - 1;
        }
    }

    /// The lanes that equal `target`, given that none exceeds it. Only its 1 bits need checking,
    /// since no smaller number has them all.
    #[inline(always)]
    pub(crate) fn reached(&self, target: u32) -> V {
        let (mut lanes, mut ones) = (V::all_if(true), target);
        while ones != 0 {
            let Some(&digit) = self.0.get(ones.trailing_zeros() as usize) else { return V::none() };
            lanes = lanes & digit;
            ones &= ones - 1;
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn at_least(&self, least: u64) -> V {
        let mut lanes = V::all_if(true);
        for (place, &digit) in self.0.iter().enumerate() {
            lanes = if least >> place & 1 == 1 { lanes & digit } else { lanes | digit };
        }
        lanes & V::all_if(least >> self.0.len() == 0)
    }

    /// The lanes in which `self - other > lead`.
    #[inline(always)]
    pub(crate) fn leads_by_more_than(&self, other: &Self, lead: i64) -> V {
        // The sign of `self + !other - lead`, as `!other` is `-other - 1` in two's complement.
        let lead_digits = (u64::BITS - lead.unsigned_abs().leading_zeros()) as usize;
        let (mut first_carry, mut second_carry, mut sum) = (V::none(), V::none(), V::none());
        for place in 0..self.0.len().max(other.0.len()).max(lead_digits) + 2 {
            let partial = add(self.digit(place), !other.digit(place), &mut first_carry);
            sum = add(partial, V::all_if(-lead >> place & 1 == 1), &mut second_carry);
        }
        !sum
    }

    #[inline(always)]
    pub(crate) fn sum(&self, lanes: V) -> u64 {
        let mut sum = 0;
        for (place, &digit) in self.0.iter().enumerate() {
            sum += (digit & lanes).count_ones() << place;
        }
        sum
    }

    /// The sum over all lanes of `self * other`.
    #[inline(always)]
    pub(crate) fn dot(&self, other: &Self) -> u128 {
        let mut sum = 0;
        for (place, &digit) in self.0.iter().enumerate() {
            sum += u128::from(other.sum(digit)) << place;
        }
        sum
    }

    pub(crate) fn get(&self, lane: usize) -> u64 {
        self.0.iter().rev().fold(0, |number, digit| number << 1 | u64::from(digit.has(lane)))
    }

    #[inline(always)]
    fn digit(&self, place: usize) -> V {
        self.0.get(place).copied().unwrap_or(V::none())
    }
}

#[inline(always)]
fn add<V: Lanes>(a: V, b: V, carry: &mut V) -> V {
    let sum = a ^ b ^ *carry;
    *carry = (a ^ b).select(*carry, a);
    sum
}
