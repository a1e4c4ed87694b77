//! Puts the Python host on disk, and finds interpreters that can run it.

use crate::bot::Setup;
use crate::bot::launch::{Launch, find_programs};
use crate::bot::process::{Allowance, Process, Workspace};
use crate::cancel::Cancel;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

macro_rules! embed {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".py"), include_str!(concat!("roshambo_host/", $name, ".py")))),+]
    };
}

const START: &str = include_str!("start.py");
const FILES: &[(&str, &str)] = &embed![
    "__init__",
    "adapter",
    "cells",
    "chance",
    "charts",
    "compiled_modules",
    "file_bot",
    "files",
    "forks",
    "freecodecamp",
    "freecodecamp_game",
    "histories",
    "inputs",
    "kaggle",
    "kaggle_package",
    "kaggle_remarks",
    "main",
    "needs",
    "no_game",
    "old_libraries",
    "old_numpy",
    "openspiel",
    "py2_library",
    "py2_runtime",
    "py2_syntax",
    "py2_tree",
    "rpscontest",
    "rpscontest_on_3",
    "serve",
    "udacity",
    "watch",
    "wire",
];

/// What each search has found, by workspace, version and the names that were tried.
type Searches = BTreeMap<(PathBuf, u8, Vec<PathBuf>), Option<PathBuf>>;
static SEARCHES: Mutex<Searches> = Mutex::new(BTreeMap::new());

pub(in crate::bot) fn python3(
    workspace: &Arc<Workspace>,
    setup: &Setup,
) -> Result<PathBuf, String> {
    let found = search(workspace, 3, setup.python.as_ref(), &["python3", "python", "py"])?;
    found.ok_or_else(|| match &setup.python {
        Some(path) => format!("[opt:python] {} does not run Python 3.8 or later", path.display()),
        None => {
            "needs Python 3.8 or later, and none is on the path; install it, or give [opt:python]"
                .into()
        }
    })
}

/// `None` if there is none, unless the user named one.
pub(super) fn python2(
    workspace: &Arc<Workspace>,
    setup: &Setup,
) -> Result<Option<PathBuf>, String> {
    let found = search(workspace, 2, setup.python2.as_ref(), &["python2.7", "python2", "python"])?;
    match (found, &setup.python2) {
        (None, Some(path)) => {
            Err(format!("[opt:python2] {} does not run Python 2.7", path.display()))
        }
        (found, _) => Ok(found),
    }
}

/// The host with these options, which `main.py` reads.
pub(in crate::bot) fn launch<'a>(
    workspace: &Workspace,
    python: PathBuf,
    options: impl IntoIterator<Item = (&'a str, OsString)>,
) -> Launch {
    let folder = workspace.root().join("host");
    let mut arguments = vec![folder.join("start.py").into()];
    arguments.extend(options.into_iter().flat_map(|(name, value)| [name.into(), value]));
    Launch { program: python, arguments, own: vec![folder], ..Launch::default() }
}

fn search(
    workspace: &Arc<Workspace>,
    version: u8,
    chosen: Option<&PathBuf>,
    usual: &[&str],
) -> Result<Option<PathBuf>, String> {
    let names =
        chosen.map_or_else(|| usual.iter().map(Into::into).collect(), |it| vec![it.clone()]);
    let mut searches = SEARCHES.lock().unwrap_or_else(PoisonError::into_inner);
    install(&workspace.root().join("host"))
        .map_err(|error| format!("cannot write to the scratch folder: {error}"))?;
    let search = searches.entry((workspace.root().into(), version, names));
    let found = search.or_insert_with_key(|(_, _, names)| {
        let mut candidates = names.iter().flat_map(|name| find_programs(name));
        candidates.find_map(|python| try_out(workspace, python, version))
    });
    Ok(found.clone())
}

fn install(folder: &Path) -> io::Result<()> {
    let package = folder.join("roshambo_host");
    if !package.exists() {
        // One at a time, so as not to bring back a workspace that Ctrl-C has just removed.
        fs::create_dir(folder)?;
        fs::create_dir(&package)?;
        fs::write(folder.join("start.py"), START)?;
        FILES.iter().try_for_each(|(name, source)| fs::write(package.join(name), source))?;
    }
    Ok(())
}

/// Runs the interpreter once, as pyenv's shims and the Microsoft Store's alias are on the path but
/// may not run. It also compiles the host, which a confined process could not.
fn try_out(workspace: &Arc<Workspace>, python: PathBuf, version: u8) -> Option<PathBuf> {
    let launch = launch(workspace, python, [("prepare", version.to_string().into())]);
    let mut command = Process::command(&launch.program);
    command.args(&launch.arguments).env_remove("PYTHONDONTWRITEBYTECODE");
    let mut process = Process::start(command.env_remove("PYTHONPYCACHEPREFIX"), workspace).ok()?;
    let allowed = Allowance { time: Duration::from_secs(20), megabytes: u64::MAX };
    let mut line = Vec::new();
    // A wrapper may print lines of its own first.
    while !line.starts_with(b"python ") {
        process.read_line(&mut line, allowed, &Cancel::new()).ok()?;
    }
    let real = PathBuf::from(String::from_utf8_lossy(&line).trim_end().strip_prefix("python ")?);
    // A version manager's shim is slow, and would choose again by the bot's working folder.
    let is_shim = launch.program.parent().is_some_and(|folder| folder.ends_with("shims"));
    Some(if is_shim && real.is_file() { real } else { launch.program })
}
