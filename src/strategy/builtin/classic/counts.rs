//! The counting that the classic bots share.

use crate::strategy::builtin::parts::prelude::*;

#[derive(Default, Clone, Copy)]
pub(super) struct Counts<V>(pub [Int<V>; 3]);

/// Which shapes share the lowest or the highest count.
pub(super) struct Extreme<V> {
    /// How many shapes have that count: 1, 2 or 3.
    pub tied: Int<V>,
    /// The only shape with that count or, if two are tied, the third.
    pub odd_one: Int<V>,
}

impl<V: Lanes> Counts<V> {
    #[inline(always)]
    pub fn add(&mut self, shape: Int<V>, amount: i32) {
        for (its, count) in (0..).zip(&mut self.0) {
            *count += Int::from(amount).only_if(shape.eq(its));
        }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }

    #[inline(always)]
    pub fn total(self) -> Int<V> {
        self.0[0] + self.0[1] + self.0[2]
    }

    #[inline(always)]
    pub fn highest(self) -> Int<V> {
        self.0[0].max(self.0[1]).max(self.0[2])
    }

    #[inline(always)]
    pub fn lowest(self) -> Int<V> {
        self.0[0].min(self.0[1]).min(self.0[2])
    }

    /// The shape with the largest count; a tie goes to the higher number.
    #[inline(always)]
    pub fn top(self) -> Int<V> {
        let [rock, paper, scissors] = self.0;
        scissors.lt(rock.max(paper)).select(!paper.lt(rock), Int::from(2))
    }

    /// The shapes that have this count, which is the highest or the lowest.
    #[inline(always)]
    pub fn sharing(self, count: Int<V>) -> Extreme<V> {
        let [rock, paper, scissors] =
            [self.0[0].eq(count), self.0[1].eq(count), self.0[2].eq(count)];
        let (tied, sum) =
            (Int::from(rock) + paper + scissors, Int::from(paper) + scissors + scissors);
        Extreme { tied, odd_one: tied.eq(1).select(sum, Int::from(3) - sum) }
    }

    #[inline(always)]
    pub fn reals(self) -> [Real<V>; 3] {
        [
            Real::from_unsigned(self.0[0]),
            Real::from_unsigned(self.0[1]),
            Real::from_unsigned(self.0[2]),
        ]
    }
}

/// A context's three counts are packed into one word, with this many bits each.
const PACKED_BITS: u32 = 10;
const MAX_PACKED: i32 = (1 << PACKED_BITS) - 1;

/// How often each of the opponent's shapes followed each value of a context.
pub(super) struct Successors<V, const CONTEXTS: usize> {
    packed: [Int<V>; CONTEXTS],
    /// For each match and context, the counts that were moved out of `packed` before they could
    /// overflow, and a spare word. It is empty until then.
    earlier: Vec<[[u32; 4]; CONTEXTS]>,
    /// The contexts that were entered since then.
    entries: i32,
    current: Int<V>,
    /// What `packed` holds for the current context.
    word: Int<V>,
}

impl<V: Lanes, const CONTEXTS: usize> Default for Successors<V, CONTEXTS> {
    fn default() -> Self {
        let zero = Int::default();
        Self { packed: [zero; _], earlier: Vec::new(), entries: 0, current: zero, word: zero }
    }
}

impl<V: Lanes, const CONTEXTS: usize> Successors<V, CONTEXTS> {
    /// Counts `theirs` in the current context, then enters `context` and returns its counts. Only
    /// the first rounds may have no context.
    #[inline(always)]
    pub fn advance(&mut self, theirs: Int<V>, context: Option<Int<V>>) -> Counts<V> {
        let Some(context) = context else { return Counts::default() };
        if self.entries > MAX_PACKED {
            self.unpack();
        }
        let one = theirs
            .eq(0)
            .select(1, theirs.eq(1).select(1 << PACKED_BITS, Int::from(1 << (2 * PACKED_BITS))));
        let counted = self.word + one.only_if((self.entries > 0).into());
        self.word = counted.exchange(&mut self.packed, self.current, context);
        (self.current, self.entries) = (context, self.entries + 1);
        self.with_earlier(self.word, context)
    }

    #[inline(always)]
    pub fn after(&self, context: Int<V>) -> Counts<V> {
        self.with_earlier(Int::pick(&self.packed, context), context)
    }

    #[inline(always)]
    fn with_earlier(&self, word: Int<V>, context: Int<V>) -> Counts<V> {
        let counts = Counts(unpacked(word));
        if self.earlier.is_empty() { counts } else { counts.plus(self.earlier_counts(&context)) }
    }

    /// Not inlined, since only long matches need it.
    #[inline(never)]
    fn earlier_counts(&self, context: &Int<V>) -> Counts<V> {
        V::enter(
            #[inline(always)]
            || {
                let start = (Int::lane_numbers() * CONTEXTS as i32 + *context) << 2;
                let [rock, paper, scissors, _] =
                    Int::gather_quad(self.earlier.as_flattened().as_flattened(), start);
                Counts([rock, paper, scissors])
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn unpack(&mut self) {
        self.earlier.resize(V::WORDS, [[0; _]; _]);
        for (context, word) in self.packed.iter_mut().enumerate() {
            for (shape, counts) in unpacked(std::mem::take(word)).iter().enumerate() {
                for (earlier, &count) in self.earlier.iter_mut().zip(counts.numbers()) {
                    earlier[context][shape] += count as u32;
                }
            }
        }
        (self.entries, self.word) = (1, Int::default());
    }
}

#[inline(always)]
fn unpacked<V: Lanes>(word: Int<V>) -> [Int<V>; 3] {
    [word & MAX_PACKED, word >> PACKED_BITS & MAX_PACKED, word >> (2 * PACKED_BITS)]
}
