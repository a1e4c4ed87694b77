use crate::strategy::{Builtin, Form, Kind, Parameter, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "constant",
    about: "Always plays one shape",
    parameters: &[Parameter {
        name: "shape",
        about: "What it plays",
        kind: Kind::Shape,
        default: "1",
    }],
    build: |game, values| Form::Table(Table::uniform_among(game, |_| vec![values.shape("shape")])),
    ..Builtin::DEFAULT
};
