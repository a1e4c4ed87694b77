//! Payoffs from tallies: observed, or drawn from their posterior.

use super::Payoffs;
use crate::dice::Dice;
use crate::engine::Tally;
use crate::tournament::Points;

/// With dice, each pair's chances of a win, a draw and a loss are drawn from their posterior under
/// Jeffreys's prior, so that a pair that one side always won still varies.
pub(super) fn payoffs(
    tallies: &[Vec<Tally>],
    points: &Points,
    mut dice: Option<&mut Dice>,
) -> Payoffs {
    let Points { win, draw, loss } = *points;
    let mut payoffs = vec![vec![(win + loss) / 2.0; tallies.len()]; tallies.len()];
    for (a, row) in tallies.iter().enumerate() {
        for (b, tally) in row.iter().enumerate().skip(a).filter(|(_, it)| it.matches() > 0) {
            let counts = [tally.wins, tally.draws, tally.losses].map(|count| count as f64);
            let [wins, draws, losses] =
                counts.map(|count| dice.as_mut().map_or(count, |dice| gamma(count + 0.5, dice)));
            let [mine, theirs] = [(wins, losses), (losses, wins)].map(|(won, lost)| {
                (won * win + draws * draw + lost * loss) / (wins + draws + losses)
            });
            let mean = mine.midpoint(theirs);
            (payoffs[a][b], payoffs[b][a]) = if a == b { (mean, mean) } else { (mine, theirs) };
        }
    }
    payoffs
}

/// Wilson and Hilferty's approximation: the cube root of a gamma variable is nearly normal.
fn gamma(shape: f64, dice: &mut Dice) -> f64 {
    let radius = (-2.0 * libm::log1p(-dice.unit())).sqrt();
    let normal = radius * libm::cos(std::f64::consts::TAU * dice.unit());
    shape * (1.0 - 1.0 / (9.0 * shape) + normal / (3.0 * shape.sqrt())).max(0.0).powi(3)
}
