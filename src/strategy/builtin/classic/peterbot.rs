use super::counts::Counts;
use super::kit::*;
use crate::strategy::builtin::parts::weighted_by;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "peterbot",
    about: "Tests for five simple kinds of opponent, and answers the first that fits",
    credit: Some("Peter Baylie"),
    build: |_, _| classic!(Peter<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Peter<V> {
    my_counts: Counts<V>,
    their_counts: Counts<V>,
    /// How many times in a row the opponent has stepped to the next shape.
    steps_up: Int<V>,
    opened_with_rock: Mask<V>,
}

impl<V: Lanes> Classic<V> for Peter<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.my_counts.add(past.mine(0), 1);
        self.their_counts.add(past.theirs(0), 1);
        if past.rounds == 1 {
            self.opened_with_rock = past.theirs(0).eq(0);
        } else {
            self.steps_up =
                (self.steps_up + 1).only_if(past.theirs(0).eq((past.theirs(1) + 1).modulo_3()));
        }
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        if past.rounds == 0 {
            return weighted_by(dice.unit(), &fixed([8.0, 11.0, 8.0]));
        }
        let (last, before) = (past.theirs(0), past.theirs(1));
        let (beaten_by_last, neither) = ((last + 2).modulo_3(), Int::from(6) - last - before);
        let rotates = !self.steps_up.lt((past.rounds - 1).min(50))
            & (self.opened_with_rock | (past.rounds != 50));
        let tests = [
            (self.their_counts.highest().gt(past.rounds / 2), self.their_counts.top() + 1),
            (rotates, last + 2),
            (!last.eq(before), neither + 1),
            (beaten_by_last.eq(self.my_counts.top()), last + 1),
            (beaten_by_last.eq(past.mine(1)), past.mine(0) + 2),
        ];
        let mut shape = Int::from(-1);
        for &(fits, answer) in tests.iter().rev() {
            shape = fits.select(answer, shape);
        }
        dice.below_if(shape.lt(0), 3, shape)
    }
}
