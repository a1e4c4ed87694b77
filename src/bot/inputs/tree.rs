//! One digest of all the files that a bot may read, for bots whose reads cannot be tracked.

use crate::bot::allow_list::AllowList;
use crate::bot::snapshot::{Snapshot, Stamp};
use crate::dice::fingerprint;
use std::path::{Path, PathBuf};

/// Past this total, a file's size and time are hashed instead of its contents, to start quickly.
const MAX_HASHED_BYTES: u64 = 256 << 20;

pub(super) struct Tree {
    pub digest: String,
    /// The files that the snapshot has no copy of, with their stamps at the start.
    live: Vec<(PathBuf, Option<Stamp>)>,
}

impl Tree {
    /// `None` if there are too many files, or if one was removed after it was copied.
    pub fn of(allow_list: &AllowList, snapshot: &Snapshot, with_search_path: bool) -> Option<Self> {
        let (mut parts, mut live, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
        let folder = snapshot.real_path_of(&snapshot.copy.join("."));
        let is_gone = |name: &Path| {
            !folder.join(name).exists() && allow_list.may_read(&snapshot.copy.join(name))
        };
        if snapshot.files().any(is_gone) {
            return None;
        }
        for (file, name) in allow_list.files(with_search_path)? {
            let copy = snapshot.mirrored(file);
            // A file that was created after the snapshot is invisible to the bot.
            if copy.is_none() && file.strip_prefix(&folder).is_ok_and(|it| !snapshot.is_live(it)) {
                continue;
            }
            let place = copy.as_deref().unwrap_or(file);
            let data = place.metadata().ok();
            if copy.is_none() {
                live.push((file.into(), data.as_ref().map(Stamp::from)));
            }
            bytes = bytes.saturating_add(data.as_ref().map_or(0, |data| data.len()));
            let contents = match copy.is_some() || bytes <= MAX_HASHED_BYTES {
                true => snapshot.hash(place).unwrap_or_default(),
                false => format!("{:?}", data.map(|data| (data.len(), data.modified().ok()))),
            };
            parts.extend([name.to_string_lossy().replace('\\', "/"), contents]);
        }
        Some(Self { digest: fingerprint(parts), live })
    }

    pub fn has_changed(&self) -> bool {
        self.live.iter().any(|(file, then)| Stamp::of(file) != *then)
    }
}
