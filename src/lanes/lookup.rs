//! A lookup table that each match of a column reads at its own index.

use super::{Column, Int, Lanes};

#[derive(Debug)]
pub(crate) struct Lookup(Vec<[u32; 8]>);

impl Lookup {
    /// A short list is shuffled in registers, which is several times as fast as a gather.
    #[inline(always)]
    pub(crate) fn at<V: Lanes>(&self, index: Int<V>) -> Int<V> {
        match &self.0[..] {
            [a] => Int(V::shuffle_8(a, index.0)),
            [a, b] => of_sixteen(a, b, index),
            [a, b, c, d] => {
                index.gt(15).select(of_sixteen(c, d, index - 16), of_sixteen(a, b, index))
            }
            many => Int(V::gather(many.as_flattened(), index.0)),
        }
    }
}

#[inline(always)]
fn of_sixteen<V: Lanes>(low: &[u32; 8], high: &[u32; 8], index: Int<V>) -> Int<V> {
    index.gt(7).select(Int(V::shuffle_8(high, index.0)), Int(V::shuffle_8(low, index.0)))
}

impl FromIterator<i32> for Lookup {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let mut words: Vec<_> = numbers.into_iter().map(i32::cast_unsigned).collect();
        words.resize(words.len().next_power_of_two().max(8), 0);
        Self(words.as_chunks().0.into())
    }
}
