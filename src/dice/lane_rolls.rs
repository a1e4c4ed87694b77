//! The rolls of [`super::Rolls`] for a whole vector of matches at once.

use super::die::Radix;
use super::rolls::MATCHES_PER_BLOCK;
use super::{Die, Key, chacha};
use crate::lanes::Lanes;

/// The bits of a fine roll that each of its two pages holds.
const HALF: usize = 16;

/// Rolls one die for one side of a pair, in consecutive matches side by side.
pub(crate) struct LaneRolls<V> {
    key: Key,
    radix: Radix,
    /// The bits of a digit, rounded up to a power of two.
    width: usize,
    blocks: Blocks<V>,
    rounds_at_once: u32,
    /// The first round in `bits`.
    loaded: Option<u32>,
    /// How many more loads wait in the later lanes of `bits`.
    loads_ahead: u32,
    /// Round by round, one vector for each bit of the roll, the lowest first. Of a fine roll, only
    /// the high half.
    bits: Vec<V>,
    bits_per_roll: usize,
    /// For a fine roll: the low half, and the round that it is from.
    low_bits: Vec<V>,
    low_round: Option<u32>,
}

/// The ChaCha blocks that hold the words of some matches. If those leave half a register free or
/// more, it is filled with their blocks of the next pages.
#[derive(Default)]
struct Blocks<V> {
    /// For each word of a vector: the number of its block, and how far ahead its page is.
    numbers: V,
    pages_ahead: V,
    /// How many words a page takes.
    per_page: usize,
}

impl<V: Lanes> LaneRolls<V> {
    pub(crate) fn new(key: Key, die: Die) -> Self {
        let radix = die.radix();
        let width =
            (u16::BITS - (radix.base - 1).leading_zeros()).max(2).next_power_of_two() as usize;
        let (rounds_at_once, low_bits) =
            if die == Die::Fine { (1, HALF) } else { (radix.digits, 0) };
        let bits = vec![V::none(); radix.digits as usize * width];
        Self {
            key,
            radix,
            width,
            blocks: Blocks::default(),
            rounds_at_once,
            loaded: None,
            loads_ahead: 0,
            bits_per_roll: bits.len() / rounds_at_once as usize,
            bits,
            low_bits: vec![V::none(); low_bits],
            low_round: None,
        }
    }

    /// Goes to some matches from `first`, which is a multiple of 32. Later lanes may get any rolls.
    #[inline(always)]
    pub(crate) fn begin(&mut self, first: u64, count: usize) {
        let first_block = (first / MATCHES_PER_BLOCK as u64) as u32;
        let per_page = count.div_ceil(MATCHES_PER_BLOCK).next_power_of_two();
        let stride = self.pages_per_load();
        self.blocks = Blocks {
            numbers: V::from_words(|index| first_block + (index & (per_page - 1)) as u32),
            pages_ahead: V::from_words(|index| stride * (index as u32 >> per_page.ilog2())),
            per_page,
        };
        (self.loaded, self.low_round) = (None, None);
    }

    /// The bits of the roll in a round, counted from 0, above any [`Self::low_bits`]. Skipped
    /// rounds are never computed.
    #[inline(always)]
    pub(crate) fn high_bits(&mut self, round: u32) -> &[V] {
        let first = match self.loaded {
            Some(first) if round.wrapping_sub(first) < self.rounds_at_once => first,
            _ => self.load(round),
        };
        &self.bits[(round - first) as usize * self.bits_per_roll..][..self.bits_per_roll]
    }

    /// Only a fine roll has any, and a comparison seldom needs them.
    fn low_bits(&mut self, round: u32) -> &[V] {
        if !self.low_bits.is_empty() && self.low_round.replace(round) != Some(round) {
            let Self { key, blocks, radix, low_bits, .. } = self;
            extract_page::<V, 8>(key, round.wrapping_mul(2), blocks, *radix, low_bits);
        }
        &self.low_bits
    }

    /// Those of some lanes whose roll is below a bound, which must itself be a possible roll.
    /// `bound` gives the four bits of one of its nibbles, and is asked from the highest nibble
    /// downwards, until every lane is decided.
    #[inline(always)]
    pub(crate) fn below(&mut self, round: u32, lanes: V, bound: impl Fn(usize) -> [V; 4]) -> V {
        let (mut below, mut tied, low_nibbles) = (V::none(), lanes, self.low_bits.len() / 4);
        for (is_high, lowest) in [(true, low_nibbles), (false, 0)] {
            let bits = if is_high { self.high_bits(round) } else { self.low_bits(round) };
            for (nibble, bits) in bits.chunks(4).enumerate().rev() {
                let bound = bound(lowest + nibble);
                for place in (0..4).rev() {
                    let bit = bits.get(place).copied().unwrap_or(V::none());
                    let differing = tied & (bound[place] ^ bit);
                    (below, tied) = (below | differing & !bit, tied ^ differing);
                }
                if tied.is_empty() {
                    return below;
                }
            }
        }
        below
    }

    /// The whole roll in one lane.
    pub(crate) fn roll(&mut self, round: u32, lane: usize) -> u32 {
        let append = |roll: u32, bit: &V| roll << 1 | u32::from(bit.has(lane));
        let high = self.high_bits(round).iter().rev().fold(0, append);
        self.low_bits(round).iter().rev().fold(high, append)
    }

    /// A fine roll's high half is in the second of its two pages.
    fn pages_per_load(&self) -> u32 {
        if self.low_bits.is_empty() { 1 } else { 2 }
    }

    fn load(&mut self, round: u32) -> u32 {
        let load = round / self.rounds_at_once;
        let step = self.loaded.and_then(|first| load.checked_sub(first / self.rounds_at_once));
        match step.filter(|&step| step <= self.loads_ahead) {
            Some(step) => {
                let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.bits);
                words.copy_within(step as usize * self.blocks.per_page.., 0);
                self.loads_ahead -= step;
            }
            None => self.extract(load),
        }
        *self.loaded.insert(load * self.rounds_at_once)
    }

    fn extract(&mut self, load: u32) {
        let stride = self.pages_per_load();
        let page = load.wrapping_mul(stride) + (stride - 1);
        let extract_page = match self.width {
            2 => extract_page::<V, 2>,
            4 => extract_page::<V, 4>,
            8 => extract_page::<V, 8>,
            _ => extract_page::<V, 16>,
        };
        extract_page(&self.key, page, &self.blocks, self.radix, &mut self.bits);
        self.loads_ahead = (V::Register::WORDS / self.blocks.per_page).saturating_sub(1) as u32;
    }
}

/// Fills `bits` with the bit-sliced digits of a page's words.
fn extract_page<V: Lanes, const WIDTH: usize>(
    key: &Key,
    page: u32,
    blocks: &Blocks<V>,
    radix: Radix,
    bits: &mut [V],
) {
    V::enter(
        #[inline(always)]
        || {
            // One register at a time, so that the 16 words are not spilled to memory.
            let [numbers, pages_ahead]: [&[V::Register]; 2] =
                [&blocks.numbers, &blocks.pages_ahead]
                    .map(|vector| bytemuck::cast_slice(std::slice::from_ref(vector)));
            let (bits, parts): (&mut [V::Register], _) =
                (bytemuck::cast_slice_mut(bits), numbers.len());
            for part in 0..blocks.per_page.div_ceil(V::Register::WORDS).min(parts) {
                let address = [numbers[part], pages_ahead[part].add_32(V::Register::splat(page))];
                let mut words = attempt_at(key, address, 0);
                if radix.threshold > 0 && any_rejected(&words, radix) {
                    words = replace_rejected(words, key, &address, radix);
                }
                let mut digits = Digits::new(&words, radix.base);
                for digit_bits in bits.chunks_exact_mut(WIDTH * parts) {
                    let rows: [_; WIDTH] = transposed(digits.next());
                    for (index, row) in rows.into_iter().enumerate() {
                        digit_bits[index * parts + part] = row;
                    }
                }
            }
        },
    );
}

/// The words of these blocks in these pages, in one attempt.
#[inline(always)]
fn attempt_at<V: Lanes>(key: &Key, [numbers, pages]: [V; 2], attempt: u32) -> [V; 16] {
    chacha::blocks_at(key, [numbers, V::none(), pages, V::splat(attempt)])
}

/// The digits of 16 vectors of words.
///
/// A word times the base to the power K has the first K digits in its high half, as one number.
/// Less the base times the number before, that is digit K. This is linear, so it can be done after
/// the numbers are packed, even though they overflow their fields.
struct Digits<'a, V, const WIDTH: usize> {
    words: &'a [V; 16],
    base: u16,
    power: u32,
    numbers: [V; WIDTH],
}

impl<'a, V: Lanes, const WIDTH: usize> Digits<'a, V, WIDTH> {
    #[inline(always)]
    fn new(words: &'a [V; 16], base: u16) -> Self {
        Self { words, base, power: 1, numbers: [V::none(); WIDTH] }
    }

    /// The next digit of word `i` is in field `i / WIDTH` of vector `i % WIDTH`.
    #[inline(always)]
    fn next(&mut self) -> [V; WIDTH] {
        self.power *= u32::from(self.base);
        // Left to itself, the compiler hoists half of each multiplication out of the caller's loop,
        // which makes the dice twice as slow.
        let (words, power) = (std::hint::black_box(self.words), V::splat_16(self.power as u16));
        let mut digits = [V::none(); WIDTH];
        for (row, (digit, before)) in digits.iter_mut().zip(&mut self.numbers).enumerate() {
            let mut numbers = V::none();
            for field in 0..16 / WIDTH {
                let word = words[field * WIDTH + row];
                let number = if self.power == 1 << 16 { word } else { word.multiply_16(power).0 };
                numbers = numbers.add_32(number.shift_left_32((field * WIDTH) as u32));
            }
            *digit = numbers.sub_32(before.multiply_32(V::splat(self.base.into())));
            *before = numbers;
        }
        digits
    }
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
    address: &[V; 2],
    radix: Radix,
) -> [V; 16] {
    V::enter(
        #[inline(always)]
        || {
            let mut attempt = 0;
            while any_rejected(&words, radix) {
                attempt += 1;
                let spares = attempt_at(key, *address, attempt);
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

    struct Compare(Die, u64, usize);

    impl WithLanes for Compare {
        type Output = ();

        fn run<V: Lanes>(self) {
            let (Self(die, first, count), [key, _]) = (self, Key::for_pair(5, ["a", "b"]));
            let (mut vector, count) = (LaneRolls::<V>::new(key, die), count.min(V::COUNT));
            vector.begin(first, count);
            // A kernel skips the rounds in which it has no use for a roll.
            let is_rolled = |round: u32| !round.is_multiple_of(3) && !(10..30).contains(&round);
            let mut of_round = |round| {
                is_rolled(round)
                    .then(|| Vec::from_iter((0..count).map(|lane| vector.roll(round, lane))))
            };
            let rounds = Vec::from_iter((0..60).map(&mut of_round));
            let mut plain = Rolls::new(key, die);
            for lane in 0..count {
                plain.begin(first + lane as u64);
                for rolls in &rounds {
                    let expected = plain.next_roll();
                    let roll = rolls.as_ref().map_or(expected, |rolls| rolls[lane]);
                    assert_eq!(roll, expected, "{die:?}, lane {lane} of {count}");
                }
            }
        }
    }

    #[test]
    fn every_lane_rolls_what_its_match_does_alone() {
        let dice = [1, 2, 3, 5, 10, 16, 17, 101, 256, 257, 3000, 13108, 16384].map(Die::Exact);
        for simd in Simd::available() {
            for die in dice.into_iter().chain([Die::Fine]) {
                for count in [7, 33, 100, 200, 512] {
                    simd.run(Compare(die, 0, count));
                    simd.run(Compare(die, 9_999_999_968, count));
                }
            }
        }
    }
}
