//! Whose work each entry of a download is.
//!
//! `platforms` describes each learning platform by `template`s of its paths, and `plain` names the
//! rest. Both make a [`Claim`] for each entry, which `receipts` may correct. A [`Layout`] finds the
//! folders to ask them about, and lays each student's uploads over one another.

mod claim;
mod plain;
mod platforms;
mod receipts;
mod template;

pub(super) use claim::{Claim, Owner, Upload};
pub(crate) use platforms::is_submission_name;

use super::entries::{Entry, Kind, archive_stem};
use super::renamed::name_at_home;
use claim::Located;
use platforms::{ReadReceipt, Recognised, recognise};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::Path;

/// Gradescope's receipt holds every student's results.
const MAX_RECEIPT_BYTES: u64 = 256 << 20;
/// How many folders, each alone in the last, are entered in search of a download.
const MAX_NESTING: usize = 4;

pub(super) struct Layout {
    /// Sorted by `source`.
    pub claims: Vec<Claim>,
    /// The top-level items that belong to no student.
    pub strays: Vec<String>,
    /// Whether a platform has named several students in it.
    pub is_from_platform: bool,
    receipts: BTreeMap<Vec<String>, ReadReceipt>,
}

impl Layout {
    pub fn of(all: &[Entry], path: &Path) -> Self {
        let mut top =
            Vec::from_iter(all.iter().map(|entry| Located { entry, steps: &entry.steps }));
        top.retain(|it| !it.steps.is_empty());
        let own_name = path.file_name().unwrap_or_default().to_string_lossy();
        let (mut folder, mut is_packed) =
            (archive_stem(&own_name).unwrap_or(&own_name), path.is_file());
        // Enter a lone folder only if it is an archive's wrapper or is called `...submissions`.
        // Any other may be the work of a class's only student.
        while let Some((name, inside)) = only_folder(&top)
            && (is_packed || name.ends_with("submissions"))
        {
            (folder, top, is_packed) = (name, inside, false);
        }
        let (found, rest) = recognise_with_sections(&visible(&top));
        let Recognised { mut claims, receipts, .. } = found;
        let is_from_platform = claims.iter().any(|it| it.owner.key() != claims[0].owner.key());
        claims.extend(plain::claims(&rest, folder, !claims.is_empty()));
        claims.sort_by(|a, b| a.source.cmp(&b.source));
        let mut layout = Self { claims, strays: Vec::new(), is_from_platform, receipts };
        let unclaimed = |entry: &Entry| layout.claim_of(entry).is_none();
        let skipped = rest.iter().filter(|it| unclaimed(it.entry)).map(|it| it.item().to_owned());
        let lost =
            all.iter().filter(|it| it.escapes() && unclaimed(it)).map(|it| it.steps.join("/"));
        layout.strays = skipped.chain(lost).collect();
        layout
    }

    pub fn has_receipts(&self) -> bool {
        !self.receipts.is_empty()
    }

    /// Corrects the claims, if this entry is a receipt.
    pub fn read_receipt(
        &mut self,
        entry: &Entry,
        data: io::Result<&mut dyn Read>,
    ) -> io::Result<()> {
        if let Some((read, name)) = self.receipts.get(&entry.steps).zip(entry.steps.last()) {
            let mut bytes = Vec::new();
            (data.and_then(|data| data.take(MAX_RECEIPT_BYTES).read_to_end(&mut bytes)))
                .map_err(|error| io::Error::other(format!("{name}: {error}")))?;
            read(&mut self.claims, name, &String::from_utf8_lossy(&bytes));
        }
        Ok(())
    }

    /// Where a student has handed in one path several times, the latest keeps it. An earlier one
    /// goes into `old/`, and one that is not known to be earlier stays a rival, in a folder.
    pub fn merge_uploads(&mut self) {
        let mut by_path = BTreeMap::<_, Vec<&mut Claim>>::new();
        for claim in &mut self.claims {
            if let Some(file) =
                claim.file.as_ref().filter(|it| !it.is_empty() && !it.ends_with('/'))
            {
                by_path.entry((claim.owner.key(), name_at_home(file))).or_default().push(claim);
            }
        }
        for mut claims in by_path.into_values() {
            claims.sort_by_key(|claim| claim.upload.as_ref().map(|upload| upload.order));
            let Some((latest, others)) = claims.split_last_mut() else { continue };
            for (number, claim) in (1..).zip(others.iter_mut().rev()) {
                let is_earlier = Upload::is_later(latest.upload.as_ref(), claim.upload.as_ref());
                if is_earlier || claim.file == latest.file {
                    let folder = if is_earlier { "old" } else { "other" };
                    let folder =
                        if number == 1 { folder.into() } else { format!("{folder} {number}") };
                    claim.file = claim.file.take().map(|file| format!("{folder}/{file}"));
                }
            }
        }
    }

    /// The key of the student who owns an entry, and the entry with its path in their own folder.
    pub fn place(&self, entry: &Entry) -> Option<(String, Entry)> {
        let claim = self.claim_of(entry)?;
        let steps = claim.file.as_ref()?.split_terminator('/').map(String::from).collect();
        let entry = Entry { steps, kind: entry.kind };
        (!entry.is_clutter()).then(|| (claim.owner.key(), entry))
    }

    fn claim_of(&self, entry: &Entry) -> Option<&Claim> {
        let at = self.claims.binary_search_by(|claim| claim.source.cmp(&entry.steps));
        Some(&self.claims[at.ok()?])
    }
}

/// The entries whose top-level item is neither clutter nor a way out of the folder.
fn visible<'a>(entries: &[Located<'a>]) -> Vec<Located<'a>> {
    let is_visible = |entry: &Located| {
        let item = Entry { steps: vec![entry.item().into()], kind: Kind::Folder };
        !item.escapes() && !item.is_clutter()
    };
    entries.iter().copied().filter(is_visible).collect()
}

/// The name and the entries of the only item, if it is a folder that no platform has named.
fn only_folder<'a>(entries: &[Located<'a>]) -> Option<(&'a str, Vec<Located<'a>>)> {
    let entries = visible(entries);
    let first = entries.first()?;
    let is_alone = entries.iter().all(|it| it.item() == first.item() && !it.is_loose());
    let inside = entries.iter().filter_map(|entry| entry.inside(&first.steps[..1]));
    (is_alone && recognise(&entries).claims.is_empty()).then(|| (first.item(), inside.collect()))
}

/// Also looks for a download in each folder, such as one for each section of a course. Returns the
/// entries that no platform claims too, of which a section's are seen from that section.
fn recognise_with_sections<'a>(top: &[Located<'a>]) -> (Recognised, Vec<Located<'a>>) {
    let mut found = recognise(top);
    let (mut items, mut rest) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    unclaimed(top, &found).into_iter().for_each(|it| items.entry(it.item()).or_default().push(it));
    for item in items.into_values() {
        let enter = |entries: &Vec<Located<'a>>| Some(visible(&only_folder(entries)?.1));
        let levels = std::iter::successors(enter(&item), enter).take(MAX_NESTING);
        let mut levels = levels.map(|entries| (recognise(&entries), entries));
        // A cloned repository is one student's, whatever they have called their files.
        let is_repository = item.iter().any(Located::is_of_git);
        match levels.find(|(section, _)| section.is_certain && !is_repository) {
            Some((section, entries)) => {
                rest.extend(unclaimed(&entries, &section));
                found.claims.extend(section.claims);
                found.receipts.extend(section.receipts);
            }
            None => rest.extend(item),
        }
    }
    (found, rest)
}

/// The entries of the items in which nothing was recognised.
fn unclaimed<'a>(entries: &[Located<'a>], found: &Recognised) -> Vec<Located<'a>> {
    let items = BTreeSet::from_iter(found.claims.iter().map(|claim| claim.item.as_str()));
    let is_free =
        |it: &Located| !items.contains(it.item()) && !found.receipts.contains_key(&it.entry.steps);
    entries.iter().copied().filter(is_free).collect()
}
