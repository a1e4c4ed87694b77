//! What a built-in strategy says of itself, and the entrants that it makes.

use super::parameter::{Assignment, Parameter, Values};
use super::sweep;
use crate::dice::fingerprint;
use crate::error::{Result, ensure};
use crate::game::Game;
use crate::strategy::{Entrant, Form};

/// A built-in strategy, as its own file describes it.
pub(crate) struct Builtin {
    pub name: &'static str,
    /// Another name that it answers to.
    pub alias: Option<&'static str>,
    /// One line.
    pub about: &'static str,
    /// Whose design it is.
    pub credit: Option<&'static str>,
    pub groups: &'static [&'static str],
    pub games: Games,
    pub parameters: &'static [Parameter],
    /// Raised whenever its play changes, so that stored runs know which pairs are stale.
    pub revision: u32,
    pub build: fn(&Game, &Values) -> Form,
}

/// The games that a strategy can play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Games {
    Any,
    /// `rps`, under any names.
    Rps,
}

impl Games {
    pub(crate) fn include(self, game: &Game) -> bool {
        self == Self::Any || game.is_rps()
    }
}

impl Builtin {
    /// What holds of a strategy unless it says otherwise.
    pub(crate) const DEFAULT: Self = Self {
        name: "",
        alias: None,
        about: "",
        credit: None,
        groups: &[],
        games: Games::Any,
        parameters: &[],
        revision: 1,
        build: |_, _| unreachable!("every built-in has its own"),
    };

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.alias)
    }

    pub(super) fn with_defaults(&self, game: &Game) -> Result<Entrant> {
        self.entrant(self.name, &vec![None; self.parameters.len()], game)
    }

    /// One for each combination of the values that were typed after `name`.
    pub(super) fn entrants(&self, name: &str, typed: &str, game: &Game) -> Result<Vec<Entrant>> {
        ensure!(
            typed.is_empty() || !self.parameters.is_empty(),
            "{name} takes no parameters, but was given '{typed}'"
        );
        let assignments = sweep::expand(self.parameters, typed).map_err(|error| error.at(name))?;
        assignments.iter().map(|assignment| self.entrant(name, assignment, game)).collect()
    }

    fn entrant(&self, name: &str, assignment: &Assignment, game: &Game) -> Result<Entrant> {
        ensure!(
            self.games.include(game),
            "{name} needs three shapes, each beaten by the next as in rps, so it cannot play the game '{}'",
            game.name()
        );
        let values = Values::read(self.parameters, assignment, game).map_err(|e| e.at(name))?;
        let given: Vec<_> = (self.parameters.iter().zip(assignment))
            .filter_map(|(parameter, text)| Some(format!("{}={}", parameter.name, text.as_ref()?)))
            .collect();
        let name =
            if given.is_empty() { name.into() } else { format!("{name}:{}", given.join(",")) };
        let identity = ["built-in".into(), self.name.into(), self.revision.to_string()];
        let fingerprint = fingerprint(identity.into_iter().chain(values.canonical()));
        Ok(Entrant::of(&name, &name, fingerprint, (self.build)(game, &values)))
    }
}
