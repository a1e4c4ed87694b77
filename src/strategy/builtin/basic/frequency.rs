use crate::strategy::{Builtin, Context, Counter, Form};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "frequency",
    about: "Beats the opponent's most frequent shape",
    groups: &["basic"],
    build: |game, _| Form::Counter(Counter::new(game, Context::WholeMatch)),
    ..Builtin::DEFAULT
};
