//! The library's environment, with arrays of observations and rewards.

use crate::callable::{Own, entrants};
use crate::observation;
use crate::values::{Format, Game};
use crate::waiting::{InputError, bad_option, raised, wait_for};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use roshambo::app::{self, EnvironmentOptions, MatchEnd, Steps};
use roshambo::{Round, Shape};
use std::sync::Arc;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// A copy whose match has ended, 1, 0 or -1 for how, the opponent, and any fault with its log.
type End = (usize, i32, String, Option<String>);

/// The copies' observations are in one flat array, which each call gives anew.
#[pyclass(module = "roshambo._engine")]
pub struct Environment {
    copies: app::Environment,
    game: roshambo::Game,
    /// The payoff of each shape against each.
    payoffs: Vec<f64>,
    /// Each copy's observation.
    seen: Vec<i64>,
    /// The length of one copy's part of `seen`.
    width: usize,
    /// A wait for a bot, or many copies, make it worth releasing the GIL.
    is_slow: bool,
}

// SAFETY: only a Rust program's own strategies may be tied to a thread, and a callable without a
// turn is not.
unsafe impl Send for Environment {}
// SAFETY: no method that takes `&self` touches a strategy.
unsafe impl Sync for Environment {}

#[pymethods]
impl Environment {
    #[new]
    fn new(options: &str, memory: usize, own: Vec<Own>, observer: &Bound<PyAny>) -> PyResult<Self> {
        let mut options = EnvironmentOptions::from_json(options).map_err(bad_option)?;
        options.bots.own = entrants(own, None)?;
        wait_for(observer.py(), Some(observer), &Arc::default(), move |observer, cancel| {
            let (copies, width) = (app::Environment::new(&options, observer, cancel)?, 2 * memory);
            let is_slow = copies.has_processes() || copies.copies() > 64;
            let (game, seen) = (copies.game().clone(), vec![0; copies.copies() * width]);
            let row = |mine| game.shapes().map(move |theirs| Round { mine, theirs });
            let payoffs = game.shapes().flat_map(row).map(|round| game.payoff(round)).collect();
            Ok(Self { copies, game, payoffs, seen, width, is_slow })
        })
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.game.clone())
    }

    #[getter]
    fn format(&self) -> Format {
        self.copies.format().into()
    }

    /// Starts the next match of each of these copies, or the first of a new seed.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<(usize, Option<u64>)>) -> Array<'py, i64> {
        self.with(py, |it| seeds.into_iter().for_each(|(copy, seed)| it.begin(copy, seed)));
        PyArray1::from_slice(py, &self.seen)
    }

    /// A round of the only copy.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Array<'py, i64>, f64, Option<End>)> {
        if !self.copies.is_in_play(0) {
            return Err(InputError::new_err("no match is in play; reset the environment first"));
        }
        let mut reward = [0.0];
        let mut ends =
            self.with(py, |it| it.play(&[shape(action)], &mut reward)).map_err(raised)?;
        Ok((PyArray1::from_slice(py, &self.seen), reward[0], ends.pop()))
    }

    /// A round of each copy, but for those whose match is over, which start their next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<(Array<'py, i64>, Array<'py, f64>, Vec<End>)> {
        let shapes = shapes(actions.as_slice()?);
        let mut rewards = vec![0.0; shapes.len()];
        let ends = self.with(py, |it| it.play(&shapes, &mut rewards)).map_err(raised)?;
        Ok((PyArray1::from_slice(py, &self.seen), rewards.into_pyarray(py), ends))
    }
}

impl Environment {
    fn with<T: Send>(&mut self, py: Python, work: impl FnOnce(&mut Self) -> T + Send) -> T {
        if self.is_slow { py.detach(|| work(self)) } else { work(self) }
    }

    fn begin(&mut self, copy: usize, seed: Option<u64>) {
        self.copies.reset(copy, seed);
        observation::clear(&mut self.seen[copy * self.width..][..self.width], &self.game);
    }

    fn play(&mut self, shapes: &[Shape], rewards: &mut [f64]) -> roshambo::Result<Vec<End>> {
        let Steps { rounds, ends, .. } = self.copies.step(shapes)?;
        let (payoffs, count) = (&self.payoffs[..], self.game.shape_count());
        let mut absent = Vec::new();
        let mut take = |copy, round: Option<Round>, reward: &mut f64, seen: &mut [i64]| {
            let Some(round) = round else { return absent.push(copy) };
            *reward = payoffs[round.mine.index() * count + round.theirs.index()];
            observation::add(seen, round);
        };
        let copies = rounds.iter().zip(rewards).enumerate();
        // With the usual memory of one round, the loop has nothing to shift.
        match self.width {
            2 => (copies.zip(self.seen.as_chunks_mut::<2>().0))
                .for_each(|((copy, (&round, reward)), seen)| take(copy, round, reward, seen)),
            width => (copies.zip(self.seen.chunks_exact_mut(width)))
                .for_each(|((copy, (&round, reward)), seen)| take(copy, round, reward, seen)),
        }
        absent.retain(|copy| ends.binary_search_by_key(copy, |it| it.copy).is_err());
        let ends = ends.iter().map(ended).collect();
        absent.into_iter().for_each(|copy| self.begin(copy, None));
        Ok(ends)
    }
}

/// A number that is out of range stays an illegal move.
pub fn shape(action: i64) -> Shape {
    Shape::new(action.try_into().unwrap_or(usize::MAX))
}

/// Without a test for each, the processor converts many at a time.
fn shapes(actions: &[i64]) -> Vec<Shape> {
    match u8::try_from(actions.iter().fold(0, |all, action| all | action)) {
        Ok(_) => actions.iter().map(|&action| Shape::new((action as u8).into())).collect(),
        Err(_) => actions.iter().copied().map(shape).collect(),
    }
}

fn ended(MatchEnd { copy, outcome, opponent, fault, .. }: &MatchEnd) -> End {
    let fault = fault.as_ref().map(|it| format!("{}\n{}", it.detail(), it.log()).trim_end().into());
    (*copy, outcome.margin(), opponent.clone(), fault)
}
