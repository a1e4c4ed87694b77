//! Building blocks that several strategies share.

mod adapters;
mod choice;
mod contexts;
mod hashed_rows;
mod matcher;
mod rules;
mod stream;
mod weight;

pub(super) use adapters::on_columns;
pub(super) use choice::{ArgMax, argmax, weighted, weighted_by};
pub(super) use contexts::{Contexts, Layout};
pub(super) use matcher::{Continuation, LONGEST_MATCH, Matcher, WIDEST_WINDOW, matcher_bytes};
pub(super) use rules::ColumnRules;
pub(super) use stream::Stream;

/// What a strategy on columns needs.
pub(super) mod prelude {
    pub(crate) use super::weight::Weight;
    pub(crate) use crate::dice::ColumnDice;
    pub(crate) use crate::game::{Format, Game};
    pub(crate) use crate::lanes::{Column, Int, Lanes, Mask, Operand, Real};
    pub(crate) use crate::strategy::{
        Blueprint, Builtin, ColumnStrategy, Form, Rounds, Stepper, each_column,
    };
}
