//! Stages: temporary folders for archives, notebooks and students' work that had to be unpacked.

use super::Class;
use super::budget::Budget;
use crate::bot::memo::lock;
use crate::bot::process::TempFolder;
use crate::bot::snapshot::Stamp;
use crate::error::{Error, Result};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

/// A folder in the workspace, where a confined bot can read no stage but its own.
pub(crate) struct Stage {
    pub root: PathBuf,
    /// The absolute path to show to the user, which may lead through an archive.
    pub shown: PathBuf,
    /// Relative to `root`.
    pub files: BTreeSet<PathBuf>,
    /// The names of the symbolic links, which are not unpacked.
    pub links: Vec<String>,
    /// How many archives it is inside.
    pub(super) depth: usize,
    /// A student's files get their original names back, also in nested archives.
    pub(super) is_student_work: bool,
    /// Shared with the stages of the archives in it.
    pub(super) budget: Arc<Budget>,
    _folder: TempFolder,
}

impl Stage {
    pub fn new(shown: PathBuf) -> io::Result<Self> {
        let folder = TempFolder::new()?;
        Ok(Self {
            root: folder.path.clone(),
            shown,
            files: BTreeSet::new(),
            links: Vec::new(),
            depth: 0,
            is_student_work: false,
            budget: Arc::default(),
            _folder: folder,
        })
    }

    /// `name` must be relative and free of `..`. A stage has no links, so the file stays inside.
    pub fn create(&mut self, name: &Path) -> io::Result<fs::File> {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        if self.files.insert(name.into()) && path.is_file() {
            return Err(io::Error::other("another file has this name but for its letter case"));
        }
        fs::File::create(path)
    }
}

/// What one operation has unpacked.
#[derive(Clone, Default)]
pub(crate) struct Stages(Arc<Mutex<Known>>);

/// A path, with its stamp when it was read.
type Source = (PathBuf, Option<Stamp>);

#[derive(Default)]
struct Known {
    by_root: HashMap<PathBuf, Arc<Stage>>,
    by_source: HashMap<Source, Arc<Stage>>,
    classes: HashMap<PathBuf, Arc<Class>>,
}

impl Stages {
    /// The stage for a file, which is made only once.
    pub(in crate::bot) fn of(
        &self,
        file: &Path,
        make: impl FnOnce() -> Result<Stage>,
    ) -> Result<Arc<Stage>> {
        let source = (file.into(), Stamp::of(file));
        if let Some(known) = lock(&self.0).by_source.get(&source) {
            return Ok(known.clone());
        }
        let stage = self.add(make()?);
        Ok(lock(&self.0).by_source.entry(source).or_insert(stage).clone())
    }

    /// A copy of one file, away from its neighbours.
    pub(in crate::bot) fn copy_of(&self, file: &Path) -> Result<PathBuf> {
        let name = Path::new(file.file_name().unwrap_or_default());
        let copy = || {
            let mut stage = Stage::new(std::path::absolute(file)?.with_file_name(""))?;
            io::copy(&mut fs::File::open(file)?, &mut stage.create(name)?).map(|_| stage)
        };
        let stage = self.of(file, || copy().map_err(|error| Error::cannot_read(file, error)))?;
        Ok(stage.root.join(name))
    }

    pub(super) fn add(&self, stage: Stage) -> Arc<Stage> {
        let stage = Arc::new(stage);
        lock(&self.0).by_root.insert(stage.root.clone(), stage.clone());
        stage
    }

    /// The stage that holds a path, if any.
    pub(in crate::bot) fn around(&self, path: &Path) -> Option<Arc<Stage>> {
        let known = lock(&self.0);
        path.ancestors().find_map(|folder| known.by_root.get(folder)).cloned()
    }

    pub(super) fn class(
        &self,
        path: &Path,
        read: impl FnOnce() -> Result<Class>,
    ) -> Result<Arc<Class>> {
        if let Some(known) = lock(&self.0).classes.get(path) {
            return Ok(known.clone());
        }
        let class = Arc::new(read()?);
        Ok(lock(&self.0).classes.entry(path.into()).or_insert(class).clone())
    }

    /// Where the students' own files are, which no bot may read.
    pub(in crate::bot) fn originals(&self) -> Vec<PathBuf> {
        lock(&self.0).classes.values().flat_map(|class| class.originals.clone()).collect()
    }
}
