//! Payoffs, and the scores that they add up to.

use crate::error::{Error, Result, ensure};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::ops::{Add, AddAssign};

const MAX_PAYOFF: f64 = 1000.0;

/// A payoff or a score. It counts hundredths, so that sums are exact in any order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Amount(pub u64);

impl Amount {
    /// What a round is worth in a game that is not weighted.
    pub(crate) const ONE: Self = Self(100);

    #[inline]
    pub(crate) fn whole(number: impl Into<u64>) -> Self {
        Self(number.into().saturating_mul(Self::ONE.0))
    }

    pub(crate) fn is_whole(self) -> bool {
        self.0.is_multiple_of(Self::ONE.0)
    }

    pub(crate) fn value(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// How far it is ahead of another, in hundredths.
    #[inline]
    pub(crate) fn lead_over(self, other: Self) -> i64 {
        self.0.wrapping_sub(other.0).cast_signed()
    }
}

/// Refuses a number that cannot be a payoff.
impl TryFrom<f64> for Amount {
    type Error = Error;

    fn try_from(payoff: f64) -> Result<Self> {
        let hundredths = payoff * Self::ONE.0 as f64;
        ensure!(
            (hundredths - hundredths.round()).abs() < 1e-6
                && hundredths > 0.5
                && payoff <= MAX_PAYOFF,
            "a payoff is from 0.01 to {MAX_PAYOFF}, with up to two decimals, unlike {payoff}"
        );
        Ok(Self(hundredths.round() as u64))
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_whole() {
            serializer.serialize_u64(self.0 / Self::ONE.0)
        } else {
            serializer.serialize_f64(self.value())
        }
    }
}

/// The range of a game's payoffs. In a game that is not weighted, each is 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PayoffRange {
    pub min: Amount,
    pub max: Amount,
    /// Their greatest common divisor, so every score is a multiple of it.
    pub unit: Amount,
    pub mean: f64,
}

impl PayoffRange {
    pub(super) fn of(payoffs: &[Amount]) -> Self {
        let payoffs = if payoffs.is_empty() { &[Amount::ONE] } else { payoffs };
        let each = || payoffs.iter().copied();
        Self {
            min: each().fold(payoffs[0], Amount::min),
            max: each().fold(payoffs[0], Amount::max),
            unit: Amount(each().fold(0, |divisor, it| greatest_common_divisor(divisor, it.0))),
            mean: each().fold(Amount(0), Add::add).value() / payoffs.len() as f64,
        }
    }

    /// The fewest units that make up at least this much.
    pub(crate) fn units(&self, amount: Amount) -> u64 {
        amount.0.div_ceil(self.unit.0)
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
