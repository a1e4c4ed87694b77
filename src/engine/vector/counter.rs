//! The kernel of strategies that beat the opponent's most frequent shape.
//!
//! Each lane is in a context of its own, so the kernel keeps a working copy of every lane's current
//! counts. One pass over the stored contexts writes a change back and fetches the next copy. Counts
//! gain a binary digit only when some lane needs it, so they never overflow.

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
    parts: Vec<Counts<P, N>>,
    /// The chooser's row for each most frequent shape.
    row_against: Vec<usize>,
    chooser: Chooser<V>,
}

struct Counts<V, const N: usize> {
    /// The lanes in each context, by the last round's two shapes.
    present: [[V; N]; N],
    /// Whether each shape is the most frequent.
    top: Bits<V, N>,
    /// The binary digits of each shape's count, the lowest first.
    digits: Vec<Bits<V, N>>,
}

/// One bit for each shape in each context.
#[derive(Clone, Copy)]
struct Bits<V, const N: usize> {
    working: [V; N],
    stored: [[[V; N]; N]; N],
}

/// The lanes that leave each context and those that enter it, if the counter has contexts.
type Transition<'a, V, const N: usize> = Option<(&'a [[V; N]; N], &'a [[V; N]; N])>;

impl<V: Lanes, const N: usize> Bits<V, N> {
    #[inline(always)]
    fn zero() -> Self {
        Self { working: [V::none(); N], stored: [[[V::none(); N]; N]; N] }
    }

    /// Flips bits in the context that each lane leaves, and loads those of the one that it enters.
    #[inline(always)]
    fn flip(&mut self, flips: [V; N], transition: Transition<V, N>) {
        let Some((left, entered)) = transition else {
            for (working, &flip) in self.working.iter_mut().zip(&flips) {
                *working = *working ^ flip;
            }
            return;
        };
        let mut working = [V::none(); N];
        let (left, entered) = (left.as_flattened(), entered.as_flattened());
        for (context, stored) in self.stored.as_flattened_mut().iter_mut().enumerate() {
            let (left, entered) = (left[context], entered[context]);
            for shape in 0..N {
                let bit = stored[shape] ^ (flips[shape] & left);
                (stored[shape], working[shape]) = (bit, working[shape] | (bit & entered));
            }
        }
        self.working = working;
    }
}

impl<V: Lanes, const N: usize> Counts<V, N> {
    fn zero() -> Self {
        Self { present: [[V::none(); N]; N], top: Bits::zero(), digits: Vec::new() }
    }

    fn clear(&mut self) {
        (self.present, self.top) = ([[V::none(); N]; N], Bits::zero());
        self.digits.clear();
    }

    #[inline(always)]
    fn observe(&mut self, context: Context, mine: [V; N], theirs: [V; N]) {
        if context == Context::WholeMatch {
            return self.count(theirs, None);
        }
        let (left, mut entered) = (self.present, [[V::none(); N]; N]);
        for (row, &mine) in entered.iter_mut().zip(&mine) {
            for (lanes, &theirs) in row.iter_mut().zip(&theirs) {
                *lanes = mine & theirs;
            }
        }
        self.count(theirs, Some((&left, &entered)));
        self.present = entered;
    }

    /// Adds 1 to the count of the shape seen, which becomes the top unless it is still behind.
    #[inline(always)]
    fn count(&mut self, seen: [V; N], transition: Transition<V, N>) {
        let (mut carries, mut behind) = (seen, V::none());
        let mut place = 0;
        while place < self.digits.len() || !union(&carries).is_empty() {
            if place == self.digits.len() {
                self.digits.push(Bits::zero());
            }
            let (digits, flips) = (&mut self.digits[place], carries);
            let (mut of_seen, mut of_top) = (V::none(), V::none());
            for shape in 0..N {
                let digit = digits.working[shape] ^ carries[shape];
                of_seen = of_seen | (digit & seen[shape]);
                of_top = of_top | (digit & self.top.working[shape]);
                carries[shape] = carries[shape] & !digit;
            }
            digits.flip(flips, transition);
            behind = (of_seen ^ of_top).select(of_top, behind);
            place += 1;
        }
        let mut flips = seen;
        for (flip, &top) in flips.iter_mut().zip(&self.top.working) {
            *flip = !behind & (*flip ^ top);
        }
        self.top.flip(flips, transition);
    }
}

impl<V: Lanes, P: Lanes, const N: usize> CounterKernel<V, P, N> {
    const PARTS: usize = V::COUNT / P::COUNT;

    fn new(counter: &Counter, key: Key) -> Self {
        let response = counter.response();
        Self {
            context: counter.context(),
            parts: (0..Self::PARTS).map(|_| Counts::zero()).collect(),
            row_against: counter.rows_against().iter().map(|&row| row as usize).collect(),
            chooser: Chooser::new(response.chances(), key),
        }
    }

    /// Counts the last round, and returns the lanes in which each shape is the most frequent.
    #[inline(always)]
    fn observe(&mut self, turn: &Turn<V>) -> [V; N] {
        let mut tops = [V::none(); N];
        for (part, counts) in self.parts[..Self::PARTS].iter_mut().enumerate() {
            let (mut mine, mut theirs) = ([P::none(); N], [P::none(); N]);
            let live = cast_slice::<V, P>(slice::from_ref(&turn.live))[part];
            for shape in 0..N.min(turn.mine.len()) {
                let place = shape * Self::PARTS + part;
                mine[shape] = cast_slice::<V, P>(turn.mine)[place];
                theirs[shape] = cast_slice::<V, P>(turn.theirs)[place] & live;
            }
            counts.observe(self.context, mine, theirs);
            for shape in 0..N {
                cast_slice_mut(&mut tops)[shape * Self::PARTS + part] = counts.top.working[shape];
            }
        }
        tops
    }
}

impl<V: Lanes, P: Lanes, const N: usize> Kernel<V> for CounterKernel<V, P, N> {
    fn begin(&mut self, start: &Start) {
        self.parts.iter_mut().for_each(Counts::clear);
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
                self.chooser.choose(turn.round, turn.live, shapes);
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
