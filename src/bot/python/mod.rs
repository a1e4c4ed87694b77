//! Python files as bots: read here to see what they are, and run by the host in `roshambo_host`.

pub(super) mod adapter;
mod choice;
mod detect;
mod dilemma;
mod disguise;
mod export;
pub(super) mod host;
mod inspect;
mod lexer;
mod modules;
mod notebook;
mod outline;
mod own;
mod plan;
mod signs;
mod source;
mod survey;
mod unknown;

pub(super) use inspect::{Inspection, inspect};
pub(super) use modules::read_source;
pub(super) use plan::{gains, order_of_shapes};
pub(super) use signs::Evidence;
pub(super) use survey::{Judgement, candidates_in_notebook, entries, judge};

use super::inputs::Inputs;
use super::recipe::{GuessedConvention, Prepare, Recipe};
use super::snapshot::Snapshot;
use super::{Convention, Setup, contents};
use crate::dice::fingerprint;
use crate::error::{Result, ensure};
use crate::game::Game;
use host::Bots;
use modules::{Mentions, Module};
use outline::Outline;
use plan::{Asked, Plan};
use source::Source;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

/// Command-line options for the host.
type Options = Vec<(&'static str, OsString)>;

/// By its extension or, if it has none, by a `#!` line.
pub(super) fn is_python(path: &Path) -> bool {
    match path.extension() {
        Some(extension) => extension.eq_ignore_ascii_case("py"),
        None => contents::head(path)
            .lines()
            .next()
            .is_some_and(|it| it.starts_with("#!") && it.contains("python")),
    }
}

/// Includes a notebook that was renamed to `.py`, exported as a script, or saved with no extension.
pub(super) fn is_notebook(path: &Path) -> bool {
    let is_json = |text: &str| text.starts_with('{') && text.contains("\"cell_type\"");
    let is_one = |text: &str| is_json(text) || export::is_notebook(text);
    contents::has_extension(path, &["ipynb"])
        || contents::has_extension(path, &["py"])
            && is_one(&contents::head(path).replace("\r\n", "\n"))
        || path.extension().is_none() && is_json(&contents::head(path))
}

/// Whether a text file is clearly a Python bot, whatever its extension.
pub(super) fn is_clearly_a_bot(path: &Path) -> bool {
    let file = Outline::of(&contents::head(path));
    !file.is_unterminated && detect::conventions(&file).1 == Evidence::Strong
}

/// Whether it is the `main.py` of a Kaggle submission.
pub(crate) fn is_submission(path: &Path) -> bool {
    Module::read(path).is_ok_and(|module| survey::is_submission(&module))
}

/// The recipe for a Python file or a notebook. `spec` is its path as the user would type it.
pub(super) fn recipe(
    path: &Path,
    spec: &str,
    entry: Option<&str>,
    game: &Game,
    setup: &Setup,
) -> Result<Recipe> {
    let name = entry.map_or_else(|| contents::stem(path), Into::into);
    let source = Source::open(path, spec, entry, setup)?;
    let Source { snapshot, module: module @ Module { outline, .. }, hash, .. } = &source;
    let adapter = adapter_for(module, setup)?;
    let given = adapter.as_ref().map(|_| Convention::Adapter).or(setup.settings.convention);
    let helpers = || {
        let files = Mentions::of(module, false).files.into_iter().filter(|file| is_python(file));
        files.filter_map(|file| Module::read(&file).ok()).map(|helper| helper.outline).collect()
    };
    let asked = Asked { spec, entry: source.entry.as_deref(), given, is_cells: source.is_cells() };
    let plan = Plan::new(outline, &asked, helpers, game)?;
    let (convention, entry) = (plan.convention, &plan.entry);
    let mentions = Mentions::of(module, plan.runs_as_main());

    let work = source.work(&mentions, setup);
    let mut inputs = Inputs::new(snapshot.clone(), work, slice::from_ref(&source.file), setup);
    inputs.is_watched = true;
    // Earlier releases gave such a bot small letters, so their results are not this bot's.
    let capitals = (convention == Convention::Histories && signs::spells_in_capitals(outline))
        .then_some("capitals");
    inputs.fingerprint_v1 =
        fingerprint_v1(convention, entry, hash, &mentions, snapshot).filter(|_| capitals.is_none());
    let of_adapter = adapter.as_ref().map(|it| contents::hash(&it.path)).transpose()?;
    let parts = ["python", convention.name(), entry, hash].into_iter().chain(of_adapter.as_deref());
    let fingerprint = fingerprint(parts.chain(capitals));
    let mut options = source.options();
    let planned = plan.options(outline, spec, &mentions, game);
    options.extend(planned.into_iter().map(|(name, value)| (name, value.into())));
    if let Some(adapter) = &adapter {
        let used = adapter.outline.uses.words.iter().chain(&adapter.outline.uses.calls);
        let used: Vec<_> =
            used.chain(&adapter.outline.uses.texts).filter(|it| outline.has(it)).cloned().collect();
        options.extend([("adapter", adapter.path.clone().into()), ("used", used.join(" ").into())]);
    }
    Ok(Recipe {
        name,
        fingerprint,
        convention: convention.name(),
        platform: plan.written_for().and_then(Convention::platform),
        guess: plan.is_guess.then(|| guess(outline, spec)),
        dialect: plan.dialect,
        parameters: None,
        is_self_contained: false,
        prepare: preparer(
            source,
            mentions,
            convention,
            options,
            adapter.map(|it| it.path),
            setup.clone(),
        ),
        inputs: Some(Arc::new(inputs)),
    })
}

fn guess(file: &Outline, spec: &str) -> GuessedConvention {
    let may_play = file.definitions.last().is_some_and(|it| !it.is_class && it.required == 2);
    GuessedConvention {
        message: unknown::message(file, spec),
        lacks_entry_point: !may_play && !file.is_unterminated,
    }
}

/// A copy of the adapter, if it is for this module.
fn adapter_for(module: &Module, setup: &Setup) -> Result<Option<Module>> {
    let Some(path) = adapter::path(setup) else {
        ensure!(
            setup.settings.convention != Some(Convention::Adapter)
                || !setup.settings.adapters.is_empty(),
            "[opt\0convention=adapter] needs [opt\0adapter]"
        );
        return Ok(None);
    };
    let copy = Module::read(&setup.stages.copy_of(path)?)?;
    Ok(adapter::evidence(&copy.outline, &module.outline, setup).map(|_| copy))
}

fn preparer(
    source: Source,
    mentions: Mentions,
    convention: Convention,
    options: Options,
    adapter: Option<PathBuf>,
    setup: Setup,
) -> Prepare {
    let work = source.work(&mentions, &setup);
    let texts = Vec::from_iter(mentions.texts).join("\n");
    Box::new(move |workspace, _| {
        let (mut options, python3) =
            (options.clone(), host::python3(workspace, &setup, Bots::InFiles));
        let is_old = convention == Convention::Rpscontest;
        let python2 =
            if is_old { host::search(workspace, &setup, 2, Bots::InFiles)? } else { None };
        if let (Some(_), Ok(python3)) = (&python2, &python3) {
            options.push(("python3", python3.program.clone().into()));
        }
        // A fork is killed when its match ends, so a watched match would lose its last prints.
        let is_unwatched = setup.echo.is_none() && !setup.settings.reuse_processes;
        let forks = convention == Convention::Protocol && cfg!(unix) && is_unwatched;
        options.extend(forks.then(|| ("forks", "yes".into())));
        options.extend(source.project(&work, &setup).map(|root| ("project", root.into())));
        let fallback = python3.clone().ok().filter(|_| python2.is_some());
        let mut launch = host::launch(workspace, python2.map_or(python3, Ok)?, options);
        fallback.inspect(|python3| launch.software.add(&python3.software));
        launch.provided.extend(adapter.clone());
        launch.forks = forks;
        source.add_to(&mut launch);
        Ok(launch.within(&source.snapshot, &texts))
    })
}

/// The fingerprint in runs of stored format 1, which covers the files that the source mentions.
fn fingerprint_v1(
    convention: Convention,
    entry: &str,
    hash: &str,
    mentions: &Mentions,
    snapshot: &Snapshot,
) -> Option<String> {
    let hashes = mentions.files.iter().map(|file| snapshot.hash(file).ok());
    let parts = [convention.name(), entry, hash].map(|it| Some(it.to_owned()));
    parts.into_iter().chain(hashes).collect::<Option<Vec<_>>>().map(fingerprint)
}

/// The modules and data that a Python file mentions. The host cannot track what a `cmd:` bot reads.
pub(super) fn files_mentioned(path: &Path) -> BTreeSet<PathBuf> {
    Module::read(path).map(|module| Mentions::of(&module, true).files).unwrap_or_default()
}
