//! The limits on what one submission may unpack to.

use super::entries::{Entry, Kind};
use crate::bot::dialect::brief;
use crate::text::grouped;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

const MAX_MEGABYTES: u64 = 200;
const MAX_FILES: u64 = 10_000;
const MAX_STEPS: usize = 64;

/// What one submission has used, the archives in it included.
#[derive(Default)]
pub(super) struct Budget {
    bytes: AtomicU64,
    files: AtomicU64,
}

impl Budget {
    /// Counts an entry's declared size, so that a refusal comes before anything is written.
    pub fn admit(&self, entry: &Entry) -> io::Result<()> {
        let size = if let Kind::File { size, .. } = entry.kind { size } else { 0 };
        let add = |count: &AtomicU64, more: u64| count.fetch_add(more, Ordering::Relaxed) + more;
        let name = || brief(&entry.steps.join("/"), 80);
        let cause = if entry.escapes() {
            format!("the path {} leads out of its folder", name())
        } else if entry.steps.len() > MAX_STEPS {
            format!("the path {} is more than {MAX_STEPS} folders deep", name())
        } else if add(&self.bytes, size.min(u32::MAX.into())) > MAX_MEGABYTES << 20 {
            format!("it comes to more than {MAX_MEGABYTES} MB, the limit for a submission")
        } else if add(&self.files, 1) > MAX_FILES {
            format!("it has more than {} files, the limit for a submission", grouped(MAX_FILES))
        } else {
            return Ok(());
        };
        Err(io::Error::other(cause))
    }
}
