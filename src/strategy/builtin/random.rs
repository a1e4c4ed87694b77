use crate::strategy::registry::Builtin;
use crate::strategy::{Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "random",
    about: "Plays every shape with the same chance",
    groups: &["core"],
    revision: 1,
    build: |game| Form::Table(Table::uniform_among(game, |_| game.shapes().collect())),
};
