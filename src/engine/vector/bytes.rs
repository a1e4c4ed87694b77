//! The shapes of a round with a byte for each lane, for kernels that do not work on bits.

use super::kernel::Turn;
use crate::lanes::{Lanes, MAX_LANES};

type Bytes = [u8; MAX_LANES as usize];

#[repr(C, align(64))]
pub(super) struct ShapeBytes {
    /// The last round. Lanes that are not live hold arbitrary values.
    pub mine: Bytes,
    pub theirs: Bytes,
    /// The kernel's answer.
    pub chosen: Bytes,
    /// Whether a move may differ from what was chosen.
    is_noisy: bool,
}

impl ShapeBytes {
    pub fn new(is_noisy: bool) -> Self {
        Self { mine: [0; _], theirs: [0; _], chosen: [0; _], is_noisy }
    }

    #[inline(always)]
    pub fn read<V: Lanes>(&mut self, turn: &Turn<V>) {
        if self.is_noisy {
            V::to_bytes(turn.mine, &mut self.mine);
        } else {
            self.mine = self.chosen;
        }
        V::to_bytes(turn.theirs, &mut self.theirs);
    }

    /// Fills in the lanes that chose each shape, and returns those that chose any.
    #[inline(always)]
    pub fn write<V: Lanes>(&self, shapes: &mut [V]) -> V {
        let mut legal = V::none();
        for (number, lanes) in (0..).zip(shapes) {
            *lanes = V::bytes_equal_to(&self.chosen, number);
            legal = legal | *lanes;
        }
        legal
    }
}
