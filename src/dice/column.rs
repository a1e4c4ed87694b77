//! The draws of [`Dice`] for a column of matches.

use super::stream::{BLOCK, OWN_STREAM};
use super::{Dice, Key, chacha};
use crate::lanes::{Column, Int, Lanes, Mask, Operand, Real};

/// A match that has drawn much less than the others has no room for a block, which wastes its lane.
const BLOCKS_HELD: usize = 4;
const WORDS_HELD: usize = BLOCKS_HELD * BLOCK as usize;
const TWO_TO_32: f64 = (1_u64 << 32) as f64;

/// One side's dice in consecutive matches. Each match has its own stream and position in it.
pub(crate) struct ColumnDice<V> {
    /// The matches that are still in play. The draws of the others mean nothing.
    pub live: Mask<V>,
    key: Key,
    /// The stream of the first lane.
    stream: u64,
    /// The blocks that have been made, and how many of their words are still to be drawn.
    blocks: Int<V>,
    left: Int<V>,
    /// Each next word's place among the ring buffer's plain words, before it is wrapped around.
    cursor: Int<V>,
    /// The next word's index in the ring buffer, while it is the same in all live matches.
    shared_index: Option<usize>,
    /// A ring buffer of the latest words, and a spare block.
    words: Box<[Int<V>; WORDS_HELD + BLOCK as usize]>,
}

/// A word's index in the ring buffer: one for all lanes if they agree, and the cursor of each.
#[derive(Clone, Copy)]
struct Position<V> {
    shared: Option<usize>,
    cursor: Int<V>,
}

impl<V: Lanes> ColumnDice<V> {
    /// For the matches from `first`, which is a multiple of the lanes.
    pub(crate) fn new(key: Key, first: u64) -> Self {
        let (zero, live, stream) = (Int::default(), Mask::default(), OWN_STREAM | first);
        let (blocks, left, cursor) = (zero, zero, Int::lane_numbers());
        let words = Box::new([zero; _]);
        Self { live, key, stream, blocks, left, cursor, shared_index: Some(0), words }
    }

    /// Goes to the start of other matches.
    pub(crate) fn begin(&mut self, key: Key, first: u64) {
        (self.key, self.stream, self.shared_index) = (key, OWN_STREAM | first, Some(0));
        (self.blocks, self.left, self.cursor) =
            (Int::default(), Int::default(), Int::lane_numbers());
    }

    /// Dice with only the first lane live, which draws what `dice` would from its start.
    pub(crate) fn like(dice: &Dice) -> Self {
        let (key, stream) = dice.address();
        Self { live: Mask::from_bits(1), ..Self::new(key, stream) }
    }

    /// [`Dice::below`], for bounds up to 32,767.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: impl Operand<Int<V>>) -> Int<V> {
        let first = self.take(1);
        self.scaled(self.word(first, 0), self.live, bound.column())
    }

    /// Draws only in some matches, and gives `otherwise` in the rest.
    #[inline(always)]
    pub(crate) fn below_if(
        &mut self,
        wanted: Mask<V>,
        bound: impl Operand<Int<V>>,
        otherwise: Int<V>,
    ) -> Int<V> {
        let wanted = wanted & self.live;
        if !wanted.any() {
            return otherwise;
        }
        let first = self.take_if(wanted, 1);
        wanted.select(self.scaled(self.word(first, 0), wanted, bound.column()), otherwise)
    }

    /// The top 32 bits of a word times its bound, unless Lemire's method rejects the word.
    #[inline(always)]
    fn scaled(&mut self, word: Int<V>, wanted: Mask<V>, bound: Int<V>) -> Int<V> {
        // The product without its low 16 bits. In a rejected word's, the next 16 are all 0.
        let product = (word >> 16) * bound + Int(word.0.multiply_16(bound.0).0);
        if (wanted & (product << 16).eq(0)).any() {
            return self.scaled_with_redraws(word, wanted, bound);
        }
        product >> 16
    }

    #[cold]
    #[inline(never)]
    fn scaled_with_redraws(&mut self, mut word: Int<V>, wanted: Mask<V>, bound: Int<V>) -> Int<V> {
        let bound = |lane: usize| bound.numbers()[lane] as u32;
        loop {
            let product = |lane| u64::from(word.numbers()[lane] as u32) * u64::from(bound(lane));
            let is_unfair =
                |lane| (product(lane) as u32) < bound(lane).wrapping_neg() % bound(lane);
            let rejected = Int::from_fn(|lane| (wanted.holds_in(lane) && is_unfair(lane)).into());
            let rejected = rejected.eq(1);
            if !rejected.any() {
                return Int::from_fn(|lane| (product(lane) >> 32) as i32);
            }
            let first = self.take_if(rejected, 1);
            word = rejected.select(self.word(first, 0), word);
        }
    }

    /// [`Dice::unit`].
    #[inline(always)]
    pub(crate) fn unit(&mut self) -> Real<V> {
        let first = self.take(2);
        self.unit_at(first)
    }

    /// Draws only in some matches. The numbers in the rest mean nothing.
    #[inline(always)]
    pub(crate) fn unit_if(&mut self, wanted: Mask<V>) -> Real<V> {
        let wanted = wanted & self.live;
        if !wanted.any() {
            return Real::default();
        }
        let first = self.take_if(wanted, 2);
        self.unit_at(first)
    }

    #[inline(always)]
    fn unit_at(&self, first: Position<V>) -> Real<V> {
        Real::fraction(self.word(first, 0), self.word(first, 1))
    }

    /// [`Dice::chance`].
    #[inline(always)]
    pub(crate) fn chance(&mut self, probability: impl Operand<Real<V>>) -> Mask<V> {
        let (first, probability) = (self.take(2), probability.column());
        // The high word nearly always decides, which saves a gather.
        let excess = probability * TWO_TO_32 - Real::from_unsigned(self.word(first, 1));
        let holds = excess.gt(0.0);
        if (holds & excess.lt(1.0)).any() { self.unit_at(first).lt(probability) } else { holds }
    }

    /// Dice for one lane, to be passed to [`Self::lend`].
    pub(crate) fn for_lane(&self, lane: usize) -> Dice {
        Dice::for_match(self.key, self.stream + lane as u64)
    }

    /// Lets scalar code draw from one lane's stream.
    pub(crate) fn lend<T>(
        &mut self,
        lane: usize,
        dice: &mut Dice,
        work: impl FnOnce(&mut Dice) -> T,
    ) -> T {
        let made = u64::from(self.blocks.numbers()[lane] as u32) * BLOCK;
        let left = &mut self.left.numbers_mut()[lane];
        dice.drawn = made.wrapping_sub(*left as u64);
        self.shared_index = None;
        let result = work(dice);
        *left = made.wrapping_sub(dice.drawn) as i32;
        self.cursor.numbers_mut()[lane] =
            (dice.drawn as usize % WORDS_HELD * V::WORDS + lane) as i32;
        result
    }

    /// Uses up some words in every match, and returns the index of the first.
    #[inline(always)]
    fn take(&mut self, count: i32) -> Position<V> {
        let first = self.prepare(self.live, count);
        self.left = self.left - count;
        self.cursor += count * V::WORDS as i32;
        self.shared_index = first.shared.map(|index| (index + count as usize) % WORDS_HELD);
        first
    }

    #[inline(always)]
    fn take_if(&mut self, wanted: Mask<V>, count: i32) -> Position<V> {
        let first = self.prepare(wanted, count);
        self.left = self.left - Int::from(count).only_if(wanted);
        self.cursor += Int::from(count * V::WORDS as i32).only_if(wanted);
        if let Some(index) = first.shared {
            self.shared_index =
                (!(self.live & !wanted).any()).then_some((index + count as usize) % WORDS_HELD);
        }
        first
    }

    #[inline(always)]
    fn prepare(&mut self, wanted: Mask<V>, count: i32) -> Position<V> {
        if (wanted & self.left.lt(count)).any() {
            self.make_blocks(count);
        }
        Position { shared: self.shared_index, cursor: self.cursor }
    }

    #[inline(always)]
    fn word(&self, first: Position<V>, later: usize) -> Int<V> {
        let ring = &self.words[..];
        match first.shared {
            Some(index) => ring[(index + later) % WORDS_HELD],
            None => {
                let place =
                    (first.cursor + (later * V::WORDS) as i32) & (WORDS_HELD * V::WORDS - 1) as i32;
                Int(V::gather(bytemuck::cast_slice(ring), place.0))
            }
        }
    }

    /// Makes blocks until every live match has so many words left.
    #[cold]
    #[inline(never)]
    fn make_blocks(&mut self, count: i32) {
        V::enter(
            #[inline(always)]
            || {
                while (self.live & self.left.lt(count)).any() {
                    self.make_block();
                }
            },
        );
    }

    #[inline(always)]
    fn make_block(&mut self) {
        const SIZE: usize = BLOCK as usize;
        // A match without room makes its latest block again.
        let has_room = !(self.live & self.left.gt((WORDS_HELD - SIZE) as i32));
        self.blocks += has_room;
        self.left += Int::from(SIZE as i32).only_if(has_room);
        let (number, stream) = (self.blocks - 1, Int::lane_numbers() + self.stream as i32);
        let address = [number.0, V::none(), stream.0, V::splat((self.stream >> 32) as u32)];
        let slots = number & (BLOCKS_HELD as i32 - 1);
        let first_slot = slots.numbers()[0];
        // If the blocks go to different slots, they are made in a spare one after the ring.
        let is_mixed = (!slots.eq(first_slot)).any();
        let start = if is_mixed { WORDS_HELD } else { first_slot as usize * SIZE };
        bytemuck::cast_slice_mut(&mut self.words[start..][..SIZE])
            .copy_from_slice(&chacha::blocks_at(&self.key, address));
        if is_mixed {
            let (ring, block) = self.words.split_at_mut(WORDS_HELD);
            for (slot, words) in (0..).zip(ring.chunks_exact_mut(SIZE)) {
                let takes = slots.eq(slot);
                if (self.live & takes).any() {
                    for (word, &new) in words.iter_mut().zip(&*block) {
                        *word = takes.select(new, *word);
                    }
                }
            }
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
            let ([key, _], first) = (Key::for_pair(5, ["a", "b"]), 9_999_999_968);
            let mut column = ColumnDice::<V>::new(key, first);
            column.live = true.into();
            let lanes = || 0..V::WORDS;
            let mut plain: Vec<_> =
                lanes().map(|it| Dice::for_match(key, first + it as u64)).collect();
            let mut lent: Vec<_> = lanes().map(|lane| column.for_lane(lane)).collect();
            let (mut chooser, bound) = (Dice::seeded(1), 16_339);
            assert!((1_u64 << 32) % bound as u64 > 12_000, "so that some words are unfair");
            for step in 0..400_000 {
                let wanted = Mask::from_bits(chooser.below(1 << 16) as u32 | 1);
                let numbers = column.below_if(wanted, bound, (-1).into());
                let mut units =
                    if step % 50 == 0 { column.unit_if(wanted) } else { Real::default() };
                for (lane, plain) in plain.iter_mut().enumerate() {
                    let is_wanted = wanted.holds_in(lane);
                    let number = if is_wanted { plain.below(bound as usize) as i32 } else { -1 };
                    assert_eq!(numbers.numbers()[lane], number);
                    assert!(!is_wanted || step % 50 != 0 || *units.number(lane) == plain.unit());
                    if step % 1000 == lane {
                        let many = |dice: &mut Dice| [(); 40].map(|()| dice.unit());
                        assert_eq!(column.lend(lane, &mut lent[lane], many), many(plain));
                    }
                }
            }
        }
    }

    #[test]
    fn a_chance_that_the_high_word_leaves_open_is_settled_by_the_low() {
        let unit = Dice::seeded(1).unit();
        for (probability, holds) in [(unit, false), (unit.next_up(), true)] {
            let mut dice = ColumnDice::<crate::lanes::Portable>::like(&Dice::seeded(1));
            assert_eq!(dice.chance(probability).holds_in(0), holds);
        }
    }

    #[test]
    fn every_lane_draws_what_its_own_dice_would() {
        Simd::available().for_each(|simd| simd.run(Compare));
    }
}
