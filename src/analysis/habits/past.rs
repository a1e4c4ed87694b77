//! The rounds before a move.

use crate::game::{Game, Round, Shape};
use crate::strategy::table::MAX_MEMORY;

/// My shape and the opponent's in a round, where they are known.
pub(crate) type Seen = [Option<Shape>; 2];

/// Bounds the number of distinct pasts, and so the memory for their counts.
const MAX_PASTS: usize = 1 << 16;

/// How many rounds are looked back: three in up to 6 shapes, two in up to 16, and otherwise one.
pub(super) fn memory_in(game: &Game) -> usize {
    MAX_PASTS.ilog(game.shape_count().pow(2)).min(MAX_MEMORY as u32) as usize
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Past {
    /// How many rounds the match has had, up to the memory.
    pub age: u8,
    /// The latest first: each side's shape from 1, or 0 if it is unknown.
    shapes: [u8; 2 * MAX_MEMORY],
}

impl Past {
    /// This past after one more round.
    pub fn then(mut self, seen: Seen, memory: usize) -> Self {
        self.shapes.copy_within(..2 * (memory - 1), 2);
        [self.shapes[0], self.shapes[1]] =
            seen.map(|shape| shape.map_or(0, |it| it.index() as u8 + 1));
        Self { age: (self.age + 1).min(memory as u8), ..self }
    }

    /// `back` is 0 for the last round.
    pub fn shape(&self, side: usize, back: usize) -> Option<Shape> {
        usize::from(self.shapes[2 * back + side]).checked_sub(1).map(Shape::new)
    }

    pub fn round(&self, back: usize) -> Option<Round> {
        Some(Round { mine: self.shape(0, back)?, theirs: self.shape(1, back)? })
    }
}

/// How often each shape followed one history of recent rounds.
pub(super) struct ContextCounts {
    pub past: Past,
    /// For each shape.
    pub times: Vec<u64>,
    pub total: u64,
}
