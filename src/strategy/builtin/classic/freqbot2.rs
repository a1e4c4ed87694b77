use super::counts::top;
use super::kit::{CLASSIC, rule};
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "freqbot2",
    about: "Beats the opponent's most frequent shape, and opens with rock",
    build: |_, _| rule(|past, _| top(past.their_counts) + 1),
    ..CLASSIC
};
