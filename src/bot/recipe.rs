//! What sets one kind of bot apart from another.

use super::Setup;
use super::dialect::Dialect;
use super::inputs::Inputs;
use super::launch::Launch;
use super::process::Workspace;
use crate::strategy::Platform;
use std::sync::Arc;

/// Finds the interpreter and whatever else is needed, or says what is missing. It is put off
/// until the bot first plays, so that naming one runs no interpreter.
pub(super) type Prepare = Box<dyn Fn(&Arc<Workspace>) -> Result<Launch, String> + Send + Sync>;

pub(super) struct Recipe {
    /// Its name in results, unless it gets a label.
    pub name: String,
    pub fingerprint: String,
    /// What `check` calls its kind.
    pub convention: &'static str,
    pub platform: Option<Platform>,
    pub dialect: Dialect,
    pub prepare: Prepare,
    pub doubt: Option<Doubt>,
    /// `None` for a bot that has no files of the user's.
    pub inputs: Option<Arc<Inputs>>,
}

/// A bot's convention is only a guess.
pub(super) struct Doubt {
    /// What to say if its first move shows the guess wrong.
    pub message: String,
    /// Nothing in it looks like an entry point, so that is worth saying whatever else is wrong.
    pub is_grave: bool,
}

/// A bot that is ready to be started.
pub(super) struct Ready {
    pub launch: Launch,
    pub setup: Setup,
    /// The first thing that its processes were told.
    pub greeting: String,
    pub workspace: Arc<Workspace>,
    pub inputs: Option<Arc<Inputs>>,
}

/// Whether a process of one can serve the other. Both must share their `Inputs`, as a process
/// reports each file that it uses only once.
impl PartialEq for Ready {
    fn eq(&self, other: &Self) -> bool {
        (&self.launch, &self.setup, &self.greeting)
            == (&other.launch, &other.setup, &other.greeting)
            && self.inputs.as_ref().map(Arc::as_ptr) == other.inputs.as_ref().map(Arc::as_ptr)
    }
}
