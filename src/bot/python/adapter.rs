//! Adapters: Python files in which an organiser says how to call bots of a custom convention.

use super::detect;
use super::modules::Module;
use super::outline::Outline;
use super::signs::Evidence;
use crate::bot::{Convention, Setup};
use crate::error::{Result, ensure};
use std::path::Path;

pub(crate) fn check(path: &Path) -> Result<()> {
    ensure!(
        Module::read(path)?.outline.has("adapt"),
        "the adapter {} defines no adapt(bot), which gives the function that is asked for moves",
        path.display()
    );
    Ok(())
}

/// How likely the file is to be a bot for the adapter. `None` if it clearly follows a built-in
/// convention and defines nothing that the adapter uses.
pub(super) fn evidence(adapter: &Outline, file: &Outline, setup: &Setup) -> Option<Evidence> {
    let mut names =
        file.with_methods().map(|it| it.name.as_str()).filter(|it| !it.starts_with("__"));
    let (conventions, evidence) = detect::conventions(file);
    let has_its_own = evidence == Evidence::Strong || conventions == [Convention::Udacity];
    match setup.settings.convention {
        Some(given) if given != Convention::Adapter => None,
        _ if names
            .any(|name| adapter.uses.mentions(name) && adapter.definition(name).is_none()) =>
        {
            Some(Evidence::Strong)
        }
        None if has_its_own => None,
        _ => Some(if file.definitions.is_empty() && !file.is_unterminated {
            Evidence::Slight
        } else {
            Evidence::Some
        }),
    }
}
