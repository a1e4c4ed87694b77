//! The menu's options.

use super::{Menu, Mode};
use crate::app::load_game;
use crate::cli::play::name_or;
use crate::error::{Error, Result};
use crate::game::{Format, Game};
use crate::sheet::quoted;
use crate::text::counted;
use std::path::Path;

const RPS: &str = "rock-paper-scissors";
const RPSLS: &str = "rock-paper-scissors-lizard-Spock";

const MODES: [(Mode, &str, &str); 3] = [
    (Mode::StepByStep, "step by step", "one round at a time"),
    (Mode::Simulation, "simulation", "computer against computer, the whole match at once"),
    (Mode::Tournament, "tournament", "every strategy against every other"),
];

impl Menu<'_> {
    /// Shows the options and changes one. Returns `None` when the user goes back.
    pub(super) fn change_an_option(&mut self) -> Option<()> {
        match self.choose("Options", &self.options(), "Main menu")? {
            0 => return None,
            1 => self.game = self.ask_game()?,
            2 => self.mode = self.ask_mode()?,
            3 => self.length = self.ask_length()?,
            option @ (4 | 6) => self.players[option / 6].name = self.ask_name(option / 6)?,
            option => self.players[option / 6].spec = self.ask_type(option / 6)?,
        }
        Some(())
    }

    fn options(&self) -> Vec<String> {
        let game = match &self.game {
            game if *game == Game::rps() => RPS.into(),
            game if *game == Game::rpsls() => RPSLS.into(),
            game => format!("{} ({} shapes)", game.name(), game.shape_count()),
        };
        let mut options = vec![
            format!("Game type: {game}"),
            format!("Game mode: {}", MODES[self.mode as usize].1),
            format!("Game length: {}", counted(self.length.into(), "win", "wins")),
        ];
        for (number, player) in (1..).zip(&self.players).filter(|_| self.mode != Mode::Tournament) {
            options.push(format!("Player {number}'s name: {}", player.name));
            options.push(format!("Player {number}'s type: {}", player.kind()));
        }
        options
    }

    fn ask_game(&self) -> Option<Game> {
        let own = "another game: more shapes, or a file of your own";
        match self.choose("Game type", &[RPS, RPSLS, own], "Back")? {
            0 => Some(self.game.clone()),
            1 => Some(Game::rps()),
            2 => Some(Game::rpsls()),
            _ => self
                .dialogue
                .ask("An odd number of shapes, or a game file: ", |text| self.load_game(text)),
        }
    }

    fn load_game(&self, text: &str) -> Result<Game> {
        if ["", "0"].contains(&text) {
            return Ok(self.game.clone());
        }
        load_game(Some(&dropped_path(text)), &Default::default(), self.dialogue.console)
    }

    fn ask_mode(&self) -> Option<Mode> {
        let entries = MODES.map(|(_, name, about)| format!("{name}: {about}"));
        let choice = self.choose("Game mode", &entries, "Back")?;
        Some(choice.checked_sub(1).map_or(self.mode, |place| MODES[place].0))
    }

    fn ask_length(&self) -> Option<u32> {
        self.dialogue.ask(&format!("Wins that end a match [{}]: ", self.length), |text| {
            let wins = if text.is_empty() { Some(self.length) } else { text.parse().ok() };
            let is_allowed =
                |&wins: &u32| Format { first_to: Some([wins; 2]), ..self.format() }.check().is_ok();
            wins.filter(is_allowed).ok_or_else(|| {
                Error::input(format!("{} is not a whole number from 1 to 1,000,000.", quoted(text)))
            })
        })
    }

    fn ask_name(&self, side: usize) -> Option<String> {
        let name = &self.players[side].name;
        self.dialogue
            .ask(&format!("Player {}'s name [{name}]: ", side + 1), |text| name_or(name, text))
    }
}

/// A file that is dropped on a terminal arrives in quotes, or with its spaces escaped.
pub(super) fn dropped_path(text: &str) -> String {
    let bare = text.trim_matches(['"', '\'']);
    let spellings = [text.into(), bare.into(), bare.replace("\\ ", " ")];
    spellings
        .into_iter()
        .find(|path: &String| Path::new(path).exists())
        .unwrap_or_else(|| text.into())
}
