//! The kernel for each form of strategy.

use super::bytes::ShapeBytes;
use super::kernel::Kernel;
use super::{code, column, counter, machine, table};
use crate::dice::Key;
use crate::engine::Pair;
use crate::lanes::Lanes;
use crate::strategy::Form;

/// A table's kernel visits every node and row each round, so beyond this a lookup is faster.
const MAX_NODES_AND_ROWS: usize = 2000;
/// The limit on nodes and rows times shapes, which matters in large games.
const MAX_CELLS: usize = 1 << 15;

/// Whether a strategy plays all lanes at once, in ANDs and ORs.
pub(crate) fn is_bit_sliced(form: &Form) -> bool {
    match form {
        Form::Table(table) => {
            let size = table.diagram().nodes.len() + table.chances().row_count();
            size <= MAX_NODES_AND_ROWS.min(MAX_CELLS / table.shape_count())
        }
        Form::Counter(counter) => counter.response().shape_count() <= counter::MAX_SHAPES,
        Form::Columns(_) | Form::Code(_) | Form::Program(_) => false,
    }
}

pub(super) fn kernel<V: Lanes>(form: &Form, pair: &Pair, key: Key) -> Box<dyn Kernel<V>> {
    // Most strategies clone the game for each match, so threads must not share its reference count.
    let (game, bytes) = (|| pair.game.unshared(), || ShapeBytes::new(pair.format.noise > 0.0));
    match form {
        Form::Table(table) if is_bit_sliced(form) && table.has_states() => {
            Box::new(machine::MachineKernel::new(table, key))
        }
        Form::Table(table) if is_bit_sliced(form) => Box::new(table::TableKernel::new(table, key)),
        Form::Counter(counter) if is_bit_sliced(form) => counter::kernel(counter, key),
        Form::Columns(columns) => {
            let stepper = columns.stepper(&game(), &pair.format);
            Box::new(column::ColumnKernel::new(stepper, key, bytes()))
        }
        _ => {
            let code = form.to_code().expect("bots play on the plain loop");
            Box::new(code::CodeKernel::new(&code, game(), key, bytes(), form.die()))
        }
    }
}
