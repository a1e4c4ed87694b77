//! Strategies: the trait, the forms that one can take, and the registry of built-ins.

mod arguments;
pub(crate) mod builtin;
mod cause;
mod code;
mod column;
mod counter;
mod definition;
mod entrant;
mod fallible;
mod parameter;
mod platform;
mod program;
pub(crate) mod registry;
pub(crate) mod sweep;
pub(crate) mod table;
pub(crate) mod table_file;
mod variant;

pub(crate) use arguments::{Arguments, Defaults, Tunable, json_value, value_text};
pub(crate) use cause::{Cause, Causes};
pub(crate) use code::{Code, Lockstep, Step};
pub(crate) use column::{
    Blueprint, ColumnStep, ColumnStrategy, Columns, Rounds, Stepper, each_column,
};
pub(crate) use counter::{Context, Counter};
pub(crate) use definition::{Builtin, DILEMMA, FREECODECAMP, Games};
pub use entrant::Entrant;
pub(crate) use entrant::{ChosenFile, Form};
pub use fallible::FallibleStrategy;
pub(crate) use parameter::{Kind, Parameter, Values};
pub(crate) use platform::Platform;
pub(crate) use program::{Digests, FaultKind, Noisy, Player, Program, Provenance};
pub use program::{Fault, Seat};
#[cfg(not(target_family = "wasm"))]
pub(crate) use program::{PLAYING_THREADS, Profile};
pub(crate) use table::Table;
pub(crate) use variant::Variant;

use crate::dice::Dice;
use crate::game::{Round, Shape};

/// A way to choose shapes, for the length of one match. Each match gets a new value, so nothing
/// carries over from the one before. A thread may play hundreds of matches at once, a round of
/// each in turn.
pub trait Strategy {
    /// The shape for the next round. Take all chance from `dice`, and the match is repeatable.
    fn choose(&mut self, dice: &mut Dice) -> Shape;

    /// What was played. Under noise, `round.mine` may not be the shape that was chosen.
    fn observe(&mut self, round: Round);
}
