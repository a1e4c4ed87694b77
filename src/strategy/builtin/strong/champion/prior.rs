//! What the champion expects of an opponent before the first round.

use super::hints::{Each, HINTS, PLAIN, REPLIES, SELECTED, SELECTED_TWICE};
use super::selectors::plays_against_me;

/// How many times likelier the obvious turn is than each other.
const OBVIOUS: f32 = 10.0;

/// Weights that add up to 1.
pub(super) struct Prior {
    pub by_hint: Each,
    pub by_turn: Vec<Each>,
}

impl Prior {
    pub fn new(turns: usize) -> Self {
        let total: f32 = (0..HINTS).map(weight).sum();
        let mut by_hint = Each::ZERO;
        by_hint.update(|hint, _| weight(hint) / total);
        let by_turn = (0..turns).map(|turn| {
            let mut weights = by_hint;
            weights.update(|hint, weight| {
                let odds = if turn == obvious_turn(hint) { OBVIOUS } else { 1.0 };
                weight * odds / (OBVIOUS + (turns - 1) as f32)
            });
            weights
        });
        Self { by_turn: by_turn.collect(), by_hint }
    }
}

/// Hints from counts are many and much alike, so each gets little.
fn weight(hint: usize) -> f32 {
    match hint {
        ..REPLIES => 0.6,
        REPLIES..SELECTED => 0.4,
        SELECTED..SELECTED_TWICE => 7.0,
        SELECTED_TWICE..PLAIN => 4.0,
        _ => 5.0,
    }
}

/// An opponent most likely plays a hint of its own shape (turn 0), and beats a hint of mine (turn 1).
fn obvious_turn(hint: usize) -> usize {
    // Hints from counts and plain ones come in twos: about their shapes, then about mine.
    let about_mine = hint % 2 == 1;
    usize::from(match hint {
        REPLIES..SELECTED => !about_mine,
        SELECTED..PLAIN => !plays_against_me(hint),
        _ => about_mine,
    })
}
