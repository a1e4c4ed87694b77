//! A die, and how its rolls are extracted from 16-bit words.

/// The most sides of an exact die. It rejects at most a fifth of its words.
pub(super) const MAX_SIDES: u16 = 1 << 14;

/// A die that is rolled once a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Die {
    /// This many sides.
    Exact(u16),
    /// 2^32 sides, for chances that no small die gives exactly. A roll is four digits in base 256.
    Fine,
}

impl Die {
    pub(crate) fn sides(self) -> u64 {
        match self {
            Self::Exact(sides) => sides.into(),
            Self::Fine => 1 << 32,
        }
    }

    pub(super) fn radix(self) -> Radix {
        match self {
            Self::Exact(sides) => Radix::new(sides),
            Self::Fine => Radix::new(256),
        }
    }
}

/// Extracts digits in some base from a word, read as a fraction of 2^16. Multiplying it by the base
/// leaves a digit in the high half of the product and the rest of the word in the low half.
/// Rejecting a few words makes the digits exactly uniform and independent (Brackett-Rozinsky and
/// Lemire, "Batched Ranged Random Integer Generation", 2024).
#[derive(Debug, Clone, Copy)]
pub(super) struct Radix {
    pub base: u16,
    /// How many digits a word gives.
    pub digits: u32,
    /// `base` to the power of `digits`, modulo 2^16.
    pub span: u16,
    /// A word is rejected if what is left of it after its last digit is below this.
    pub threshold: u16,
}

impl Radix {
    /// Takes as many digits as keep rejections below 1 in 1024, since each costs a vector of words.
    fn new(base: u16) -> Self {
        let with = |digits| {
            let span = u32::from(base).checked_pow(digits).filter(|&span| span <= 1 << 16)?;
            Some(Self { base, digits, span: span as u16, threshold: ((1 << 16) % span) as u16 })
        };
        let batched = (2..=16).rev().filter_map(with).find(|radix| radix.threshold < 64);
        batched.or(with(1)).expect("any base gives one digit")
    }

    pub fn accepts(self, word: u16) -> bool {
        word.wrapping_mul(self.span) >= self.threshold
    }

    /// Takes the next digit off a word.
    #[inline]
    pub fn next_digit(self, word: &mut u16) -> u32 {
        let product = u32::from(*word) * u32::from(self.base);
        *word = product as u16;
        product >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn every_run_of_digits_comes_from_equally_many_words() {
        for base in (1..=30).chain([100, 101, 256, 300, 1000, 5050, 13108, MAX_SIDES]) {
            let radix = Radix::new(base);
            let mut words = HashMap::<u32, u32>::new();
            for mut word in (0..=u16::MAX).filter(|&word| radix.accepts(word)) {
                let run = (0..radix.digits)
                    .fold(0, |run, _| run * u32::from(base) + radix.next_digit(&mut word));
                *words.entry(run).or_default() += 1;
            }
            let runs = u32::from(base).pow(radix.digits);
            assert_eq!(words.len() as u32, runs, "base {base}");
            assert!(words.values().all(|&count| count == 65536 / runs), "base {base}");
        }
    }
}
