//! The strategies of the user's own `axelrod` package. They all share the same few processes.

use super::dialect::Dialect;
use super::memo::lock;
use super::process::Workspace;
use super::python::{self, host};
use super::recipe::Recipe;
use super::shared::Bot;
use super::{Convention, Setup, contents, program};
use crate::dice::{Key, fingerprint};
use crate::error::{Error, Result, ensure};
use crate::game::{Format, Game};
use crate::strategy::{Entrant, Program, Seat};
use std::sync::Arc;

const MAX_NAME: usize = 100;

/// The one of this class's name in any letter case, or the group that the package names.
pub(crate) fn entrants(name: Option<&str>, game: &Game, setup: &Setup) -> Result<Vec<Entrant>> {
    let order = python::order_of_shapes(Convention::Axelrod, game)?;
    let workspace = Workspace::shared().map_err(Error::failed)?;
    let python = host::python3(&workspace, setup, host::Bots::InLibrary)
        .map_err(|cause| Error::input(cause).at("axelrod"))?;
    let mut folders = python.software.search_path.iter();
    let version = folders.find_map(|it| contents::hash(&it.join("axelrod/version.py")).ok());
    let options =
        [("convention", "axelrod_library".into()), ("gains", python::gains(&order, game).into())];
    let launch = host::launch(&workspace, python, options);
    let recipe = |choice: &str, lister: Option<Arc<Bot>>| {
        let (launch, held) = (launch.clone(), (workspace.clone(), lister));
        Recipe {
            name: format!("axelrod:{choice}"),
            fingerprint: fingerprint([
                "axelrod",
                &choice.to_lowercase(),
                version.as_deref().unwrap_or_default(),
            ]),
            convention: Convention::Axelrod.name(),
            platform: None,
            dialect: Dialect::Host {
                order: order.clone(),
                choice: choice.into(),
                needs_length: false,
            },
            parameters: None,
            is_self_contained: false,
            prepare: Box::new(move |_, _| {
                // These keep the host on disk, and the process that has imported the package.
                let _ = &held;
                Ok(launch.clone())
            }),
            guess: None,
            inputs: None,
        }
    };
    let entrant = |choice: &str, lister| {
        program::entrant(recipe(choice, lister), &format!("axelrod:{choice}"), game, setup)
    };
    if let Some(name) = name {
        ensure!(
            (1..=MAX_NAME).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
            "after axelrod: comes the name of a class, as in axelrod:TitForTat; for other \
             parameters, write a subclass in a file"
        );
        return Ok(vec![entrant(name, None)?]);
    }
    let (lister, [key, _]) =
        (Arc::new(Bot::new(recipe("", None), game, setup)), Key::for_pair(0, [""; 2]));
    let listed = lister.probe(&Seat::alone(game, Format::rounds(1), key));
    setup.cancel.check()?;
    listed.map_err(|fault| Error::input(format!("axelrod cannot start: {}", fault.detail)))?;
    let members = lock(&lister.members);
    members.iter().map(|name| entrant(name, Some(lister.clone()))).collect()
}
