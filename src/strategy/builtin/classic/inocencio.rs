use super::counts::{Counts, Successors};
use super::kit::*;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "inocencio",
    about: "Beats any shape that stands out in the last 20 rounds or after the last three",
    credit: Some("Rafael Morales"),
    build: |_, _| classic!(Inocencio<V>),
    ..CLASSIC
};

const WINDOW: i32 = 20;

#[derive(Default)]
struct Inocencio<V: Lanes> {
    /// The opponent's latest shapes, as a ring buffer, and their counts.
    window: [Int<V>; WINDOW as usize],
    recent: Counts<V>,
    after_theirs: Successors<V, 27>,
    after_mine: Successors<V, 27>,
    /// The counts of `after_theirs` and `after_mine` in the current contexts.
    now: [Counts<V>; 2],
}

/// The chances of rock and of scissors in its guess, given three sets of counts.
#[inline(always)]
fn chances<V: Lanes>(counts: [Counts<V>; 3]) -> [Real<V>; 2] {
    let mut shares = [[Real::default(); 2]; 3];
    for (shares, counts) in shares.iter_mut().zip(counts) {
        let ([rock, _, scissors], total) =
            (counts.reals(), Real::from_unsigned(counts.total() + 3));
        *shares = [(rock + 1.0) / total, (scissors + 1.0) / total];
    }
    let [recent, theirs, crossed] = shares;
    [recent[0] + (theirs[0] + crossed[0]) / 3.0, recent[1] + (theirs[1] + crossed[1]) / 3.0]
}

impl<V: Lanes> Classic<V> for Inocencio<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        let (theirs, oldest) = (past.theirs(0), &mut self.window[(past.rounds % WINDOW) as usize]);
        self.recent.add(theirs, 1);
        if past.rounds > WINDOW {
            self.recent.add(*oldest, -1);
        }
        *oldest = theirs;
        self.now = [
            self.after_theirs.advance(theirs, past.their_last(3)),
            self.after_mine.advance(theirs, past.my_last(3)),
        ];
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let Some(my_last) = past.my_last(3).filter(|_| past.rounds >= WINDOW) else {
            return dice.below(3);
        };
        let mut standing_out = Int::from(-1);
        for counts in [self.now[1], self.now[0], self.recent] {
            let bar = (counts.total() + 3) * 9;
            for (shape, count) in (0..3).zip(counts.0).rev() {
                // Its smoothed share is over 45%.
                standing_out = ((count + 1) * 20).gt(bar).select(shape, standing_out);
            }
        }
        if !(standing_out.lt(0) & dice.live).any() {
            return standing_out + 1;
        }
        let [rock, scissors] =
            chances([self.recent, self.now[0], self.after_theirs.after(my_last)]);
        let draw = dice.unit_if(standing_out.lt(0));
        standing_out
            .lt(0)
            .select(Int::from(!draw.lt(scissors)) + !draw.lt(scissors + rock), standing_out + 1)
    }
}
