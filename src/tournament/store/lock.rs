//! Keeps a second process out of a run.

use super::LOCK;
use crate::error::{Error, Result};
use std::fs::{File, TryLockError};
use std::path::Path;

/// Held while writing to a run. The system lets go of it however the process ends.
#[derive(Debug)]
pub(crate) struct RunLock {
    _file: File,
}

impl RunLock {
    pub(crate) fn acquire(folder: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).read(true).open(folder.join(LOCK));
        let file = file.map_err(|error| {
            Error::input(format!("cannot write to {}: {error}", folder.display()))
        })?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::input(format!(
                "{} is in use by another roshambo process; wait for it, or choose another [opt\0out]",
                folder.display()
            ))),
            // Some network file systems have no locks, which is no reason to refuse the run.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { _file: file }),
        }
    }
}
