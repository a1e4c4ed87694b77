use crate::strategy::{Builtin, Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "random",
    alias: Some("randbot"),
    about: "Plays every shape with the same chance",
    groups: &["core", "basic", "classic"],
    build: |game, _| Form::Table(Table::uniform_among(game, |_| game.shapes().collect())),
    ..Builtin::DEFAULT
};
