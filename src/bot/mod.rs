//! Other people's programs as strategies.

mod settings;

pub(crate) use settings::{Limits, Settings};

/// Ends every bot and removes its scratch folder, for an exit that runs no destructors.
pub(crate) fn shut_down() {}
