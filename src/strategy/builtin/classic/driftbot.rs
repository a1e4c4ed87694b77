use super::kit::{CLASSIC, rule};
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "driftbot",
    about: "Half the time, plays the opponent's last shape plus an offset that drifts",
    build: |_, _| {
        rule(|past, dice| {
            if past.rounds == 0 || dice.chance(0.5) {
                return dice.below(3);
            }
            past.theirs(0) + 2 * (past.rounds / 111)
        })
    },
    ..CLASSIC
};
