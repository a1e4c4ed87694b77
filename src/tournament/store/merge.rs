//! Joins the shards of a tournament into one run.

use super::read::Contents;
use super::{ClearOutputs, JOURNAL, Manifest, Run, changes, check_is_no_shard, provenance};
use crate::error::{Error, Result, ensure};
use crate::text::counted;
use crate::tournament::Results;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The most missing shards that a message lists.
const LISTED: usize = 20;

struct FinishedShard<'a> {
    folder: &'a Path,
    journal_length: u64,
}

/// Checks all the shards, naming every one that is wrong, before it writes anything.
pub(crate) fn merge(shards: &[PathBuf], into: &Run, outputs: ClearOutputs) -> Result<Results> {
    let out = into.folder();
    ensure!(
        into.stored().is_none(),
        "{} already holds a run; choose another [opt\0out], or add [opt\0force] to replace it",
        out.display()
    );
    check_is_no_shard(out, shards)?;

    let (mut manifest, set) = check_shards(shards)?;
    manifest.shard = None;
    let journals = set.parts.values().map(|part| (part.folder, part.journal_length));
    into.join(manifest, &Vec::from_iter(journals), outputs)?;
    let results = Results::open(out)?;
    ensure!(
        results.is_complete(),
        "the shards overlap and leave gaps; were they all played by one version of roshambo?"
    );
    Ok(results)
}

/// Gives the manifest that the shards share, if they are one whole set.
pub(super) fn check_shards(shards: &[PathBuf]) -> Result<(Manifest, ShardSet<'_>)> {
    let mut set = ShardSet::default();
    let mut problems: Vec<_> = shards
        .iter()
        .filter_map(|folder| set.add(folder).err())
        .map(|it| it.marked().to_owned())
        .collect();
    problems.extend(set.missing());
    let Some((_, manifest)) = set.first.take().filter(|_| problems.is_empty()) else {
        return Err(Error::input(problems.join("\n")));
    };
    Ok((manifest, set))
}

#[derive(Default)]
pub(super) struct ShardSet<'a> {
    /// The shard that the others must match.
    first: Option<(&'a Path, Manifest)>,
    parts: BTreeMap<u64, FinishedShard<'a>>,
}

impl<'a> ShardSet<'a> {
    fn add(&mut self, folder: &'a Path) -> Result<()> {
        let (name, stored) = (folder.display(), Contents::read(folder));
        // A damaged shard still takes its place in the set, so that it is not also called missing.
        let manifest = stored
            .as_ref()
            .map_or_else(|_| Manifest::of_run(folder), |it| Ok(it.manifest.clone()))?;
        let shard = manifest
            .shard
            .ok_or_else(|| Error::input(format!("{name} is a whole run, not a shard")))?
            .part;
        let (first_folder, first) = self.first.get_or_insert((folder, manifest.clone()));
        let count = first.shard.map_or(0, |first| first.part.count);
        let other_count = || {
            (shard.count != count)
                .then(|| format!("it is one of {} shards, not of {count}", shard.count))
        };
        if let Some(mismatch) = changes::mismatch(&manifest, first).or_else(other_count) {
            return Err(Error::input(format!(
                "{name} is from another tournament than {}: {mismatch}",
                first_folder.display()
            )));
        }
        provenance::unite(first, &manifest);
        first.settings.scores_skipped |= manifest.settings.scores_skipped;
        if let Some(twin) = self.parts.get(&shard.number) {
            return Err(Error::input(format!(
                "shard {shard} is repeated, in {} and {name}",
                twin.folder.display()
            )));
        }
        let part =
            self.parts.entry(shard.number).or_insert(FinishedShard { folder, journal_length: 0 });
        let stored = stored?;
        ensure!(
            stored.missing() == 0,
            "{name} (shard {shard}) is unfinished: its {JOURNAL} lacks {}; run its command again",
            counted(stored.missing(), "match", "matches")
        );
        part.journal_length = stored.scan.length;
        Ok(())
    }

    fn missing(&self) -> Option<String> {
        let count = self.first.as_ref()?.1.shard?.part.count;
        let missing: Vec<_> =
            (1..=count).filter(|number| !self.parts.contains_key(number)).collect();
        let listed: Vec<_> =
            missing.iter().take(LISTED).map(|number| format!("{number}/{count}")).collect();
        match missing.len() {
            0 => None,
            1 => Some(format!("shard {} is missing", listed[0])),
            2..=LISTED => Some(format!("shards {} are missing", listed.join(", "))),
            more => {
                Some(format!("shards {} and {} more are missing", listed.join(", "), more - LISTED))
            }
        }
    }
}
