//! The ways in which an opponent's shape can follow from a hint.
//!
//! In `rps` it plays the hinted shape, the next one or the one after: that covers every depth of
//! second-guessing. Where there are too many such rotations to learn, or they mean nothing, the
//! turns are the shape itself, any that beats it, and any that it beats.

use crate::game::{Game, Outcome, Round, Shape};

const MOST_ROTATIONS: usize = 5;

pub(super) struct Turns(Vec<Turn>);

pub(super) struct Turn {
    /// For each shape, the hinted shapes that lead to it, and with what chance.
    pub sources: Vec<Vec<(usize, f32)>>,
    /// The share of all shapes that a hinted one leads to, on average.
    pub breadth: f32,
}

impl Turns {
    pub fn new(game: &Game) -> Self {
        let count = game.shape_count();
        let outcome = |mine, theirs| game.outcome(Round { mine, theirs });
        let rotated = |shape: Shape, by| Shape::new((shape.index() + by) % count);
        let is_circle = game
            .shapes()
            .all(|a| game.shapes().all(|b| outcome(a, b) == outcome(rotated(a, 1), rotated(b, 1))));
        if is_circle && count <= MOST_ROTATIONS {
            return Self(
                (0..count).map(|by| Turn::new(game, |hint, to| to == rotated(hint, by))).collect(),
            );
        }
        Self(vec![
            Turn::new(game, |hint, to| to == hint),
            Turn::new(game, |hint, to| outcome(to, hint) == Outcome::Win),
            Turn::new(game, |hint, to| outcome(to, hint) == Outcome::Loss),
        ])
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Turn> {
        self.0.iter()
    }
}

impl Turn {
    /// A hinted shape that leads nowhere leads anywhere.
    fn new(game: &Game, leads: impl Fn(Shape, Shape) -> bool) -> Self {
        let mut sources = vec![Vec::new(); game.shape_count()];
        for hint in game.shapes() {
            let mut ends: Vec<_> = game.shapes().filter(|&to| leads(hint, to)).collect();
            if ends.is_empty() {
                ends.extend(game.shapes());
            }
            for end in &ends {
                sources[end.index()].push((hint.index(), 1.0 / ends.len() as f32));
            }
        }
        let links: usize = sources.iter().map(Vec::len).sum();
        Self { sources, breadth: links as f32 / game.shape_count().pow(2) as f32 }
    }
}
