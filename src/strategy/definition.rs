//! How a built-in strategy describes itself.

use super::{Form, Parameter, Values};
use crate::game::Game;

/// The group that `all` leaves out: its members are a course's exercises.
pub(crate) const FREECODECAMP: &str = "freecodecamp";

/// A built-in strategy, as its own file describes it.
pub(crate) struct Builtin {
    pub name: &'static str,
    pub alias: Option<&'static str>,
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
    /// The defaults for the fields that a strategy leaves out.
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
}
