//! Tells roshambo's files from the user's.
//!
//! A name or a header proves nothing, since people copy our files and add to them. So each folder
//! that we write to has a hidden [`Record`] of who wrote each file, with its checksum. A writer
//! replaces or removes only what the record shows to be its own and unchanged. Any other file that
//! has to make way is moved into [`KEPT`].

use super::legacy;
use crate::files::RECORD;
use crate::observer::Observer;
use crate::text::first_few;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Component, Path, PathBuf};

/// The subfolder for the user's files that had to make way.
pub(super) const KEPT: &str = "kept";

/// What wrote a file. No writer replaces the files of another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Writer {
    Report,
    Provisional,
    Feedback,
    Study,
    Population,
    Match,
    /// With the name of the game, as rounds of two games must not share a file.
    Play(String),
    Rules,
    Evolve,
    Tune,
    Plots,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub writer: Writer,
    /// A file without one is never replaced: a person's rounds, or an output of release 1.0 or 1.1.
    pub checksum: Option<String>,
}

pub(super) struct Record {
    folder: PathBuf,
    /// Keyed by path relative to the folder, with `/`.
    pub entries: BTreeMap<String, Entry>,
    /// Locked, if the record is being changed.
    file: Option<File>,
    /// Where files have been moved to.
    kept: Vec<String>,
}

impl Record {
    /// Changes nothing on disk.
    pub fn read(folder: &Path) -> Self {
        let file = File::open(folder.join(RECORD)).ok();
        file.iter().for_each(|file| _ = file.lock_shared());
        Self::parse(folder, file.as_ref())
    }

    /// Locks the record until it is dropped. If it cannot be written, as in a folder that several
    /// users share, the only harm is that our files are later treated as the user's.
    pub fn lock(folder: &Path) -> Self {
        let path = folder.join(RECORD);
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let Some(Ok(file)) = (!path.is_symlink()).then(|| options.open(&path)) else {
            return Self::read(folder);
        };
        // Some network file systems have no locks.
        let _ = file.lock();
        let mut record = Self::parse(folder, Some(&file));
        record.file = Some(file);
        record
    }

    fn parse(folder: &Path, file: Option<&File>) -> Self {
        let stored = file.and_then(|file| serde_json::from_reader(BufReader::new(file)).ok());
        let mut entries: BTreeMap<String, Entry> = stored.unwrap_or_else(|| legacy::files(folder));
        // A folder from somebody else must not be able to name files outside it.
        entries.retain(|name, _| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
                && folder.join(name).symlink_metadata().is_ok()
        });
        Self { folder: folder.into(), entries, file: None, kept: Vec::new() }
    }

    pub fn writer_of(&self, name: &str) -> Option<&Writer> {
        self.entries.get(name).map(|entry| &entry.writer)
    }

    pub fn files_of(&self, writers: &[Writer]) -> Vec<String> {
        let own = self.entries.iter().filter(|(_, entry)| writers.contains(&entry.writer));
        own.map(|(name, _)| name.clone()).collect()
    }

    /// Whether the name is unused, or has an empty file or one that is just as `writer` left it.
    pub fn is_free(&self, name: &str, writer: &Writer) -> bool {
        let path = self.folder.join(name);
        let Ok(metadata) = path.symlink_metadata() else { return true };
        let entry = self.entries.get(name).filter(|entry| entry.writer == *writer);
        let written = entry.and_then(|entry| entry.checksum.as_ref());
        let is_unchanged =
            || written.is_some_and(|then| checksum(&path).is_ok_and(|now| now == *then));
        metadata.is_file() && (metadata.len() == 0 || is_unchanged())
    }

    /// Whether nothing is lost if `draft` takes this name. That also holds for a file with the same
    /// bytes, and for one of the writer's that has only been cut short.
    pub fn can_replace(&self, name: &str, writer: &Writer, draft: &Path) -> bool {
        let path = self.folder.join(name);
        let is_own = self.writer_of(name) == Some(writer);
        self.is_free(name, writer)
            || is_start_of(&path, draft) && (is_own || is_start_of(draft, &path))
    }

    /// Moves aside whatever would be lost if `draft` took this name, and records the draft under
    /// it. The caller saves the record before renaming the draft, so that a killed process leaves
    /// no output unrecorded.
    pub fn claim(&mut self, name: &str, writer: &Writer, draft: &Path) -> io::Result<()> {
        if !self.can_replace(name, writer, draft) {
            self.keep(name)?;
        }
        let entry = Entry { writer: writer.clone(), checksum: Some(checksum(draft)?) };
        self.entries.insert(name.into(), entry);
        Ok(())
    }

    /// Removes a recorded file that is out of date, or moves it into [`KEPT`] if it has been
    /// edited.
    pub fn retire(&mut self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        if self.writer_of(name).is_some_and(|writer| self.is_free(name, writer)) {
            fs::remove_file(&path)?;
        } else {
            self.keep(name)?;
        }
        self.entries.remove(name);
        if let Some((subfolder, _)) = name.rsplit_once('/') {
            // It fails unless that is now empty.
            let _ = fs::remove_dir(self.folder.join(subfolder));
        }
        Ok(())
    }

    /// Moves a file into [`KEPT`], with a number if its name is taken there.
    pub fn keep(&mut self, name: &str) -> io::Result<()> {
        let from = self.folder.join(name);
        if from.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let (kept, mut number) = (self.folder.join(KEPT), 1);
        let mut to = kept.join(name);
        while to.symlink_metadata().is_ok() {
            number += 1;
            to = kept.join(format!("{stem}-{number}{extension}"));
        }
        fs::create_dir_all(to.parent().unwrap_or(&kept))?;
        fs::rename(from, &to)?;
        self.kept.push(to.display().to_string());
        Ok(())
    }

    /// Writes the record, and tells the observer of any files that were moved.
    pub fn save(&mut self, observer: &dyn Observer) {
        if !self.kept.is_empty() {
            observer.note(format_args!(
                "files that may hold your own work made way for new ones, and are kept as {}",
                first_few(&std::mem::take(&mut self.kept))
            ));
        }
        let Some(mut file) = self.file.as_ref() else { return };
        // In place, since the lock is on this file. A damaged record is as good as none.
        let _ =
            serde_json::to_string_pretty(&self.entries).map_err(io::Error::from).and_then(|text| {
                file.rewind()?;
                file.write_all(text.as_bytes())?;
                file.set_len(text.len() as u64)
            });
    }
}

impl Drop for Record {
    /// Removes an empty record, unless the folder would then be mistaken for one of release 1.1.
    fn drop(&mut self) {
        let is_blank = |file: &File| file.metadata().is_ok_and(|metadata| metadata.len() == 0);
        let is_needless = || self.entries.is_empty() && legacy::namesakes(&self.folder).is_empty();
        if self.file.as_ref().is_some_and(|file| is_blank(file) || is_needless()) {
            let _ = fs::remove_file(self.folder.join(RECORD));
        }
    }
}

/// The length and the CRC-32. It only has to notice an edit, and the files can be gigabytes.
fn checksum(path: &Path) -> io::Result<String> {
    let mut file = flate2::CrcReader::new(File::open(path)?);
    let length = io::copy(&mut BufReader::with_capacity(1 << 16, &mut file), &mut io::sink())?;
    Ok(format!("{length} {:08x}", file.crc().sum()))
}

/// Whether an ordinary file has the first bytes of another, or all of them.
fn is_start_of(path: &Path, other: &Path) -> bool {
    let compare = || {
        let (mut old, mut new) =
            (BufReader::new(File::open(path)?), BufReader::new(File::open(other)?));
        loop {
            let (left, right) = (old.fill_buf()?, new.fill_buf()?);
            let length = left.len().min(right.len());
            if length == 0 || left[..length] != right[..length] {
                return io::Result::Ok(left.is_empty());
            }
            old.consume(length);
            new.consume(length);
        }
    };
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) && compare().unwrap_or(false)
}
