use super::kit::CLASSIC;
use crate::game::Shape;
use crate::strategy::{Builtin, Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "rotatebot",
    about: "Plays rock, paper and scissors in turn",
    build: |game, _| {
        Form::Table(Table::uniform_among(game, |last| {
            vec![Shape::new(last.map_or(0, |last| (last.mine.index() + 1) % 3))]
        }))
    },
    ..CLASSIC
};
