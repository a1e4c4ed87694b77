use super::counts::{Counts, Extreme, Successors};
use super::kit::*;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "marble",
    about: "Adds up what followed eight short contexts, and beats the leader",
    credit: Some("Aaron Davidson"),
    build: |_, _| classic!(Marble<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Marble<V: Lanes> {
    overall: Counts<V>,
    one_back: [Successors<V, 3>; 2],
    two_back: [Successors<V, 9>; 4],
    three_back: [Successors<V, 27>; 2],
    totals: Counts<V>,
}

impl<V: Lanes> Classic<V> for Marble<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        let (mine, theirs, has_two) = (past.mine(0), past.theirs(0), past.rounds >= 2);
        let Self { overall, one_back, two_back, three_back, totals } = self;
        overall.add(theirs, 1);
        *totals = overall
            .plus(one_back[0].advance(theirs, Some(theirs)))
            .plus(one_back[1].advance(theirs, Some(mine)))
            .plus(two_back[0].advance(theirs, past.their_last(2)))
            .plus(two_back[1].advance(theirs, past.my_last(2)))
            .plus(two_back[2].advance(theirs, has_two.then_some(theirs * 3 + past.mine(1))))
            .plus(two_back[3].advance(theirs, has_two.then_some(mine * 3 + past.theirs(1))))
            .plus(three_back[0].advance(theirs, past.their_last(3)))
            .plus(three_back[1].advance(theirs, past.my_last(3)));
    }

    #[inline(always)]
    fn play(&mut self, _: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let Extreme { tied, odd_one } = self.totals.sharing(self.totals.highest());
        let draw = dice.below_if(tied.gt(1), tied, Int::default());
        // With two shapes tied, the original plays one of them rather than what beats it.
        tied.eq(3).select(draw, odd_one + 1 + draw)
    }
}
