//! A table strategy from a spreadsheet.

use super::Entrant;
use crate::error::{Error, Result};
use crate::game::Game;
use std::path::Path;

/// Whether the file is a table strategy, going by its extension.
pub(crate) fn is_table(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["csv", "tsv", "xlsx"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The table in a file, named after the file's stem.
pub(crate) fn entrant(path: &Path, _game: &Game) -> Result<Entrant> {
    Err(Error::cannot_read(path, "table files are not supported"))
}

/// Whether the file has a table strategy's header, unlike a game file or a bot's data.
pub(crate) fn has_table_header(path: &Path) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.to_lowercase().contains("theirs"))
}
