use super::kit::{CLASSIC, only, table};
use crate::strategy::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "rockbot",
    about: "Always plays rock",
    build: |game, _| table(game, |_, _| only(0)),
    ..CLASSIC
};
