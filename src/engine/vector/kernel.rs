//! What the vector loop asks of a side.

use crate::game::{Format, Shape};
use std::ops::Range;

/// One side's strategy in every lane.
pub(super) trait Kernel<V> {
    fn begin(&mut self, start: &Start);

    /// Observes the last round, if any, and fills `shapes` for the next. Returns the illegal moves.
    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal];
}

/// The matches that a kernel begins.
pub(super) struct Start {
    /// The match in lane 0: a multiple of 32.
    pub first: u64,
    pub lanes: Range<usize>,
    /// This side's format in the first wanted lane and in the second. The rest alternate.
    pub formats: [Format; 2],
}

/// A shape that the game lacks.
#[derive(Clone, Copy)]
pub(super) struct Illegal {
    pub lane: usize,
    pub shape: Shape,
}

/// What a kernel knows when it chooses.
pub(super) struct Turn<'a, V> {
    /// Counted from 0.
    pub round: u32,
    /// The lanes whose matches are still in play. The others are ignored.
    pub live: V,
    /// The shapes of the last round.
    pub mine: &'a [V],
    pub theirs: &'a [V],
}
