//! Rock-paper-scissors tournaments that are fast, exactly repeatable and honest about uncertainty.
//!
//! This is the library behind the `roshambo` command. Implement [`Strategy`], enter it in a
//! [`Tournament`] beside the built-ins, tables and bots, and read or write the [`Results`].
//!
//! ```
#![doc = include_str!("../examples/own_strategy.rs")]
//! ```
//!
//! For all that the command does, such as stored runs, progress and cancelling, see [`app`]. The
//! default feature `cli` only builds the command, so a library can leave it out. Without it the
//! library also builds for `wasm32-unknown-unknown`, where it has no files, bots or benchmarks.

// Prompts and commentary have no user but the command, whose build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

// Each module uses only those above it.
mod message;

mod error;

mod cancel;

mod observer;

mod unicode;
mod windows;

mod text;

mod choice;

mod fields;

mod options;

mod files;

mod sheet;

mod game;

mod lanes;

mod dice;

mod strategy;

mod bot_settings;

#[cfg_attr(target_family = "wasm", path = "bot/unsupported.rs")]
mod bot;

mod engine;

mod tournament;

mod search;

mod analysis;

mod tuning;

mod recorded;

mod report;

// This and `cli` serve this package's own programs, and may change in any release.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod bench;

pub mod app;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use analysis::Standing;
pub use cancel::Cancel;
pub use dice::Dice;
pub use engine::Tally;
pub use error::{Error, ErrorKind, Result};
pub use game::{Format, Game, Outcome, Round, Shape};
pub use message::Message;
pub use observer::{Event, Observer, Progress};
pub use strategy::{Entrant, FallibleStrategy, Fault, Seat, Strategy};
pub use tournament::{Results, Tournament};

/// The manual's examples are tests too.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
