//! The options that say how bots are run.

use crate::app::loose;
use crate::app::values::{Preset, Seed};
use crate::bot::{self, Convention, Limits, Own};
use crate::cancel::Cancel;
use crate::error::{Result, ensure};
use crate::strategy::{Entrant, Platform};
use crate::text::shell_word;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// How bots are run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BotOptions {
    /// The seconds that a bot may compute or sleep for a move; by default 1.
    #[serde(deserialize_with = "loose::value")]
    pub move_timeout: Option<f64>,
    /// The seconds that a bot may take to load; by default 30.
    #[serde(deserialize_with = "loose::value")]
    pub start_timeout: Option<f64>,
    /// The seconds by which the moves of one match may overrun, all told; by default 0.
    #[serde(deserialize_with = "loose::value")]
    pub overage: Option<f64>,
    /// The megabytes of memory that a bot may really use; by default 2048.
    #[serde(deserialize_with = "loose::value")]
    pub bot_memory: Option<u64>,
    /// How Python files are written; by default it is detected.
    #[serde(deserialize_with = "loose::value")]
    pub convention: Option<Convention>,
    /// A Python file whose `adapt(bot)` calls bots that follow a contest's own convention.
    #[serde(deserialize_with = "loose::value")]
    pub adapter: Option<PathBuf>,
    /// Takes each folder or archive as a class, with exactly one entrant for each student.
    pub class: bool,
    /// A table with the columns `submission` and `name`, which names the students of a class.
    #[serde(deserialize_with = "loose::value")]
    pub names: Option<PathBuf>,
    /// The Python 3 for bots; by default the one on the path.
    #[serde(deserialize_with = "loose::value")]
    pub python: Option<PathBuf>,
    /// The Python 2.7 for rpscontest scripts; by default the one on the path.
    #[serde(deserialize_with = "loose::value")]
    pub python2: Option<PathBuf>,
    /// Lets one process of a program play many matches, which is quicker if it is slow to start. If
    /// it remembers them, its results depend on the threads.
    pub reuse_processes: bool,
    /// Lets bots read and write anywhere, use the network, and have all the environment variables.
    pub unconfined: bool,
    /// Files and folders that confined bots may read besides their own work. A run never stores them.
    #[serde(deserialize_with = "loose::list")]
    pub bot_read: Vec<PathBuf>,
    /// The names of environment variables that bots also get. Their values are never stored or shown.
    #[serde(deserialize_with = "loose::list")]
    pub bot_env: Vec<String>,
    /// Files and folders that no bot may read, such as one that holds the seed. A run's own folder
    /// is always hidden.
    #[serde(deserialize_with = "loose::list")]
    pub hide: Vec<PathBuf>,
    /// Strategies of your own, which the SPEC `own:NAME` enters. Serde leaves them out. A stored run
    /// plays their pairs again each time, unless they have a [revision](Entrant::revision).
    #[serde(skip)]
    pub own: Vec<Entrant>,
}

impl BotOptions {
    /// These options, with those of `earlier` that they do not repeat.
    pub(crate) fn or(self, earlier: Self) -> Self {
        Self {
            move_timeout: self.move_timeout.or(earlier.move_timeout),
            start_timeout: self.start_timeout.or(earlier.start_timeout),
            overage: self.overage.or(earlier.overage),
            bot_memory: self.bot_memory.or(earlier.bot_memory),
            convention: self.convention.or(earlier.convention),
            adapter: self.adapter.or(earlier.adapter),
            class: self.class || earlier.class,
            names: self.names.or(earlier.names),
            python: self.python.or(earlier.python),
            python2: self.python2.or(earlier.python2),
            reuse_processes: self.reuse_processes || earlier.reuse_processes,
            unconfined: self.unconfined || earlier.unconfined,
            bot_read: [earlier.bot_read, self.bot_read].concat(),
            bot_env: [earlier.bot_env, self.bot_env].concat(),
            hide: [earlier.hide, self.hide].concat(),
            own: [self.own, earlier.own].concat(),
        }
    }

    /// Nothing tells whether code without a revision has changed, so it gets one that no stored
    /// result can have.
    pub(in crate::app) fn own_with_revisions(&self) -> Result<Vec<Entrant>> {
        let mut names = BTreeSet::new();
        let revised = self.own.iter().map(|it| {
            ensure!(
                names.insert(it.name()),
                "two of your own strategies are called '{}'",
                it.name()
            );
            match it.has_revision() {
                true => Ok(it.clone()),
                false => Ok(it.clone().revision(&Seed::Random.value()?.to_string())),
            }
        });
        revised.collect()
    }

    /// The options that widen confinement, to give again: a run never stores them.
    pub(in crate::app) fn widening(&self) -> String {
        let paths = self.bot_read.iter().map(|path| ("bot-read", path.to_string_lossy()));
        let names = self.bot_env.iter().map(|name| ("bot-env", name.into()));
        let options = paths
            .chain(names)
            .map(|(option, value)| format!(" [opt\0{option}] {}", shell_word(&value)));
        self.unconfined.then(|| " [opt\0unconfined]".into()).into_iter().chain(options).collect()
    }

    /// Whether the user said anything about how long a move may take.
    pub(in crate::app) fn time_was_chosen(&self) -> bool {
        self.move_timeout.is_some() || self.overage.is_some()
    }

    /// The defaults or a run's settings, then the preset, then the explicit options.
    pub(crate) fn over(
        &self,
        base: bot::Setup,
        preset: Option<Preset>,
        cancel: &Cancel,
    ) -> Result<bot::Setup> {
        let preset_overage = (preset == Some(Preset::Kaggle)).then(|| Platform::Kaggle.overage());
        let limits = Limits {
            move_timeout: self.move_timeout.unwrap_or(base.limits.move_timeout),
            start_timeout: self.start_timeout.or(base.limits.start_timeout),
            overage: self.overage.or(preset_overage).unwrap_or(base.limits.overage),
            bot_memory: self.bot_memory.unwrap_or(base.limits.bot_memory),
        };
        limits.check()?;
        let class = self.class || base.class;
        ensure!(class || self.names.is_none(), "[opt\0names] needs [opt\0class]");
        if let Some(adapter) = &self.adapter {
            bot::file::check_adapter(adapter)?;
        }
        // A run that stores them may be resumed from another folder.
        let whole = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone());
        Ok(bot::Setup {
            limits,
            convention: self.convention.or(base.convention),
            adapter: self.adapter.as_ref().map(whole).or(base.adapter),
            class,
            names: self.names.as_ref().map(whole).or(base.names),
            python: self.python.clone().or(base.python),
            python2: self.python2.clone().or(base.python2),
            reuse_processes: self.reuse_processes || base.reuse_processes,
            unconfined: self.unconfined,
            readable: self
                .bot_read
                .iter()
                .map(|path| bot::Setup::check_readable(path))
                .collect::<Result<_>>()?,
            variables: bot::Variables::read(&self.bot_env)?,
            hidden: [base.hidden, self.hide.clone()].concat(),
            cancel: cancel.clone(),
            own: Own(self.own_with_revisions()?.into()),
            ..base
        })
    }
}
