//! Shows a match as it goes, and asks the people in it for their shapes.

use super::Dialogue;
use super::person::ask_shape;
use crate::app::{Audience, Duel, Replay};
use crate::cancel::Cancel;
use crate::error::{Result, ensure};
use crate::game::{Game, Round, Score, Shape};
use crate::report::commentary::{Commentary, Style};
use crate::sheet::quoted;
use std::cell::Cell;

/// After this many ties in a row, two computers play on without waiting for Enter.
const LONG_TIE: u32 = 10;

/// How a match is shown.
pub(in crate::cli) struct Screen {
    /// What each side is called.
    pub names: [String; 2],
    pub style: Style,
    /// Whether each round between two computers waits for Enter.
    pub step: bool,
}

struct Viewer<'a> {
    dialogue: &'a Dialogue<'a>,
    game: &'a Game,
    commentary: Commentary<'a>,
    shown: bool,
    stepping: Cell<bool>,
    keep: &'a dyn Fn(Round),
}

impl Screen {
    /// Plays and shows every round. It also gives the words for the ending, for the caller to place.
    pub fn show(self, duel: &Duel, dialogue: &Dialogue) -> Result<(Replay, String)> {
        self.show_keeping(duel, dialogue, &|_| {})
    }

    /// The same, and gives each round to `keep` before it is shown.
    pub fn show_keeping(
        self,
        duel: &Duel,
        dialogue: &Dialogue,
        keep: &dyn Fn(Round),
    ) -> Result<(Replay, String)> {
        let (conditions, console) = (&duel.settings.conditions, dialogue.console);
        let commentary =
            Commentary::new(conditions, duel.index, self.names, duel.people(), self.style)
                .with_format_reason(duel.settings.output.format_reason.as_deref());
        let viewer = Viewer {
            dialogue,
            game: &conditions.game,
            shown: commentary.has_person() || self.step || !console.json,
            stepping: Cell::new(self.step && !commentary.has_person()),
            commentary,
            keep,
        };
        if viewer.shown {
            dialogue.say(viewer.commentary.opening(console.width()));
        }
        let replay = duel.play(&viewer, console, &Cancel::new())?;
        let ending = replay.ending(&viewer.commentary);
        Ok((replay, ending))
    }
}

impl Audience for Viewer<'_> {
    fn stays(&self, score: &Score) -> bool {
        if self.stepping.get() && score.ties_in_a_row < LONG_TIE {
            let Some(go_on_stepping) = wait_for_enter(self.dialogue) else { return false };
            self.stepping.set(go_on_stepping);
        }
        true
    }

    fn choose(&self, side: usize) -> Option<Shape> {
        let Self { dialogue, game, commentary, .. } = self;
        ask_shape(dialogue, game, &commentary.question(side), commentary.is_secret(side))
    }

    fn watch(&self, round: Round, score: &Score) {
        (self.keep)(round);
        if self.shown {
            self.dialogue.say(self.commentary.round(round, score));
        }
    }
}

/// Whether to wait before the round after this one too.
fn wait_for_enter(dialogue: &Dialogue) -> Option<bool> {
    let stepping = dialogue.ask("Enter plays a round, a plays all, q quits: ", |text| {
        ensure!(
            ["", "a", "all"].contains(&text.to_lowercase().as_str()),
            "{} is not one of the choices.",
            quoted(text)
        );
        Ok(text.is_empty())
    })?;
    dialogue.erase_question();
    Some(stepping)
}
