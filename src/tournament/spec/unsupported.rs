//! Takes the place of `external` in WebAssembly, which has no files or processes.

use super::{Resolved, Scope};
use crate::error::{Error, Result};
use crate::strategy::registry;
use crate::text::did_you_mean;

pub(super) fn resolve(_: &Scope, spec: &str, _as_class: bool) -> Result<Resolved> {
    Err(Error::input(format!(
        "'{spec}' is not a built-in strategy, a group or a table in memory, and WebAssembly cannot read files or start programs{}",
        did_you_mean(spec, registry::names())
    )))
}
