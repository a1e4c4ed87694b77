//! Where each student's work is in a download.

use super::entries::{Entry, Kind, archive_stem};
use super::naming::{self, Item, Owner};
use super::renamed::numbers;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

#[derive(Default)]
pub(super) struct Layout {
    /// The nested folders at the top that hold everything else.
    wrappers: Vec<String>,
    /// The folders below those that are downloads themselves, such as one for each section.
    sections: BTreeSet<String>,
    /// By the name of each top-level item.
    pub owners: BTreeMap<String, Owner>,
    /// The top-level items that belong to no student.
    pub strays: Vec<String>,
}

impl Layout {
    pub fn of(all: &[Entry], path: &Path) -> Self {
        let mut layout = Self::default();
        while let Some(wrapper) = layout.next_wrapper(all, path) {
            layout.wrappers.push(wrapper);
        }
        layout.sections = layout.sections(all);
        let top = layout.items(all);
        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = archive_stem(&own_name).unwrap_or(&own_name);
        layout.owners = naming::owners(&top, layout.wrappers.last().map_or(stem, |it| it));
        set_earlier_aside(&mut layout.owners);
        let strays = top.into_keys().filter(|name| !layout.owners.contains_key(name));
        let lost = all.iter().filter(|it| it.escapes() && layout.place(it).is_none());
        layout.strays = strays.chain(lost.map(|it| it.steps.join("/"))).collect();
        layout
    }

    /// The key of the student who owns an entry, and the entry with its path in their own folder.
    pub fn place(&self, entry: &Entry) -> Option<(String, Entry)> {
        let (item, rest) = self.steps_of(entry).split_first()?;
        let owner = self.owners.get(item)?;
        let own_name = owner.own_name.split('/').filter(|it| !it.is_empty()).map(String::from);
        let entry =
            Entry { steps: own_name.chain(rest.iter().cloned()).collect(), kind: entry.kind };
        (!entry.is_clutter()).then(|| (owner.key(), entry))
    }

    /// The entry's path without the wrappers and its section.
    fn steps_of<'a>(&self, entry: &'a Entry) -> &'a [String] {
        match entry.steps.strip_prefix(&self.wrappers[..]).unwrap_or_default() {
            [section, rest @ ..] if self.sections.contains(section) => rest,
            steps => steps,
        }
    }

    fn items(&self, all: &[Entry]) -> BTreeMap<String, Item> {
        let mut items = BTreeMap::<_, Item>::new();
        for entry in all {
            let [name, rest @ ..] = self.steps_of(entry) else { continue };
            let alone = Entry { steps: vec![name.clone()], kind: entry.kind };
            if !alone.escapes() && !alone.is_clutter() {
                let item = items.entry(name.clone()).or_default();
                item.is_folder |= !rest.is_empty() || entry.kind == Kind::Folder;
                item.is_repository |=
                    rest.first().is_some_and(|it| it == ".git" || it == ".github");
            }
        }
        items
    }

    /// The only folder at the top, unless it may be the work of a class's only student.
    fn next_wrapper(&self, all: &[Entry], path: &Path) -> Option<String> {
        let mut items = self.items(all);
        let (name, _) = items.pop_first().filter(|it| items.is_empty() && it.1.is_folder)?;
        let wraps = self.wrappers.is_empty() && path.is_file() || name.ends_with("submissions");
        (wraps && !naming::is_submission_name(&name)).then_some(name)
    }

    fn sections(&self, all: &[Entry]) -> BTreeSet<String> {
        let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
        for entry in all.iter().filter(|it| !it.is_clutter() && !it.escapes()) {
            if let [folder, name, ..] = self.steps_of(entry) {
                folders.entry(folder).or_default().insert(name.as_str());
            }
        }
        folders.retain(|it, names| !naming::is_submission_name(it) && naming::is_a_download(names));
        folders.into_keys().cloned().collect()
    }
}

/// If a student has several files of one name, moves all but the latest into `old/`.
fn set_earlier_aside(owners: &mut BTreeMap<String, Owner>) {
    let mut files = Vec::from_iter(owners.iter_mut().filter(|it| !it.1.own_name.is_empty()));
    files.sort_by_cached_key(|(item, _)| numbers(item));
    let mut taken = BTreeSet::new();
    for (item, owner) in files.into_iter().rev() {
        if !taken.insert((owner.key(), owner.own_name.clone())) {
            owner.own_name = format!("old/{item}");
        }
    }
}
