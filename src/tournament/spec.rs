//! From a SPEC, as the user typed it, to entrants.

use crate::bot;
use crate::error::{Error, Result, ensure};
use crate::game::Game;
use crate::strategy::{Entrant, registry, table_file};
use crate::text::did_you_mean;
use std::path::Path;

/// What a SPEC is read against.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Game,
    pub bots: &'a bot::Settings,
    /// Where relative paths start; empty for the working directory.
    pub base: &'a Path,
}

/// What one SPEC stands for.
#[derive(Debug, Default)]
pub(crate) struct Resolved {
    pub entrants: Vec<Entrant>,
    /// They were found in a folder or by a pattern, so one that cannot start is left out
    /// rather than stopping the run.
    pub discovered: bool,
    /// Lines for the user, such as which files were skipped.
    pub notes: Vec<String>,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(game: &'a Game, bots: &'a bot::Settings) -> Self {
        Self { game, bots, base: Path::new("") }
    }

    pub(crate) fn resolve(&self, spec: &str) -> Result<Resolved> {
        let (label, unlabelled) = split_label(spec);
        let mut resolved = self.resolve_unlabelled(unlabelled)?;
        if let Some(label) = label {
            ensure!(!label.trim().is_empty(), "'{spec}' has an empty label");
            let [entrant] = &mut resolved.entrants[..] else {
                return Err(Error::input(format!(
                    "a label names one strategy, but '{spec}' is several"
                )));
            };
            entrant.name = label.into();
        }
        Ok(resolved)
    }

    /// The one strategy that a SPEC names.
    pub(crate) fn resolve_one(&self, spec: &str) -> Result<Entrant> {
        let entrants = self.resolve(spec)?.entrants;
        let count = entrants.len();
        let only = entrants.into_iter().next().filter(|_| count == 1);
        only.ok_or_else(|| {
            Error::input(format!("'{spec}' names {count} strategies, where one is needed"))
        })
    }

    fn resolve_unlabelled(&self, spec: &str) -> Result<Resolved> {
        let path = self.base.join(spec);
        let entrants = match registry::entrants(spec, self.game)? {
            Some(entrants) => entrants,
            None if table_file::is_table(&path) => vec![table_file::entrant(&path, self.game)?],
            None if spec == "openspiel" => bot::openspiel::entrants(None, self.game, self.bots)?,
            None if spec.starts_with("openspiel:") => {
                bot::openspiel::entrants(Some(&spec[10..]), self.game, self.bots)?
            }
            None if spec.starts_with("cmd:") => {
                vec![bot::command::entrant(&spec[4..], self.base, self.game, self.bots)?]
            }
            None if path.is_file() => vec![bot::in_file(&path, spec, self.game, self.bots)?],
            None => {
                let hint = did_you_mean(spec, registry::names());
                return Err(Error::input(format!(
                    "no strategy, group or file is called '{spec}'{hint}"
                )));
            }
        };
        Ok(Resolved { entrants, ..Resolved::default() })
    }
}

/// A label is the text before the first `=`, if that has no `:` or `/`.
pub(crate) fn split_label(spec: &str) -> (Option<&str>, &str) {
    match spec.split_once('=') {
        Some((label, rest)) if !label.contains([':', '/']) => (Some(label), rest),
        _ => (None, spec),
    }
}
