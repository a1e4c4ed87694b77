//! Chooses the instruction set at run time, so that a plain `cargo install` gets the fast path.

use super::Lanes;
use super::fixed::{self, WithFixed};
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{doubled::Doubled, x86};
use crate::error::{Error, Result};
use std::sync::LazyLock;

const CAP_VARIABLE: &str = "ROSHAMBO_SIMD";
const NAMES: [&str; 3] = ["portable", "avx2", "avx512"];

/// An instruction set that this processor has: an index in `NAMES`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Simd(usize);

/// Work that can be done with vectors of any width.
pub(crate) trait WithLanes {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

impl Simd {
    /// Those that the processor has and `ROSHAMBO_SIMD` allows, narrowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        (0..=Self::best().0).map(Self)
    }

    pub(crate) fn best() -> Self {
        static BEST: LazyLock<Simd> = LazyLock::new(|| Simd(detect().min(cap().unwrap_or(0))));
        *BEST
    }

    /// The fastest for so many matches at once. A wider column than they fill only costs more.
    pub(crate) fn best_for(matches: u64) -> Self {
        if matches <= Portable::WORDS as u64 { Self(0) } else { Self::best() }
    }

    /// How many matches a column holds.
    pub(crate) fn column(self) -> u64 {
        struct Words;

        impl WithLanes for Words {
            type Output = usize;

            fn run<V: Lanes>(self) -> usize {
                V::WORDS
            }
        }

        self.run(Words) as u64
    }

    /// Fails if `ROSHAMBO_SIMD` is set to something that it cannot be.
    pub(crate) fn check_cap() -> Result<()> {
        cap().map(drop)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self.0]
    }

    /// Sixteen numbers fill a register of AVX2, so AVX-512 counts as that.
    pub(crate) fn run_fixed<W: WithFixed>(self, work: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            1.. => work.run::<fixed::Avx2>(),
            _ => work.run::<fixed::Portable>(),
        }
    }

    pub(crate) fn run<W: WithLanes>(self, work: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            1 => work.run::<Doubled<x86::Avx2>>(),
            #[cfg(target_arch = "x86_64")]
            2 => work.run::<x86::Avx512>(),
            _ => work.run::<Portable>(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn detect() -> usize {
    usize::from(x86::has_avx2()) + usize::from(x86::has_avx512())
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> usize {
    0
}

fn cap() -> Result<usize> {
    let Some(cap) = std::env::var_os(CAP_VARIABLE).filter(|cap| !cap.is_empty()) else {
        return Ok(usize::MAX);
    };
    NAMES.iter().position(|name| cap.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Error::input(format!("{CAP_VARIABLE} is portable, avx2 or avx512, not '{}'", cap.display()))
    })
}
