//! A bot's folder as it was when the bot was entered.
//!
//! The folder is copied once for all the bots in it. What is too large to copy stays *live*: the
//! copy has a link to it, and whatever a bot uses of it is checked for changes.

mod copy;
mod mirror;
mod private;
mod stamp;

pub(super) use private::Private;
pub(super) use stamp::Stamp;

use super::contents;
use super::memo::lock;
use super::submission::Stage;
use crate::error::{Error, Result};
use crate::files::canonical;
use copy::Contents;
use mirror::Mirror;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The snapshots that one operation has taken.
#[derive(Clone, Default)]
pub(crate) struct Snapshots(Arc<Mutex<Taken>>);

/// The resolved paths that a partial snapshot is limited to. `None` takes everything.
pub(super) type Only = Option<BTreeSet<PathBuf>>;

#[derive(Default)]
struct Taken {
    private: Private,
    by_folder: HashMap<(PathBuf, Only), Arc<Snapshot>>,
    mirrors: Vec<Arc<Mirror>>,
}

pub(super) struct Snapshot {
    /// The user's folder, as an absolute path.
    pub original: PathBuf,
    /// Where its bots run from. It is the original if none of it was copied.
    pub copy: PathBuf,
    pub taken: SystemTime,
    pub private: Private,
    /// It has only the files that its bot names.
    pub is_partial: bool,
    copied: Option<(Arc<Mirror>, Contents)>,
    /// The stage that holds it, if it was unpacked. A stage never changes, so it needs no copy.
    stage: Option<Arc<Stage>>,
    /// A cache, as many bots may share a large file.
    hashes: Mutex<HashMap<PathBuf, (Option<Stamp>, String)>>,
}

impl Snapshots {
    /// The snapshot of an absolute folder. It is taken again if `bot` has changed.
    pub(super) fn of(
        &self,
        folder: &Path,
        bot: Option<&Path>,
        only: Only,
        private: Private,
    ) -> Arc<Snapshot> {
        let mut taken = lock(&self.0);
        if taken.private != private {
            *taken = Taken { private, ..Taken::default() };
        }
        let has_bot = |it: &&Arc<Snapshot>| bot.is_none_or(|bot| it.is_current(bot));
        let key = (folder.to_path_buf(), only);
        if let Some(known) = taken.by_folder.get(&key).filter(has_bot) {
            return known.clone();
        }
        let (time, copied) = (SystemTime::now(), taken.copy(folder, &key.1));
        let snapshot = Arc::new(Snapshot {
            original: folder.into(),
            copy: copied.as_ref().map_or(folder, |(_, contents)| &contents.copy).into(),
            taken: time,
            private: taken.private.clone(),
            is_partial: key.1.is_some(),
            copied,
            stage: None,
            hashes: Mutex::default(),
        });
        taken.by_folder.insert(key, snapshot.clone());
        snapshot
    }
}

impl Taken {
    /// `None` if nothing is copied, as on Windows, where symbolic links need a privilege.
    fn copy(&mut self, folder: &Path, only: &Only) -> Option<(Arc<Mirror>, Contents)> {
        let folder = canonical(folder).ok().filter(|it| cfg!(unix) && !self.private.hides(it))?;
        let mirror = self.mirrors.iter().find(|it| it.can_hold(&folder)).cloned();
        let mirror = mirror.or_else(|| {
            self.mirrors.push(Arc::new(Mirror::new().ok()?));
            self.mirrors.last().cloned()
        })?;
        let contents =
            Contents::copy(&folder, only.as_ref(), || mirror.make_folder(&folder), &self.private)
                .ok()?;
        Some((mirror, contents))
    }
}

impl Snapshot {
    pub fn of_stage(stage: Arc<Stage>, folder: &Path) -> Self {
        let inner = folder.strip_prefix(&stage.root).unwrap_or(folder);
        Self {
            original: stage.shown.iter().chain(inner).collect(),
            copy: folder.into(),
            taken: SystemTime::now(),
            private: Private::default(),
            is_partial: false,
            copied: None,
            stage: Some(stage),
            hashes: Mutex::default(),
        }
    }

    /// The user's folder, if its bots may list it.
    pub fn home(&self) -> Option<PathBuf> {
        self.stage.is_none().then(|| self.original.clone())
    }

    /// Where a bot finds one of the user's files: in the copy, if that has it.
    pub fn place_of(&self, original: &Path) -> PathBuf {
        let copy = original.strip_prefix(&self.original).map(|name| self.copy.join(name));
        copy.ok().filter(|it| it.exists()).unwrap_or_else(|| original.into())
    }

    /// Maps a path in the copy to the user's file, resolving links in all but its last part.
    pub fn real_path_of(&self, place: &Path) -> PathBuf {
        let mirror = self.copied.as_ref().map(|(mirror, _)| &*mirror.top.path);
        let name = mirror.and_then(|root| place.strip_prefix(root).ok());
        contents::in_resolved_folder(
            &name.map_or_else(|| place.into(), |name| Path::new("/").join(name)),
        )
    }

    /// Maps a resolved path to its copy, if there is one.
    pub fn mirrored(&self, real: &Path) -> Option<PathBuf> {
        let root = self.root()?;
        if self.stage.is_some() {
            return real.starts_with(root).then(|| real.into());
        }
        let place = root.join(real.strip_prefix("/").ok()?);
        canonical(&place).ok().filter(|it| *it == place)
    }

    /// Whether the file at this relative path was not copied, and so can still change.
    pub fn is_live(&self, name: &Path) -> bool {
        name.is_absolute()
            || self.stage.is_none()
                && self.copied.as_ref().is_none_or(|(_, contents)| contents.is_live(name))
    }

    /// The hash of a file, given its path as a bot sees it.
    pub fn hash(&self, file: &Path) -> Result<String> {
        let stamp = Stamp::of(file);
        if let Some((_, hash)) = lock(&self.hashes).get(file).filter(|(then, _)| *then == stamp) {
            return Ok(hash.clone());
        }
        let hash = contents::hash(file).map_err(|error| self.reword(&error))?;
        lock(&self.hashes).insert(file.into(), (stamp, hash.clone()));
        Ok(hash)
    }

    /// The names of the files that were copied from the user's folder.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.copied.iter().flat_map(|(_, contents)| contents.files.keys()).map(PathBuf::as_path)
    }

    /// The folder that holds the copy.
    pub fn root(&self) -> Option<&Path> {
        let staged = self.stage.as_ref().map(|stage| &*stage.root);
        staged.or(self.copied.as_ref().map(|(mirror, _)| &*mirror.top.path))
    }

    /// Prefixes of paths in the copy, each with the user's path to show in its place.
    pub fn aliases(&self) -> Vec<(String, String)> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let top = self.stage.as_ref().map(|stage| text(&stage.shown)).unwrap_or_default();
        let aliases = |root| [(text(&self.copy), text(&self.original)), (text(root), top.clone())];
        self.root().into_iter().flat_map(aliases).collect()
    }

    /// Replaces the copy's paths in an error with the user's own.
    pub fn reword(&self, error: &Error) -> Error {
        let aliases = self.aliases().into_iter();
        Error::input(
            aliases.fold(error.marked().to_owned(), |text, (from, to)| text.replace(&from, &to)),
        )
    }

    fn is_current(&self, file: &Path) -> bool {
        let (name, now) = (Path::new(file.file_name().unwrap_or_default()), Stamp::of(file));
        match self.copied.as_ref().and_then(|(_, contents)| contents.files.get(name)) {
            Some(copied) => Some(copied) == now.as_ref(),
            None => self.is_live(name) && !now.is_some_and(|it| it.is_after(self.taken)),
        }
    }
}
