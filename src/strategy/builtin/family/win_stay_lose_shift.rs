use crate::game::{Outcome, Round};
use crate::strategy::{Builtin, Form, Kind, Parameter, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "win-stay-lose-shift",
    alias: Some("wsls"),
    about: "Keeps its shape after a win, and changes to any other after a loss",
    parameters: &[Parameter {
        name: "tie",
        about: "What it does after a tie",
        kind: Kind::OneOf(&["shift", "stay"]),
        default: "shift",
    }],
    build: |game, values| {
        let stays = |last: Round| match game.outcome(last) {
            Outcome::Draw => values.whole("tie") == 1,
            outcome => outcome == Outcome::Win,
        };
        Form::Table(Table::uniform_among(game, |last| {
            let fits = |shape| last.is_none_or(|last| (shape == last.mine) == stays(last));
            game.shapes().filter(|&shape| fits(shape)).collect()
        }))
    },
    ..Builtin::DEFAULT
};
