use super::kit::{CLASSIC, favouring, table};
use crate::strategy::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "switchbot",
    about: "Never repeats its last shape",
    build: |game, _| table(game, |mine, _| favouring(mine, 0.0, 1.0)),
    ..CLASSIC
};
