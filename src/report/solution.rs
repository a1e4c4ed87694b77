//! The exact odds of a match.

use super::Answer;
use super::terminal::{table, wrapped};
use crate::game::Format;
use crate::text::printable;
use serde::Serialize;

/// How a match between tables goes, exactly, for the first of them.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The first side's name.
    pub strategy: String,
    /// `None` for the best opponent.
    pub opponent: Option<String>,
    /// The game's name.
    pub game: String,
    /// The first of its targets is the first side's.
    pub format: Format,
    /// The chance that it wins the match.
    pub p_win: f64,
    /// The chance of a draw.
    pub p_draw: f64,
    /// The chance that it loses.
    pub p_loss: f64,
    /// The mean length of a match.
    pub mean_rounds: f64,
    /// The points that it expects.
    pub points_per_match: f64,
    /// The points that the opponent expects.
    pub opponent_points_per_match: f64,
}

impl Answer for Solution {
    fn text(&self, width: usize) -> String {
        let Self { strategy, game, format, p_win, p_draw, p_loss, mean_rounds, .. } = self;
        let opponent = self.opponent.as_deref().unwrap_or("the best opponent");
        let row = |name: &str, chances: [&f64; 3], points: f64| {
            let [win, draw, loss] = chances.map(|&chance| probability(chance));
            vec![name.into(), win, draw, loss, format!("{points:.6}")]
        };
        let rows = [
            row(strategy, [p_win, p_draw, p_loss], self.points_per_match),
            row(opponent, [p_loss, p_draw, p_win], self.opponent_points_per_match),
        ];
        let mut text = format!(
            "{}\n\n{}\n\nA match lasts {mean_rounds:.6} rounds on average.",
            printable(&format!("{strategy} against {opponent}: game {game}, {format}")),
            table(&["<strategy", "P(win)", "P(draw)", "P(loss)", "points per match"], rows)
        );
        if self.opponent.is_none() {
            let meaning = format!(
                "This is the worst case for {strategy}. No opponent can expect more than {:.6} \
                 points a match from it. The best one knows its table, the score and the round, \
                 but not what the dice will say.",
                self.opponent_points_per_match
            );
            text += &format!("\n{}", wrapped(&printable(&meaning), width));
        }
        text
    }
}

/// Nine decimals, but a tiny chance is not shown as none.
fn probability(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-6 { format!("{chance:.3e}") } else { format!("{chance:.9}") }
}
