//! State that threads share, such as the caches of one operation's setup.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, so that bots can still be cleared up after a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Clones share the cache. All caches compare equal, as they are no part of a setup's meaning.
#[derive(Default)]
pub(super) struct Memo<T>(Arc<Mutex<T>>);

impl<T> Memo<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        lock(&self.0)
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
