//! A bot's description: its name, its fingerprint, and how to start it and talk to it.

use super::Setup;
use super::dialect::Dialect;
use super::inputs::Inputs;
use super::launch::Launch;
use super::process::Workspace;
use crate::strategy::{Arguments, Defaults, Platform};
use std::sync::Arc;

/// Finds the interpreter and whatever else is needed, or says what is missing. It is put off
/// until the bot first plays, so that naming one runs no interpreter.
pub(super) type Prepare =
    Box<dyn Fn(&Arc<Workspace>, &Arguments) -> Result<Launch, String> + Send + Sync>;

pub(super) struct Recipe {
    /// Its name in results, unless it gets a label.
    pub name: String,
    pub fingerprint: String,
    /// The convention's name, as `check` shows it.
    pub convention: &'static str,
    pub platform: Option<Platform>,
    pub dialect: Dialect,
    /// Its parameters, if its source shows them. Any other bot is asked.
    pub parameters: Option<Defaults>,
    /// Its source shows that its matches can share a process.
    pub is_self_contained: bool,
    pub prepare: Prepare,
    pub guess: Option<GuessedConvention>,
    /// `None` for a bot that has no files of the user's.
    pub inputs: Option<Arc<Inputs>>,
}

/// Present when the evidence for a bot's convention is weak.
pub(super) struct GuessedConvention {
    /// What to say if its first move shows the guess wrong.
    pub message: String,
    /// If so, the message is shown with any fault of the first move.
    pub lacks_entry_point: bool,
}

/// A bot that is ready to be started.
pub(super) struct Ready {
    pub launch: Launch,
    pub setup: Setup,
    /// The first message for each of its processes.
    pub greeting: String,
    pub workspace: Arc<Workspace>,
    pub inputs: Option<Arc<Inputs>>,
}

/// Equal bots can share processes. They must also share their `Inputs`, as a process reports each
/// file that it uses only once.
impl PartialEq for Ready {
    fn eq(&self, other: &Self) -> bool {
        (&self.launch, &self.greeting) == (&other.launch, &other.greeting)
            && self.setup.unconfined == other.setup.unconfined
            && self.setup.network == other.setup.network
            && self.setup.variables == other.setup.variables
            && self.inputs.as_ref().map(Arc::as_ptr) == other.inputs.as_ref().map(Arc::as_ptr)
    }
}
