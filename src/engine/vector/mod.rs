//! The vector loop: hundreds of matches of one pair side by side, with the plain loop's moves.
//!
//! The shapes of a round are one vector for each shape, with the lanes that played it.

mod batch;
mod chooser;
mod counter;
mod scoreboard;
mod table;
#[cfg(test)]
mod tests;

use super::{Pair, Played};
use crate::dice::{Key, MATCHES_PER_BLOCK};
use crate::lanes::{Lanes, WithLanes};
use crate::strategy::Form;
use batch::Batch;
use std::ops::Range;

/// A table's kernel works through every cell each round, so past this the plain loop is faster.
const MOST_TABLE_CELLS: usize = 1 << 15;

/// One side's strategy in every lane.
trait Kernel<V> {
    /// Starts the matches from `first`.
    fn begin(&mut self, first: u64);

    /// Takes in the last round, if there was one, and fills `shapes` for the next.
    fn choose(&mut self, turn: &Turn<V>, shapes: &mut [V]);
}

/// What a kernel knows when it chooses.
struct Turn<'a, V> {
    /// Counted from 0.
    round: u32,
    /// The lanes whose matches go on. What happens in the others does not matter.
    live: V,
    /// The shapes of the last round.
    mine: &'a [V],
    theirs: &'a [V],
}

pub(super) fn can_play(pair: &Pair) -> bool {
    let has_kernel = |form: &Form| match form {
        Form::Table(table) => table.chances().row_count() * table.shape_count() <= MOST_TABLE_CELLS,
        Form::Counter(_) => pair.game.shape_count() <= counter::MOST_SHAPES,
        Form::Code(_) | Form::Program(_) => false,
    };
    pair.format.max_rounds.is_some()
        && pair.entrants.iter().all(|entrant| has_kernel(&entrant.form))
}

fn kernel<V: Lanes>(form: &Form, key: Key) -> Box<dyn Kernel<V>> {
    match form {
        Form::Table(table) => Box::new(table::TableKernel::new(table, key)),
        Form::Counter(counter) => counter::kernel(counter, key),
        Form::Code(_) | Form::Program(_) => {
            unreachable!("`can_play` admits only tables and counters")
        }
    }
}

/// Some matches of a pair that [`can_play`].
pub(crate) struct Job<'a> {
    pub pair: &'a Pair<'a>,
    pub matches: Range<u64>,
    pub keep_records: bool,
}

impl WithLanes for Job<'_> {
    type Output = Played;

    fn run<V: Lanes>(self) -> Played {
        let Range { start, end } = self.matches;
        let mut batch = Batch::<V>::new(self.pair);
        let mut played = Played::default();
        for first in (start - start % MATCHES_PER_BLOCK as u64..end).step_by(V::COUNT) {
            V::enter(
                #[inline(always)]
                || {
                    batch.begin(
                        first,
                        V::before(end - first) & !V::before(start.saturating_sub(first)),
                    );
                    while !batch.scoreboard.is_over() {
                        batch.play_round();
                    }
                    batch.scoreboard.add_to(&mut played, self.keep_records);
                },
            );
        }
        played
    }
}
