use crate::strategy::{Builtin, Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "copy",
    about: "Plays the opponent's last shape",
    groups: &["core", "basic"],
    build: |game, _| {
        Form::Table(Table::uniform_among(game, |last| {
            last.iter().map(|last| last.theirs).collect()
        }))
    },
    ..Builtin::DEFAULT
};
