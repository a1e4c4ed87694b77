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
        let two_back = [
            past.their_last(2),
            past.my_last(2),
            has_two.then_some(theirs * 3 + past.mine(1)),
            has_two.then_some(mine * 3 + past.theirs(1)),
        ];
        self.overall.add(theirs, 1);
        self.totals = self.overall;
        for (successors, context) in self.one_back.iter_mut().zip([theirs, mine]) {
            self.totals = self.totals.plus(successors.advance(theirs, Some(context)));
        }
        for (successors, context) in self.two_back.iter_mut().zip(two_back) {
            self.totals = self.totals.plus(successors.advance(theirs, context));
        }
        for (successors, context) in
            self.three_back.iter_mut().zip([past.their_last(3), past.my_last(3)])
        {
            self.totals = self.totals.plus(successors.advance(theirs, context));
        }
    }

    #[inline(always)]
    fn play(&mut self, _: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let Extreme { tied, odd_one } = self.totals.sharing(self.totals.highest());
        let draw = dice.below_if(tied.gt(1), tied, Int::default());
        // With two shapes tied, the original plays one of them rather than what beats it.
        tied.eq(3).select(draw, odd_one + 1 + draw)
    }
}
