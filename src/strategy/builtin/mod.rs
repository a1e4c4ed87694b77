//! The built-in strategies. A new one is a file here with a `BUILTIN`, and its line below.

use super::registry::Builtin;

macro_rules! register {
    ($($file:ident,)+) => {
        $(mod $file;)+
        pub(crate) const ALL: &[&Builtin] = &[$(&$file::BUILTIN),+];
    };
}

register! {
    random,
    copy,
    clever,
    frequency,
    predictive,
}
