//! All that the bots of one operation need in order to run.

use super::allow_list::{Field, Surveys, is_personal, named_in};
use super::languages::Javac;
use super::snapshot::{Private, Snapshot, Snapshots};
use super::submission::Stages;
use super::{Echo, Variables, confine, contents, languages, python};
use crate::bot_settings::BotSettings;
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::files::{InputFiles, canonical};
use crate::strategy::Entrant;
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Clones share what has been copied, unpacked and entered so far. A run stores only `settings`.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub settings: BotSettings,
    pub unconfined: bool,
    /// Confined bots may use the network.
    pub network: bool,
    /// Bots mostly wait, so each match is to get a thread of its own.
    pub waits: bool,
    /// What else bots may read, without links.
    pub readable: Vec<PathBuf>,
    pub variables: Variables,
    /// Where a bot's prints go as they come, if somebody is watching.
    pub echo: Option<Echo>,
    /// Ends the wait for a bot that is loading or thinking, with a fault that must be discarded.
    pub cancel: Cancel,
    /// The thread does the caller's own work between two moves, so it must not be pinned to a core.
    pub shares_thread: bool,
    /// The calling program's own strategies, which SPECs can name.
    pub own: Arc<[Entrant]>,
    /// The tables in memory that SPECs can name.
    pub files: InputFiles,
    pub snapshots: Snapshots,
    pub stages: Stages,
    pub field: Field,
    pub surveys: Surveys,
    pub javac: Javac,
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}

impl Setup {
    /// With bots confined. `own` are the strategies that the SPEC `own:NAME` can enter.
    pub(crate) fn new(settings: BotSettings, own: Vec<Entrant>, cancel: &Cancel) -> Result<Self> {
        for (at, path) in settings.adapters.iter().enumerate() {
            match languages::is_source(path) {
                true => languages::check_adapter(path)?,
                false => python::adapter::check(path)?,
            }
            let mut earlier = settings.adapters[..at].iter();
            if let Some(other) = earlier.find(|it| *it != path && languages::are_alike(it, path)) {
                return Err(Error::input(format!(
                    "[opt\0adapter] takes one file for each language, but {} and {} are in the same",
                    other.display(),
                    path.display()
                )));
            }
        }
        Ok(Self { settings, own: own.into(), cancel: cancel.clone(), ..Self::default() })
    }

    /// Applies the options `unconfined`, `bot_network`, `bot_read` and `bot_env`.
    pub(crate) fn loosened(
        self,
        unconfined: bool,
        network: bool,
        read: &[PathBuf],
        env: &[String],
    ) -> Result<Self> {
        let readable = read.iter().map(|path| Self::check_readable(path)).collect::<Result<_>>()?;
        Ok(Self { unconfined, network, readable, variables: Variables::read(env)?, ..self })
    }

    /// Whether bots are kept from reading the user's files.
    pub(crate) fn confines(&self) -> bool {
        !self.unconfined && confine::guards_files()
    }

    pub(super) fn denies_network(&self) -> bool {
        cfg!(target_os = "linux") && !self.unconfined && !self.network
    }

    /// A path of `bot_read`, as it is kept here.
    fn check_readable(path: &Path) -> Result<PathBuf> {
        let shown = path.display();
        let real = canonical(path).map_err(|error| {
            Error::input(format!("[opt\0bot-read]: cannot find {shown}: {error}"))
        })?;
        ensure!(
            !Private::is_in_a_run(&real) && !real.starts_with("/proc"),
            "[opt\0bot-read] cannot give {shown}, as a bot could find a seed there"
        );
        Ok(real)
    }

    /// Of an absolute folder, for a command or for the `bot` that is a file in it.
    pub(super) fn snapshot(&self, folder: &Path, bot: Option<&Path>) -> Arc<Snapshot> {
        let named = |file: &Path| {
            let named = match python::is_python(file) && !python::is_notebook(file) {
                true => python::files_mentioned(file),
                false => named_in(file, folder),
            };
            named.into_iter().chain([file.into()])
        };
        self.snapshot_with(folder, bot, || bot.into_iter().flat_map(named).collect())
    }

    /// Of a personal folder it takes only what is `needed`, so that a bot cannot even list the rest.
    pub(super) fn snapshot_with(
        &self,
        folder: &Path,
        bot: Option<&Path>,
        needed: impl FnOnce() -> BTreeSet<PathBuf>,
    ) -> Arc<Snapshot> {
        if let Some(stage) = self.stages.around(folder) {
            return Arc::new(Snapshot::of_stage(stage, folder));
        }
        let only = (self.confines() && is_personal(&contents::resolved(folder))).then(|| {
            let needed = needed().into_iter().map(|path| contents::in_resolved_folder(&path));
            needed.chain(self.readable.iter().cloned()).collect()
        });
        self.snapshots.of(folder, bot, only, Private::new(&self.settings.hidden, self.unconfined))
    }

    /// Of the folder that a bot's file is in, with the file's place in it.
    pub(super) fn snapshot_of_file(&self, path: &Path) -> Result<(Arc<Snapshot>, PathBuf)> {
        let file = contents::absolute(path)?;
        let snapshot = self.snapshot(file.parent().unwrap_or(&file), Some(&file));
        let place = snapshot.place_of(&file);
        Ok((snapshot, place))
    }
}
