//! The dice that a strategy holds for one match.

use super::{Die, Key, chacha};
use crate::lanes::{Int, Lanes, MAX_LANES};
use rand::Rng;

/// Keeps a match's own stream apart from the streams of [`super::Rolls`].
pub(super) const OWN_STREAM: u64 = 1 << 63;
/// The 32-bit words in a block of ChaCha's output.
pub(super) const BLOCK: u64 = 16;
const BLOCKS_HELD: u64 = 4;
const WORDS_HELD: u64 = BLOCK * BLOCKS_HELD;

/// One side's source of chance in one match. A strategy that draws only from here is repeatable.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub struct Dice {
    /// How many words of the stream have been used, and how many have been made.
    pub(super) drawn: u64,
    made: u64,
    stream: u64,
    dealt: Option<u32>,
    key: Key,
    /// A ring buffer of the latest words.
    words: [u32; WORDS_HELD as usize],
}

impl Dice {
    /// Dice for trying a strategy outside a tournament, as in a unit test.
    pub fn seeded(seed: u64) -> Self {
        Self::for_match(Key::for_pair(seed, ["", ""])[0], 0)
    }

    pub(crate) fn for_match(key: Key, index: u64) -> Self {
        Self { drawn: 0, made: 0, stream: OWN_STREAM | index, dealt: None, key, words: [0; _] }
    }

    /// Goes to the start of another match of the same side.
    pub(crate) fn begin(&mut self, index: u64) {
        (self.drawn, self.made, self.stream) = (0, 0, OWN_STREAM | index);
    }

    /// Its key, and the number of its stream.
    pub(super) fn address(&self) -> (Key, u64) {
        (self.key, self.stream)
    }

    /// An exactly uniform number from 0 to `bound - 1`. Panics unless `bound` is 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // A single slow-path call keeps the calling strategy small enough to be inlined.
        let product =
            u64::from(self.words[(self.drawn % WORDS_HELD) as usize]).wrapping_mul(bound as u64);
        if self.drawn >= self.made || u64::from(product as u32) <= (bound as u64).wrapping_sub(1) {
            return self.below_slow(bound);
        }
        self.drawn += 1;
        (product >> 32) as usize
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        let [low, high] = self.draw();
        ((u64::from(high) << 32 | u64::from(low)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A uniform choice. Panics if there is nothing to choose from.
    #[inline]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A seed for a generator of the strategy's own. The first is the `SEED` of the line protocol.
    pub fn draw_seed(&mut self) -> u32 {
        self.below(1 << 31) as u32
    }

    /// Fixes the next [`Self::roll`] to what the vector engine would see in this round.
    #[inline]
    pub(crate) fn deal(&mut self, roll: u32) {
        self.dealt = Some(roll);
    }

    /// The roll set by [`Self::deal`], or else one from the stream (for a table inside `bandit`).
    #[inline(always)]
    pub(crate) fn roll(&mut self, die: Die) -> u32 {
        match (self.dealt.take(), die) {
            (Some(roll), _) => roll,
            (None, Die::Exact(sides)) => self.below(sides.into()) as u32,
            (None, Die::Fine) => self.draw::<1>()[0],
        }
    }

    /// Makes rolls that were left out, unless its rolls are [dealt](Self::deal).
    pub(crate) fn pass_over(&mut self, rolls: u32, die: Die) {
        if self.dealt.is_none() {
            (0..rolls).for_each(|_| _ = self.roll(die));
        }
    }

    /// Lemire's method (2019), spelt out because `rand` may change its own between versions.
    #[cold]
    fn below_slow(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).expect("a bound that fits 32 bits");
        let threshold = bound.wrapping_neg() % bound;
        loop {
            let product = u64::from(self.draw::<1>()[0]) * u64::from(bound);
            if product as u32 >= threshold {
                return (product >> 32) as usize;
            }
        }
    }

    /// The next words of the stream.
    #[inline(always)]
    fn draw<const N: usize>(&mut self) -> [u32; N] {
        let first = self.drawn;
        if first + N as u64 > self.made {
            self.refill();
        }
        self.drawn = first + N as u64;
        std::array::from_fn(|slot| self.words[(first as usize + slot) % WORDS_HELD as usize])
    }

    #[cold]
    fn refill(&mut self) {
        let first = self.drawn - self.drawn % BLOCK;
        let mut stream = self.key.stream(self.stream);
        stream.set_word_pos(first.into());
        self.made = first + WORDS_HELD;
        let mut bytes = [0; 4 * WORDS_HELD as usize];
        stream.fill_bytes(&mut bytes);
        for (word, &bytes) in self.words.iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_le_bytes(bytes);
        }
        self.words.rotate_right((first % WORDS_HELD) as usize);
    }

    /// Generates words ahead for the chosen matches of one side, a vector of blocks at a time. This
    /// changes no draw: dice that run out refill themselves, only several times as slowly.
    pub(crate) fn top_up<V: Lanes>(dice: &mut [Self], chosen: &[u16]) {
        // One block short of full, since words left over when a match ends are wasted.
        const BLOCKS_AHEAD: u64 = BLOCKS_HELD - 1;
        // Each match is listed once for each block that it needs.
        let mut needed = [0; (MAX_LANES * BLOCKS_HELD) as usize];
        let mut count = 0;
        for &slot in chosen {
            let Self { drawn, made, .. } = dice[usize::from(slot)];
            needed[count..][..BLOCKS_HELD as usize].fill(slot);
            count += BLOCKS_AHEAD.saturating_sub((made - drawn).div_ceil(BLOCK)) as usize;
        }
        for needed in needed[..count].chunks(V::WORDS) {
            V::enter(
                #[inline(always)]
                || Self::make_blocks::<V>(dice, needed),
            );
        }
    }

    /// Adds a block to each of these dice.
    #[inline(always)]
    fn make_blocks<V: Lanes>(dice: &mut [Self], needed: &[u16]) {
        let mut address = [V::none(); 4];
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut address);
        for (lane, &slot) in needed.iter().enumerate() {
            let dice = &mut dice[usize::from(slot)];
            for (half, number) in [dice.made / BLOCK, dice.stream].into_iter().enumerate() {
                words[2 * half * V::WORDS + lane] = number as u32;
                words[(2 * half + 1) * V::WORDS + lane] = (number >> 32) as u32;
            }
            dice.made += BLOCK;
        }
        let (columns, mut blocks) = (chacha::blocks_at(&dice[0].key, address), [V::none(); 16]);
        let start = Int::<V>::lane_numbers() * BLOCK as i32;
        let (quads, _) = bytemuck::cast_slice(&columns).as_chunks();
        Int::scatter_quads(quads, bytemuck::cast_slice_mut(&mut blocks), start);
        let blocks: &[[u32; BLOCK as usize]] = bytemuck::cast_slice(&blocks);
        let numbers: &[u32] = bytemuck::cast_slice(&address);
        for ((&slot, block), &number) in needed.iter().zip(blocks).zip(numbers) {
            let ring = dice[usize::from(slot)].words.as_chunks_mut().0;
            ring[(u64::from(number) % BLOCKS_HELD) as usize] = *block;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{Simd, WithLanes};

    struct Compare;

    impl WithLanes for Compare {
        type Output = ();

        fn run<V: Lanes>(self) {
            let [key, _] = Key::for_pair(5, ["a", "b"]);
            // These matches straddle the high half of a stream's number.
            let indexes = (1 << 32) - 20..(1 << 32) + 20;
            let mut dice: Vec<_> = indexes.clone().map(|it| Dice::for_match(key, it)).collect();
            let mut streams: Vec<_> = indexes.map(|it| key.stream(OWN_STREAM | it)).collect();
            for _ in 0..20 {
                Dice::top_up::<V>(&mut dice, &Vec::from_iter(3..40));
                for (slot, (dice, stream)) in dice.iter_mut().zip(&mut streams).enumerate() {
                    assert!(slot < 3 || dice.made - dice.drawn > 2 * BLOCK);
                    for _ in 0..slot {
                        assert_eq!(dice.roll(Die::Fine), stream.next_u32());
                        assert_eq!(dice.unit() * 2_f64.powi(53), (stream.next_u64() >> 11) as f64);
                    }
                }
            }
        }
    }

    #[test]
    fn dice_that_are_topped_up_together_draw_what_rand_chacha_gives_each() {
        Simd::available().for_each(|simd| simd.run(Compare));
    }

    #[test]
    fn an_unfair_word_is_drawn_again() {
        let (mut dice, bound) = (Dice::seeded(1), 3 << 30);
        let mut stream = dice.key.stream(dice.stream);
        let products = std::iter::repeat_with(|| u64::from(stream.next_u32()) * bound);
        for product in products.filter(|&product| product as u32 >= 1 << 30).take(200) {
            assert_eq!(dice.below(bound as usize) as u64, product >> 32);
        }
    }
}
