//! Other people's programs as strategies.
//!
//! [`command`], [`file`], [`openspiel`] and [`axelrod`] each turn what the user named into a
//! `Recipe`, and `program` makes that an entrant. Its players borrow a process from the `pool` or
//! `launch` one, and talk to it in its `dialect`. `blame` describes any fault. A bot runs from a
//! `snapshot` of its folder, `confine` lets it read only its `allow_list`, and its `inputs` are what
//! it has used of that. A `submission` is unpacked first.

mod allow_list;
pub(crate) mod axelrod;
mod blame;
pub(crate) mod command;
mod confine;
mod contents;
mod dialect;
mod echo;
pub(crate) mod file;
mod inputs;
mod languages;
mod launch;
mod memo;
pub(crate) mod openspiel;
mod parameters;
mod player;
mod pool;
mod process;
mod program;
mod python;
mod recipe;
mod resources;
mod scratch;
mod setup;
mod shared;
mod snapshot;
pub(crate) mod submission;
mod together;
mod turn;
mod variables;

use crate::bot_settings::{Convention, Limits};
pub(crate) use echo::Echo;
pub(crate) use inputs::{lost_network, ran_unconfined};
pub(crate) use resources::most_threads;
pub(crate) use setup::Setup;
use variables::Variables;
#[cfg(feature = "cli")]
pub(crate) use {memo::lock, process::shut_down};
