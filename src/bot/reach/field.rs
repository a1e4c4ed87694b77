//! Whose work each file is, among all that one operation has entered.

use super::named::is_code;
use super::personal::is_personal;
use crate::bot::Setup;
use crate::bot::contents::{in_resolved_folder, resolved};
use crate::bot::memo::Memo;
use crate::bot::snapshot::Snapshot;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

/// The files of one entrant.
#[derive(Debug, Clone, Default)]
pub(in crate::bot) struct Work {
    /// What it was entered by.
    pub files: BTreeSet<PathBuf>,
    /// What those lead to, where they are links.
    targets: BTreeSet<PathBuf>,
    /// Those that its code lies in. A table has none.
    pub folders: BTreeSet<PathBuf>,
    /// The modules and data that its code names.
    pub named: BTreeSet<PathBuf>,
    /// If it was unpacked: the folder that holds the archive's files, and the archive.
    pub unpacked: Option<[PathBuf; 2]>,
}

impl Work {
    /// All the paths are as the bot finds them, in or outside the snapshot.
    pub fn new(
        snapshot: &Snapshot,
        files: &[PathBuf],
        folders: &[PathBuf],
        named: impl IntoIterator<Item = PathBuf>,
        setup: &Setup,
    ) -> Self {
        let is_visible =
            |step: Component<'_>| matches!(step, Component::Normal(name) if !is_hidden(name));
        let is_in = |file: &Path, folder: &Path| {
            let name = file.strip_prefix(folder);
            name.is_ok_and(|name| {
                let mut between = file.ancestors().skip(1).take_while(|it| *it != folder);
                name.components().all(is_visible) && !between.any(is_personal)
            })
        };
        let real = |path: &PathBuf| snapshot.real_path_of(path);
        let folders: BTreeSet<_> = folders.iter().map(|it| resolved(&real(it))).collect();
        let home = resolved(&real(&snapshot.copy));
        let named = named.into_iter().map(|file| real(&file));
        let named = named.filter(|file| folders.iter().chain([&home]).any(|it| is_in(file, it)));
        Self {
            files: files.iter().map(real).collect(),
            targets: files.iter().map(|file| resolved(&real(file))).collect(),
            named: named.collect(),
            unpacked: unpacked(&snapshot.copy, setup),
            folders,
        }
    }

    fn holds_part_in(&self, folder: &Path) -> bool {
        self.files.iter().chain(&self.folders).any(|path| path.starts_with(folder))
    }
}

fn unpacked(path: &Path, setup: &Setup) -> Option<[PathBuf; 2]> {
    let stage = setup.stages.around(path)?;
    let archive = stage.shown.ancestors().find(|it| it.exists()).map(resolved);
    Some([stage.root.clone(), archive.unwrap_or_else(|| stage.root.clone())])
}

pub(super) fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// All the entrants that have files. Clones share it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Field(Memo<Entered>);

#[derive(Default)]
struct Entered {
    works: BTreeMap<BTreeSet<PathBuf>, Work>,
    /// The files that were found in a folder or by a pattern, each with the entry of that folder
    /// that it is in.
    found: BTreeMap<PathBuf, PathBuf>,
    /// What may be somebody's bot, though it may not have been entered.
    candidates: BTreeSet<PathBuf>,
}

impl Field {
    pub(in crate::bot) fn enter(&self, work: &Work) {
        self.0.lock().works.insert(work.files.clone(), work.clone());
    }

    pub(crate) fn enter_table(&self, file: &Path, setup: &Setup) {
        let (files, targets) = ([in_resolved_folder(file)].into(), [resolved(file)].into());
        self.enter(&Work { files, targets, unpacked: unpacked(file, setup), ..Work::default() });
    }

    /// Notes a file that was found under `root` rather than named, and that may be a bot.
    pub(crate) fn discover(&self, root: &Path, file: &Path) {
        let top = file.strip_prefix(root).ok().and_then(|name| name.iter().next());
        let branch = resolved(&top.map_or_else(|| file.into(), |top| root.join(top)));
        let (file, mut entered) = (in_resolved_folder(file), self.0.lock());
        entered.found.insert(file.clone(), branch);
        // People keep a download beside the folder that they unpacked it to.
        entered.candidates.extend([file, resolved(root).with_extension("zip")]);
    }

    /// Whether it is the only bot, and the user named it.
    pub(super) fn is_alone(&self, work: &Work) -> bool {
        let entered = self.0.lock();
        let is_rival = |other: &Work| other.files != work.files && !other.folders.is_empty();
        !entered.was_found(work) && !entered.works.values().any(is_rival)
    }

    /// The folder around its own that is its work too: all of its archive, or the repository of a
    /// bot that was named by itself.
    pub(in crate::bot) fn project_of(&self, work: &Work) -> Option<PathBuf> {
        if let Some([root, _]) = &work.unpacked {
            return Some(root.clone()).filter(|root| !work.folders.contains(root));
        }
        let folder = work.folders.first().filter(|_| !self.0.lock().was_found(work))?;
        let mut above = folder.ancestors().take_while(|folder| !is_personal(folder));
        let root =
            above.find(|it| [".git", ".hg", ".jj"].iter().any(|name| it.join(name).exists()));
        root.filter(|root| !work.folders.contains(*root)).map(PathBuf::from)
    }

    /// The work of all the others.
    pub(super) fn barred_to(&self, work: &Work) -> Barred {
        let (entered, mut barred) = (self.0.lock(), Barred::default());
        let mut unless_named = entered.candidates.clone();
        for rival in entered.works.values().filter(|rival| rival.files != work.files) {
            let branches = rival.files.iter().filter_map(|file| entered.found.get(file));
            let folders =
                rival.folders.iter().chain(branches.filter(|_| !rival.folders.is_empty()));
            let archive = rival.unpacked.iter().map(|[_, archive]| archive);
            let files = rival.files.iter().chain(archive).filter(|it| !work.holds_part_in(it));
            barred.stems.extend(files.clone().map(|file| stem_of(file)));
            barred
                .rivals
                .extend(files.chain(folders.filter(|it| !work.holds_part_in(it))).cloned());
            barred.rivals.extend(rival.targets.difference(&work.targets).cloned());
            unless_named.extend(rival.named.iter().filter(|file| is_code(file)).cloned());
        }
        for file in work.files.union(&work.targets) {
            barred.stems.remove(&stem_of(file));
            barred.rivals.remove(file);
        }
        unless_named.retain(|file| !work.named.contains(file) && !work.files.contains(file));
        barred.paths = unless_named.into_iter().chain(barred.rivals.iter().cloned()).collect();
        barred
    }
}

impl Entered {
    fn was_found(&self, work: &Work) -> bool {
        work.files.iter().any(|file| self.found.contains_key(file))
    }
}

/// What is left out of the folders that a bot is given.
#[derive(Default)]
pub(super) struct Barred {
    pub paths: BTreeSet<PathBuf>,
    /// Those of them that a bot does not get even by naming them.
    rivals: BTreeSet<PathBuf>,
    /// Beside a rival's `ann.py` or `ann`, an `ann.py.bak` or `ann.c` is its source too.
    stems: BTreeSet<PathBuf>,
}

impl Barred {
    pub fn includes(&self, path: &Path) -> bool {
        self.paths.contains(path) || self.stems.contains(&stem_of(path))
    }

    pub fn is_a_rivals(&self, file: &Path) -> bool {
        file.ancestors().any(|it| self.rivals.contains(it)) || self.stems.contains(&stem_of(file))
    }

    pub fn lies_below(&self, folder: &Path) -> bool {
        // Paths are ordered step by step, so those in a folder come straight after it.
        let mut after = self.paths.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.next().is_some_and(|path| path.starts_with(folder))
    }
}

/// Without any extension, or the `$Inner` of a Java class.
fn stem_of(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(name.split(['.', '$']).find(|part| !part.is_empty()).unwrap_or(&name))
}
