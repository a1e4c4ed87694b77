//! One side of a match that somebody watches.

use crate::cli::Console;
use crate::cli::tournament::prepare;
use crate::error::Result;
use crate::strategy::Entrant;
use crate::tournament::{Role, Roster, Settings};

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
    pub fn computer(entrant: Entrant, settings: &Settings, console: &Console) -> Result<Self> {
        let mut roster = Roster::default();
        roster.add(entrant.clone(), Role::Entrant, false)?;
        prepare(&mut roster, settings, console)?;
        Ok(Self { name: entrant.name().into(), entrant: Some(entrant) })
    }

    pub fn is_person(&self) -> bool {
        self.entrant.is_none()
    }

    /// The name that the dice are keyed on. A person's own name changes nothing.
    pub(super) fn key_name(&self) -> &str {
        self.entrant.as_ref().map_or(HUMAN, Entrant::name)
    }
}
