//! A cache for one operation, kept in a setup that is cloned and compared.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones share the cache. All caches compare equal, as they are no part of a setup's meaning.
#[derive(Default)]
pub(super) struct Memo<T>(Arc<Mutex<T>>);

impl<T> Memo<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
