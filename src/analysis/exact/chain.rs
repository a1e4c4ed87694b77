//! What can happen in one round.

use crate::error::{Result, ensure};
use crate::game::{Game, Round, Shape};
use crate::strategy::Table;
use crate::strategy::table::Recent;
use crate::text::grouped;
use crate::tournament::Points;
use std::collections::{BTreeMap, HashMap};

/// Limits the pairs of shapes that are weighed, over all states.
const MAX_PAIRS: usize = 4_000_000;

/// Who the first side plays.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Opponent<'a> {
    Table(&'a Table),
    /// Knows the table, the score and the round, and maximises its expected points. Among equally
    /// good shapes, it takes the one that ends the match soonest.
    Best(Points),
}

/// A state is the rows that the tables are in, and the rounds that they will still remember.
/// The match starts in state 0.
pub(super) struct Chain {
    /// For each state and each choice that the opponent has in it, the ways that a round can go.
    pub states: Vec<Vec<Vec<Step>>>,
    /// Every [gain](Game::gain) that a step has for the first side.
    pub gains: Vec<i32>,
}

pub(super) struct Step {
    pub chance: f64,
    /// An index in [`Chain::gains`].
    pub gain: usize,
    pub next: usize,
}

/// The shapes that may be played, with their chances.
type Mix = Vec<(Shape, f64)>;

impl Chain {
    pub fn new(game: &Game, noise: f64, table: &Table, opponent: Opponent) -> Result<Self> {
        // A table's state: its current row, and the rounds that it will still look at later.
        let state = |table: &Table| {
            let kept = table.memory().saturating_sub(1);
            let table = table.clone();
            move |recent: Recent| (table.row(recent), recent.only(kept))
        };
        let (my_state, their_state) = match opponent {
            Opponent::Table(theirs) => (state(table), Some(state(theirs))),
            Opponent::Best(_) => (state(table), None),
        };
        let rows = |recent: Recent| {
            (my_state(recent), their_state.as_ref().map(|of| of(recent.flipped())))
        };
        let mut known = HashMap::from([(rows(Recent::default()), 0)]);
        // For each state, an example of rounds that lead to it.
        let mut examples = vec![Recent::default()];
        let (mut states, mut gains, mut pairs) = (Vec::new(), Vec::new(), 0);
        while let Some(&last) = examples.get(states.len()) {
            let mine = with_noise(game, noise, |shape| table.probabilities(last)[shape.index()]);
            let choices = choices(game, noise, opponent, last.flipped());
            pairs += mine.len() * choices.iter().map(Vec::len).sum::<usize>();
            ensure!(
                pairs <= MAX_PAIRS,
                "this is too large to solve, with over {} ways for a round to go; \
                 estimate its odds with `roshambo tournament`",
                grouped(MAX_PAIRS as u64)
            );
            let mut state_after = |round| {
                *known.entry(rows(last.then(round))).or_insert_with(|| {
                    examples.push(last.then(round));
                    examples.len() - 1
                })
            };
            let steps = |theirs| steps(game, &mine, theirs, &mut gains, &mut state_after);
            states.push(choices.iter().map(steps).collect());
        }
        Ok(Self { states, gains })
    }

    pub fn step_count(&self) -> u64 {
        self.states.iter().flatten().map(|steps| steps.len() as u64).sum()
    }
}

/// A table has no choice, and a free opponent has one for each shape.
fn choices(game: &Game, noise: f64, opponent: Opponent, last: Recent) -> Vec<Mix> {
    match opponent {
        Opponent::Table(table) => {
            vec![with_noise(game, noise, |shape| table.probabilities(last)[shape.index()])]
        }
        Opponent::Best(_) => (game.shapes())
            .map(|chosen| with_noise(game, noise, |shape| f64::from(shape == chosen)))
            .collect(),
    }
}

fn with_noise(game: &Game, noise: f64, intended: impl Fn(Shape) -> f64) -> Mix {
    let each = noise / game.shape_count() as f64;
    let mix = game.shapes().map(|shape| (shape, (1.0 - noise) * intended(shape) + each));
    mix.filter(|&(_, chance)| chance > 0.0).collect()
}

/// Rounds that have the same payoff and lead to the same state are one step.
fn steps(
    game: &Game,
    mine: &Mix,
    theirs: &Mix,
    gains: &mut Vec<i32>,
    mut state_after: impl FnMut(Round) -> usize,
) -> Vec<Step> {
    let mut chances = BTreeMap::new();
    for &(mine, my_chance) in mine {
        for &(theirs, their_chance) in theirs {
            let shapes = Round { mine, theirs };
            *chances.entry((state_after(shapes), game.gain(shapes))).or_insert(0.0) +=
                my_chance * their_chance;
        }
    }
    let step = |((next, gain), chance)| {
        let known = gains.iter().position(|&it| it == gain);
        let index = known.unwrap_or(gains.len());
        gains.extend(known.is_none().then_some(gain));
        Step { chance, gain: index, next }
    };
    chances.into_iter().map(step).collect()
}
