//! The histories that a strategy can look for patterns in.

use crate::strategy::{Kind, Parameter, Values};

/// Whose shapes make up a history.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Theirs,
    Mine,
    Both,
}

impl Stream {
    pub const ALL: [Self; 3] = [Self::Theirs, Self::Mine, Self::Both];

    pub const PARAMETER: Parameter = Parameter {
        name: "context",
        about: "Whose shapes it looks at",
        kind: Kind::OneOf(&["theirs", "mine", "both"]),
        default: "theirs",
    };

    pub fn chosen(values: &Values) -> Self {
        Self::ALL[values.whole(Self::PARAMETER.name)]
    }
}

/// A rolling hash of the last `length` symbols, kept with those of all shorter suffixes.
pub(crate) struct Suffixes(Vec<u64>);

impl Suffixes {
    pub fn new(length: usize) -> Self {
        Self(vec![0; length + 1])
    }

    #[inline]
    pub fn push(&mut self, symbol: usize) {
        for length in (1..self.0.len()).rev() {
            let longer = self.0[length - 1].wrapping_add(symbol as u64 + 1);
            self.0[length] = longer.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.0[self.0.len() - 1]
    }
}
