use super::counts::Extreme;
use super::kit::{CLASSIC, rule};
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "antiflatbot",
    about: "Expects the shape that the opponent has played least",
    build: |_, _| {
        rule(|past, dice| match Extreme::least(past.their_counts) {
            Extreme::One(rarest) => rarest + 1,
            Extreme::AllBut(commonest) => commonest + 2,
            Extreme::All => dice.below(3),
        })
    },
    ..CLASSIC
};
