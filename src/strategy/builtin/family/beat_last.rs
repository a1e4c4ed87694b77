use crate::game::Round;
use crate::strategy::{Builtin, Form, Kind, Parameter, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "beat-last",
    about: "Beats the opponent's last shape",
    parameters: &[Parameter {
        name: "whose",
        about: "Whose last shape it beats",
        kind: Kind::OneOf(&["theirs", "mine"]),
        default: "theirs",
    }],
    build: |game, values| {
        let target = |last: Round| [last.theirs, last.mine][values.whole("whose")];
        Form::Table(Table::uniform_among(game, |last| {
            last.map_or(vec![], |last| game.best_replies(target(last)))
        }))
    },
    ..Builtin::DEFAULT
};
