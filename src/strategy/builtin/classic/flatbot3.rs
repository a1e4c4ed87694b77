use super::counts::Extreme;
use super::kit::{CLASSIC, favouring, rule};
use crate::strategy::builtin::parts::weighted;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "flatbot3",
    about: "Favours the shape that it has played least",
    build: |_, _| {
        rule(|past, dice| {
            let chances = match Extreme::least(past.my_counts) {
                Extreme::One(rarest) => favouring(rarest, 0.8, 0.1),
                Extreme::AllBut(commonest) => favouring(commonest, 0.1, 0.45),
                Extreme::All => [1.0; 3],
            };
            weighted(&chances, dice)
        })
    },
    ..CLASSIC
};
