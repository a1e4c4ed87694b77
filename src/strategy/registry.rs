//! Finds built-in strategies by name or group.

use super::builtin::ALL;
use super::{Entrant, Form};
use crate::dice::fingerprint;
use crate::error::{Result, ensure};
use crate::game::Game;

/// A built-in strategy, as its own file describes it.
pub(crate) struct Builtin {
    pub name: &'static str,
    /// One line.
    pub about: &'static str,
    pub groups: &'static [&'static str],
    /// Raised whenever its play changes, so that stored runs know which pairs are stale.
    pub revision: u32,
    pub build: fn(&Game) -> Form,
}

impl Builtin {
    fn entrant(&self, game: &Game) -> Entrant {
        Entrant {
            name: self.name.into(),
            spec: self.name.into(),
            fingerprint: fingerprint(["built-in", self.name, &self.revision.to_string()]),
            form: (self.build)(game),
        }
    }
}

/// The names of the built-ins and of their groups.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter()
        .flat_map(|builtin| builtin.groups.iter().copied().chain([builtin.name]))
        .chain(["all"])
}

/// The entrants that a built-in, a sweep or a group stands for, or `None` if the SPEC is none of these.
pub(crate) fn entrants(spec: &str, game: &Game) -> Result<Option<Vec<Entrant>>> {
    let spec = spec.to_lowercase();
    let (name, parameters) = spec.split_once(':').unwrap_or((&spec, ""));
    let members =
        ALL.iter().filter(|it| name == "all" || it.name == name || it.groups.contains(&name));
    let entrants: Vec<_> = members.map(|builtin| builtin.entrant(game)).collect();
    if entrants.is_empty() {
        return Ok(None);
    }
    ensure!(parameters.is_empty(), "{name} takes no parameters, but was given '{parameters}'");
    Ok(Some(entrants))
}
