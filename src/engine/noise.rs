//! The chance that a move is replaced by a uniformly random shape.

use crate::dice::{Chances, Key, Rolls};
use crate::game::{Game, Shape};

/// The chances of each shape replacing a move, and then of the move being kept.
pub(super) fn chances(game: &Game, noise: f64) -> Option<Chances> {
    (noise > 0.0).then(|| {
        let each = noise / game.shape_count() as f64;
        Chances::new(&[game.shapes().map(|_| each).chain([1.0 - noise]).collect()])
    })
}

pub(super) struct Noise {
    chances: Chances,
    rolls: Rolls,
}

impl Noise {
    pub fn new(chances: Chances, key: Key) -> Self {
        Self { rolls: Rolls::new(key.for_noise(), chances.die()), chances }
    }

    pub fn begin(&mut self, index: u64) {
        self.rolls.begin(index);
    }

    pub fn apply(&mut self, game: &Game, chosen: Shape) -> Shape {
        applied(&self.chances, self.rolls.next_roll(), game, chosen)
    }
}

/// The shape that is played, given the chosen one and a roll of the noise die.
pub(super) fn applied(chances: &Chances, roll: u32, game: &Game, chosen: Shape) -> Shape {
    let choice = chances.choice(0, roll);
    if choice < game.shape_count() { Shape::new(choice) } else { chosen }
}
