//! Puts the Python host on disk, and finds interpreters that can run it.

use crate::bot::Setup;
use crate::bot::allow_list::software::Software;
use crate::bot::confine::{self, Bounds};
use crate::bot::launch::{Launch, find_programs};
use crate::bot::memo::lock;
use crate::bot::process::{Allowance, Process, Workspace};
use crate::bot_settings::BotSettings;
use crate::cancel::Cancel;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".py"), include_str!(concat!("roshambo_host/", $name, ".py")))),+]
    };
}

/// On Windows a virtual environment has no `python3`, so that name would pass over an active one.
const NAMES_OF_3: [&str; 3] =
    if cfg!(windows) { ["python", "python3", "py"] } else { ["python3", "python", "py"] };
const START: &str = include_str!("start.py");
const FILES: &[(&str, &str)] = &embed! {
    "__init__", "adapter", "answers", "argument_sites", "axelrod", "axelrod_library", "axelrod_package",
    "calls", "carykh", "cells", "chance", "charts", "compiled_modules", "dilemma", "file_bot", "files",
    "forks", "freecodecamp", "freecodecamp_game", "histories", "inputs", "kaggle", "kaggle_package",
    "kaggle_remarks", "main", "needs", "no_game", "old_file_bot", "old_libraries", "old_numpy", "openspiel", "pltw",
    "py2_library", "py2_runtime", "py2_syntax", "py2_tree", "rpscontest", "rpscontest_on_3",
    "parameters", "roshambo", "roshambo_package", "serve", "sites", "source", "spelling", "together", "udacity", "watch", "wire",
};

#[derive(Clone)]
pub(in crate::bot) struct Interpreter {
    pub program: PathBuf,
    pub software: Software,
}

/// Whose bots the host is to play. A library's need too little of it to repay compiling it all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::bot) enum Bots {
    InFiles,
    InLibrary,
}

/// Caches the interpreter found for each workspace, version, list of names, confinement and use.
type Searches = BTreeMap<(PathBuf, u8, Vec<PathBuf>, bool, Bots), Option<Interpreter>>;
static SEARCHES: Mutex<Searches> = Mutex::new(BTreeMap::new());

pub(in crate::bot) fn python3(
    workspace: &Arc<Workspace>,
    setup: &Setup,
    bots: Bots,
) -> Result<Interpreter, String> {
    let missing =
        "needs Python 3.8 or later, and none is on the path; install it, or give [opt\0python]";
    search(workspace, setup, 3, bots)?.ok_or_else(|| missing.into())
}

/// How to start the host with these options, which `main.py` reads.
pub(in crate::bot) fn launch<'a>(
    workspace: &Workspace,
    Interpreter { program, software }: Interpreter,
    options: impl IntoIterator<Item = (&'a str, OsString)>,
) -> Launch {
    let folder = workspace.root.join("host");
    let mut arguments = vec![folder.join("start.py").into()];
    arguments.extend(options.into_iter().flat_map(|(name, value)| [name.into(), value]));
    Launch { program, software, arguments, provided: vec![folder], ..Launch::default() }
}

/// Finds Python 2 or 3. Having none is an error only if the user named one.
pub(super) fn search(
    workspace: &Arc<Workspace>,
    setup: &Setup,
    version: u8,
    bots: Bots,
) -> Result<Option<Interpreter>, String> {
    let BotSettings { python, python2, .. } = &setup.settings;
    let (chosen, usual, option, needed) = match version {
        2 => (python2.as_ref(), ["python2.7", "python2", "python"], "python2", "2.7"),
        _ => (python.as_ref(), NAMES_OF_3, "python", "3.8 or later"),
    };
    let names =
        chosen.map_or_else(|| usual.iter().map(Into::into).collect(), |it| vec![it.clone()]);
    let mut searches = lock(&SEARCHES);
    install(&workspace.root.join("host"))
        .map_err(|error| format!("cannot write to the scratch folder: {error}"))?;
    let search = searches.entry((workspace.root.clone(), version, names, setup.unconfined, bots));
    let found = search.or_insert_with_key(|(_, _, names, ..)| {
        let mut candidates = names.iter().flat_map(|name| find_programs(name));
        candidates.find_map(|python| try_out(workspace, setup, python, version, bots))
    });
    match (found, chosen) {
        (None, Some(path)) => {
            Err(format!("[opt\0{option}] {} does not run Python {needed}", path.display()))
        }
        (found, _) => Ok(found.clone()),
    }
}

fn install(folder: &Path) -> io::Result<()> {
    let package = folder.join("roshambo_host");
    if !package.exists() {
        // Not `create_dir_all`, which would recreate a workspace that Ctrl-C has just removed.
        fs::create_dir(folder)?;
        fs::create_dir(&package)?;
        fs::write(folder.join("start.py"), START)?;
        FILES.iter().try_for_each(|(name, source)| fs::write(package.join(name), source))?;
    }
    Ok(())
}

/// Runs the interpreter once, as pyenv's shims and the Microsoft Store's alias are on the path but
/// may not work. That run also compiles the host, which a confined bot could not, and prints the
/// folders that the interpreter needs.
fn try_out(
    workspace: &Arc<Workspace>,
    setup: &Setup,
    program: PathBuf,
    version: u8,
    bots: Bots,
) -> Option<Interpreter> {
    let python = Interpreter { program, software: Software::default() };
    let compiles = (bots == Bots::InFiles).then(|| ("compile", "yes".into()));
    let options = [("prepare", version.to_string().into())].into_iter().chain(compiles);
    let launch = launch(workspace, python, options);
    let mut command = Process::command(&launch.program);
    setup.variables.set_for(&mut command, setup.unconfined);
    command.args(&launch.arguments).env_remove("PYTHONDONTWRITEBYTECODE");
    // Confine it too: a stored run from somebody else may name any program as its Python.
    if !setup.unconfined {
        let writable = launch.provided.iter().map(PathBuf::as_path).collect();
        let bounds = Bounds {
            readable: vec![Path::new("/")],
            listable: Vec::new(),
            writable,
            network: false,
        };
        confine::apply(command.env("TMPDIR", &launch.provided[0]), &bounds).ok()?;
    }
    let mut process = Process::start(command.env_remove("PYTHONPYCACHEPREFIX"), workspace).ok()?;
    let allowed = Allowance { time: Duration::from_secs(20), megabytes: u64::MAX };
    let (mut line, mut prefixes, mut search_path) = (Vec::new(), Vec::new(), Vec::new());
    let mut versions = Vec::new();
    let real = loop {
        process.read_line(&mut line, allowed, &Cancel::new()).ok()?;
        match String::from_utf8_lossy(&line).trim_end().split_once(' ') {
            Some(("prefix", folder)) => prefixes.push(folder.into()),
            Some(("path", folder)) => search_path.push(folder.into()),
            Some(("version", version)) => versions.push(version.into()),
            Some(("python", real)) => break PathBuf::from(real),
            // A wrapper may print lines of its own first.
            _ => {}
        }
    };
    // A version manager's shim is slow, and would choose again by the bot's working folder.
    let is_shim = launch.program.parent().is_some_and(|folder| folder.ends_with("shims"));
    let program = if is_shim && real.is_file() { real } else { launch.program };
    let software = Software { versions, ..Software::of_python(&program, &prefixes, search_path) };
    Some(Interpreter { software, program })
}
