//! Copies a folder, within bounds that keep that quick.

use super::mirror::link;
use super::{Private, Stamp};
use crate::bot::contents::is_executable;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// A folder with more entries is not copied at all.
const MAX_ENTRIES: usize = 5000;
/// Subfolders are copied, nearest first, until the total of entries would pass this.
const MAX_WITH_SUBFOLDERS: usize = 1000;
/// Files are copied, smallest first, until their total size would pass this.
const MAX_BYTES: u64 = 32 << 20;
/// How often it is copied if files change meanwhile. The last copy is used in any case.
const ATTEMPTS: usize = 3;

/// What a copy holds, by relative path.
#[derive(Default)]
pub(super) struct Contents {
    pub copy: PathBuf,
    pub files: BTreeMap<PathBuf, Stamp>,
    folders: BTreeMap<PathBuf, Stamp>,
    links: BTreeSet<PathBuf>,
}

impl Contents {
    /// `folder` must have its links resolved, and `make_folder` returns an empty folder for the copy.
    /// With `only`, nothing is copied but those paths and what is in them.
    pub fn copy(
        folder: &Path,
        only: Option<&BTreeSet<PathBuf>>,
        make_folder: impl Fn() -> io::Result<PathBuf>,
        private: &Private,
    ) -> io::Result<Self> {
        let mut attempt = 1;
        loop {
            let mut contents = Self::choose(folder, only, private)?;
            contents.copy = make_folder()?;
            contents.write(folder)?;
            let folders = contents.folders.iter().filter(|_| only.is_none());
            let mut stamps = contents.files.iter().chain(folders);
            if attempt == ATTEMPTS
                || stamps.all(|(name, then)| Stamp::of(&folder.join(name)).as_ref() == Some(then))
            {
                return Ok(contents);
            }
            attempt += 1;
        }
    }

    pub fn is_live(&self, name: &Path) -> bool {
        let is_outside =
            name.components().any(|it| !matches!(it, Component::Normal(_) | Component::CurDir));
        is_outside || name.ancestors().any(|it| self.links.contains(it))
    }

    fn choose(
        folder: &Path,
        only: Option<&BTreeSet<PathBuf>>,
        private: &Private,
    ) -> io::Result<Self> {
        let (mut chosen, mut files, mut count) = (Self::default(), Vec::new(), 0);
        let mut unread = VecDeque::from([(PathBuf::new(), Stamp::from(&folder.metadata()?))]);
        while let Some((inner, stamp)) = unread.pop_front() {
            let is_top = chosen.folders.is_empty();
            let limit =
                if is_top { MAX_ENTRIES } else { MAX_WITH_SUBFOLDERS.saturating_sub(count) };
            let entries = match entries(&folder.join(&inner), only, limit) {
                Ok(entries) => entries,
                Err(error) if is_top => return Err(error),
                Err(_) => {
                    chosen.links.insert(inner);
                    continue;
                }
            };
            count += entries.len();
            for entry in entries {
                let (name, Ok(data)) = (inner.join(entry.file_name()), entry.metadata()) else {
                    continue;
                };
                if name.ends_with("__pycache__") {
                    // Python would trust a stale file in here, or ignore it.
                } else if private.includes(&entry.path()) {
                    chosen.links.extend(private.is_readable.then_some(name));
                } else if data.is_file() {
                    files.push((name, Stamp::from(&data)));
                } else if data.is_dir() && !belongs_to_a_tool(&entry.path()) {
                    unread.push_back((name, Stamp::from(&data)));
                } else {
                    // A link is never followed here, as we can read what a bot must not.
                    chosen.links.insert(name);
                }
            }
            chosen.folders.insert(inner, stamp);
        }
        files.sort_by_key(|(_, stamp)| stamp.length);
        let mut bytes = 0_u64;
        for (name, stamp) in files {
            bytes = bytes.saturating_add(stamp.length);
            if bytes <= MAX_BYTES {
                chosen.files.insert(name, stamp);
            } else {
                chosen.links.insert(name);
            }
        }
        Ok(chosen)
    }

    fn write(&mut self, folder: &Path) -> io::Result<()> {
        self.folders.keys().skip(1).try_for_each(|name| fs::create_dir(self.copy.join(name)))?;
        self.files.retain(|name, stamp| {
            let (original, copy) = (folder.join(name), self.copy.join(name));
            // The temporary folder may be mounted `noexec`.
            let is_copied = copy_start(&original, &copy, stamp.length).is_ok()
                && (!is_executable(&original) || is_executable(&copy));
            if !is_copied {
                let _ = fs::remove_file(copy);
                self.links.insert(name.clone());
            }
            is_copied
        });
        self.links.iter().try_for_each(|name| link(&folder.join(name), &self.copy.join(name)))
    }
}

/// Copies so many bytes and no more, since a log may grow as fast as it is read.
fn copy_start(original: &Path, copy: &Path, length: u64) -> io::Result<()> {
    let (original, mut copy) = (File::open(original)?, File::create(copy)?);
    copy.set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original.take(length), &mut copy).map(drop)
}

/// Sorted by name. Fails if there are more than `most`.
fn entries(
    folder: &Path,
    only: Option<&BTreeSet<PathBuf>>,
    most: usize,
) -> io::Result<Vec<fs::DirEntry>> {
    let is_wanted = |path: PathBuf| {
        only.is_none_or(|only| only.iter().any(|it| it.starts_with(&path) || path.starts_with(it)))
    };
    let wanted =
        fs::read_dir(folder)?.filter(|it| it.as_ref().map_or(true, |it| is_wanted(it.path())));
    let mut entries = wanted.take(most + 1).collect::<io::Result<Vec<_>>>()?;
    if entries.len() > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries)
}

/// Such as `.git`, or a virtual environment, which would not work from another place.
fn belongs_to_a_tool(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || folder.join("pyvenv.cfg").exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_grows_is_copied_only_as_far_as_it_was_measured() {
        let [folder, copy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(folder.path().join("log"), "one").unwrap();
        let mut contents = Contents::choose(folder.path(), None, &Private::default()).unwrap();
        contents.copy = copy.path().into();
        fs::write(folder.path().join("log"), "one two").unwrap();
        contents.write(folder.path()).unwrap();
        assert_eq!(fs::read_to_string(copy.path().join("log")).unwrap(), "one");
    }
}
