use crate::game::{MAX_SHAPES, Shape};
use crate::strategy::{Builtin, Form, Kind, Parameter, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "cycle",
    about: "Goes round the shapes in order",
    parameters: &[
        Parameter {
            name: "step",
            about: "How many places it moves on each round",
            kind: Kind::Whole(1, MAX_SHAPES - 1),
            default: "1",
        },
        Parameter { name: "start", about: "Its first shape", kind: Kind::Shape, default: "1" },
    ],
    build: |game, values| {
        let (step, start) = (values.whole("step"), values.shape("start"));
        let after = |shape: Shape| Shape::new((shape.index() + step) % game.shape_count());
        Form::Table(Table::uniform_among(game, |last| {
            vec![last.map_or(start, |last| after(last.mine))]
        }))
    },
    ..Builtin::DEFAULT
};
