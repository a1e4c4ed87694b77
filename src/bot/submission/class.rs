//! A folder or an archive with the work of many students, each unpacked apart from the others.

use super::budget::Budget;
use super::download::{Claim, Layout, Owner, Upload};
use super::entries::{self, Entry, Visitor, archive_stem, is_archive};
use super::renamed::{is_code, with_real_extension};
use super::roster::Roster;
use super::stage::Stage;
use super::unpack::MAX_BYTES_READ;
use crate::bot::snapshot::Private;
use crate::bot::{Setup, contents};
use crate::error::{Error, Result, ensure};
use crate::files::canonical;
use crate::observer::Observer;
use crate::text::{grouped, printable};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const MAX_STUDENTS: usize = 5000;
const MAX_BYTES: u64 = 16 << 30;

/// By each student's key: their stage, or why their work is refused.
type Works = BTreeMap<String, io::Result<Stage>>;
/// Calls a visitor with each entry of a download.
type Entries<'a> = &'a dyn Fn(&mut Visitor) -> io::Result<()>;

pub(crate) struct Class {
    /// By each student's key.
    pub students: BTreeMap<String, Student>,
    /// The top-level items that belong to no student.
    pub strays: Vec<String>,
    pub(super) originals: Vec<PathBuf>,
    /// The hashes of the files that most students have.
    starters: OnceLock<BTreeSet<String>>,
    roster: OnceLock<Roster>,
}

pub(crate) struct Student {
    /// With the ID in brackets, if another student has the same name.
    pub name: String,
    /// Their unpacked work, or why it was refused.
    pub work: Result<Arc<Stage>, String>,
    pub(super) owner: Owner,
    /// The names of their items at the top of the download.
    pub(super) items: BTreeSet<String>,
    /// By the path of each file in their work.
    claims: BTreeMap<PathBuf, Claim>,
}

impl Student {
    /// Whether the download does not say whose work this is.
    pub(crate) fn is_unnamed(&self) -> bool {
        self.owner.is_unnamed
    }

    pub(super) fn upload_of(&self, file: &str) -> Option<Upload> {
        self.claim_of(file)?.0.upload.clone()
    }

    /// Whether `path`, as it is spelt in the download, refers to this file of their work.
    pub(super) fn is_own_path(&self, path: &str, file: &str) -> bool {
        self.claim_of(file).is_some_and(|(claim, inner)| {
            let in_download = Path::new(&with_real_extension(&claim.source.join("/"))).join(inner);
            in_download.ends_with(path) || Path::new(path).ends_with(in_download)
        })
    }

    /// That of the file or of the archive that holds it, with the file's path in that archive.
    fn claim_of<'a>(&self, file: &'a str) -> Option<(&Claim, &'a Path)> {
        let file = Path::new(file);
        file.ancestors().find_map(|it| Some((self.claims.get(it)?, file.strip_prefix(it).ok()?)))
    }
}

impl Class {
    /// Reads a class, once for each operation. `typed` is its path as the user gave it.
    pub(crate) fn open(path: &Path, typed: &str, setup: &Setup) -> Result<Arc<Self>> {
        let refuse = |cause| Error::input(format!("cannot read the class {typed}: {cause}"));
        let path = canonical(path).map_err(refuse)?;
        let read = || Self::read(&path, setup)?.without_handouts(setup);
        let class = setup.stages.class(&path, || read().map_err(refuse))?;
        ensure!(!class.students.is_empty(), "{typed} holds no student's work");
        Ok(class)
    }

    /// The teacher's list of names, if there is one. It is read only once.
    pub(crate) fn roster(&self, setup: &Setup, observer: &dyn Observer) -> Result<Option<&Roster>> {
        if let (Some(list), None) = (&setup.settings.names, self.roster.get()) {
            _ = self.roster.set(Roster::read(list, self, observer)?);
        }
        Ok(self.roster.get())
    }

    /// Whether most students have an identical file, which suggests that the course handed it out.
    pub(super) fn is_starter(&self, file: &Path) -> bool {
        let starters = self.starters.get_or_init(|| {
            let mut counts = BTreeMap::<_, usize>::new();
            for work in self.students.values().flat_map(|it| &it.work) {
                let mut code = work.paths();
                code.retain(|file| is_code(file));
                for hash in BTreeSet::from_iter(code.iter().flat_map(|file| contents::hash(file))) {
                    *counts.entry(hash).or_default() += 1;
                }
            }
            counts.retain(|_, count| *count > (self.students.len() / 2).max(2));
            counts.into_keys().collect()
        });
        contents::hash(file).is_ok_and(|hash| starters.contains(&hash))
    }

    fn read(path: &Path, setup: &Setup) -> io::Result<Self> {
        let ours = setup
            .settings
            .hidden
            .iter()
            .chain(&setup.settings.names)
            .chain(&setup.settings.adapters);
        let private = Private::new(&Vec::from_iter(ours.cloned()), false);
        let is_private = |it: &Path| it.parent() == Some(path) && private.includes(it);
        let own_entries = |visitor: &mut Visitor| match path.is_dir() {
            true => entries::of_folder(path, &is_private, visitor),
            false => entries::of_archive(path, MAX_BYTES, visitor),
        };
        let (mut layout, mut works) = unpack(&own_entries, path)?;
        let inner = inner_downloads(&layout, &works);
        if !inner.is_empty() {
            // Each is read as a folder of the archive's name.
            let all_entries = |visitor: &mut Visitor| {
                own_entries(&mut |entry, data| {
                    if inner.contains_key(&entry.steps) { Ok(()) } else { visitor(entry, data) }
                })?;
                inner.iter().try_for_each(|(steps, archive)| {
                    entries::of_archive(archive, MAX_BYTES, &mut |entry, data| {
                        visitor(Entry { steps: [&steps[..], &entry.steps].concat(), ..entry }, data)
                    })
                })
            };
            (layout, works) = unpack(&all_entries, path)?;
        }
        // People keep a download beside the folder that they unpacked it to.
        let text = path.to_string_lossy();
        let twin = archive_stem(&text).map_or_else(|| format!("{text}.zip"), Into::into);
        let originals = [path.into(), twin.into()].into_iter().filter(|it: &PathBuf| it.exists());
        Ok(Self {
            students: students(layout.claims, works, setup),
            strays: layout.strays,
            originals: originals.collect(),
            starters: OnceLock::new(),
            roster: OnceLock::new(),
        })
    }
}

fn list(entries: Entries) -> io::Result<Vec<Entry>> {
    let mut all = Vec::new();
    entries(&mut |entry, _| {
        all.push(entry);
        Ok(())
    })?;
    Ok(all)
}

/// Writes each student's work to a stage. `path` is the download's.
fn unpack(entries: Entries, path: &Path) -> io::Result<(Layout, Works)> {
    let all = list(entries)?;
    let mut layout = Layout::of(&all, path);
    if layout.has_receipts() {
        entries(&mut |entry, data| layout.read_receipt(&entry, data))?;
    }
    layout.merge_uploads();
    let mut works = empty_stages(&layout, &all, path)?;
    entries(&mut |entry, data| {
        if let Some((key, entry)) = layout.place(&entry)
            && let Some(work) = works.get_mut(&key)
            && let Ok(stage) = work
            && let Err(error) = stage.budget.admit(&entry).and_then(|()| stage.put(&entry, data))
        {
            *work = Err(error);
        }
        Ok(())
    })?;
    Ok((layout, works))
}

/// Makes a stage for each student. Work that breaks a limit is refused before any is written.
fn empty_stages(layout: &Layout, all: &[Entry], shown: &Path) -> io::Result<Works> {
    let keys: BTreeSet<_> = layout.claims.iter().map(|claim| claim.owner.key()).collect();
    if keys.len() > MAX_STUDENTS {
        let most = grouped(MAX_STUDENTS as u64);
        return Err(io::Error::other(format!("it has more than {most} students")));
    }
    let stage = |key: String| Stage::new(shown.join(&key)).map(|stage| (key, Ok(stage)));
    let mut works: Works = keys.into_iter().map(stage).collect::<io::Result<_>>()?;
    let mut budgets = BTreeMap::<_, Budget>::new();
    for (key, entry) in all.iter().filter_map(|entry| layout.place(entry)) {
        if let Some(work @ Ok(_)) = works.get_mut(&key)
            && let Err(error) = budgets.entry(key).or_default().admit(&entry)
        {
            *work = Err(error);
        }
    }
    Ok(works)
}

/// The archives at the top that are a platform's downloads, and not one student's work: each one's
/// path in the outer download, and its unpacked copy.
fn inner_downloads(layout: &Layout, works: &Works) -> BTreeMap<Vec<String>, PathBuf> {
    let download = |claim: &Claim| {
        let stage = works.get(&claim.owner.key())?.as_ref().ok()?;
        let archive = Some(stage.root.join(claim.file.as_ref()?)).filter(|it| is_archive(it))?;
        let all = list(&|visitor| entries::of_archive(&archive, MAX_BYTES_READ, visitor)).ok()?;
        Layout::of(&all, &archive).is_from_platform.then(|| (claim.source.clone(), archive))
    };
    layout.claims.iter().filter(|claim| claim.is_plain_file).filter_map(download).collect()
}

fn students(claims: Vec<Claim>, works: Works, setup: &Setup) -> BTreeMap<String, Student> {
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    claims.into_iter().for_each(|claim| by_key.entry(claim.owner.key()).or_default().push(claim));
    let mut namesakes = BTreeMap::<_, usize>::new();
    by_key.values().for_each(|it| *namesakes.entry(it[0].owner.clean_name()).or_default() += 1);
    let student = |(claims, mut work): (Vec<Claim>, io::Result<Stage>)| {
        let mut owner = claims[0].owner.clone();
        owner.other_names = Vec::from_iter(BTreeSet::from_iter(
            claims.iter().flat_map(|claim| claim.owner.other_names.clone()),
        ));
        let name = match owner.clean_name() {
            name if owner.is_unnamed => format!("{name} (unnamed)"),
            name if namesakes[&name] > 1 && !owner.id.is_empty() => {
                format!("{name} ({})", owner.id)
            }
            name => name,
        };
        let renamed = work.as_mut().map(Stage::restore_names).unwrap_or_default();
        let items = claims.iter().map(|claim| claim.item.clone()).collect();
        let by_file = |claim: Claim| {
            let file = PathBuf::from(claim.file.as_ref()?);
            Some((renamed.get(&file).cloned().unwrap_or(file), claim))
        };
        let work = work.map(|stage| setup.stages.add(stage));
        let work = work.map_err(|cause| format!("the work was refused: {cause}"));
        let claims = claims.into_iter().filter_map(by_file).collect();
        (owner.key(), Student { name: printable(&name), work, owner, items, claims })
    };
    // Both have the same keys.
    by_key.into_values().zip(works.into_values()).map(student).collect()
}
