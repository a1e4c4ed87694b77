//! Small questions and jobs about files.

use crate::error::{Result, ensure};
use crate::options::Combine;
use crate::windows;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The hidden file that lists what roshambo has written in its folder.
pub(crate) const RECORD: &str = ".roshambo-written";

/// Files in memory. Where a request names a game file, a table or recorded rounds, it looks here
/// before the disk.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl InputFiles {
    /// Adds a file, or replaces the one of that name. As on disk, the name's extension marks a
    /// table, and its stem names the table or the game.
    pub fn insert(&mut self, name: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) {
        self.0.insert(without_dot(name.as_ref()).into(), bytes.into());
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        self.0.contains_key(without_dot(path))
    }

    /// From memory, or else from the disk.
    pub(crate) fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(match self.0.get(without_dot(path)) {
            Some(bytes) => Box::new(Cursor::new(bytes.clone())),
            None => Box::new(File::open(path)?),
        })
    }
}

impl Combine for InputFiles {
    fn combine(self, lower: Self) -> Self {
        Self(self.0.combine(lower.0))
    }
}

/// Fails in WebAssembly, which then leaves out the code that follows.
#[inline(always)]
pub(crate) fn need_disk() -> Result<()> {
    ensure!(!cfg!(target_family = "wasm"), "WebAssembly has no disk");
    Ok(())
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// Up to this many bytes from the start of a file.
pub(crate) fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|its| extensions.iter().any(|it| its.eq_ignore_ascii_case(it)))
}

/// The absolute path of a file that exists, with symbolic links resolved. Use it in place of
/// `Path::canonicalize`, whose form on Windows compares equal to no other.
#[expect(clippy::disallowed_methods)]
pub(crate) fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref().canonicalize()?;
    Ok(path.to_str().and_then(windows::ordinary_path).map_or(path, PathBuf::from))
}

/// Whether both paths lead to one file or folder that exists.
pub(crate) fn is_same_place(a: &Path, b: &Path) -> bool {
    canonical(a).is_ok_and(|a| canonical(b).is_ok_and(|b| a == b))
}

pub(crate) fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
