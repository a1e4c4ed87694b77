//! The bots of the International RoShamBo Programming Competition, from the user's `open_spiel`.

use super::Setup;
use super::dialect::Dialect;
use super::program;
use super::python::host;
use super::recipe::Recipe;
use crate::dice::fingerprint;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::strategy::{Entrant, Platform};
use crate::text::did_you_mean;

/// As `pyspiel.roshambo_bot_names()` gives them.
const NAMES: &str = "actr_lag2_decay adddriftbot2 addshiftbot3 antiflatbot antirotnbot biopic boom \
    copybot debruijn81 driftbot flatbot3 foxtrotbot freqbot2 granite greenberg halbot inocencio \
    iocainebot marble markov5 markovbails mixed_strategy mod1bot multibot peterbot phasenbott pibot \
    piedra predbot r226bot randbot robertot rockbot rotatebot russrocker4 shofar sunCrazybot \
    sunNervebot sweetrock switchalot switchbot textbot zq_move";

/// The one with this name in any letter case, or all of them.
pub(crate) fn entrants(name: Option<&str>, game: &Game, setup: &Setup) -> Result<Vec<Entrant>> {
    let order = game.conventional_order().filter(|order| order.len() == 3).ok_or_else(|| {
        Error::input(format!(
            "OpenSpiel's bots play only rps, a game of three shapes, not {}",
            game.name()
        ))
    })?;
    let entrant = |choice: &'static str| {
        let (spec, for_host) = (format!("openspiel:{choice}"), setup.clone());
        let recipe = Recipe {
            name: format!("openspiel:{}", name.unwrap_or(choice)),
            fingerprint: fingerprint(["openspiel", choice]),
            convention: "openspiel",
            platform: Some(Platform::Competition),
            dialect: Dialect::Host {
                order: order.clone(),
                choice: choice.into(),
                needs_length: true,
            },
            parameters: None,
            is_self_contained: false,
            prepare: Box::new(move |workspace, _| {
                let python = host::python3(workspace, &for_host, host::Bots::InLibrary)?;
                Ok(host::launch(workspace, python, [("convention", "openspiel".into())]))
            }),
            guess: None,
            inputs: None,
        };
        program::entrant(recipe, &spec, game, setup)
    };
    let Some(name) = name else { return NAMES.split(' ').map(entrant).collect() };
    let known =
        NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = did_you_mean(name, NAMES.split(' '));
            Error::input(format!("OpenSpiel has no bot called '{name}'{hint}"))
        })?;
    Ok(vec![entrant(known)?])
}
