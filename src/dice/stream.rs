//! The dice that a strategy holds for one match.

use super::{Die, Key};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// Keeps a match's own stream apart from the streams of [`super::Rolls`].
const OWN_STREAM: u64 = 1 << 63;

/// One side's source of chance in one match. A strategy that draws only from here is repeatable.
#[derive(Debug, Clone)]
pub struct Dice {
    stream: ChaCha8Rng,
    dealt: Option<u32>,
}

impl Dice {
    /// Dice for trying a strategy outside a tournament, as in a unit test.
    pub fn seeded(seed: u64) -> Self {
        Self::for_match(Key::for_pair(seed, ["", ""])[0], 0)
    }

    pub(crate) fn for_match(key: Key, index: u64) -> Self {
        Self { stream: key.stream(OWN_STREAM | index), dealt: None }
    }

    /// An exactly uniform number from 0 to `bound - 1`. Panics unless `bound` is 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).expect("a bound that fits 32 bits");
        // Lemire's method (2019), spelt out because `rand` may change its own between versions.
        let unfair = bound.wrapping_neg() % bound;
        loop {
            let product = u64::from(self.stream.next_u32()) * u64::from(bound);
            if product as u32 >= unfair {
                return (product >> 32) as usize;
            }
        }
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.stream.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A uniform choice. Panics if there is nothing to choose from.
    #[inline]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Fixes the next [`Self::roll`] to what the vector engine would see in this round.
    #[inline]
    pub(crate) fn deal(&mut self, roll: u32) {
        self.dealt = Some(roll);
    }

    /// The roll that was dealt, or else one from the stream, as for a table inside another strategy.
    #[inline]
    pub(crate) fn roll(&mut self, die: Die) -> u32 {
        self.dealt.take().unwrap_or_else(|| match die {
            Die::Exact(sides) => self.below(sides.into()) as u32,
            Die::Fine => self.stream.next_u32(),
        })
    }
}
