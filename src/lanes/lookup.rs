//! A lookup table that each match of a column reads at its own index.

use super::{Column, Int, Lanes};

/// A short list of close numbers is shuffled in registers, several times as fast as a gather.
#[derive(Debug)]
pub(crate) enum Lookup {
    /// Each byte is the excess over `least`.
    Sixteen {
        bytes: [u8; 16],
        least: i32,
    },
    ThirtyTwo {
        bytes: [[u8; 16]; 2],
        least: i32,
    },
    Words(Vec<u32>),
}

impl Lookup {
    #[inline(always)]
    pub(crate) fn at<V: Lanes>(&self, index: Int<V>) -> Int<V> {
        match self {
            Self::Sixteen { bytes, least } => Int(V::shuffle_bytes(bytes, index.0)) + *least,
            Self::ThirtyTwo { bytes: [low, high], least } => {
                let high = Int(V::shuffle_bytes(high, (index - 16).0));
                index.gt(15).select(high, Int(V::shuffle_bytes(low, index.0))) + *least
            }
            Self::Words(words) => Int(V::gather(words, index.0)),
        }
    }
}

impl FromIterator<i32> for Lookup {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let numbers = Vec::from_iter(numbers);
        let least = numbers.iter().copied().min().unwrap_or(0);
        if numbers.len() > 32 || numbers.iter().any(|number| number.abs_diff(least) > 0xff) {
            return Self::Words(numbers.into_iter().map(i32::cast_unsigned).collect());
        }
        let mut bytes = [[0; 16]; 2];
        for (byte, number) in bytes.as_flattened_mut().iter_mut().zip(&numbers) {
            *byte = number.abs_diff(least) as u8;
        }
        match numbers.len() {
            ..=16 => Self::Sixteen { bytes: bytes[0], least },
            _ => Self::ThirtyTwo { bytes, least },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Simd, WithLanes};

    struct Compare(Vec<i32>);

    impl WithLanes for Compare {
        type Output = ();

        fn run<V: Lanes>(self) {
            let (Self(numbers), lookup) = (&self, Lookup::from_iter(self.0.iter().copied()));
            for first in 0..numbers.len() {
                let index = |lane| (first + lane) % numbers.len();
                let found = lookup.at(Int::<V>::from_fn(|lane| index(lane) as i32));
                let expected = Vec::from_iter((0..V::WORDS).map(|lane| numbers[index(lane)]));
                assert_eq!(found.numbers(), expected);
            }
        }
    }

    #[test]
    fn every_length_and_range_reads_back() {
        for simd in Simd::available() {
            for (length, step) in [(1, 0), (16, 17), (17, -3), (17, 16), (32, 8), (33, 1)] {
                simd.run(Compare((0..length).map(|index| step * index - 100).collect()));
            }
        }
    }
}
