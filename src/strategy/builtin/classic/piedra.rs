use super::counts::{Counts, Successors};
use super::kit::*;
use crate::strategy::builtin::parts::weighted_by;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "piedra",
    about: "Beats what most often followed the last round, and turns random for good when far behind",
    credit: Some("Lourdes Peña Castillo"),
    build: |_, _| classic!(Piedra<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Piedra<V: Lanes> {
    successors: Successors<V, 9>,
    counts: Counts<V>,
    given_up: Mask<V>,
    margin: Int<V>,
}

impl<V: Lanes> Classic<V> for Piedra<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        self.margin += past.result();
        self.counts =
            self.successors.advance(past.theirs(0), Some(past.mine(0) * 3 + past.theirs(0)));
        self.given_up |= !self.margin.gt(-40);
    }

    #[inline(always)]
    fn play(&mut self, _: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let is_random = self.given_up | self.counts.total().eq(0);
        if !(is_random & dice.live).any() {
            return self.counts.top() + 1;
        }
        let other = self.given_up.select(0.333, Real::from(0.33));
        let chances = [other, other, self.given_up.select(0.334, Real::from(0.34))];
        is_random.select(weighted_by(dice.unit_if(is_random), &chances), self.counts.top() + 1)
    }
}
