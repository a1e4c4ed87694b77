//! The kernel of strategies that beat the opponent's most frequent shape.
//!
//! For each context it keeps the top shape, and how far each other shape's count is behind. These
//! deficits have fewer binary digits than counts, and gain one only when some lane needs it.
//!
//! Each lane is in a context of its own, so the kernel keeps a working copy of every lane's current
//! state. One pass over the stored contexts writes a change back and fetches the next copy.

use super::chooser::Chooser;
use super::kernel::{Illegal, Kernel, Start, Turn};
use crate::dice::Key;
use crate::lanes::Lanes;
use crate::strategy::{Context, Counter};
use bytemuck::{cast_slice, cast_slice_mut};
use std::slice;

/// The work is cubic in the shapes, so with more than this, counting lane by lane is as fast.
pub(super) const MAX_SHAPES: usize = 9;

/// Compiled for a few sizes, so that the loops unroll; a smaller game leaves some shapes unplayed.
/// Past three shapes it counts one register at a time, as twice that would spill to memory.
pub(super) fn kernel<V: Lanes>(counter: &Counter, key: Key) -> Box<dyn Kernel<V>> {
    match counter.response().shape_count() {
        ..=3 => Box::new(CounterKernel::<V, V, 3>::new(counter, key)),
        4..=5 => Box::new(CounterKernel::<V, V::Register, 5>::new(counter, key)),
        _ => Box::new(CounterKernel::<V, V::Register, MAX_SHAPES>::new(counter, key)),
    }
}

/// `P` is the vector `V`, or a part of it.
struct CounterKernel<V, P, const N: usize> {
    context: Context,
    parts: Vec<(Counts<P, N>, Contexts<P, N>)>,
    /// The chooser's row for each most frequent shape.
    row_against: Vec<usize>,
    chooser: Chooser<V>,
}

struct Counts<V, const N: usize> {
    /// The most frequent shape plus 1, or 0 for none, with its binary digits from [`Self::TOP`] on.
    top: Bits<V, N>,
    /// The binary digits of the deficits, the lowest first. Shape K here is the one that comes K
    /// after the top, so shape 0 is not used.
    deficits: Vec<Bits<V, N>>,
}

/// One bit for each shape in each context.
#[derive(Clone, Copy)]
struct Bits<V, const N: usize> {
    working: [V; N],
    stored: [[[V; N]; N]; N],
}

/// The lanes in each context, in the even rounds and in the odd.
type Contexts<V, const N: usize> = [[[V; N]; N]; 2];

/// The lanes that leave each context and those that enter it, if the counter has contexts.
type Transition<'a, V, const N: usize> = Option<(&'a [[V; N]; N], &'a [[V; N]; N])>;

impl<V: Lanes, const N: usize> Bits<V, N> {
    #[inline(always)]
    fn zero() -> Self {
        Self { working: [V::none(); N], stored: [[[V::none(); N]; N]; N] }
    }

    /// Flips bits in the context that each lane leaves, and loads those of the one that it enters.
    /// The shapes before `first` are skipped.
    #[inline(always)]
    fn flip(&mut self, first: usize, flips: [V; N], transition: Transition<V, N>) {
        let Some((left, entered)) = transition else {
            for (working, &flip) in self.working.iter_mut().zip(&flips) {
                *working = *working ^ flip;
            }
            return;
        };
        let mut working = [V::none(); N];
        // With its length hidden the loop stays a loop. Unrolled, it would spill its registers.
        let contexts = std::hint::black_box(left.as_flattened()).iter().zip(entered.as_flattened());
        for (stored, (&left, &entered)) in self.stored.as_flattened_mut().iter_mut().zip(contexts) {
            for shape in first..N {
                let bit = stored[shape] ^ (flips[shape] & left);
                (stored[shape], working[shape]) = (bit, working[shape] | (bit & entered));
            }
        }
        self.working = working;
    }
}

impl<V: Lanes, const N: usize> Counts<V, N> {
    const TOP: usize = N - 1 - N.ilog2() as usize;

    fn zero() -> Self {
        Self { top: Bits::zero(), deficits: Vec::new() }
    }

    fn clear(&mut self) {
        self.top = Bits::zero();
        self.deficits.clear();
    }

    /// The lanes in which each shape is the most frequent.
    #[inline(always)]
    fn tops(&self) -> [V; N] {
        let mut tops = [V::all_if(true); N];
        for (number, top) in (1..).zip(&mut tops) {
            for (place, &digit) in self.top.working[Self::TOP..].iter().enumerate() {
                *top = *top & if number >> place & 1 == 1 { digit } else { !digit };
            }
        }
        tops
    }

    /// Counts the shape seen, which becomes the top unless it is still behind.
    #[inline(always)]
    fn count(&mut self, seen: [V; N], transition: Transition<V, N>) {
        // The lanes in which the shape seen comes so many after the top.
        let (top, mut after) = (self.tops(), [V::none(); N]);
        for offset in 1..N {
            for shape in 0..N {
                after[offset] = after[offset] | top[shape] & seen[(shape + offset) % N];
            }
        }
        let (is_odd, stays_behind) = self.deficit_at(&after);
        let takes_top = union(&seen) & !stays_behind;
        // If it had no deficit, all the others grow. If it stays behind, its own shrinks.
        let (mut carries, mut turns) = ([V::none(); N], [V::none(); N]);
        for offset in 1..N {
            carries[offset] = takes_top & !is_odd | after[offset] & stays_behind;
            turns[offset] = after[offset] & takes_top;
        }
        turns[0] = !union(&turns);
        let mut place = 0;
        while place < self.deficits.len() || !union(&carries).is_empty() {
            if place == self.deficits.len() {
                self.deficits.push(Bits::zero());
            }
            let (digits, mut flips) = (&mut self.deficits[place], [V::none(); N]);
            for offset in 1..N {
                let digit = turned(&digits.working, &turns, offset);
                flips[offset] = digit ^ carries[offset] ^ digits.working[offset];
                carries[offset] = carries[offset] & (digit ^ stays_behind);
            }
            digits.flip(1, flips, transition);
            place += 1;
        }
        let mut flips = self.top.working;
        for (place, flip) in flips[Self::TOP..].iter_mut().enumerate() {
            for (number, &seen) in (1..).zip(&seen) {
                *flip = *flip ^ seen & V::all_if(number >> place & 1 == 1);
            }
            *flip = *flip & takes_top;
        }
        self.top.flip(Self::TOP, flips, transition);
    }

    /// The lanes in which the deficit at their offset is odd, and those in which it is 2 or more.
    #[inline(always)]
    fn deficit_at(&self, offsets: &[V; N]) -> (V, V) {
        let Some((lowest, higher)) = self.deficits.split_first() else { return Default::default() };
        let mut is_large = V::none();
        for digits in higher {
            is_large = is_large | turned(&digits.working, offsets, 0);
        }
        (turned(&lowest.working, offsets, 0), is_large)
    }
}

/// Finds the lanes in each context, by a round's two shapes.
#[inline(always)]
fn set_contexts<V: Lanes, const N: usize>(
    contexts: &mut [[V; N]; N],
    mine: &[V; N],
    theirs: &[V; N],
) {
    for (row, &mine) in contexts.iter_mut().zip(mine) {
        for (lanes, &theirs) in row.iter_mut().zip(theirs) {
            *lanes = mine & theirs;
        }
    }
}

/// In the lanes of `turns[k]`, the digit of the deficit at `offset + k`. The top has none.
#[inline(always)]
fn turned<V: Lanes, const N: usize>(digits: &[V; N], turns: &[V; N], offset: usize) -> V {
    let mut digit = V::none();
    for source in 1..N {
        digit = digit | digits[source] & turns[(source + N - offset) % N];
    }
    digit
}

impl<V: Lanes, P: Lanes, const N: usize> CounterKernel<V, P, N> {
    const PARTS: usize = V::COUNT / P::COUNT;

    fn new(counter: &Counter, key: Key) -> Self {
        let response = counter.response();
        Self {
            context: counter.context(),
            parts: (0..Self::PARTS).map(|_| (Counts::zero(), [[[P::none(); N]; N]; 2])).collect(),
            row_against: counter.rows_against().iter().map(|&row| row as usize).collect(),
            chooser: Chooser::new(response.chances(), key),
        }
    }

    /// Counts the last round, and returns the lanes in which each shape is the most frequent.
    #[inline(always)]
    fn observe(&mut self, turn: &Turn<V>) -> [V; N] {
        let mut tops = [V::none(); N];
        for (part, (counts, [even, odd])) in self.parts[..Self::PARTS].iter_mut().enumerate() {
            let (mut mine, mut theirs) = ([P::none(); N], [P::none(); N]);
            let live = cast_slice::<V, P>(slice::from_ref(&turn.live))[part];
            for shape in 0..N.min(turn.mine.len()) {
                let place = shape * Self::PARTS + part;
                mine[shape] = cast_slice::<V, P>(turn.mine)[place];
                theirs[shape] = cast_slice::<V, P>(turn.theirs)[place] & live;
            }
            if self.context == Context::WholeMatch {
                counts.count(theirs, None);
            } else {
                let (left, entered) = if turn.round % 2 == 1 { (even, odd) } else { (odd, even) };
                set_contexts(entered, &mine, &theirs);
                counts.count(theirs, Some((left, entered)));
            }
            for (shape, &top) in counts.tops().iter().enumerate() {
                cast_slice_mut(&mut tops)[shape * Self::PARTS + part] = top;
            }
        }
        tops
    }
}

impl<V: Lanes, P: Lanes, const N: usize> Kernel<V> for CounterKernel<V, P, N> {
    fn begin(&mut self, start: &Start) {
        for (counts, [before_the_first_round, _]) in &mut self.parts {
            counts.clear();
            *before_the_first_round = [[P::none(); N]; N];
        }
        self.chooser.begin(start);
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) -> &[Illegal] {
        V::enter(
            #[inline(always)]
            || {
                let tops = if turn.round > 0 { self.observe(turn) } else { [V::none(); N] };
                let rows = &mut self.chooser.rows;
                for &row in &self.row_against {
                    rows[row] = V::none();
                }
                rows[0] = !union(&tops);
                for (&top, &row) in tops.iter().zip(&self.row_against) {
                    rows[row] = rows[row] | top;
                }
                self.chooser.choose(turn.round, &turn.live, shapes);
            },
        );
        &[]
    }
}

#[inline(always)]
fn union<V: Lanes>(vectors: &[V]) -> V {
    let mut union = V::none();
    for &vector in vectors {
        union = union | vector;
    }
    union
}
