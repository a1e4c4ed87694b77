//! The odds and payoffs of a match.

use super::Answer;
use super::exploit::Exploit;
use super::figures::decimals;
use super::terminal::{table, wrapped};
use crate::analysis::exact::{Expected, Odds};
use crate::game::{Format, Game};
use crate::message::with_flags;
use crate::text::printable;
use crate::tournament::Points;
use serde::{Serialize, Serializer};

/// The shares of more shapes are only in the JSON.
const MAX_SHARES: usize = 5;

/// How a match goes for its first side.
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
    /// The chance that it wins the match. The odds and the points are NaN if the match was solved
    /// for its payoffs, and is too long to find them in passing.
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
    /// Its expected payoffs over the expected rounds, if the sides play for their payoff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff_per_round: Option<f64>,
    /// The same for the opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_payoff_per_round: Option<f64>,
    /// With those, each shape's name and its share of the first side's moves.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    pub shares: Vec<(String, f64)>,
    /// The same for the opponent.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    pub opponent_shares: Vec<(String, f64)>,
    /// Whether all this was worked out, and not estimated from matches.
    pub exact: bool,
    /// If it was estimated.
    #[serde(flatten)]
    pub exploit: Option<Exploit>,
}

fn by_name<S: Serializer>(shares: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(shares.iter().map(|(shape, share)| (shape, share)))
}

impl Solution {
    pub(crate) fn new(
        (strategy, opponent): (String, Option<String>),
        game: &Game,
        format: Format,
        points: &Points,
        odds: Option<Odds>,
        expected: Option<Expected>,
    ) -> Self {
        let [p_win, p_draw, p_loss, mean_rounds] = [f64::NAN; 4];
        let odds = odds.unwrap_or(Odds { p_win, p_draw, p_loss, mean_rounds });
        let ([points_per_match, opponent_points_per_match], expected) =
            (odds.points(points), expected.as_ref());
        let [shares, opponent_shares] = [0, 1].map(|side| {
            let names = game.shapes().map(|shape| game.shape_name(shape).to_owned());
            Vec::from_iter(names.zip(expected.into_iter().flat_map(|it| it.shares[side].clone())))
        });
        Self {
            strategy,
            opponent,
            game: game.name().into(),
            format,
            p_win: odds.p_win,
            p_draw: odds.p_draw,
            p_loss: odds.p_loss,
            mean_rounds: expected.map_or(odds.mean_rounds, |it| it.mean_rounds),
            points_per_match,
            opponent_points_per_match,
            payoff_per_round: expected.map(|it| it.payoffs[0]),
            opponent_payoff_per_round: expected.map(|it| it.payoffs[1]),
            shares,
            opponent_shares,
            exact: true,
            exploit: None,
        }
    }

    fn names(&self) -> [&str; 2] {
        let best = if self.exact { "the best opponent" } else { "the best opponent found" };
        [&self.strategy, self.opponent.as_deref().unwrap_or(best)]
    }

    /// The decimals of a figure that has this many if it is exact.
    fn places(&self, exact: usize) -> usize {
        if self.exact { exact } else { 3 }
    }

    fn payoffs_table(&self) -> Option<String> {
        let shown = if self.shares.len() <= MAX_SHARES { self.shares.len() } else { 0 };
        let row = |name: &str, payoff: f64, shares: &[(String, f64)]| {
            let figures = [payoff].into_iter().chain(shares[..shown].iter().map(|it| it.1));
            Vec::from_iter(
                [name.to_owned()].into_iter().chain(figures.map(|it| decimals(it, self.places(6)))),
            )
        };
        let rows = [
            row(self.names()[0], self.payoff_per_round?, &self.shares),
            row(self.names()[1], self.opponent_payoff_per_round?, &self.opponent_shares),
        ];
        let shapes = self.shares[..shown].iter().map(|it| format!("plays {}", printable(&it.0)));
        let shapes = Vec::from_iter(shapes);
        let header =
            ["<strategy", "payoff per round"].into_iter().chain(shapes.iter().map(String::as_str));
        Some(table(&Vec::from_iter(header), rows))
    }

    fn odds_table(&self) -> Option<String> {
        let Self { p_win, p_draw, p_loss, .. } = *self;
        let row = |name: &str, chances: [f64; 3], points: f64| {
            let [win, draw, loss] = chances.map(|chance| probability(chance, self.places(9)));
            vec![name.into(), win, draw, loss, decimals(points, self.places(6))]
        };
        let rows = [
            row(self.names()[0], [p_win, p_draw, p_loss], self.points_per_match),
            row(self.names()[1], [p_loss, p_draw, p_win], self.opponent_points_per_match),
        ];
        let header = ["<strategy", "P(win)", "P(draw)", "P(loss)", "points per match"];
        (!p_win.is_nan()).then(|| table(&header, rows))
    }

    fn best_opponent_text(&self) -> String {
        if let Some(exploit) = &self.exploit {
            return exploit.text(self);
        }
        let strategy = &self.strategy;
        match self.payoff_per_round.zip(self.opponent_payoff_per_round) {
            Some((mine, theirs)) => format!(
                "No opponent can expect more than {} a round against {strategy}, which then earns \
                 {}. The best one plays only for its own payoff. It knows the table and the round, \
                 but not what the dice will say.",
                decimals(theirs, 6),
                decimals(mine, 6)
            ),
            None => format!(
                "This is the worst case for {strategy}. No opponent can expect more than {:.6} \
                 points a match from it. The best one knows its table, the score and the round, \
                 but not what the dice will say.",
                self.opponent_points_per_match
            ),
        }
    }
}

impl Answer for Solution {
    fn text(&self, width: usize) -> String {
        let (Self { game, format, mean_rounds, .. }, [strategy, opponent]) = (self, self.names());
        let conditions = match &self.exploit {
            Some(Exploit { format_reason, stopped_early, seed, .. }) => {
                let early = if *stopped_early { "; stopped early" } else { "" };
                format!("{}{early}; seed {seed}", format.explained(format_reason.as_deref()))
            }
            None => format.to_string(),
        };
        let heading =
            printable(&format!("{strategy} against {opponent}: game {game}, {conditions}"));
        let mean_rounds = decimals(*mean_rounds, self.places(6));
        let mut remarks = vec![format!("A match lasts {mean_rounds} rounds on average.")];
        if self.opponent.is_none() {
            remarks.push(wrapped(&printable(&self.best_opponent_text()), width));
        }
        if self.p_win.is_nan() {
            let why = "The odds of winning take long for so long a match; \
                [opt\0rank-by=points] asks for them alone.";
            remarks.push(wrapped(&with_flags(why), width));
        }
        let parts =
            [Some(heading), self.payoffs_table(), self.odds_table(), Some(remarks.join("\n"))];
        Vec::from_iter(parts.into_iter().flatten()).join("\n\n")
    }
}

/// A tiny chance is not shown as none.
fn probability(chance: f64, places: usize) -> String {
    let is_tiny = chance > 0.0 && chance < libm::exp10(-(places.min(6) as f64));
    if is_tiny { format!("{chance:.3e}") } else { decimals(chance, places) }
}
