//! ChaCha8 (Bernstein, 2008) with one block in each 32-bit word of a vector.
//!
//! The output equals that of `rand_chacha`, which a match's own dice use and the tests compare with.
//! This version fills the widest registers, and leaves the words in the layout that the dice need.

use super::Key;
use crate::lanes::Lanes;

const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

/// Computes the blocks at these addresses, each a block's number and its stream, low half first.
/// Vector `i` holds word `i` of each block.
#[inline(always)]
pub(super) fn blocks_at<V: Lanes>(key: &Key, address: [V; 4]) -> [V; 16] {
    let mut start = [V::none(); 16];
    for (word, constant) in start.iter_mut().zip(CONSTANTS) {
        *word = V::splat(constant);
    }
    for (word, bytes) in start[4..].iter_mut().zip(key.0.as_chunks().0) {
        *word = V::splat(u32::from_le_bytes(*bytes));
    }
    start[12..].copy_from_slice(&address);

    let mut state = start;
    for _ in 0..4 {
        quarter_round(&mut state, [0, 4, 8, 12]);
        quarter_round(&mut state, [1, 5, 9, 13]);
        quarter_round(&mut state, [2, 6, 10, 14]);
        quarter_round(&mut state, [3, 7, 11, 15]);
        quarter_round(&mut state, [0, 5, 10, 15]);
        quarter_round(&mut state, [1, 6, 11, 12]);
        quarter_round(&mut state, [2, 7, 8, 13]);
        quarter_round(&mut state, [3, 4, 9, 14]);
    }
    for (word, start) in state.iter_mut().zip(start) {
        *word = word.add_32(start);
    }
    state
}

#[inline(always)]
fn quarter_round<V: Lanes>(state: &mut [V; 16], [a, b, c, d]: [usize; 4]) {
    step(state, [a, b, d], 16);
    step(state, [c, d, b], 12);
    step(state, [a, b, d], 8);
    step(state, [c, d, b], 7);
}

#[inline(always)]
fn step<V: Lanes>(state: &mut [V; 16], [sum, term, rotated]: [usize; 3], bits: u32) {
    state[sum] = state[sum].add_32(state[term]);
    // Without the barrier, the compiler rotates both sides of the XOR.
    state[rotated] = (state[rotated] ^ state[sum]).rotate_32(bits).in_registers();
}
