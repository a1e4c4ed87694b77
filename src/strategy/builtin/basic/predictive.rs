use crate::game::Outcome;
use crate::strategy::{Builtin, Form, Table};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "predictive",
    about: "Plays the opponent's last shape after a win, beats it after a loss, and is random after a tie",
    groups: &["basic"],
    build: |game, _| {
        Form::Table(Table::uniform_among(game, |last| {
            match last.map(|last| (game.outcome(last), last.theirs)) {
                Some((Outcome::Win, theirs)) => vec![theirs],
                Some((Outcome::Loss, theirs)) => game.best_replies(theirs),
                _ => game.shapes().collect(),
            }
        }))
    },
    ..Builtin::DEFAULT
};
