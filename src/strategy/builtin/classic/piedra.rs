use super::counts::{Followers, top};
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::builtin::parts::weighted;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "piedra",
    about: "Beats what most often followed the last round, and turns random for good when far behind",
    credit: Some("Lourdes Peña Castillo"),
    build: |_, _| bot(Piedra::default),
    ..CLASSIC
};

#[derive(Default)]
struct Piedra {
    followers: Followers,
    given_up: bool,
}

impl Bot for Piedra {
    fn learn(&mut self, past: &Past) {
        self.followers.advance(past.theirs(0), Some(3 * past.mine(0) + past.theirs(0)));
        self.given_up |= past.margin <= -40;
    }

    fn play(&mut self, _: &Past, dice: &mut Dice) -> usize {
        match self.followers.counts() {
            _ if self.given_up => weighted(&[0.333, 0.333, 0.334], dice),
            [0, 0, 0] => weighted(&[0.33, 0.33, 0.34], dice),
            counts => top(counts) + 1,
        }
    }
}
