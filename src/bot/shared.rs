//! What all the players of one bot share.

use super::dialect::Reply;
use super::memo::lock;
use super::process::Workspace;
use super::recipe::{Ready, Recipe};
use super::{Convention, Limits, Setup, parameters, pool, resources};
use crate::game::Game;
use crate::strategy::{Arguments, Defaults, Fault, Profile};
use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

pub(super) struct Bot {
    pub recipe: Arc<Recipe>,
    /// `None` unless it is given [parameters](super::parameters), or asked for them.
    pub arguments: Option<Arguments>,
    /// A process declares them only once, and may serve any of its variants, so they share this.
    pub declared: Arc<Mutex<Option<Defaults>>>,
    pub setup: Setup,
    pub game: Game,
    /// It writes extra lines to stdout, so each process is used for one match only.
    pub writes_unasked: AtomicBool,
    /// Its matches could not notice each other in one process. Python's host finds that out itself.
    pub is_self_contained: AtomicBool,
    /// Matches that it played side by side had to be played again, so it now plays each alone.
    pub has_failed_together: AtomicBool,
    /// It answers a request twice, which further probes would only confirm.
    pub refusal: OnceLock<Fault>,
    /// The resource that ran out when a process was to be started. Later results must not count.
    pub shortage: OnceLock<String>,
    /// The names in its package's group, if it was asked for them.
    pub members: Mutex<BTreeSet<String>>,
    ready: OnceLock<Result<Arc<Ready>, String>>,
    /// What has been learnt about it while it played.
    pub profile: Mutex<Profile>,
    /// The setup's limits, with the overage that was chosen for the tournament.
    pub limits: Mutex<Limits>,
}

impl Bot {
    pub fn new(recipe: impl Into<Arc<Recipe>>, game: &Game, setup: &Setup) -> Self {
        let recipe = recipe.into();
        let profile = Profile { convention: Some(recipe.convention), ..Profile::default() };
        Self {
            declared: Arc::new(Mutex::new(recipe.parameters.clone())),
            is_self_contained: AtomicBool::new(recipe.is_self_contained),
            has_failed_together: AtomicBool::new(false),
            recipe,
            arguments: None,
            setup: setup.clone(),
            game: game.clone(),
            writes_unasked: AtomicBool::new(false),
            refusal: OnceLock::new(),
            shortage: OnceLock::new(),
            members: Mutex::default(),
            ready: OnceLock::new(),
            profile: Mutex::new(profile),
            limits: Mutex::new(setup.settings.limits),
        }
    }

    /// The same bot with other arguments.
    pub fn given(&self, arguments: Arguments) -> Self {
        let mut bot = Self::new(self.recipe.clone(), &self.game, &self.setup);
        (bot.arguments, bot.declared) = (Some(arguments), self.declared.clone());
        bot.limits = Mutex::new(*lock(&self.limits));
        bot
    }

    /// Finds its interpreter on the first call.
    pub fn ready(&self) -> Result<&Arc<Ready>, String> {
        let prepare = || {
            let workspace = Workspace::shared()
                .inspect_err(|error| self.note_any_shortage(error))
                .map_err(|error| format!("cannot make a scratch folder: {error}"))?;
            let arguments = self.arguments.clone().unwrap_or_default();
            // If no process can be started, the search for an interpreter fails misleadingly.
            let mut launch = (self.recipe.prepare)(&workspace, &arguments).inspect_err(|_| {
                resources::check_headroom().unwrap_or_else(|error| self.note_any_shortage(&error));
            })?;
            let lines = |start| self.arguments.as_ref().map(|it| parameters::lines(it, start));
            launch.parameters = lines("");
            let dialect = &self.recipe.dialect;
            let told = lines("param ").filter(|_| !dialect.is_hosted()).unwrap_or_default();
            Ok(Arc::new(Ready {
                launch: launch.with_allow_list(self.recipe.inputs.as_deref(), &self.setup),
                setup: self.setup.clone(),
                greeting: told + &dialect.greeting(&self.game),
                workspace,
                inputs: self.recipe.inputs.clone(),
            }))
        };
        self.ready.get_or_init(prepare).as_ref().map_err(String::clone)
    }

    /// Keeps what a reply says of the bot itself.
    pub fn take_note(&self, reply: Reply) {
        match reply {
            Reply::Histories => lock(&self.profile).convention = Some(Convention::Histories.name()),
            Reply::SelfContained => self.is_self_contained.store(true, Ordering::Relaxed),
            Reply::Member(name) => _ = lock(&self.members).insert(name),
            Reply::Parameters(declared) => self.declare(declared),
            Reply::Note(text) => add_once(&mut lock(&self.profile).notes, text),
            Reply::Remark(text) => add_once(&mut lock(&self.profile).remarks, text),
            _ => {}
        }
    }

    pub fn note_any_shortage(&self, error: &io::Error) {
        if resources::is_shortage(error) {
            self.shortage.get_or_init(|| error.to_string());
        }
    }

    pub fn leave_pool(&self) {
        if let Some(Ok(ready)) = self.ready.get() {
            pool::forget(ready);
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.leave_pool();
    }
}

fn add_once(lines: &mut Vec<String>, line: String) {
    const MAX_LINES: usize = 10;
    if lines.len() < MAX_LINES && !lines.contains(&line) {
        lines.push(line);
    }
}
