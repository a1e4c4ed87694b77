//! Seeded, exactly uniform draws, for one match or for many side by side.
//!
//! Every draw comes from ChaCha8 under a [`Key`], and has an address that does not depend on what
//! else was played. `docs/repeatability.md` has the layout.

mod chances;
mod die;
mod key;
mod rolls;
mod stream;

pub(crate) use chances::Chances;
pub(crate) use die::Die;
pub(crate) use key::{Key, digest, fingerprint, hex};
pub(crate) use rolls::Rolls;
pub use stream::Dice;
