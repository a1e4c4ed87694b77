//! The draws of [`Dice`] for a column of matches.

use super::stream::{BLOCK, OWN_STREAM};
use super::{Dice, Key, chacha};
use crate::lanes::{Column, Int, Lanes, Mask, Operand, Real};

const WORDS_HELD: usize = 2 * BLOCK as usize;
/// [`ColumnDice::below_if`] takes bounds up to 2 to this power.
const BOUND_BITS: u32 = 14;
const TWO_TO_32: f64 = (1_u64 << 32) as f64;

/// One side's dice in consecutive matches. Each match has its own stream and position in it.
pub(crate) struct ColumnDice<V> {
    /// The matches that are still in play. The others draw nothing.
    pub live: Mask<V>,
    key: Key,
    /// The stream of the first lane.
    stream: u64,
    /// The blocks that have been made, and how many of their words are still to be drawn.
    blocks: Int<V>,
    left: Int<V>,
    /// The next word's index in the ring buffer, while it is the same in all live matches.
    shared_index: Option<usize>,
    /// A ring buffer of the latest words.
    words: [Int<V>; WORDS_HELD],
}

/// A word's index in the ring buffer: one for all lanes if they agree, and one for each.
#[derive(Clone, Copy)]
struct Position<V> {
    shared: Option<usize>,
    each: Int<V>,
}

impl<V: Lanes> ColumnDice<V> {
    /// For the matches from `first`, which is a multiple of the lanes.
    pub(crate) fn new(key: Key, first: u64) -> Self {
        let (zero, live, stream) = (Int::default(), Mask::default(), OWN_STREAM | first);
        let (blocks, left) = (zero, zero);
        Self { live, key, stream, blocks, left, shared_index: Some(0), words: [zero; _] }
    }

    /// Goes to the start of other matches of the same side.
    pub(crate) fn begin(&mut self, first: u64) {
        (self.stream, self.shared_index) = (OWN_STREAM | first, Some(0));
        (self.blocks, self.left) = Default::default();
    }

    /// Dice with only the first lane live, which draws what `dice` would from its start.
    pub(crate) fn like(dice: &Dice) -> Self {
        let (key, stream) = dice.address();
        Self { live: Mask::from_bits(1), ..Self::new(key, stream) }
    }

    /// [`Dice::below`], for bounds up to 16,384.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: impl Operand<Int<V>>) -> Int<V> {
        self.below_if(true.into(), bound, Int::default())
    }

    /// Draws only in some matches, and gives `otherwise` in the rest.
    #[inline(always)]
    pub(crate) fn below_if(
        &mut self,
        wanted: Mask<V>,
        bound: impl Operand<Int<V>>,
        otherwise: Int<V>,
    ) -> Int<V> {
        let (wanted, bound) = (wanted & self.live, bound.column());
        if !wanted.any() {
            return otherwise;
        }
        let mut word = self.draw(wanted);
        if (wanted & ((word * bound) >> BOUND_BITS).eq(0)).any() {
            word = self.redraw_rejected(wanted, bound, word);
        }
        wanted.select(Int(word.0.multiply_high_32(bound.0)), otherwise)
    }

    #[cold]
    #[inline(never)]
    fn redraw_rejected(&mut self, wanted: Mask<V>, bound: Int<V>, mut word: Int<V>) -> Int<V> {
        loop {
            let rejected = Int::from_fn(|lane| {
                let [word, bound] = [word, bound].map(|it| it.numbers()[lane] as u32);
                (wanted.holds_in(lane) && word.wrapping_mul(bound) < bound.wrapping_neg() % bound)
                    .into()
            });
            let rejected = rejected.eq(1);
            if !rejected.any() {
                return word;
            }
            word = rejected.select(self.draw(rejected), word);
        }
    }

    /// [`Dice::unit`].
    #[inline(always)]
    pub(crate) fn unit(&mut self) -> Real<V> {
        self.unit_if(true.into())
    }

    /// Draws only in some matches. The numbers in the rest mean nothing.
    #[inline(always)]
    pub(crate) fn unit_if(&mut self, wanted: Mask<V>) -> Real<V> {
        let wanted = wanted & self.live;
        if !wanted.any() {
            return Real::default();
        }
        let first = self.take(wanted, 2);
        self.unit_at(first)
    }

    #[inline(always)]
    fn unit_at(&self, first: Position<V>) -> Real<V> {
        let top = Real::from_unsigned(self.word(first, 1)) * (1.0 / TWO_TO_32);
        top + Real::from_unsigned(self.word(first, 0) >> 11) * (1.0 / (1_u64 << 53) as f64)
    }

    /// [`Dice::chance`].
    #[inline(always)]
    pub(crate) fn chance(&mut self, probability: impl Operand<Real<V>>) -> Mask<V> {
        let (first, probability) = (self.take(self.live, 2), probability.column());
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
        result
    }

    #[inline(always)]
    fn draw(&mut self, wanted: Mask<V>) -> Int<V> {
        let first = self.take(wanted, 1);
        self.word(first, 0)
    }

    /// Uses up some words in some matches, and returns the index of the first.
    #[inline(always)]
    fn take(&mut self, wanted: Mask<V>, count: i32) -> Position<V> {
        while (wanted & self.left.lt(count)).any() {
            self.make_block();
        }
        let (shared, each) = (self.shared_index, (self.blocks << BLOCK.ilog2()) - self.left);
        self.left = self.left - Int::from(count).only_if(wanted);
        if let Some(index) = shared {
            self.shared_index =
                (!(self.live & !wanted).any()).then_some((index + count as usize) % WORDS_HELD);
        }
        Position { shared, each }
    }

    #[inline(always)]
    fn word(&self, first: Position<V>, later: usize) -> Int<V> {
        match first.shared {
            Some(index) => self.words[(index + later) % WORDS_HELD],
            None => Int::pick(&self.words, (first.each + later as i32) & (WORDS_HELD as i32 - 1)),
        }
    }

    /// Makes a block for each match that has room. Most have, since they draw at similar rates.
    #[inline(never)]
    fn make_block(&mut self) {
        V::enter(
            #[inline(always)]
            || {
                let stream = Int::lane_numbers() + self.stream as i32;
                let address =
                    [self.blocks.0, V::none(), stream.0, V::splat((self.stream >> 32) as u32)];
                let block = chacha::blocks_at(&self.key, address);
                let has_room = !self.left.gt(BLOCK as i32);
                for (half, words) in (0..).zip(self.words.as_chunks_mut::<{ BLOCK as usize }>().0) {
                    let takes = has_room & (self.blocks & 1).eq(half);
                    if (self.live & takes).any() {
                        for (word, &new) in words.iter_mut().zip(&block) {
                            *word = takes.select(Int(new), *word);
                        }
                    }
                }
                self.blocks += has_room;
                self.left += Int::from(BLOCK as i32).only_if(has_room);
            },
        );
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
