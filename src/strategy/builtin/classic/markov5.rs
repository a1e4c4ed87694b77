use super::counts::{Counts, Successors};
use super::kit::*;
use crate::strategy::builtin::parts::weighted_by;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "markov5",
    about: "Beats a draw from what followed a digest of the opponent's last five shapes",
    credit: Some("Markian Hlynka"),
    build: |_, _| classic!(Markov5<V>),
    ..CLASSIC
};

#[derive(Default)]
struct Markov5<V: Lanes> {
    successors: Successors<V, 27>,
    counts: Counts<V>,
}

impl<V: Lanes> Classic<V> for Markov5<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, _: Mask<V>) {
        let earlier = past.theirs(1) + past.theirs(2) + past.theirs(3) + past.theirs(4);
        let digest = (past.rounds >= 5).then_some(earlier * 3 + past.theirs(0));
        self.counts = self.successors.advance(past.theirs(0), digest);
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        if past.rounds <= 5 {
            return dice.below(3);
        }
        let (mut weights, is_empty) = (self.counts.reals(), self.counts.total().eq(0));
        for (weight, otherwise) in weights.iter_mut().zip([0.34, 0.33, 0.33]) {
            *weight = is_empty.select(otherwise, *weight);
        }
        weighted_by(dice.unit(), &weights) + !is_empty
    }
}
