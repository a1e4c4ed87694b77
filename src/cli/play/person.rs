//! A person as a player, and what people are asked.

use super::Dialogue;
use crate::error::{Error, Result, ensure};
use crate::game::{Game, Round, Shape};
use crate::sheet::quoted;
use crate::strategy::{Fault, FaultKind, Player, Seat};
use crate::text::steers_terminal;

const MAX_NAME: usize = 40;
/// A game with more shapes lists them once, and not in every question.
const SHAPES_IN_A_QUESTION: usize = 5;

pub(super) struct Person<'a> {
    pub dialogue: &'a Dialogue<'a>,
    pub game: &'a Game,
    pub question: String,
    /// Whether the opponent could be watching, and has yet to choose.
    pub secret: bool,
}

impl Player for Person<'_> {
    fn begin(&mut self, _: &Seat) {}

    fn ask(&mut self, _: Round) {}

    fn answer(&mut self) -> Result<Shape, Fault> {
        let parse = |text: &str| self.shape(text);
        let shape = if self.secret {
            self.dialogue.ask_secretly(&self.question, parse)
        } else {
            self.dialogue.ask(&self.question, parse)
        };
        shape.ok_or_else(|| Fault::new(FaultKind::Skipped, "left the match"))
    }
}

impl Person<'_> {
    fn shape(&self, text: &str) -> Result<Shape> {
        let by_number = || self.game.shapes().nth(text.parse::<usize>().ok()?.checked_sub(1)?);
        self.game.shape_named(text).or_else(by_number).ok_or_else(|| {
            // Repeating a typo would give a secret choice away.
            let typed = if self.secret || text.is_empty() { "That".into() } else { quoted(text) };
            let initial = if initials(self.game).is_some() { ", its initial" } else { "" };
            Error::input(format!(
                "{typed} is not one of the shapes. Type a shape's number{initial} or its name ({}), \
                 or q to quit.",
                choices(self.game)
            ))
        })
    }
}

/// "1 rock, 2 paper, 3 scissors". A shape such as `s7` needs no second number.
pub(super) fn numbered(game: &Game) -> String {
    let entry = |shape: Shape| {
        let (number, name) = ((shape.index() + 1).to_string(), game.shape_name(shape));
        let clashes = game.shape_named(&number).is_some_and(|named| named != shape);
        if clashes || name.trim_start_matches(char::is_alphabetic) == number {
            name.into()
        } else {
            format!("{number} {name}")
        }
    };
    game.shapes().map(entry).collect::<Vec<_>>().join(", ")
}

/// The shapes, briefly enough for a question.
pub(super) fn choices(game: &Game) -> String {
    if has_many_shapes(game) { format!("1 to {}", game.shape_count()) } else { numbered(game) }
}

pub(super) fn has_many_shapes(game: &Game) -> bool {
    game.shape_count() > SHAPES_IN_A_QUESTION
}

/// Each shape's capital initial, if they all stand for their shapes and none means "quit".
pub(super) fn initials(game: &Game) -> Option<Vec<String>> {
    let initial = |shape| {
        let initial = game.shape_name(shape).chars().next()?.to_uppercase().to_string();
        (initial != "Q" && game.shape_named(&initial) == Some(shape)).then_some(initial)
    };
    game.shapes().map(initial).collect()
}

/// A player's name as it was typed, or `usual` if nothing was.
pub(in crate::cli) fn name_or(usual: &str, typed: &str) -> Result<String> {
    ensure!(
        typed.chars().count() <= MAX_NAME && !typed.contains(steers_terminal),
        "A name has up to {MAX_NAME} printable characters."
    );
    Ok(if typed.is_empty() { usual } else { typed }.into())
}
