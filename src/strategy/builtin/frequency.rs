use crate::strategy::registry::Builtin;
use crate::strategy::{Context, Counter, Form};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "frequency",
    about: "Beats the opponent's most frequent shape",
    groups: &[],
    revision: 1,
    build: |game| Form::Counter(Counter::new(game, Context::WholeMatch)),
};
