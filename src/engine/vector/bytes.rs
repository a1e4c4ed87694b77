//! The shapes of a round with a byte for each lane, for kernels that do not work on bits.

use super::kernel::Turn;
use crate::lanes::{Lanes, MAX_LANES};
use bytemuck::{bytes_of, bytes_of_mut, pod_read_unaligned};
use std::ops::Range;

type Bytes = [u8; MAX_LANES as usize];

pub(super) struct ShapeBytes {
    /// The last round. Lanes that are not live hold arbitrary values.
    pub mine: Box<Bytes>,
    pub theirs: Box<Bytes>,
    /// The kernel's answer, which it must give in every live lane.
    pub chosen: Box<Bytes>,
    /// The lanes that are wanted.
    pub lanes: Range<usize>,
    /// Whether a move may differ from what was chosen.
    is_noisy: bool,
}

impl ShapeBytes {
    pub fn new(is_noisy: bool) -> Self {
        let zeros = || Box::new([0; _]);
        Self { mine: zeros(), theirs: zeros(), chosen: zeros(), lanes: 0..0, is_noisy }
    }

    #[inline(always)]
    pub fn read<V: Lanes>(&mut self, turn: &Turn<V>) {
        if self.is_noisy {
            to_bytes(turn.mine, &self.lanes, &mut self.mine);
        } else {
            std::mem::swap(&mut self.mine, &mut self.chosen);
        }
        to_bytes(turn.theirs, &self.lanes, &mut self.theirs);
    }

    /// Fills in the lanes that chose each shape, and returns those that chose any.
    #[inline(always)]
    pub fn write<V: Lanes>(&self, shapes: &mut [V]) -> V {
        // Three shapes are compiled apart, with no loop over them.
        match shapes.len() {
            3 => self.write_any(&mut shapes[..3]),
            _ => self.write_any(shapes),
        }
    }

    #[inline(always)]
    fn write_any<V: Lanes>(&self, shapes: &mut [V]) -> V {
        let width = size_of::<V>();
        for part in parts::<V>(&self.lanes) {
            let chosen: V = pod_read_unaligned(&self.chosen[part * width..][..width]);
            for (number, lanes) in (0..).zip(&mut *shapes) {
                let bits = chosen.bytes_equal_to(number).to_le_bytes();
                bytes_of_mut(lanes)[part * width / 8..][..width / 8]
                    .copy_from_slice(&bits[..width / 8]);
            }
        }
        let mut legal = V::none();
        for &lanes in &*shapes {
            legal = legal | lanes;
        }
        legal
    }
}

/// Sets the byte of each of these lanes to the index of the one vector that has the lane.
#[inline(always)]
pub(super) fn to_bytes<V: Lanes>(vectors: &[V], lanes: &Range<usize>, bytes: &mut Bytes) {
    match vectors.len() {
        3 => any_to_bytes(&vectors[..3], lanes, bytes),
        _ => any_to_bytes(vectors, lanes, bytes),
    }
}

#[inline(always)]
fn any_to_bytes<V: Lanes>(vectors: &[V], lanes: &Range<usize>, bytes: &mut Bytes) {
    let width = size_of::<V>();
    for part in parts::<V>(lanes) {
        let mut indices = V::none();
        for (index, vector) in (1..).zip(&vectors[1..]) {
            let has_lane = V::spread(&bytes_of(vector)[part * width / 8..]);
            indices = indices | has_lane & V::splat(index * 0x0101_0101);
        }
        bytes[part * width..][..width].copy_from_slice(bytes_of(&indices));
    }
}

/// The bytes of all lanes fill eight vectors. These are the ones that hold some lanes.
#[inline(always)]
fn parts<V>(lanes: &Range<usize>) -> impl Iterator<Item = usize> + use<V> {
    // The remainder changes none, but saves checking them against the length.
    (lanes.start / size_of::<V>()..lanes.end.div_ceil(size_of::<V>())).map(|part| part % 8)
}
