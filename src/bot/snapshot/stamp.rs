//! Tells that a file has changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

/// On Unix it changes with every write, even if the contents and the time are then put back.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(in crate::bot) struct Stamp {
    pub length: u64,
    changed: SystemTime,
    inode: u64,
}

impl Stamp {
    /// Follows symbolic links. `None` if the file does not exist.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::from)
    }

    /// A time in the future comes from another machine's clock, and tells nothing.
    pub fn is_after(&self, time: SystemTime) -> bool {
        time < self.changed && self.changed <= SystemTime::now()
    }
}

impl From<&Metadata> for Stamp {
    #[cfg(unix)]
    fn from(data: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let seconds = data.ctime().try_into().unwrap_or_default();
        let changed =
            SystemTime::UNIX_EPOCH + std::time::Duration::new(seconds, data.ctime_nsec() as u32);
        Self { length: data.len(), changed, inode: data.ino() }
    }

    #[cfg(not(unix))]
    fn from(data: &Metadata) -> Self {
        Self {
            length: data.len(),
            changed: data.modified().unwrap_or(SystemTime::UNIX_EPOCH),
            inode: 0,
        }
    }
}
