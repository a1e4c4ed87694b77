use super::kit::{CLASSIC, rule};
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "foxtrotbot",
    about: "Alternates a random shape with one a growing step on from it",
    build: |_, _| {
        rule(|past, dice| match past.rounds % 2 {
            0 => dice.below(3),
            _ => past.mine(0) + past.rounds + 1,
        })
    },
    ..CLASSIC
};
