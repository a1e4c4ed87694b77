//! The built-in strategies.

use super::options::load_game;
use super::{Request, loose};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::observer::Observer;
use crate::report::catalogue::Catalogue;
use crate::strategy::{Builtin, FREECODECAMP, registry};
use crate::text::did_you_mean;
use serde::{Deserialize, Serialize};

/// Asks for the built-in strategies, with their parameters and groups.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ListRequest {
    /// Strategies or groups; by default every strategy that can play the game.
    #[serde(deserialize_with = "loose::list")]
    pub names: Vec<String>,
    /// `rps` (the default), `rpsls`, an odd number of shapes, or a game file.
    #[serde(deserialize_with = "loose::value")]
    pub game: Option<String>,
}

impl Request for ListRequest {
    type Answer = Catalogue;

    fn run(&self, observer: &dyn Observer, _: &Cancel) -> Result<Catalogue> {
        let game = load_game(self.game.as_deref(), observer)?;
        let (in_full, everything) =
            (!self.names.is_empty(), ["all", FREECODECAMP].map(String::from));
        let listed = named(if in_full { &self.names } else { &everything }, &game)?;
        Ok(Catalogue::new(&listed, &game, in_full))
    }
}

fn named(names: &[String], game: &Game) -> Result<Vec<&'static Builtin>> {
    let mut listed: Vec<&Builtin> = Vec::new();
    for name in names {
        let found: Vec<_> = match (registry::find(name), registry::group(name)) {
            (Some(builtin), _) => vec![builtin],
            (_, Some(group)) => group.members(game).collect(),
            _ => {
                let hint = did_you_mean(name, registry::names());
                let problem = format!("no built-in strategy or group is called '{name}'{hint}");
                return Err(Error::input(problem));
            }
        };
        for builtin in found {
            if listed.iter().all(|known| known.name != builtin.name) {
                listed.push(builtin);
            }
        }
    }
    Ok(listed)
}
