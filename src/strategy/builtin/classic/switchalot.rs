use super::kit::{CLASSIC, favouring, table};
use crate::strategy::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "switchalot",
    about: "Repeats its last shape only 12% of the time",
    build: |game, _| table(game, |mine, _| favouring(mine, 12.0, 44.0)),
    ..CLASSIC
};
