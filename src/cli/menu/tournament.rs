//! A tournament from the menu.

use super::Menu;
use crate::app::{Answer, FirstTo, FormatOptions, Request, Seed, TournamentRequest};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::observer::{Event, Observer};
use crate::sheet::quoted;

const GROUPS: [(&str, &str); 2] =
    [("core", "core: random, copy and clever"), ("all", "all the strategies that fit the game")];

impl Menu<'_> {
    pub(super) fn hold_tournament(&mut self) -> Result<()> {
        let Some(choice @ 1..) =
            self.choose("Who enters?", &GROUPS.map(|(_, entry)| entry), "Back")
        else {
            return Ok(());
        };
        let request = TournamentRequest {
            strategies: vec![GROUPS[choice - 1].0.into()],
            game: Some(self.game.spec().into()),
            // Each tournament gets a new seed, so that it does not repeat the last.
            seed: Some(Seed::Fixed(self.seed.wrapping_add(self.tournaments.len() as u64))),
            format: FormatOptions {
                first_to: Some(FirstTo(self.format().first_to)),
                ..Default::default()
            },
            no_save: true,
            ..Default::default()
        };
        let console = self.dialogue.console;
        // The game's warnings were shown when it was chosen, and the rules explain the cap.
        let bar_only = |event| {
            if let Event::Progress(_) = event {
                console.observe(event);
            }
        };
        let results = request.run(&bar_only, &Cancel::new())?;
        self.dialogue.say(format_args!("\n{}\n", results.text(console.width())));
        self.tournaments.push(serde_json::json!(results));
        // If saving fails, the results are still here to try again.
        while self
            .dialogue
            .ask("Save this run, with its report and spreadsheets? (y/n): ", yes_or_no)
            == Some(true)
        {
            match results.store_anywhere() {
                Ok(folder) => {
                    self.dialogue.say(format_args!(
                        "Saved in {}: open report.html there.",
                        folder.display()
                    ));
                    break;
                }
                Err(error) => self.dialogue.explain(&error),
            }
        }
        Ok(())
    }
}

fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "y" | "yes" | "1" => Ok(true),
        "n" | "no" | "0" => Ok(false),
        _ => Err(Error::input(format!("{} is neither yes nor no. Type y or n.", quoted(text)))),
    }
}
