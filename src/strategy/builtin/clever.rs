use crate::strategy::registry::Builtin;
use crate::strategy::{Context, Counter, Form};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "clever",
    about: "Beats what the opponent most often played after the last round's two shapes",
    groups: &["core"],
    revision: 1,
    build: |game| Form::Counter(Counter::new(game, Context::LastRound)),
};
