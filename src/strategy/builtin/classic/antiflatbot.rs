use super::counts::{Counts, Extreme};
use super::kit::*;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "antiflatbot",
    about: "Expects the shape that the opponent has played least",
    build: |_, _| classic!(AntiFlat<V>),
    ..CLASSIC
};

#[derive(Default)]
struct AntiFlat<V>(Counts<V>);

impl<V: Lanes> Classic<V> for AntiFlat<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.0.add(past.theirs(0), 1);
    }

    #[inline(always)]
    fn play(&mut self, _: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let Extreme { tied, odd_one } = self.0.sharing(self.0.lowest());
        // Of two rarest shapes, it plays the one that beats the other.
        dice.below_if(tied.eq(3), 3, odd_one + tied)
    }
}
