use crate::strategy::{Builtin, Context, Counter, Form};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "clever",
    about: "Beats what the opponent most often played after the last round's two shapes",
    groups: &["core", "basic"],
    build: |game, _| Form::Counter(Counter::new(game, Context::LastRound)),
    ..Builtin::DEFAULT
};
