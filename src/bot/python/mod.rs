//! Python files as bots.

pub(super) mod host;
