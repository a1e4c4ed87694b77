//! What an agent sees: both shapes of each of the last rounds, the latest first. Every environment
//! and every policy gets it from here.

use crate::values::Game;
use numpy::PyArray1;
use pyo3::prelude::*;
use roshambo::Round;

/// A round that has not been played has the number of shapes.
pub fn clear(seen: &mut [i64], game: &roshambo::Game) {
    seen.fill(game.shape_count() as i64);
}

#[inline]
pub fn add(seen: &mut [i64], Round { mine, theirs }: Round) {
    let rounds = seen.as_chunks_mut().0;
    if rounds.len() > 1 {
        rounds.copy_within(..rounds.len() - 1, 1);
    }
    rounds[0] = [mine, theirs].map(|shape| shape.index() as i64);
}

/// One side's observation in one match.
#[pyclass(module = "roshambo._engine")]
pub struct Memory(Vec<i64>);

#[pymethods]
impl Memory {
    #[new]
    fn new(game: &Game, rounds: usize) -> Self {
        let mut seen = vec![0; 2 * rounds];
        clear(&mut seen, &game.0);
        Self(seen)
    }

    fn add(&mut self, mine: usize, theirs: usize) {
        let [mine, theirs] = [mine, theirs].map(roshambo::Shape::new);
        add(&mut self.0, Round { mine, theirs });
    }

    /// A new array each time.
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_slice(py, &self.0)
    }
}
