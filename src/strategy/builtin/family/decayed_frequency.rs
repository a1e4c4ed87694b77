use super::markov::Markov;
use crate::strategy::builtin::parts::Stream;
use crate::strategy::{Builtin, Kind, Parameter};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "decayed-frequency",
    about: "Plays the best reply to the opponent's shapes, with the recent ones counting most",
    parameters: &[Parameter {
        name: "decay",
        about: "How much of a count is left a round later",
        kind: Kind::Fraction,
        default: "0.9",
    }],
    build: |game, values| Markov::form(game, Stream::Theirs, 0, values.fraction("decay")),
    ..Builtin::DEFAULT
};
