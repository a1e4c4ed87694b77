use crate::strategy::{Builtin, Form, Kind, Parameter, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "biased",
    about: "Plays one shape with a set chance, and the others equally",
    parameters: &[
        Parameter { name: "shape", about: "Its favourite", kind: Kind::Shape, default: "1" },
        Parameter {
            name: "share",
            about: "The chance of the favourite",
            kind: Kind::Fraction,
            default: "0.5",
        },
    ],
    build: |game, values| {
        let share = values.fraction("share");
        let mut weights = vec![(1.0 - share) / (game.shape_count() - 1) as f64; game.shape_count()];
        weights[values.shape("shape").index()] = share;
        Form::Table(Table::new(game, |_| weights.clone()))
    },
    ..Builtin::DEFAULT
};
