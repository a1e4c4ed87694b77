//! Precedence between two sources of options.

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) trait Combine {
    /// These options, with those of `lower` wherever they are unset.
    #[must_use]
    fn combine(self, lower: Self) -> Self;
}

impl<T> Combine for Option<T> {
    fn combine(self, lower: Self) -> Self {
        self.or(lower)
    }
}

impl Combine for bool {
    fn combine(self, lower: Self) -> Self {
        self || lower
    }
}

impl Combine for String {
    fn combine(self, lower: Self) -> Self {
        if self.is_empty() { lower } else { self }
    }
}

impl Combine for PathBuf {
    fn combine(self, lower: Self) -> Self {
        if self.as_os_str().is_empty() { lower } else { self }
    }
}

/// A list of SPECs or names is replaced whole.
impl Combine for Vec<String> {
    fn combine(self, lower: Self) -> Self {
        if self.is_empty() { lower } else { self }
    }
}

/// Paths add up, so that hiding one more file reveals no other.
impl Combine for Vec<PathBuf> {
    fn combine(self, lower: Self) -> Self {
        [lower, self].concat()
    }
}

impl<K: Ord, V> Combine for BTreeMap<K, V> {
    fn combine(self, mut lower: Self) -> Self {
        lower.extend(self);
        lower
    }
}
