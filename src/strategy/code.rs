//! A strategy that is ordinary Rust code, for one match or for many in lockstep.

use super::Strategy;
use crate::dice::Dice;
use crate::game::{Format, Game, Round, Shape};
use std::sync::Arc;

/// Makes a strategy's state for each match.
#[derive(Clone)]
pub(crate) struct Code(pub(super) Arc<dyn Factory>);

impl Code {
    /// The format's first target is the strategy's own.
    pub(crate) fn new<S: Strategy + 'static>(
        start: impl Fn(&Game, &Format) -> S + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(start))
    }

    pub(crate) fn start(&self, game: &Game, format: &Format) -> Box<dyn Strategy> {
        self.0.start(game, format)
    }

    pub(crate) fn lockstep(&self) -> Box<dyn Lockstep> {
        self.0.clone().lockstep()
    }
}

/// One side of many matches that advance a round at a time. One virtual call serves them all, so
/// the strategy's own code is inlined and the processor can overlap several matches.
pub(crate) trait Lockstep {
    /// Drops any earlier matches, and starts `count` new ones that alternate between the formats.
    fn begin(&mut self, game: &Game, formats: &[Format; 2], count: usize);

    /// Starts one match at this index, which may be one past the last.
    fn begin_at(&mut self, index: usize, game: &Game, format: &Format);

    /// Tells each live match its last round, if there was one, and takes its next shape.
    fn step(&mut self, step: Step);
}

/// One round of many matches. All but `live` have an item for each match.
pub(crate) struct Step<'a> {
    /// The indices of the matches that are still in play.
    pub live: &'a [u16],
    /// This side's shapes in the last round, and the opponent's.
    pub last: Option<[&'a [u8]; 2]>,
    pub dice: &'a mut [Dice],
    pub chosen: &'a mut [u8],
}

/// Hides the type of a strategy's state.
pub(super) trait Factory: Send + Sync {
    fn start(&self, game: &Game, format: &Format) -> Box<dyn Strategy>;
    fn lockstep(self: Arc<Self>) -> Box<dyn Lockstep>;
}

impl<S: Strategy + 'static, F: Fn(&Game, &Format) -> S + Send + Sync + 'static> Factory for F {
    fn start(&self, game: &Game, format: &Format) -> Box<dyn Strategy> {
        Box::new(self(game, format))
    }

    fn lockstep(self: Arc<Self>) -> Box<dyn Lockstep> {
        Box::new(States { start: self, states: Vec::new() })
    }
}

struct States<F, S> {
    start: Arc<F>,
    states: Vec<S>,
}

impl<S: Strategy, F: Fn(&Game, &Format) -> S> Lockstep for States<F, S> {
    fn begin(&mut self, game: &Game, formats: &[Format; 2], count: usize) {
        self.states.clear();
        self.states.extend((0..count).map(|index| (self.start)(game, &formats[index % 2])));
    }

    fn begin_at(&mut self, index: usize, game: &Game, format: &Format) {
        let state = (self.start)(game, format);
        match self.states.get_mut(index) {
            Some(before) => *before = state,
            None => self.states.push(state),
        }
    }

    fn step(&mut self, step: Step) {
        step_all(&mut self.states, step.live, step.last, step.dice, step.chosen);
    }
}

/// The slices are arguments so that the compiler knows that they do not overlap.
fn step_all<S: Strategy>(
    states: &mut [S],
    live: &[u16],
    last: Option<[&[u8]; 2]>,
    dice: &mut [Dice],
    chosen: &mut [u8],
) {
    // With equal lengths, one bounds check serves all the slices.
    let count = states.len();
    let (dice, chosen) = (&mut dice[..count], &mut chosen[..count]);
    let last = last.map(|[mine, theirs]| [&mine[..count], &theirs[..count]]);
    for &index in live {
        let index = usize::from(index);
        let state = &mut states[index];
        if let Some([mine, theirs]) = last {
            let (mine, theirs) = (Shape::new(mine[index].into()), Shape::new(theirs[index].into()));
            state.observe(Round { mine, theirs });
        }
        chosen[index] = state.choose(&mut dice[index]).index() as u8;
    }
}
