use super::kit::*;
use crate::strategy::builtin::parts::argmax;
use std::ops::Range;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "predbot",
    about: "Trusts the most one-sided of four contexts, with fading counts",
    credit: Some("Don Beal"),
    build: |_, _| classic!(Predictor<V>, |_| size_of::<[[f64; 4]; 16]>()),
    ..CLASSIC
};

const DECAY: f64 = 0.98;
/// No weight can decay to a subnormal number sooner, so until then the check is skipped.
const ROUNDS_TO_DECAY: i32 = 20_000;

/// The rows of each kind of context: the last round, their last shape, mine, and none.
const KINDS: [Range<usize>; 4] = [0..9, 9..12, 12..15, 15..16];

/// Each row has a weight for each shape, and then their total.
type Rows<V, const N: usize> = [[Real<V>; 4]; N];

#[derive(Default)]
struct Predictor<V: Lanes> {
    /// For each register of the column, since two at once would spill to memory.
    weights: Vec<Rows<V::Register, 16>>,
    next: Int<V>,
}

/// The row of each kind of context that applied `back` rounds before the last.
#[inline(always)]
fn active_rows<V: Lanes>(past: &Past<V>, back: u32) -> [Int<V>; 4] {
    let (mine, theirs) = (past.mine(back), past.theirs(back));
    [mine * 3 + theirs, theirs + 9, mine + 12, 15.into()]
}

/// Counts their shape in the row `before`, decays all the rows, and returns the row `now`.
#[inline(always)]
fn update<V: Lanes>(
    weights: &mut Rows<V, 16>,
    rows: Range<usize>,
    seen: &[Real<V>; 4],
    [before, now]: [Int<V>; 2],
) -> [Real<V>; 4] {
    let (before, now) = (Real::from_unsigned(before), Real::from_unsigned(now));
    let (mut number, mut present) = (Real::from(rows.start as f64), [Real::default(); 4]);
    for row in &mut weights[rows] {
        for cell in 0..4 {
            row[cell] = (row[cell] + seen[cell].only_if_equal(before, number)) * DECAY;
            present[cell] = present[cell] + row[cell].only_if_equal(now, number);
        }
        number = number + 1.0;
    }
    present
}

/// The best reply to the most one-sided of these rows.
#[inline(always)]
fn reply<V: Lanes>(rows: &Rows<V, 4>) -> Int<V> {
    let (mut highest, mut weights) = (Real::from(f64::NEG_INFINITY), [Real::default(); 3]);
    for row @ [rock, paper, scissors, total] in rows {
        let confidence = rock.max(*paper).max(*scissors) / *total;
        for (weight, &new) in weights.iter_mut().zip(row) {
            *weight = confidence.gt(highest).select(new, *weight);
        }
        highest = highest.max(confidence);
    }
    let [rock, paper, scissors] = weights;
    let gains =
        [(scissors - paper).truncated(), (rock - scissors).truncated(), (paper - rock).truncated()];
    argmax(&gains).index.only_if(rows[0][3].gt(0.0))
}

impl<V: Lanes> Classic<V> for Predictor<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        if past.rounds < 2 {
            return self.weights.resize_with(self.next.registers().len(), Default::default);
        }
        let (before, now, theirs) = (active_rows(past, 1), active_rows(past, 0), past.theirs(0));
        for (part, weights) in self.weights.iter_mut().enumerate() {
            if past.rounds >= ROUNDS_TO_DECAY {
                for weight in weights.as_flattened_mut() {
                    *weight = weight.flushed();
                }
            }
            let (mut seen, mut present) = ([Real::from(1.0); 4], Rows::<_, 4>::default());
            for (shape, seen) in (0..3).zip(&mut seen) {
                *seen = theirs.registers()[part].eq(shape).into();
            }
            for (kind, rows) in KINDS.iter().enumerate() {
                let active = [before[kind].registers()[part], now[kind].registers()[part]];
                present[kind] = update(weights, rows.clone(), &seen, active);
            }
            self.next.registers_mut()[part] = reply(&present);
        }
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        if past.rounds == 0 { dice.below(3) } else { self.next }
    }
}
