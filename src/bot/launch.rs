//! All that it takes to start a bot's process.

use super::confine::{self, Bounds};
use super::process::{Process, Workspace};
use super::scratch::{self, Scratch};
use super::snapshot::Snapshot;
use super::{Setup, contents};
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

const ENVIRONMENT: [(&str, &str); 10] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8:backslashreplace"),
    // One thread each is fair, adds up floats in one order, and survives a fork.
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
    // Without this, macOS aborts a forked process that touches its frameworks.
    ("OBJC_DISABLE_INITIALIZE_FORK_SAFETY", "YES"),
    ("MPLBACKEND", "Agg"),
];
const TEMPORARY: [&str; 3] = ["TMPDIR", "TEMP", "TMP"];
/// Libraries that would otherwise write under the home folder, or beside the bot.
const CACHES: [&str; 6] = [
    "XDG_CACHE_HOME",
    "MPLCONFIGDIR",
    "NUMBA_CACHE_DIR",
    "KERAS_HOME",
    "TORCHINDUCTOR_CACHE_DIR",
    "GOCACHE",
];

/// Bots with equal launches can use each other's processes.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// It speaks the line protocol, and starts each match in a new process of its own accord.
    pub forks: bool,
    /// The folder that the bot came from.
    pub home: Option<PathBuf>,
    /// What appears in its working folder.
    pub beside: Vec<PathBuf>,
    /// Its code, which it may read even if that is kept with the run.
    pub own: Vec<PathBuf>,
    /// The starts of paths that its prints may hold, each with what to show in its place.
    pub aliases: Vec<(String, String)>,
}

/// A live process of a bot.
pub(super) struct Instance {
    /// Before the scratch folder, so that it ends before that is removed.
    pub process: Process,
    pub scratch: Scratch,
    /// Whether it has answered in a match before this one.
    pub used: bool,
}

impl Launch {
    /// For a bot that runs from a snapshot. `text` is where it may name the files that it needs.
    pub fn within(mut self, snapshot: &Snapshot, text: &str) -> Self {
        self.own.extend(snapshot.root().map(PathBuf::from));
        Self {
            home: snapshot.home(),
            beside: [self.beside, scratch::neighbours(&snapshot.copy, text)].concat(),
            aliases: [self.aliases, snapshot.aliases()].concat(),
            ..self
        }
    }

    pub fn start(&self, workspace: &Arc<Workspace>, setup: &Setup) -> io::Result<Instance> {
        let scratch = Scratch::new(workspace, &self.beside)?;
        let (work, cache) = (scratch.work(), scratch.cache());
        let mut command = Process::command(&self.program);
        command.args(&self.arguments).current_dir(&work).env("PWD", &work).envs(ENVIRONMENT);
        command.envs(TEMPORARY.map(|name| (name, &work))).envs(CACHES.map(|name| (name, &cache)));
        command.env("ROSHAMBO_INPUTS", scratch.records_file());
        // The bot may see its folder with the links resolved, as under macOS's /var.
        let spellings = [contents::resolved(&work), work.clone()];
        let aliases = spellings.map(|folder| (folder.to_string_lossy().into(), ".".into()));
        if !setup.unconfined {
            let hidden =
                [setup.hidden.clone(), setup.stages.originals(), vec![workspace.root().into()]]
                    .concat();
            let (own, home, program) = (&self.own, self.home.as_ref(), &self.program);
            let bounds = Bounds { hidden, own, home, program, writable: [work, cache] };
            confine::apply(&mut command, &bounds)?;
        }
        let mut process = Process::start(&mut command, workspace)?;
        process.log.aliases = [&aliases[..], &self.aliases].concat();
        Ok(Instance { process, scratch, used: false })
    }
}

/// The programs of this name on the path, or this one if it is a path itself.
pub(super) fn find_programs(name: &std::path::Path) -> Vec<PathBuf> {
    let folders = if name.components().count() > 1 {
        vec![PathBuf::new()]
    } else {
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect()
    };
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
    let candidates = folders.iter().flat_map(|folder| {
        endings.iter().filter_map(move |ending| {
            let mut path = folder.join(name).into_os_string();
            path.push(ending);
            std::path::absolute(path).ok()
        })
    });
    candidates.filter(|path| path.is_file()).collect()
}
