use super::kit::*;
use crate::strategy::builtin::parts::argmax;
use std::hint::select_unpredictable;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "predbot",
    about: "Trusts the most one-sided of four contexts, with fading counts",
    credit: Some("Don Beal"),
    build: |_, _| classic!(Predictor<V>, |_| size_of::<Weights>()),
    ..CLASSIC
};

const DECAY: f64 = 0.98;
/// No weight can decay to a subnormal number sooner, so until then the check is skipped.
const ROUNDS_TO_DECAY: i32 = 20_000;
const ROWS: usize = 16;

/// A weight for each shape, and then their total.
type Row = [f64; 4];
/// What each of their shapes adds to a row.
const COUNTS: [Row; 3] = [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]];

/// The rows of one match. A row fills a vector, so that takes less work than a column would.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Weights([Row; ROWS]);

#[derive(Default)]
struct Predictor<V> {
    matches: Vec<Weights>,
    next: Int<V>,
}

/// The rows that applied `back` rounds before the last: for that round, their shape, and mine.
#[inline(always)]
fn active_rows<V: Lanes>(past: &Past<V>, back: u32) -> [Int<V>; 3] {
    let (mine, theirs) = (past.mine(back), past.theirs(back));
    [mine * 3 + theirs, theirs + 9, mine + 12]
}

/// Those of one match, and the row that always applies.
#[inline(always)]
fn in_lane<V: Lanes>(rows: &[Int<V>; 3], lane: usize) -> [usize; 4] {
    let row = |kind: usize| rows[kind].numbers()[lane] as usize % ROWS;
    [row(0), row(1), row(2), ROWS - 1]
}

impl Weights {
    /// Tiny weights become 0, before they can go subnormal, which is slow.
    fn flush(&mut self) {
        for weight in self.0.as_flattened_mut().iter_mut().filter(|weight| **weight < 1e-200) {
            *weight = 0.0;
        }
    }

    /// Counts their shape in these rows, and decays all the rows.
    #[inline(always)]
    fn count(&mut self, rows: [usize; 4], theirs: i32) {
        let mut counted = [COUNTS[theirs as usize]; 4];
        for (counted, row) in counted.iter_mut().zip(rows) {
            for (count, weight) in counted.iter_mut().zip(self.0[row]) {
                *count = (weight + *count) * DECAY;
            }
        }
        for weight in self.0.as_flattened_mut() {
            *weight *= DECAY;
        }
        // They are stored last, so that no load has to wait for them.
        for (counted, row) in counted.into_iter().zip(rows) {
            self.0[row] = counted;
        }
    }

    /// The most one-sided of these rows, or zeros if the first has no counts.
    #[inline(always)]
    fn trusted(&self, rows: [usize; 4]) -> &Row {
        let max = |a: f64, b: f64| if a > b { a } else { b };
        let (mut highest, mut trusted) = (f64::NEG_INFINITY, 0);
        for row in rows {
            let [rock, paper, scissors, total] = self.0[row];
            let confidence = max(max(rock, paper), scissors) / total;
            trusted = select_unpredictable(confidence > highest, row, trusted);
            highest = max(confidence, highest);
        }
        &self.0[select_unpredictable(self.0[rows[0]][3] > 0.0, trusted, rows[0])]
    }
}

impl<V: Lanes> Classic<V> for Predictor<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, live: Mask<V>) {
        if past.rounds < 2 {
            return self.matches.resize(V::WORDS, Weights::default());
        }
        let (before, now) = (active_rows(past, 1), active_rows(past, 0));
        let (theirs, matches) = (past.theirs(0), &mut self.matches[..V::WORDS]);
        if past.rounds >= ROUNDS_TO_DECAY {
            live.lanes().for_each(|lane| matches[lane].flush());
        }
        // In two short loops the processor overlaps more matches than in one long one.
        for lane in live.lanes() {
            matches[lane].count(in_lane(&before, lane), theirs.numbers()[lane]);
        }
        let mut trusted = [Real::default(); 3];
        for lane in live.lanes() {
            for (column, &weight) in
                trusted.iter_mut().zip(matches[lane].trusted(in_lane(&now, lane)))
            {
                *column.number(lane) = weight;
            }
        }
        let [rock, paper, scissors] = trusted;
        let gains = [
            (scissors - paper).truncated(),
            (rock - scissors).truncated(),
            (paper - rock).truncated(),
        ];
        self.next = argmax(&gains).index;
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        if past.rounds == 0 { dice.below(3) } else { self.next }
    }
}
