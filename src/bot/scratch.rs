//! The folders that one process may write to.

use super::allow_list::is_personal;
use super::contents::resolved;
use super::process::Workspace;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
#[cfg(unix)]
use std::os::unix::fs::symlink as show;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempDir;

const WORK: &str = "work";
const CACHE: &str = "cache";
const RECORDS: &str = "roshambo-inputs";
/// Far more than the inputs that a bot may have would fill.
const MAX_RECORDS_BYTES: u64 = 16 << 20;

/// The name, size and time of each entry in a folder, to detect changes.
type Listing = Vec<(OsString, u64, Option<SystemTime>)>;

pub(super) struct Scratch {
    /// The host appends its inputs to this. Declared first, so it is closed before it is removed.
    records: File,
    /// The start of a record whose end has not been read yet.
    unfinished: Vec<u8>,
    /// The bot cannot write here, so it cannot replace a folder that we empty with a symbolic link.
    parent: TempDir,
    fresh: Listing,
}

impl Scratch {
    /// The working folder starts with a link to each of `beside`.
    pub fn new(workspace: &Workspace, beside: &[PathBuf]) -> io::Result<Self> {
        let parent = TempDir::new_in(&workspace.root)?;
        [WORK, CACHE].iter().try_for_each(|name| fs::create_dir(parent.path().join(name)))?;
        let records = File::create_new(parent.path().join(CACHE).join(RECORDS))?;
        let mut scratch = Self { records, unfinished: Vec::new(), parent, fresh: Vec::new() };
        scratch.fill(beside)?;
        Ok(scratch)
    }

    /// The bot's working folder.
    pub fn work(&self) -> PathBuf {
        self.parent.path().join(WORK)
    }

    /// For what libraries would write under the home folder, such as compiled code.
    pub fn cache(&self) -> PathBuf {
        self.parent.path().join(CACHE)
    }

    pub fn records_file(&self) -> PathBuf {
        self.cache().join(RECORDS)
    }

    /// Passes `take` each record that has been appended since the last call.
    pub fn read_records(&mut self, take: impl FnMut(&[u8])) {
        let _ = (&self.records).take(MAX_RECORDS_BYTES).read_to_end(&mut self.unfinished);
        if let Some(end) = self.unfinished.iter().rposition(|&byte| byte == 0) {
            self.unfinished[..end].split(|&byte| byte == 0).for_each(take);
            self.unfinished.drain(..=end);
        }
        self.unfinished.truncate(MAX_RECORDS_BYTES as usize);
    }

    /// Undoes whatever the bot did to its folders, so that nothing lasts into the next match.
    pub fn reset(&mut self, beside: &[PathBuf]) -> io::Result<()> {
        for entry in fs::read_dir(self.cache())? {
            let entry = entry?;
            if entry.file_name() != RECORDS {
                remove(&entry.path())?;
            }
        }
        let listing = self.listing()?;
        if listing == self.fresh {
            return Ok(());
        }
        listing.iter().try_for_each(|(name, ..)| remove(&self.work().join(name)))?;
        self.fill(beside)
    }

    fn fill(&mut self, beside: &[PathBuf]) -> io::Result<()> {
        for path in beside {
            // Most are never opened, and a bot that needs a missing one fails with its name.
            let _ = show(path, self.work().join(path.file_name().unwrap_or_default()));
        }
        self.fresh = self.listing()?;
        Ok(())
    }

    fn listing(&self) -> io::Result<Listing> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let (name, data) = entry.and_then(|it| Ok((it.file_name(), it.metadata()?)))?;
            Ok((name, data.len(), data.modified().ok()))
        };
        fs::read_dir(self.work())?.map(describe).collect()
    }
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))
}

/// The entries of a bot's folder that should appear in its working folder. Those that its `text`
/// names come first, and other Python files are left out, as a folder may hold thousands.
pub(super) fn neighbours(folder: &Path, text: &str) -> Vec<PathBuf> {
    const MAX_UNNAMED: usize = 100;
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_python = |path: &PathBuf| path.extension().is_some_and(|it| it == "py");
    let (mut named, mut others): (Vec<_>, Vec<_>) = entries.partition(|path| {
        let name = if is_python(path) { path.file_name() } else { path.file_stem() };
        name.is_some_and(|name| text.contains(&*name.to_string_lossy()))
    });
    // Without symbolic links they must be copied, and a mere mention of Music must not copy that.
    if !cfg!(unix) && is_personal(&resolved(folder)) {
        named.retain(|path| !path.is_dir() || starts_a_path_in(text, path));
        return named;
    }
    // For the same reason unnamed files must be small.
    let is_cheap = |path: &PathBuf| {
        cfg!(unix) || path.metadata().is_ok_and(|data| data.is_file() && data.len() < 1 << 20)
    };
    others.retain(|path| !is_python(path) && is_cheap(path));
    others.sort();
    named.extend(others.into_iter().take(MAX_UNNAMED));
    named
}

/// Whether the text has the folder's name at the start of a string or of a relative path.
fn starts_a_path_in(text: &str, folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().display();
    ["\"", "'", "`", "./"].iter().any(|before| text.contains(&format!("{before}{name}")))
}

/// On Windows a link takes a privilege that most users lack.
#[cfg(not(unix))]
fn show(original: &Path, copy: PathBuf) -> io::Result<()> {
    if !original.symlink_metadata()?.is_dir() {
        return fs::copy(original, copy).map(drop);
    }
    if copy.starts_with(original) {
        return Ok(());
    }
    fs::create_dir(&copy)?;
    let mut entries = fs::read_dir(original)?.flatten();
    entries.try_for_each(|entry| show(&entry.path(), copy.join(entry.file_name())))
}
