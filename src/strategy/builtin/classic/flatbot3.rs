use super::counts::{Counts, Extreme};
use super::kit::*;
use crate::strategy::builtin::parts::weighted_by;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "flatbot3",
    about: "Favours the shape that it has played least",
    build: |_, _| classic!(Flat<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Flat<V>(Counts<V>);

impl<V: Lanes> Classic<V> for Flat<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.0.add(past.mine(0), 1);
    }

    #[inline(always)]
    fn play(&mut self, _: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let Extreme { tied, odd_one } = self.0.sharing(self.0.lowest());
        let (one, two) = (tied.eq(1), tied.eq(2));
        let odd = one.select(0.8, two.select(0.1, Real::from(1.0)));
        let mut chances = [one.select(0.1, two.select(0.45, Real::from(1.0))); 3];
        for (shape, chance) in (0..).zip(&mut chances) {
            *chance = odd_one.eq(shape).select(odd, *chance);
        }
        weighted_by(dice.unit(), &chances)
    }
}
