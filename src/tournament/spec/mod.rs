//! From a SPEC, as the user typed it, to entrants.

mod broken;
#[cfg_attr(target_family = "wasm", path = "unsupported.rs")]
mod external;
mod tables;

pub(crate) use broken::is_absent;

use super::{Member, Typed};
use crate::bot;
use crate::error::{Error, Result, ensure};
use crate::game::Game;
use crate::observer::Observer;
use crate::strategy::sweep::{self, split_parameters};
use crate::strategy::{Entrant, registry, table_file};
use crate::text::first_few;
use std::path::{MAIN_SEPARATOR, Path};

/// What a SPEC is read against.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Game,
    pub bots: &'a bot::Setup,
    /// Where relative paths start; empty for the working directory.
    pub base: &'a Path,
    /// Gets the warnings about a table.
    pub observer: &'a dyn Observer,
}

/// What one SPEC stands for.
#[derive(Debug, Default)]
pub(crate) struct Resolved {
    pub entrants: Vec<Entrant>,
    /// How many of the last entrants are files that only look like attempts at a bot. They are
    /// entered so that no author is overlooked.
    pub attempts: usize,
    /// They were found in a folder or by a pattern, so one that cannot start is left out
    /// rather than stopping the run.
    pub discovered: bool,
    /// Lines for the user, such as which files were skipped.
    pub notes: Vec<String>,
}

impl Resolved {
    fn of(entrants: Vec<Entrant>) -> Self {
        Self { entrants, ..Self::default() }
    }

    /// For a folder or an archive with a single author, where a stray file is not someone's entry.
    fn without_attempts(mut self) -> Self {
        if self.attempts < self.entrants.len() {
            self.entrants.truncate(self.entrants.len() - std::mem::take(&mut self.attempts));
        }
        self
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn new(game: &'a Game, bots: &'a bot::Setup) -> Self {
        Self { game, bots, base: Path::new(""), observer: &() }
    }

    pub(crate) fn telling(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    pub(crate) fn resolve(&self, spec: &str) -> Result<Resolved> {
        self.resolve_as(spec, self.bots.settings.class)
    }

    /// A folder or an archive is a class if `as_class`, unless a label makes it one strategy.
    pub(crate) fn resolve_as(&self, spec: &str, as_class: bool) -> Result<Resolved> {
        let (label, unlabelled) = split_label(spec);
        let mut resolved = self.resolve_unlabelled(unlabelled, as_class && label.is_none())?;
        if let Some(label) = label {
            ensure!(!label.trim().is_empty(), "'{spec}' has an empty label");
            resolved = resolved.without_attempts();
            let [entrant] = &mut resolved.entrants[..] else {
                return Err(Error::input(format!(
                    "a label names one strategy, but '{spec}' is several"
                )));
            };
            entrant.name = label.into();
            resolved.discovered = false;
        }
        Ok(resolved)
    }

    /// The one strategy that a SPEC names.
    pub(crate) fn resolve_one(&self, spec: &str) -> Result<Entrant> {
        let Resolved { entrants, notes, .. } = self.resolve_as(spec, false)?.without_attempts();
        notes.iter().for_each(|note| self.observer.note(note));
        let (count, specs) =
            (entrants.len(), Vec::from_iter(entrants.iter().map(|it| it.spec.clone())));
        let only = entrants.into_iter().next().filter(|_| count == 1);
        only.ok_or_else(|| {
            Error::input(format!(
                "'{spec}' names {count} strategies, where one is needed: {}",
                first_few(&specs)
            ))
        })
    }

    /// Loads a stored run's member from its current files. If it `had_failed` to start, failing to
    /// load again is not an error.
    pub(crate) fn member(&self, name: &str, spec: &str, had_failed: bool) -> Result<Entrant> {
        // With a label in front, an `=` in the SPEC cannot be taken for one.
        let entrant = match self.resolve_one(&format!("member={spec}")) {
            Err(error) if had_failed => broken::entrant(spec.into(), &error),
            resolved => resolved?,
        };
        Ok(Entrant { name: name.into(), ..entrant })
    }

    /// Resolves all of a stored run's SPECs again, so that its bots are confined as they were in the
    /// run: they cannot read the other members' files, even if those are not playing now.
    pub(crate) fn recall_field(&self, members: &[Member], typed: Option<&Typed>) {
        let (entrants, opponents) = match typed {
            Some(typed) => (&typed.strategies[..], Vec::from_iter(&typed.against)),
            None => (&[][..], members.iter().map(|member| &member.spec).collect()),
        };
        // What no longer resolves has no files to keep from a bot.
        entrants.iter().for_each(|spec| _ = self.resolve(spec));
        opponents.iter().for_each(|spec| _ = self.resolve_as(spec, false));
    }

    fn resolve_unlabelled(&self, spec: &str, as_class: bool) -> Result<Resolved> {
        ensure!(!spec.trim().is_empty(), "a strategy's name cannot be empty");
        let (bare, typed) = self.split_parameters(spec);
        if typed.is_empty() || registry::is_named(bare) {
            return self.resolve_bare(spec, as_class);
        }
        let sweep = sweep::arguments(typed).map_err(|error| error.at(bare))?;
        let Resolved { entrants, notes, .. } = self.resolve_bare(bare, false)?.without_attempts();
        let variants =
            entrants.iter().flat_map(|bot| sweep.iter().map(|it| bot.with_arguments(it)));
        Ok(Resolved { notes, ..Resolved::of(variants.collect::<Result<_>>()?) })
    }

    /// A SPEC without a label, and its parameters. A path or a name may only look as if it had some.
    pub(crate) fn split_parameters<'s>(&self, spec: &'s str) -> (&'s str, &'s str) {
        let file = spec.rsplit_once("::").map_or(spec, |(file, _)| file);
        let is_own = self.bots.own.iter().any(|own| spec.strip_prefix("own:") == Some(&own.name));
        let (bare, typed) = split_parameters(spec);
        let is_path = bare.len() < file.len() && self.base.join(file).exists();
        if is_own || is_path { (spec, "") } else { (bare, typed) }
    }

    /// For a SPEC with no parameters but a built-in's.
    fn resolve_bare(&self, spec: &str, as_class: bool) -> Result<Resolved> {
        if let Some(own) = self.bots.own.iter().find(|own| own.is_in_place_of(spec)) {
            return Ok(Resolved::of(vec![own.clone()]));
        }
        let (file, pupil) = spec.rsplit_once("::").map_or((spec, None), |it| (it.0, Some(it.1)));
        match self.in_process(spec)? {
            Some(entrants) => Ok(Resolved::of(entrants)),
            None if self.bots.files.contains(Path::new(file)) => self.tables_in_memory(file, pupil),
            None => external::resolve(self, spec, as_class),
        }
    }

    /// Built-ins, groups and the caller's own strategies. `None` for any other SPEC.
    fn in_process(&self, spec: &str) -> Result<Option<Vec<Entrant>>> {
        match spec.split_once(':') {
            Some((word, name))
                if word.eq_ignore_ascii_case("own") && !self.base.join(spec).exists() =>
            {
                Ok(Some(vec![self.own(name)?]))
            }
            None if self.is_shadowed(spec) => Ok(None),
            _ => {
                let mut entrants = registry::entrants(spec, self.game)?;
                // The colon makes a stored run find the built-in again, and not the file.
                let shadowed =
                    entrants.iter_mut().flatten().filter(|it| self.is_shadowed(&it.spec));
                shadowed.for_each(|entrant| entrant.spec.push(':'));
                Ok(entrants)
            }
        }
    }

    fn tables_in_memory(&self, name: &str, pupil: Option<&str>) -> Result<Resolved> {
        let path = Path::new(name);
        ensure!(
            table_file::is_table(path),
            "{name} is in memory, where a strategy can only be a table, such as a .csv or .xlsx file"
        );
        self.tables(path, &self.bots.files, &as_spec(name), pupil)
    }

    fn own(&self, name: &str) -> Result<Entrant> {
        let entrant = self.bots.own.iter().find(|it| it.name == name).ok_or_else(|| {
            Error::input(format!(
                "own:{name} is a strategy inside a Python or Rust program, so only that can enter it"
            ))
        })?;
        entrant.check_in(self.game)?;
        Ok(Entrant { spec: format!("own:{name}"), ..entrant.clone() })
    }

    /// Some built-ins have people's names, so a file or a folder of that name comes first.
    fn is_shadowed(&self, name: &str) -> bool {
        registry::yields_to_files(name) && self.base.join(name).exists()
    }
}

/// A path, written so that it cannot be taken for a label, a built-in or a group.
fn as_spec(path: &str) -> String {
    let is_unclear = split_label(path).0.is_some() || outranks_paths(path);
    if is_unclear { format!("./{path}") } else { path.into() }
}

/// The SPEC with its path, if it has one, made absolute.
pub(crate) fn anchored(spec: &str) -> String {
    rebased(spec, &std::env::current_dir().unwrap_or_default())
}

/// The SPEC with `base` in front of its path, if it has one.
pub(crate) fn rebased(spec: &str, base: &Path) -> String {
    let (_, path) = split_label(spec);
    if outranks_paths(path) || base.as_os_str().is_empty() {
        return spec.into();
    }
    let label = &spec[..spec.len() - path.len()];
    format!("{label}{}", as_spec(&base.join(path).to_string_lossy()))
}

/// For a SPEC in a config file. A word that names nothing beside the file, such as a name in a
/// run, stays as it is.
pub(crate) fn relocate(spec: &mut String, folder: &Path) {
    let path = split_parameters(split_label(spec).1).0;
    let file = path.split("::").next().unwrap_or(path);
    if path.contains(['.', '*']) || !file.is_empty() && folder.join(file).exists() {
        *spec = rebased(spec, folder);
    }
}

pub(crate) fn is_command(spec: &str) -> bool {
    split_label(spec).1.split_once(':').is_some_and(|(word, _)| word.eq_ignore_ascii_case("cmd"))
}

/// Whether the SPEC of one strategy names a file or a command, which its author can change.
pub(crate) fn is_handed_in(spec: &str) -> bool {
    is_command(spec) || !outranks_paths(spec)
}

fn outranks_paths(spec: &str) -> bool {
    let first_word = spec.split(':').next().unwrap_or(spec).trim();
    spec.starts_with("own:")
        || registry::names()
            .chain(["openspiel", "axelrod", "cmd"])
            .any(|word| word.eq_ignore_ascii_case(first_word))
}

/// A label is the text before the first `=`, if that has no `:` and is no path.
pub(crate) fn split_label(spec: &str) -> (Option<&str>, &str) {
    match spec.split_once('=') {
        Some((label, rest)) if !label.contains([':', '/', MAIN_SEPARATOR]) => (Some(label), rest),
        _ => (None, spec),
    }
}

#[cfg(test)]
mod tests;
