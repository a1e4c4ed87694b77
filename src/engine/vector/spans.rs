//! A way to choose where the rows share a few bounds: the roll is compared with each, and a choice
//! is a span between two of them.

use crate::dice::{Chances, LaneRolls};
use crate::lanes::Lanes;

/// A span is shared once this many rows have it. For fewer, the extra loop costs more.
const MIN_SHARING: usize = 4;
/// The most bits of a roll that are all compared. With more, the high ones mostly decide.
const SHORT_ROLL: usize = 8;

pub(super) struct Spans<V> {
    /// The rows with more than one choice. While no live lane is in one, nothing is rolled.
    random_rows: Vec<usize>,
    /// As [`Chances::distinct_bounds`] gives them.
    bounds: Vec<u64>,
    /// The lanes that rolled below each bound.
    below: Vec<V>,
    /// For each choice, its spans in single rows. Spans in many rows are in `shared`.
    single: Vec<Vec<Span<u32>>>,
    shared: Vec<(usize, Span<Vec<u32>>)>,
}

/// The rolls from `bounds[from]` up to `bounds[to]`, in one row or several.
struct Span<Rows> {
    rows: Rows,
    from: usize,
    to: usize,
}

impl<V: Lanes> Spans<V> {
    pub fn new(chances: &Chances, bounds: Vec<u64>) -> Self {
        let (sides, rows) = (chances.die().sides(), 0..chances.row_count());
        let index = |bound: u64| bounds.partition_point(|&other| other < bound);
        let mut spans = Vec::new();
        for row in rows.clone() {
            let mut from = 0;
            for (choice, to) in chances.bounds(row).iter().map(|&bound| index(bound)).enumerate() {
                spans.extend((from < to).then_some([choice, from, to, row]));
                from = to;
            }
        }
        spans.sort_unstable();
        let (mut single, mut shared) = (Vec::new(), Vec::new());
        single.resize_with(chances.bounds(0).len(), Vec::new);
        for group in spans.chunk_by(|a, b| a[..3] == b[..3]) {
            let ([choice, from, to, _], rows) = (group[0], group.iter().map(|it| it[3] as u32));
            if group.len() >= MIN_SHARING {
                shared.push((choice, Span { rows: rows.collect(), from, to }));
            } else {
                single[choice].extend(rows.map(|rows| Span { rows, from, to }));
            }
        }
        Self {
            random_rows: rows.filter(|&row| chances.is_random(row)).collect(),
            below: bounds.iter().map(|&bound| V::all_if(bound == sides)).collect(),
            single,
            shared,
            bounds,
        }
    }

    #[inline(always)]
    pub fn choose(
        &mut self,
        rows: &[V],
        rolls: &mut LaneRolls<V>,
        round: u32,
        live: &V,
        choices: &mut [V],
    ) {
        for &row in &self.random_rows {
            if !(rows[row] & *live).is_empty() {
                self.roll(rolls, round, live);
                break;
            }
        }
        for (choice, spans) in choices.iter_mut().zip(&self.single) {
            let mut lanes = V::none();
            for span in spans {
                lanes = lanes | rows[span.rows as usize] & self.between(span);
            }
            *choice = lanes;
        }
        for (choice, span) in &self.shared {
            let mut lanes = V::none();
            for &row in &span.rows {
                lanes = lanes | rows[row as usize];
            }
            choices[*choice] = choices[*choice] | lanes & self.between(span);
        }
    }

    #[inline(always)]
    fn between<Rows>(&self, span: &Span<Rows>) -> V {
        self.below[span.to] ^ self.below[span.from]
    }

    #[inline(always)]
    fn roll(&mut self, rolls: &mut LaneRolls<V>, round: u32, live: &V) {
        let roll = rolls.high_bits(round);
        let inner = 1..self.bounds.len() - 1;
        let bounds = self.below[inner.clone()].iter_mut().zip(&self.bounds[inner]);
        // A die of three or four sides is by far the commonest, and worth a loop of its own.
        if let [low, high] = *roll {
            for (below, &bound) in bounds {
                *below = match bound {
                    1 => !(low | high),
                    2 => !high,
                    _ => !(low & high),
                };
            }
        } else if roll.len() <= SHORT_ROLL {
            for (below, &bound) in bounds {
                *below = is_below(roll, bound);
            }
        } else {
            self.roll_long(rolls, round, live);
        }
    }

    #[inline(never)]
    fn roll_long(&mut self, rolls: &mut LaneRolls<V>, round: u32, live: &V) {
        V::enter(
            #[inline(always)]
            || {
                for index in 1..self.bounds.len() - 1 {
                    let bound = self.bounds[index];
                    self.below[index] = rolls.below(
                        round,
                        *live,
                        #[inline(always)]
                        |nibble| {
                            let mut bits = [V::none(); 4];
                            for (place, bit) in (4 * nibble..).zip(&mut bits) {
                                *bit = V::all_if(bound >> place & 1 == 1);
                            }
                            bits
                        },
                    );
                }
            },
        );
    }
}

#[inline(always)]
fn is_below<V: Lanes>(roll: &[V], bound: u64) -> V {
    // The highest bit that differs decides, so later bits overrule earlier ones.
    let mut below = V::none();
    for (place, &bit) in roll.iter().enumerate() {
        below = if bound >> place & 1 == 1 { below | !bit } else { below & !bit };
    }
    below
}
