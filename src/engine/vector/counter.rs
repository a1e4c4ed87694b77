//! The kernel of strategies that beat the opponent's most frequent shape.
//!
//! Each lane is in a context of its own, so the kernel keeps a working copy of every lane's
//! present counts. One pass over the stored contexts writes a change back and fetches the next
//! copy. Counts gain a binary digit only when some lane needs it, so they never overflow.

use super::chooser::Chooser;
use super::{Kernel, Turn};
use crate::dice::Key;
use crate::game::{Round, Shape};
use crate::lanes::Lanes;
use crate::strategy::{Context, Counter};

/// The work grows with the cube of the shapes, so past this the plain loop is as fast.
pub(super) const MOST_SHAPES: usize = 9;

/// Compiled for a few sizes, so that the loops unroll; a smaller game leaves some shapes unplayed.
pub(super) fn kernel<V: Lanes>(counter: &Counter, key: Key) -> Box<dyn Kernel<V>> {
    match counter.response().shape_count() {
        ..=3 => Box::new(CounterKernel::<V, 3>::new(counter, key)),
        4..=5 => Box::new(CounterKernel::<V, 5>::new(counter, key)),
        _ => Box::new(CounterKernel::<V, MOST_SHAPES>::new(counter, key)),
    }
}

struct CounterKernel<V, const N: usize> {
    context: Context,
    /// The lanes in each context, by the last round's two shapes.
    present: [[V; N]; N],
    /// For each shape, the lanes in which it is the most frequent.
    top: [Bit<V, N>; N],
    /// For each binary digit, that digit of each shape's count.
    counts: Vec<[Bit<V, N>; N]>,
    /// The chooser's row for each most frequent shape.
    row_against: Vec<usize>,
    chooser: Chooser<V>,
}

/// One bit of what is kept for a context.
#[derive(Clone, Copy)]
struct Bit<V, const N: usize> {
    working: V,
    stored: [[V; N]; N],
}

/// Each lane's step from one context to the next, if the counter has contexts.
type Step<'a, V, const N: usize> = Option<(&'a [[V; N]; N], &'a [[V; N]; N])>;

impl<V: Lanes, const N: usize> Bit<V, N> {
    #[inline(always)]
    fn zero() -> Self {
        Self { working: V::none(), stored: [[V::none(); N]; N] }
    }

    /// Flips it in some lanes of the context that is left, and fetches it for the one entered.
    #[inline(always)]
    fn flip(&mut self, lanes: V, step: Step<V, N>) {
        let Some((left, entered)) = step else {
            self.working = self.working ^ lanes;
            return;
        };
        let mut working = V::none();
        for mine in 0..N {
            for theirs in 0..N {
                let stored = &mut self.stored[mine][theirs];
                *stored = *stored ^ (lanes & left[mine][theirs]);
                working = working | (*stored & entered[mine][theirs]);
            }
        }
        self.working = working;
    }
}

impl<V: Lanes, const N: usize> CounterKernel<V, N> {
    fn new(counter: &Counter, key: Key) -> Self {
        let response = counter.response();
        let shapes = (0..response.shape_count()).map(Shape::new);
        Self {
            context: counter.context(),
            present: [[V::none(); N]; N],
            top: [Bit::zero(); N],
            counts: Vec::new(),
            row_against: shapes
                .map(|top| response.row(Some(Round { mine: top, theirs: top })))
                .collect(),
            chooser: Chooser::new(response.chances(), key),
        }
    }

    #[inline(always)]
    fn observe(&mut self, turn: &Turn<V>) {
        let (mut mine, mut theirs) = ([V::none(); N], [V::none(); N]);
        for shape in 0..N.min(turn.mine.len()) {
            (mine[shape], theirs[shape]) = (turn.mine[shape], turn.theirs[shape] & turn.live);
        }
        if self.context == Context::WholeMatch {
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
    fn count(&mut self, seen: [V; N], step: Step<V, N>) {
        let (mut carries, mut behind) = (seen, V::none());
        let mut place = 0;
        while place < self.counts.len() || !union(&carries).is_empty() {
            if place == self.counts.len() {
                self.counts.push([Bit::zero(); N]);
            }
            let (mut of_seen, mut of_top) = (V::none(), V::none());
            for (shape, bit) in self.counts[place].iter_mut().enumerate() {
                let (old, carry) = (bit.working, carries[shape]);
                of_seen = of_seen | ((old ^ carry) & seen[shape]);
                of_top = of_top | ((old ^ carry) & self.top[shape].working);
                carries[shape] = old & carry;
                bit.flip(carry, step);
            }
            behind = (of_seen ^ of_top).select(of_top, behind);
            place += 1;
        }
        for (top, &seen) in self.top.iter_mut().zip(&seen) {
            top.flip(!behind & (top.working ^ seen), step);
        }
    }
}

impl<V: Lanes, const N: usize> Kernel<V> for CounterKernel<V, N> {
    fn begin(&mut self, first: u64) {
        self.present = [[V::none(); N]; N];
        self.top = [Bit::zero(); N];
        self.counts.clear();
        self.chooser.begin(first);
    }

    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]) {
        V::enter(
            #[inline(always)]
            || {
                if turn.round > 0 {
                    self.observe(turn);
                }
                let rows = &mut self.chooser.rows;
                rows.fill(V::none());
                let mut informed = V::none();
                for (top, &row) in self.top.iter().zip(&self.row_against) {
                    rows[row] = rows[row] | top.working;
                    informed = informed | top.working;
                }
                rows[0] = rows[0] | !informed;
                self.chooser.choose(turn, shapes);
            },
        );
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
