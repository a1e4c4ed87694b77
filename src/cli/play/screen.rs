//! Shows a match as it goes, and asks the people in it for their shapes.

use super::Dialogue;
use super::person::ask_shape;
use crate::app::{Duel, Replay};
use crate::error::{Result, ensure};
use crate::game::Round;
use crate::report::commentary::{Commentary, Style};
use crate::sheet::quoted;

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

impl Screen {
    /// Plays until the match is over or the user leaves, and gives each round to `keep` before it
    /// is shown. It also gives the words for the ending, for the caller to place.
    pub fn show(
        self,
        mut duel: Duel,
        dialogue: &Dialogue,
        mut keep: impl FnMut(Round) -> Result<()>,
    ) -> Result<(Replay, String)> {
        let (lineup, console) = (duel.lineup(), dialogue.console);
        let (settings, people) = (lineup.settings.clone(), lineup.people());
        let commentary =
            Commentary::new(&settings.conditions, lineup.index, self.names, people, self.style)
                .with_format_reason(settings.output.format_reason.as_deref());
        let ask = |side| {
            let (question, is_secret) = (commentary.question(side), commentary.is_secret(side));
            ask_shape(dialogue, &settings.conditions.game, &question, is_secret)
        };
        let is_shown = commentary.has_person() || self.step || !console.json;
        if is_shown {
            dialogue.say(commentary.opening(console.width()));
        }
        let mut stepping = self.step && !commentary.has_person();
        while !duel.is_over() {
            if stepping && duel.score().ties_in_a_row < LONG_TIE {
                let Some(go_on_stepping) = wait_for_enter(dialogue) else { break };
                stepping = go_on_stepping;
            }
            duel.commit();
            let shapes: Option<Vec<_>> = (0..2).filter(|&side| people[side]).map(ask).collect();
            let Some(shapes) = shapes else { break };
            if let Some(round) = duel.play(&shapes)? {
                keep(round)?;
                if is_shown {
                    dialogue.say(commentary.round(round, duel.score()));
                }
            }
        }
        let replay = duel.finish()?;
        let ending = replay.ending(&commentary);
        Ok((replay, ending))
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
