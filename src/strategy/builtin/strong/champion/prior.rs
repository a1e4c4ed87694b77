//! What the champion expects of an opponent before the first round.

use super::predictors::{SELECTED, SINGLES, usual_rotation};
use super::rotations::ROTATIONS;
use super::row::{PREDICTORS, PerPredictor};

/// Weights that add up to 1.
pub(super) struct Prior {
    pub by_predictor: PerPredictor,
    pub by_rotation: [PerPredictor; ROTATIONS],
}

/// The relative weight of one predictor of each kind.
pub(super) struct Odds {
    pub counted: f32,
    pub single: f32,
    pub selected: f32,
    /// The weight of a predictor's likeliest rotation, relative to each of the others.
    pub usual_rotation: f32,
}

impl Prior {
    pub fn new(odds: Odds) -> Self {
        let weight = |i| match i {
            ..SINGLES => odds.counted,
            SINGLES..SELECTED => odds.single,
            _ => odds.selected,
        };
        let total: f32 = (0..PREDICTORS).map(weight).sum();
        let by_predictor = PerPredictor::from_fn(|i| weight(i) / total);
        let by_rotation = std::array::from_fn(|rotation| {
            PerPredictor::from_fn(|i| {
                let share = if rotation == usual_rotation(i) { odds.usual_rotation } else { 1.0 };
                by_predictor[i] * share / (odds.usual_rotation + (ROTATIONS - 1) as f32)
            })
        });
        Self { by_predictor, by_rotation }
    }
}
