use super::kit::{CLASSIC, table};
use crate::strategy::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "r226bot",
    about: "Plays rock 20%, paper 20% and scissors 60% of the time",
    build: |game, _| table(game, |_, _| [1.0, 1.0, 3.0]),
    ..CLASSIC
};
