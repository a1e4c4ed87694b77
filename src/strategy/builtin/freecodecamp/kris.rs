use super::{OPPONENT, ROCK, beating};
use crate::strategy::{Builtin, Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "kris",
    about: "Opens with paper, and then beats the opponent's last shape",
    build: |game, _| {
        Form::Table(Table::uniform_among(game, |last| {
            vec![beating(last.map_or(ROCK, |last| last.theirs.index()))]
        }))
    },
    ..OPPONENT
};
