//! Which Python files are bots, and which bots a file or a notebook holds.

use super::detect;
use super::modules::Module;
use super::notebook::Notebook;
use super::outline::Outline;
use super::signs::Evidence;
use super::{adapter, choice, is_notebook, unknown};
use crate::bot::contents::{resolved, stem};
use crate::bot::{Convention, Setup};
use crate::error::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What would follow `::`, and how sure it is that this is a bot.
type Candidate = (Option<String>, Evidence);

pub(in crate::bot) struct Judgement {
    /// It is slight for a module that only helps another.
    pub evidence: Evidence,
    /// Whether a plain folder enters it.
    pub is_entered: bool,
    /// It is no plain bot, and yet it helps no other file and is no tool.
    pub is_attempt: bool,
    /// It came from the course or the organiser, and is nobody's own work.
    pub is_given: bool,
    /// Its bots, if it holds several and has no rule for which one plays.
    pub rivals: Vec<String>,
}

impl Judgement {
    pub fn candidates(&self) -> Vec<Candidate> {
        let whole = self.rivals.is_empty().then_some(None);
        let entries = self.rivals.iter().cloned().map(Some).chain(whole);
        entries.map(|entry| (entry, self.evidence)).collect()
    }
}

/// They are judged together, as what one imports is likely to be only its helper. One that cannot
/// be read is left out.
pub(in crate::bot) fn judge<'a>(
    files: &[&'a Path],
    setup: &Setup,
) -> BTreeMap<&'a Path, Judgement> {
    let adapter = setup.adapter.as_deref().and_then(|path| Module::read(path).ok());
    let mut imported = BTreeSet::<PathBuf>::new();
    // What files of somebody's own import, or name in a string.
    let (mut needed, mut named) = (BTreeSet::new(), BTreeSet::new());
    let mut look_at = |path: &'a Path| {
        let module = Module::read(path).ok()?;
        let imports = module.local_imports(module.folder());
        imported.extend(imports.iter().cloned());
        let file = &module.outline;
        let (conventions, mut evidence) = detect::conventions(file);
        let mut in_folder = detect::conventions_in_a_folder(file).1;
        if file.is_torn || setup.convention.is_some_and(|it| conventions.contains(&it)) {
            in_folder = in_folder.max(Evidence::Some);
        }
        if is_submission(&module) && detect::imports_an_agent(file) {
            evidence = Evidence::Strong;
        }
        let mut rivals = choice::rivals(file, setup.convention);
        if let Some(adapted) =
            adapter.as_ref().and_then(|it| adapter::evidence(&it.outline, file, setup))
        {
            (evidence, in_folder, rivals) = (adapted, adapted, Vec::new());
        }
        let is_adapter = adapter.as_ref().is_some_and(|it| resolved(&it.path) == resolved(path));
        let is_given = is_adapter || is_freecodecamps(file);
        let is_attempt =
            !is_given && imports.is_empty() && !is_a_tool(path) && unknown::is_an_attempt(file);
        if !is_given {
            needed.extend(imports);
            named.extend(file.uses.texts.iter().map(|text| stem(Path::new(text))));
        }
        let judgement = Judgement {
            is_attempt,
            evidence: evidence.max(in_folder),
            is_entered: !is_adapter,
            is_given,
            rivals,
        };
        Some((path, judgement, in_folder))
    };
    let judged: Vec<_> = files.iter().filter_map(|path| look_at(path)).collect();
    let settle = |(path, judgement, in_folder): (&'a Path, Judgement, _)| {
        let helps = |it| it == Evidence::Slight || it == Evidence::Some && imported.contains(path);
        let evidence =
            if helps(judgement.evidence) { Evidence::Slight } else { judgement.evidence };
        (
            path,
            Judgement {
                evidence,
                is_attempt: judgement.is_attempt
                    && judgement.evidence == Evidence::Slight
                    && !needed.contains(path)
                    && !named.contains(&stem(path)),
                is_entered: judgement.is_entered && !helps(in_folder),
                ..judgement
            },
        )
    };
    judged.into_iter().map(settle).collect()
}

/// By its name, as a project's own scripts and modules are called.
fn is_a_tool(path: &Path) -> bool {
    const TOOLS: &str = "init main setup conftest test tests util utils helper helpers common \
        config constants tools run runner game tournament adapter";
    let name = stem(path).to_lowercase();
    name.split(['_', '-']).any(|word| TOOLS.split(' ').any(|tool| tool == word))
}

/// The course's file of opponents or one of its tests, with no player of the student's added to it.
fn is_freecodecamps(file: &Outline) -> bool {
    let tests = ["play", "player"].iter().all(|name| file.imports(name));
    let has_own = file.definition("player").is_some() || !detect::own_players(file).is_empty();
    (detect::has_opponents(file) || tests) && !has_own
}

/// Whether it is the `main.py` that Kaggle would run, and not one that tests a course's bot.
pub(super) fn is_submission(module: &Module) -> bool {
    module.path.ends_with("main.py")
        && detect::conventions(&module.outline).0 == [Convention::Kaggle]
}

/// What follows `::` for each bot that a notebook's cells write, or else for those of its code.
pub(in crate::bot) fn candidates_in_notebook(
    path: &Path,
    spec: &str,
    setup: &Setup,
) -> Result<Vec<Candidate>> {
    let notebook = Notebook::open(path, spec, setup)?;
    let (code, files) = (notebook.code(), Vec::from_iter(notebook.modules()));
    let judged = judge(&files, setup);
    let mut written = Vec::new();
    for (file, judgement) in files.iter().filter_map(|file| Some((file, judged.get(file)?))) {
        let name = notebook.name_of(file);
        let qualify =
            |entry: Option<_>| entry.map_or(name.clone(), |entry| format!("{name}.{entry}"));
        let candidates = judgement.candidates().into_iter().filter(|_| !judgement.is_given);
        written.extend(candidates.map(|(entry, evidence)| (Some(qualify(entry)), evidence)));
    }
    let own = judge(&[&code], setup).values().flat_map(Judgement::candidates).collect::<Vec<_>>();
    let is_bot = |it: &Candidate| it.1 > Evidence::Slight;
    Ok(match written.iter().any(is_bot) {
        true => {
            // The written ones may be only its opponents.
            let own = own.into_iter().find(|bot| *bot == (None, Evidence::Strong));
            own.into_iter().chain(written.into_iter().filter(is_bot)).collect()
        }
        // If nothing looks like a bot, the last file is the likeliest to be meant as one.
        false => written.pop().filter(|_| !own.iter().any(is_bot)).map_or(own, |last| vec![last]),
    })
}

/// What follows `::` for each bot that a file enters, or with `every` for each that it holds.
/// There are none if the whole file is one bot.
pub(in crate::bot) fn entries(
    path: &Path,
    spec: &str,
    every: bool,
    setup: &Setup,
) -> Result<Vec<String>> {
    let all_in = |file: &Path| {
        let outline = Module::read(file)?.outline;
        Ok(detect::every_bot(&outline).into_iter().map(String::from).collect())
    };
    if !is_notebook(path) {
        return if every { all_in(path) } else { Ok(Vec::new()) };
    }
    let candidates = candidates_in_notebook(path, spec, setup)?;
    let named: Vec<_> = candidates.into_iter().filter_map(|(entry, _)| entry).collect();
    if every && named.is_empty() {
        all_in(&Notebook::open(path, spec, setup)?.code())
    } else {
        Ok(named)
    }
}
