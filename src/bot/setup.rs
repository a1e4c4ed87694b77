//! How bots are run.

use super::allow_list::{Field, Surveys, is_personal, named_in};
use super::snapshot::{Private, Snapshot, Snapshots};
use super::submission::Stages;
use super::{Convention, Echo, Variables, confine, contents, python};
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::strategy::Entrant;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_SECONDS: f64 = 86_400.0;
const MAX_MEGABYTES: u64 = 1 << 24;

/// How bots are run. A run stores some of this, so that its matches can be replayed.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Setup {
    pub limits: Limits,
    /// Of every Python file, in place of detecting it.
    pub convention: Option<Convention>,
    /// The Python file that calls bots of a contest's own convention.
    pub adapter: Option<PathBuf>,
    /// A folder or an archive is a class, with an entrant for each student.
    pub class: bool,
    /// The table of the students' names.
    pub names: Option<PathBuf>,
    pub python: Option<PathBuf>,
    pub python2: Option<PathBuf>,
    /// A program is trusted to start afresh at each match, and keeps its process.
    pub reuse_processes: bool,
    /// Never stored: a run from somebody else must not be able to switch confinement off.
    pub unconfined: bool,
    /// What else bots may read, without links. Never stored either.
    pub readable: Vec<PathBuf>,
    /// Never stored either.
    pub variables: Variables,
    /// Files and folders that no bot may read, such as the run.
    pub hidden: Vec<PathBuf>,
    /// Where a bot's prints go as they come, if somebody is watching.
    pub echo: Option<Echo>,
    /// Ends the wait for a bot that is loading or thinking, with a fault that must be discarded.
    pub cancel: Cancel,
    /// The thread does the caller's own work between two moves, so it must not be pinned to a core.
    pub shares_thread: bool,
    pub own: Own,
    pub snapshots: Snapshots,
    pub stages: Stages,
    pub field: Field,
    pub surveys: Surveys,
}

/// The calling program's own strategies, which SPECs can name.
#[derive(Debug, Clone, Default)]
pub(crate) struct Own(pub Arc<[Entrant]>);

/// They count only once they are entered.
impl PartialEq for Own {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Setup {
    /// Whether bots are kept from reading the user's files.
    pub(crate) fn confines(&self) -> bool {
        !self.unconfined && confine::guards_files()
    }

    /// A path of `bot_read`, as it is kept here.
    pub(crate) fn check_readable(path: &Path) -> Result<PathBuf> {
        let shown = path.display();
        let real = path.canonicalize().map_err(|error| {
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
        self.snapshots.of(folder, bot, only, Private::new(&self.hidden, self.unconfined))
    }

    /// Of the folder that a bot's file is in, with the file's place in it.
    pub(super) fn snapshot_of_file(&self, path: &Path) -> Result<(Arc<Snapshot>, PathBuf)> {
        let file = contents::absolute(path)?;
        let snapshot = self.snapshot(file.parent().unwrap_or(&file), Some(&file));
        let place = snapshot.place_of(&file);
        Ok((snapshot, place))
    }
}

/// What a bot may use before it forfeits.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Limits {
    /// Seconds for a move.
    pub move_timeout: f64,
    /// Seconds to load, if the user gave a limit.
    pub start_timeout: Option<f64>,
    /// Seconds by which the moves of one match may overrun, all told.
    pub overage: f64,
    /// Megabytes really in use.
    pub bot_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { move_timeout: 1.0, start_timeout: None, overage: 0.0, bot_memory: 2048 }
    }
}

impl Limits {
    pub(crate) const USUAL_START_TIMEOUT: f64 = 30.0;

    /// Seconds to load. As on Kaggle, the overage is there for that too, unless a limit was given.
    pub(crate) fn to_start(self) -> f64 {
        let with_overage = if self.overage > 0.0 { self.move_timeout + self.overage } else { 0.0 };
        self.start_timeout.unwrap_or(Self::USUAL_START_TIMEOUT.max(with_overage))
    }

    /// With the time to load filled in, so that two sets of limits can be compared.
    pub(crate) fn in_force(self) -> Self {
        Self { start_timeout: Some(self.to_start()), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { move_timeout, start_timeout, overage, bot_memory } = *self;
        for (option, seconds, least) in [
            ("move-timeout", move_timeout, 0.001),
            ("start-timeout", start_timeout.unwrap_or(Self::USUAL_START_TIMEOUT), 0.001),
            ("overage", overage, 0.0),
        ] {
            ensure!(
                (least..=MAX_SECONDS).contains(&seconds),
                "[opt\0{option}] is {least} to 86,400 seconds, not {seconds}"
            );
        }
        ensure!(
            (1..=MAX_MEGABYTES).contains(&bot_memory),
            "[opt\0bot-memory] is 1 to 16,777,216 MB, not {bot_memory}"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overage_is_there_for_loading_unless_a_limit_was_chosen() {
        let kaggle = Limits { overage: 60.0, ..Limits::default() };
        let limits = [Limits::default(), kaggle, Limits { start_timeout: Some(30.0), ..kaggle }];
        assert_eq!(limits.map(Limits::to_start), [30.0, 61.0, 30.0]);
    }
}
