use super::kit::*;
use crate::strategy::builtin::parts::argmax;
use std::ops::Range;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "predbot",
    about: "Trusts the most one-sided of four contexts, with fading counts",
    credit: Some("Don Beal"),
    build: |_, _| classic!(Predictor<V>),
    ..CLASSIC
};

const DECAY: f64 = 0.98;
/// No weight can decay to a subnormal number sooner, so until then the check is skipped.
const ROUNDS_TO_DECAY: i32 = 20_000;

/// The rows of each kind of context: the last round, their last shape, mine, and none.
const KINDS: [Range<usize>; 4] = [0..9, 9..12, 12..15, 15..16];

#[derive(Default)]
struct Predictor<V> {
    /// Each row has a weight for each shape, and then their total.
    weights: [[Real<V>; 4]; 16],
    next: Int<V>,
}

/// The row of each kind of context that applied `back` rounds before the last.
#[inline(always)]
fn active_rows<V: Lanes>(past: &Past<V>, back: u32) -> [Real<V>; 4] {
    let (mine, theirs) = (past.mine(back), past.theirs(back));
    [
        Real::from_unsigned(mine * 3 + theirs),
        Real::from_unsigned(theirs + 9),
        Real::from_unsigned(mine + 12),
        Real::from(15.0),
    ]
}

/// The best reply to the most one-sided of these rows.
#[inline(always)]
fn reply<V: Lanes>(rows: &[[Real<V>; 4]; 4]) -> Int<V> {
    let (mut highest, mut weights) = (Real::from(f64::NEG_INFINITY), [Real::default(); 3]);
    for &[rock, paper, scissors, total] in rows {
        let confidence = rock.max(paper).max(scissors) / total;
        for (weight, new) in weights.iter_mut().zip([rock, paper, scissors]) {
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
            return;
        }
        let (before, now, mut present) =
            (active_rows(past, 1), active_rows(past, 0), [[Real::default(); 4]; 4]);
        let mut seen = [Real::from(1.0); 4];
        for (shape, seen) in (0..3).zip(&mut seen) {
            *seen = Real::from(past.theirs(0).eq(shape));
        }
        for (kind, rows) in KINDS.into_iter().enumerate() {
            for row in rows {
                let number = Real::from(row as f64);
                let cells = self.weights[row].iter_mut().zip(&seen).zip(&mut present[kind]);
                for ((weight, seen), present) in cells {
                    let raised = *weight + seen.only_if_equal(before[kind], number);
                    *weight = if past.rounds < ROUNDS_TO_DECAY {
                        raised * DECAY
                    } else {
                        raised.decayed(DECAY)
                    };
                    *present = *present + weight.only_if_equal(now[kind], number);
                }
            }
        }
        self.next = reply(&present);
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        if past.rounds == 0 { dice.below(3) } else { self.next }
    }
}
