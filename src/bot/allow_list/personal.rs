//! Personal folders, such as `Downloads`, whose other files a bot saved there must not read.

use crate::bot::contents::resolved;
use crate::bot::process::SCRATCH_PREFIX;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const NAMES: [&str; 3] = ["downloads", "desktop", "documents"];
const HOMES: [&str; 2] = ["/home", "/Users"];

static KNOWN: LazyLock<BTreeSet<PathBuf>> = LazyLock::new(|| {
    let home = std::env::home_dir().unwrap_or_else(|| "/".into());
    let temporary = [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()];
    let folders = desktop_folders(&home).into_iter().chain(temporary).map(|it| resolved(&it));
    folders.chain(resolved(&home).ancestors().map(PathBuf::from)).collect()
});

/// `folder` must have its symbolic links resolved.
pub(in crate::bot) fn is_personal(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    // A student may have packed a folder of such a name.
    let is_unpacked = || folder.iter().any(|it| it.to_string_lossy().starts_with(SCRATCH_PREFIX));
    KNOWN.contains(folder)
        || NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)) && !is_unpacked()
        || folder.parent().is_none_or(|parent| HOMES.iter().any(|homes| parent == Path::new(homes)))
}

/// Reads their localised names from lines such as `XDG_DOWNLOAD_DIR="$HOME/Descargas"`.
fn desktop_folders(home: &Path) -> Vec<PathBuf> {
    let config = std::env::var_os("XDG_CONFIG_HOME").map_or(home.join(".config"), PathBuf::from);
    let text = std::fs::read_to_string(config.join("user-dirs.dirs")).unwrap_or_default();
    let values = text.lines().filter_map(|line| line.strip_prefix("XDG_")?.split('"').nth(1));
    values.map(|value| home.join(value.trim_start_matches("$HOME/"))).collect()
}
