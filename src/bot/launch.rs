//! All that it takes to start a bot's process.

use super::allow_list::AllowList;
use super::allow_list::software::Software;
use super::confine::{self, Bounds};
use super::inputs::Inputs;
use super::process::{Affinity, Process, Workspace};
use super::scratch::{self, Scratch};
use super::snapshot::Snapshot;
use super::{Setup, parameters};
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

const TEMPORARY: [&str; 3] = ["TMPDIR", "TEMP", "TMP"];
/// The variables that move libraries' caches out of the home folder and the bot's own.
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
    /// The lines that tell a host the bot's [`parameters`].
    pub parameters: Option<String>,
    /// It speaks the line protocol, and forks a new process for each match.
    pub forks: bool,
    /// The folder that the bot came from.
    pub home: Option<PathBuf>,
    /// The files and folders that are linked into its working folder.
    pub beside: Vec<PathBuf>,
    /// Files that the runner wrote for it to read, such as the Python host.
    pub provided: Vec<PathBuf>,
    pub software: Software,
    pub allow_list: Arc<AllowList>,
    /// Its snapshot lacks what it may not read.
    pub is_partial: bool,
    /// Prefixes of temporary paths, each with the user's path to show in its place.
    pub aliases: Vec<(String, String)>,
}

/// A live process of a bot.
pub(super) struct Instance {
    /// Declared first, so that the process ends before its scratch folder is removed.
    pub process: Process,
    pub scratch: Scratch,
    /// Whether it has answered in a match before this one.
    pub used: bool,
}

impl Instance {
    /// A new process is not pinned, as it would size its thread pools for one core.
    pub fn pin(&self, setup: &Setup) -> Option<Affinity> {
        (self.used && !setup.shares_thread).then(|| Affinity::start(&self.process))
    }
}

impl Launch {
    /// For a bot that runs from a snapshot. `text` is where it may name the files that it needs.
    pub fn within(self, snapshot: &Snapshot, text: &str) -> Self {
        Self {
            is_partial: snapshot.is_partial,
            home: snapshot.home(),
            beside: [self.beside, scratch::neighbours(&snapshot.copy, text)].concat(),
            aliases: [self.aliases, snapshot.aliases()].concat(),
            ..self
        }
    }

    /// Builds the allow-list. All its rivals must have been entered by now.
    pub fn with_allow_list(self, inputs: Option<&Inputs>, setup: &Setup) -> Self {
        let bot = inputs.map(|inputs| (&inputs.work, &*inputs.snapshot));
        let allow_list = Arc::new(AllowList::new(bot, self.software.clone(), setup));
        inputs.inspect(|inputs| inputs.begin(allow_list.clone()));
        Self { allow_list, ..self }
    }

    pub fn start(&self, workspace: &Arc<Workspace>, setup: &Setup) -> io::Result<Instance> {
        let scratch = Scratch::new(workspace, &self.beside)?;
        let (work, cache) = (scratch.work(), scratch.cache());
        let mut command = Process::command(&self.program);
        setup.variables.set_for(&mut command, setup.unconfined);
        command.args(&self.arguments).current_dir(&work).env("PWD", &work);
        command.envs(TEMPORARY.map(|name| (name, &work))).envs(CACHES.map(|name| (name, &cache)));
        command.env("ROSHAMBO_INPUTS", scratch.records_file());
        match &self.parameters {
            // Windows takes an empty variable for none.
            Some(lines) => command.env(parameters::VARIABLE, format!("{lines}\n")),
            None => command.env_remove(parameters::VARIABLE),
        };
        if !setup.unconfined {
            let AllowList { readable, listable, .. } = &*self.allow_list;
            let bounds = Bounds {
                readable: readable.iter().chain(&self.provided).map(PathBuf::as_path).collect(),
                listable: listable.iter().map(PathBuf::as_path).collect(),
                writable: vec![&work, &cache],
                network: setup.network,
            };
            confine::apply(&mut command, &bounds)?;
        }
        let mut process = Process::start(&mut command, workspace)?;
        process.meter.allow_for_crowding(setup.settings.limits.move_timeout);
        process.log.aliases =
            [vec![(work.to_string_lossy().into(), ".".into())], self.aliases.clone()].concat();
        process.log.secrets = setup.variables.clone();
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
