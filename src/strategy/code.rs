//! A strategy that is ordinary Rust code, for one match or for many in lockstep.

use super::Strategy;
use crate::dice::Dice;
use crate::game::{Format, Game, Round, Shape};
use std::sync::Arc;

/// Makes a strategy's state for each match.
#[derive(Clone)]
pub(crate) struct Code(Arc<dyn Factory>);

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
/// the strategy's own code is inlined, and the processor works on several matches at once.
pub(crate) trait Lockstep {
    /// Drops any matches before, and starts some that take the two formats in turn.
    fn begin(&mut self, game: &Game, formats: &[Format; 2], count: usize);

    /// Starts one match in this place, or in a new one just after the last.
    fn begin_at(&mut self, place: usize, game: &Game, format: &Format);

    /// Tells each live match its last round, if there was one, and takes its next shape.
    fn step(&mut self, step: Step);
}

/// One round of many matches. All but `live` have an item for each match.
pub(crate) struct Step<'a> {
    /// The places of the matches that go on.
    pub live: &'a [u16],
    /// This side's shapes in the last round, and the opponent's.
    pub last: Option<[&'a [u8]; 2]>,
    pub dice: &'a mut [Dice],
    pub chosen: &'a mut [u8],
}

/// Hides the type of a strategy's state.
trait Factory: Send + Sync {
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
        self.states.extend((0..count).map(|place| (self.start)(game, &formats[place % 2])));
    }

    fn begin_at(&mut self, place: usize, game: &Game, format: &Format) {
        let state = (self.start)(game, format);
        match self.states.get_mut(place) {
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
    // With equal lengths, one check of a place serves them all.
    let count = states.len();
    let (dice, chosen) = (&mut dice[..count], &mut chosen[..count]);
    let last = last.map(|[mine, theirs]| [&mine[..count], &theirs[..count]]);
    for &place in live {
        let place = usize::from(place);
        let state = &mut states[place];
        if let Some([mine, theirs]) = last {
            let (mine, theirs) = (Shape::new(mine[place].into()), Shape::new(theirs[place].into()));
            state.observe(Round { mine, theirs });
        }
        chosen[place] = state.choose(&mut dice[place]).index() as u8;
    }
}
