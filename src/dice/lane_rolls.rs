//! The rolls of [`super::Rolls`] for a whole vector of matches at once.

use super::die::Radix;
use super::rolls::{MATCHES_PER_BLOCK, stream_number};
use super::{Die, Key, chacha};
use crate::lanes::Lanes;

/// Rolls one die for one side of a pair, in consecutive matches side by side.
pub(crate) struct LaneRolls<V> {
    key: Key,
    radix: Radix,
    /// The bits of a digit, rounded up to a power of two.
    width: usize,
    /// The ChaCha blocks that hold the words of these matches.
    blocks: V,
    pages_at_once: u32,
    rounds_at_once: u32,
    /// The first round in `bits`.
    loaded: Option<u32>,
    /// Round by round, one vector for each bit of the roll, the lowest first.
    bits: Vec<V>,
    bits_per_roll: usize,
}

impl<V: Lanes> LaneRolls<V> {
    pub(crate) fn new(key: Key, die: Die) -> Self {
        let radix = die.radix();
        let width =
            (u16::BITS - (radix.base - 1).leading_zeros()).max(2).next_power_of_two() as usize;
        let (pages_at_once, rounds_at_once) =
            if die == Die::Fine { (2, 1) } else { (1, radix.digits) };
        let bits = vec![V::none(); (pages_at_once * radix.digits) as usize * width];
        let bits_per_roll = bits.len() / rounds_at_once as usize;
        Self {
            key,
            radix,
            width,
            blocks: V::none(),
            pages_at_once,
            rounds_at_once,
            loaded: None,
            bits,
            bits_per_roll,
        }
    }

    /// Goes to the matches from `first`, which is a multiple of 32.
    #[inline(always)]
    pub(crate) fn begin(&mut self, first: u64) {
        let first_block = (first / MATCHES_PER_BLOCK as u64) as u32;
        self.blocks = V::from_words(|index| first_block + index as u32);
        self.loaded = None;
    }

    /// The bits of the roll in a round, counted from 0. Skipped rounds are never computed.
    #[inline(always)]
    pub(crate) fn roll(&mut self, round: u32) -> &[V] {
        let first = match self.loaded {
            Some(first) if round.wrapping_sub(first) < self.rounds_at_once => first,
            _ => self.load(round),
        };
        &self.bits[(round - first) as usize * self.bits_per_roll..][..self.bits_per_roll]
    }

    fn load(&mut self, round: u32) -> u32 {
        let first_page = round / self.rounds_at_once * self.pages_at_once;
        let bits_per_page = self.radix.digits as usize * self.width;
        for (page, bits) in (first_page..).zip(self.bits.chunks_exact_mut(bits_per_page)) {
            let extract_page = match self.width {
                2 => extract_page::<V, 2>,
                4 => extract_page::<V, 4>,
                8 => extract_page::<V, 8>,
                _ => extract_page::<V, 16>,
            };
            extract_page(&self.key, page, &self.blocks, self.radix, bits);
        }
        *self.loaded.insert(round - round % self.rounds_at_once)
    }
}

/// Fills `bits` with the bit-sliced digits of a page's words.
fn extract_page<V: Lanes, const WIDTH: usize>(
    key: &Key,
    page: u32,
    blocks: &V,
    radix: Radix,
    bits: &mut [V],
) {
    V::enter(
        #[inline(always)]
        || {
            // One register at a time, so that the 16 words are not spilled to memory.
            let blocks: &[V::Register] = bytemuck::cast_slice(std::slice::from_ref(blocks));
            let bits: &mut [V::Register] = bytemuck::cast_slice_mut(bits);
            for (part, numbers) in blocks.iter().enumerate() {
                let mut words = chacha::blocks(key, stream_number(page, 0), *numbers);
                if any_rejected(&words, radix) {
                    words = replace_rejected(words, key, page, numbers, radix);
                }
                for digit_bits in bits.chunks_exact_mut(WIDTH * blocks.len()) {
                    let rows: [_; WIDTH] = transposed(next_digits(&mut words, radix.base));
                    for (index, row) in rows.into_iter().enumerate() {
                        digit_bits[index * blocks.len() + part] = row;
                    }
                }
            }
        },
    );
}

/// Takes a digit off every word. That of word `i` goes to field `i / WIDTH` of vector `i % WIDTH`.
#[inline(always)]
fn next_digits<V: Lanes, const WIDTH: usize>(words: &mut [V; 16], base: u16) -> [V; WIDTH] {
    // Left to itself, the compiler keeps the loop below and hoists half of each multiplication
    // out of it, which makes the dice twice as slow.
    let base = std::hint::black_box(V::splat_16(base));
    let mut packed = [V::none(); WIDTH];
    macro_rules! unrolled {
        ($($i:literal)+) => {$(
            let digit;
            (digit, words[$i]) = words[$i].multiply_16(base);
            packed[$i % WIDTH] = packed[$i % WIDTH] | digit.shift_left_32(($i / WIDTH * WIDTH) as u32);
        )+};
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    packed
}

/// Not zero in the words that are rejected.
#[inline(always)]
fn rejected<V: Lanes>(words: V, radix: Radix) -> V {
    V::splat_16(radix.threshold).saturating_sub_16(words.multiply_16(V::splat_16(radix.span)).1)
}

#[inline(always)]
fn any_rejected<V: Lanes>(words: &[V; 16], radix: Radix) -> bool {
    let mut any = V::none();
    for &word in words {
        any = any | rejected(word, radix);
    }
    !any.is_empty()
}

#[cold]
#[inline(never)]
fn replace_rejected<V: Lanes>(
    mut words: [V; 16],
    key: &Key,
    page: u32,
    blocks: &V,
    radix: Radix,
) -> [V; 16] {
    V::enter(
        #[inline(always)]
        || {
            let mut attempt = 0;
            while any_rejected(&words, radix) {
                attempt += 1;
                let spares = chacha::blocks(key, stream_number(page, attempt), *blocks);
                for (word, &spare) in words.iter_mut().zip(&spares) {
                    *word = rejected(*word, radix).zeros_16().select(*word, spare);
                }
            }
            words
        },
    )
}

/// Exchanges bit `b` of a field of vector `v` with bit `v` of that field of vector `b`.
#[inline(always)]
fn transposed<V: Lanes, const WIDTH: usize>(mut rows: [V; WIDTH]) -> [V; WIDTH] {
    for (span, low_bits) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
        for upper in 0..WIDTH {
            if span < WIDTH && upper & span == 0 {
                let (a, b, low) = (rows[upper], rows[upper + span], V::splat_16(low_bits));
                rows[upper] = low.select(a, b.shift_left_32(span as u32));
                rows[upper + span] = low.select(a.shift_right_32(span as u32), b);
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Rolls;
    use crate::lanes::{Simd, WithLanes};

    struct Compare(Die, u64);

    impl WithLanes for Compare {
        type Output = ();

        fn run<V: Lanes>(self) {
            let (Self(die, first), [key, _]) = (self, Key::for_pair(5, ["a", "b"]));
            let mut vector = LaneRolls::<V>::new(key, die);
            vector.begin(first);
            let rounds: Vec<_> = (0..40).map(|round| vector.roll(round).to_vec()).collect();
            let mut plain = Rolls::new(key, die);
            for lane in 0..V::COUNT {
                plain.begin(first + lane as u64);
                for bits in &rounds {
                    let roll =
                        bits.iter().rev().fold(0, |roll, bit| roll << 1 | u32::from(bit.has(lane)));
                    assert_eq!(roll, plain.next_roll(), "{die:?}, lane {lane}");
                }
            }
        }
    }

    #[test]
    fn every_lane_rolls_what_rand_chacha_gives_its_match() {
        let dice = [1, 2, 3, 5, 10, 16, 17, 101, 256, 257, 3000, 13108, 16384].map(Die::Exact);
        for simd in Simd::available() {
            for die in dice.into_iter().chain([Die::Fine]) {
                simd.run(Compare(die, 0));
                simd.run(Compare(die, 9_999_999_968));
            }
        }
    }
}
