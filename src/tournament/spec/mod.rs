//! From a SPEC, as the user typed it, to entrants.

mod archive;
mod broken;
mod class;
mod folder;

pub(crate) use broken::is_absent;

use super::{Member, Typed};
use crate::bot;
use crate::bot::submission::{is_archive, real_path};
use crate::error::{Error, Result, ensure};
use crate::game::Game;
use crate::observer::Observer;
use crate::strategy::{Entrant, registry, table_file};
use crate::text::{did_you_mean, first_few};
use std::path::Path;

/// What a SPEC is read against.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Game,
    pub bots: &'a bot::Setup,
    /// Where relative paths start; empty for the working directory.
    pub base: &'a Path,
    /// Is told what is doubtful in a table.
    pub observer: &'a dyn Observer,
}

/// What one SPEC stands for.
#[derive(Debug, Default)]
pub(crate) struct Resolved {
    pub entrants: Vec<Entrant>,
    /// How many at the end of those are no plain bots, and are entered so that nobody is overlooked.
    pub attempts: usize,
    /// They were found in a folder or by a pattern, so one that cannot start is left out
    /// rather than stopping the run.
    pub discovered: bool,
    /// Lines for the user, such as which files were skipped.
    pub notes: Vec<String>,
}

impl Resolved {
    /// For a folder or an archive that is one author's, whose stray files are nobody's work.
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
        self.resolve_as(spec, self.bots.class)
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

    /// What a run's member is now, under its name there. One that could not start may be as broken
    /// as it was.
    pub(crate) fn member(&self, name: &str, spec: &str, had_failed: bool) -> Result<Entrant> {
        // With a label in front, an `=` in the SPEC cannot be taken for one.
        let entrant = match self.resolve_one(&format!("member={spec}")) {
            Err(error) if had_failed => broken::entrant(spec.into(), &error),
            resolved => resolved?,
        };
        Ok(Entrant { name: name.into(), ..entrant })
    }

    /// Goes through a run's SPECs again, so that a bot of that run may read no more than it could
    /// there: not the members that are not playing now, nor a repository that it was only found in.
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
        let named = |entrants| Resolved { entrants, ..Resolved::default() };
        if let Some(entrants) = self.not_a_path(spec)? {
            return Ok(named(entrants));
        }
        let (file, entry) = match spec.rsplit_once("::") {
            Some((file, entry)) if !self.base.join(spec).exists() => (file, Some(entry)),
            _ => (spec, None),
        };
        let path = real_path(self.base, file, self.bots)?;
        if as_class && entry.is_none() && (path.is_dir() || is_archive(&path)) {
            class::everybody(self, file, &path)
        } else if is_archive(&path) {
            archive::resolve(self, file, &path, entry)
        } else if path.is_file() {
            self.all_in(file, entry)
        } else if let Some(student) = entry.filter(|_| path.is_dir()) {
            let advice = || {
                format!(
                    "{file} is a folder with no student '{student}'; try a pattern, as in '*/RPS.py::player'"
                )
            };
            class::student(self, file, &path, student)?.ok_or_else(|| Error::input(advice()))
        } else if path.is_dir() {
            folder::in_folder(self, file, &path)
        } else if path.exists() {
            Err(Error::cannot_read(&path, "it is not an ordinary file"))
        } else if file.contains(['*', '?', '[']) {
            folder::by_pattern(self, file, entry)
        } else {
            let hint = did_you_mean(file, registry::names().chain(["openspiel"]));
            Err(Error::input(format!("no strategy, group or file is called '{file}'{hint}")))
        }
    }

    /// The SPECs that outrank a path.
    fn not_a_path(&self, spec: &str) -> Result<Option<Vec<Entrant>>> {
        let (word, rest) = spec.split_once(':').map_or((spec, None), |(it, rest)| (it, Some(rest)));
        match (word.to_lowercase().as_str(), rest) {
            ("cmd", Some(command)) => {
                Ok(Some(vec![bot::command::entrant(command, self.base, self.game, self.bots)?]))
            }
            ("own", Some(name)) if !self.base.join(spec).exists() => {
                Ok(Some(vec![self.own(name)?]))
            }
            ("openspiel", name) => bot::openspiel::entrants(name, self.game, self.bots).map(Some),
            (_, None) if self.is_shadowed(spec) => Ok(None),
            _ => {
                let mut entrants = registry::entrants(spec, self.game)?;
                // With a colon it is the built-in again, when a stored run looks it up.
                let shadowed =
                    entrants.iter_mut().flatten().filter(|it| self.is_shadowed(&it.spec));
                shadowed.for_each(|entrant| entrant.spec.push(':'));
                Ok(entrants)
            }
        }
    }

    fn own(&self, name: &str) -> Result<Entrant> {
        let entrant = self.bots.own.0.iter().find(|it| it.name == name).ok_or_else(|| {
            Error::input(format!(
                "own:{name} is a strategy inside a Python or Rust program, so only that can enter it"
            ))
        })?;
        entrant.check_in(self.game)?;
        Ok(Entrant { spec: format!("own:{name}"), ..entrant.clone() })
    }

    /// freeCodeCamp's opponents have people's names, so a file or a folder of that name comes first.
    fn is_shadowed(&self, name: &str) -> bool {
        registry::is_freecodecamps(name) && self.base.join(name).exists()
    }

    /// All that a file enters: one strategy, a notebook's bots, or with `*` every bot in it.
    fn all_in(&self, file: &str, entry: Option<&str>) -> Result<Resolved> {
        let (path, every) = (real_path(self.base, file, self.bots)?, entry == Some("*"));
        let entry = entry.filter(|_| !every);
        let entries = match entry {
            None => bot::file::entries(&path, &as_spec(file), every, self.bots)?,
            Some(_) => Vec::new(),
        };
        let entrants = match &entries[..] {
            [] => vec![self.file(file, entry)?],
            [only] => vec![self.file(file, Some(only))?],
            several => several.iter().map(|entry| self.file_or_broken(file, Some(entry))).collect(),
        };
        Ok(Resolved { discovered: entrants.len() > 1, entrants, ..Resolved::default() })
    }

    /// For one of many, which must not keep the others from playing.
    fn file_or_broken(&self, file: &str, entry: Option<&str>) -> Entrant {
        self.file(file, entry).unwrap_or_else(|error| {
            let spec = as_spec(file) + &entry.map(|entry| format!("::{entry}")).unwrap_or_default();
            Entrant { name: entry.unwrap_or_default().into(), ..broken::entrant(spec, &error) }
        })
    }

    /// The table or bot in a file, whose path from `base` is `file`.
    fn file(&self, file: &str, entry: Option<&str>) -> Result<Entrant> {
        self.at_path(&real_path(self.base, file, self.bots)?, &as_spec(file), entry)
    }

    /// The same wherever it is on disk. `spec` is what messages call it.
    fn at_path(&self, path: &Path, spec: &str, entry: Option<&str>) -> Result<Entrant> {
        if !table_file::is_table(path) {
            return bot::file::entrant(path, spec, entry, self.game, self.bots);
        }
        ensure!(entry.is_none(), "{spec} is a table, so it takes no ::NAME");
        self.bots.field.enter_table(path, self.bots);
        let reword =
            |error: Error| Error::input(error.marked().replace(&*path.to_string_lossy(), spec));
        let is_unpacked = !self.base.join(spec).exists();
        let table = table_file::entrant(path, self.game, self.observer);
        Ok(Entrant {
            spec: spec.into(),
            ..table.map_err(|it| if is_unpacked { reword(it) } else { it })?
        })
    }
}

/// A path, written so that it cannot be taken for a label, a built-in or a group.
fn as_spec(path: &str) -> String {
    let is_unclear = split_label(path).0.is_some() || outranks_paths(path);
    if is_unclear { format!("./{path}") } else { path.into() }
}

/// The same SPEC with its path, if it is one, made to hold from any folder.
pub(crate) fn anchored(spec: &str) -> String {
    rebased(spec, &std::env::current_dir().unwrap_or_default())
}

/// A SPEC that is relative to `base`, made to hold from where `base` does.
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
    let path = split_label(spec).1;
    if path.contains(['.', '*']) || folder.join(path.split("::").next().unwrap_or(path)).exists() {
        *spec = rebased(spec, folder);
    }
}

pub(crate) fn is_command(spec: &str) -> bool {
    split_label(spec).1.split_once(':').is_some_and(|(word, _)| word.eq_ignore_ascii_case("cmd"))
}

/// Whether a SPEC of one strategy names somebody's file or command, which they can change.
pub(crate) fn is_handed_in(spec: &str) -> bool {
    is_command(spec) || !outranks_paths(spec)
}

fn outranks_paths(spec: &str) -> bool {
    let first_word = spec.split(':').next().unwrap_or(spec).trim();
    spec.starts_with("own:")
        || registry::names()
            .chain(["openspiel", "cmd"])
            .any(|word| word.eq_ignore_ascii_case(first_word))
}

/// A label is the text before the first `=`, if that has no `:` or `/`.
pub(crate) fn split_label(spec: &str) -> (Option<&str>, &str) {
    match spec.split_once('=') {
        Some((label, rest)) if !label.contains([':', '/']) => (Some(label), rest),
        _ => (None, spec),
    }
}

#[cfg(test)]
mod tests;
