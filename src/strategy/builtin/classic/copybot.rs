use super::kit::{CLASSIC, only, table};
use crate::strategy::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "copybot",
    about: "Beats the opponent's last shape, and opens with paper",
    build: |game, _| table(game, |_, theirs| only(theirs + 1)),
    ..CLASSIC
};
