//! Writes entries to a stage, within limits.

use super::entries::{self, Entry, Kind, is_archive};
use super::stage::Stage;
use crate::bot::dialect::brief;
use crate::bot::{Setup, contents};
use crate::error::{Error, Result};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// No bot reads these, so one that cannot be unpacked is left empty and costs nobody their entry.
#[rustfmt::skip]
const DOCUMENTS: [&str; 14] = [
    "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "png", "jpg", "jpeg", "gif", "mp4", "mov", "webm",
];
const MAX_DEPTH: usize = 4;
/// The most that is read of a tar, including the clutter that is skipped.
pub(super) const MAX_BYTES_READ: u64 = 1 << 30;

impl Stage {
    /// Writes an entry that the budget has admitted.
    pub(super) fn put(&mut self, entry: &Entry, data: io::Result<&mut dyn Read>) -> io::Result<()> {
        let write = || match entry.kind {
            Kind::File { size, is_executable } => {
                let path = entry.path();
                let mut file = self.create(&path)?;
                if data.is_err() && contents::has_extension(&path, &DOCUMENTS) {
                    return Ok(());
                }
                if io::copy(&mut data?.take(size + 1), &mut file)? > size {
                    return Err(io::Error::other("it is larger than it claims to be"));
                }
                set_executable(&file, is_executable)
            }
            Kind::Link => {
                self.links.push(brief(&entry.steps.join("/"), 80));
                Ok(())
            }
            Kind::Folder => std::fs::create_dir_all(self.root.join(entry.path())),
        };
        let name = || brief(&entry.steps.join("/"), 80);
        write().map_err(|error| io::Error::other(format!("{}: {error}", name())))
    }
}

#[cfg(unix)]
fn set_executable(file: &std::fs::File, is_executable: bool) -> io::Result<()> {
    let mode = if is_executable { 0o700 } else { 0o600 };
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_executable(_: &std::fs::File, _: bool) -> io::Result<()> {
    Ok(())
}

impl Stage {
    /// `name` is what messages call it. The archives inside it stay packed until they are asked for,
    /// as a bot may want to open one itself.
    pub(crate) fn of_archive(path: &Path, name: &str, setup: &Setup) -> Result<Arc<Self>> {
        let path = contents::absolute(path)?;
        let refuse = |cause| Error::input(format!("cannot unpack {name}: {cause}"));
        let outer = setup.stages.around(&path);
        setup.stages.of(&path, || unpack(&path, outer.as_deref()).map_err(refuse))
    }

    /// The folder that holds everything, from the root: people pack a folder as often as its files.
    pub(crate) fn top(&self) -> &Path {
        let holds_all = |folder: &&Path| self.files.iter().all(|file| file.starts_with(folder));
        let mut folders = self.files.iter().take(1).flat_map(|file| file.ancestors().skip(1));
        folders.find(holds_all).unwrap_or(Path::new(""))
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|name| self.root.join(name)).collect()
    }
}

fn unpack(path: &Path, outer: Option<&Stage>) -> io::Result<Stage> {
    let inner =
        outer.and_then(|outer| Some(outer.shown.join(path.strip_prefix(&outer.root).ok()?)));
    let mut stage = Stage::new(inner.unwrap_or(path.into()))?;
    stage.depth = outer.map_or(0, |outer| outer.depth) + 1;
    stage.budget = outer.map(|outer| outer.budget.clone()).unwrap_or_default();
    if stage.depth > MAX_DEPTH {
        return Err(io::Error::other(format!("archives are nested more than {MAX_DEPTH} deep")));
    }
    entries::of_archive(path, MAX_BYTES_READ, &mut |entry, _| {
        if entry.is_clutter() { Ok(()) } else { stage.budget.admit(&entry) }
    })?;
    entries::of_archive(path, MAX_BYTES_READ, &mut |entry, data| {
        if entry.is_clutter() || entry.escapes() { Ok(()) } else { stage.put(&entry, data) }
    })?;
    if outer.is_some_and(|outer| outer.is_student_work) {
        stage.restore_names();
    }
    Ok(stage)
}

/// Resolves a path that may lead through archives, such as `bots.zip/ann.py`, unpacking as needed.
pub(crate) fn real_path(base: &Path, path: &str, setup: &Setup) -> Result<PathBuf> {
    let (mut real, mut typed) = (PathBuf::from(base), PathBuf::new());
    if base.join(path).exists() {
        return Ok(base.join(path));
    }
    for step in Path::new(path) {
        if is_archive(&real) {
            real = Stage::of_archive(&real, &typed.to_string_lossy(), setup)?.root.clone();
        }
        real.push(step);
        typed.push(step);
    }
    Ok(if real.exists() { real } else { base.join(path) })
}
