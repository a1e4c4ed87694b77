//! Work as it is handed in: archives, and the downloads of whole classes.
//!
//! [`entries`] reads a folder or an archive, and [`unpack`] writes what it holds to a [`Stage`],
//! from which bots run as from a snapshot. A [`Class`] has a stage for each student, whom `layout`
//! and `naming` tell apart, and the teacher's list of `names` may name. A student's [`Work`] picks its
//! bot by the `clues` in the download, once what was `renamed` has its name.

mod class;
mod clues;
mod entries;
mod layout;
mod names;
mod naming;
mod pick;
mod renamed;
mod stage;
mod title;
mod unpack;

pub(crate) use class::{Class, Student};
pub(crate) use entries::{archive_stem, is_archive, is_clutter};
pub(crate) use naming::is_a_students;
pub(crate) use pick::{Pick, Work};
pub(super) use stage::Stage;
pub(crate) use stage::Stages;
pub(crate) use unpack::{Unpacked, real_path};
