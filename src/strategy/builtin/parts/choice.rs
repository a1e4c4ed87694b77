//! Ways to get from evidence to a shape.

use crate::dice::Dice;
use crate::game::{Game, Round, Shape};

pub(crate) fn uniform(game: &Game, dice: &mut Dice) -> Shape {
    Shape::new(dice.below(game.shape_count()))
}

/// One of the shapes that beat a guess; any shape if there is no guess, or nothing beats it.
#[inline]
pub(crate) fn beat(game: &Game, guess: Option<Shape>, dice: &mut Dice) -> Shape {
    match guess.map_or(&[][..], |guess| game.winners_against(guess)) {
        [] => uniform(game, dice),
        &[only] => only,
        winners => dice.pick(winners),
    }
}

/// 1, 0 or -1 for the side that plays `mine`.
#[inline]
pub(crate) fn payoff(game: &Game, mine: Shape, theirs: Shape) -> f64 {
    game.outcome(Round { mine, theirs }).margin().into()
}

/// One of the shapes that gain most against an opponent who plays by these weights.
pub(crate) fn best_reply(game: &Game, weights: &[f64], dice: &mut Dice) -> Shape {
    let (mut best, mut most, mut equals) = (Shape::new(0), f64::NEG_INFINITY, 0);
    for mine in game.shapes() {
        let gains = game.shapes().zip(weights).map(|(theirs, it)| it * payoff(game, mine, theirs));
        let gain: f64 = gains.sum();
        if gain > most {
            (best, most, equals) = (mine, gain, 1);
        } else if gain == most {
            equals += 1;
            if dice.below(equals) == 0 {
                best = mine;
            }
        }
    }
    best
}

/// A place, drawn in proportion to its weight; any place if they are all 0.
pub(crate) fn weighted(weights: &[f64], dice: &mut Dice) -> usize {
    let total: f64 = weights.iter().sum();
    if total <= 0.0 {
        return dice.below(weights.len());
    }
    let draw = dice.unit() * total;
    let mut sum = 0.0;
    let passed = weights[..weights.len() - 1].iter().filter(|&weight| {
        sum += weight;
        sum <= draw
    });
    passed.count()
}

/// The first place that holds the largest value.
#[inline]
pub(crate) fn first_best<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> usize {
    let best =
        values.into_iter().enumerate().reduce(|best, it| if it.1 > best.1 { it } else { best });
    best.map_or(0, |(place, _)| place)
}

/// A value after one more round of decay. It drops to 0 before it gets so small that arithmetic
/// on it is slow.
#[inline]
pub(crate) fn faded(value: f64, decay: f64) -> f64 {
    if value.abs() < 1e-200 { 0.0 } else { value * decay }
}
