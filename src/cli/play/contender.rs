//! One side of a match that somebody watches.

use crate::cli::Console;
use crate::cli::console::to_stderr;
use crate::dice::Key;
use crate::error::{Error, Result};
use crate::game::{Format, Game};
use crate::strategy::{Entrant, Seat};
use crate::text::printable;

/// The SPEC of a person.
pub(in crate::cli) const HUMAN: &str = "human";

pub(in crate::cli) struct Contender {
    /// What it is called on the screen.
    pub name: String,
    /// `None` for a person.
    pub entrant: Option<Entrant>,
}

impl Contender {
    pub fn person(name: &str) -> Self {
        Self { name: name.into(), entrant: None }
    }

    /// Tries a bot first, so that one that cannot start is an error and not a forfeit.
    pub fn computer(
        entrant: Entrant,
        game: &Game,
        format: Format,
        console: &Console,
    ) -> Result<Self> {
        let name = printable(entrant.name());
        if let Some(program) = entrant.program() {
            let key = Key::for_pair(0, [entrant.name(), ""])[0];
            if let Err(fault) = program.probe(&Seat { game, format, key, index: 0 }) {
                fault.log.lines().map(printable).for_each(to_stderr);
                return Err(Error::input(format!("{name} cannot start: {}", fault.detail)));
            }
            program
                .notes()
                .iter()
                .for_each(|note| console.progress(format_args!("{name}: {note}")));
        }
        Ok(Self { name, entrant: Some(entrant) })
    }

    pub fn is_person(&self) -> bool {
        self.entrant.is_none()
    }

    /// The name that the dice are keyed on. A person's own name changes nothing.
    pub(super) fn key_name(&self) -> &str {
        self.entrant.as_ref().map_or(HUMAN, Entrant::name)
    }
}
