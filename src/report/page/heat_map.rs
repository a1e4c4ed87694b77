//! Every pair at a glance, and the details that the script shows for one.

use crate::analysis::Rates;
use crate::engine::Tally;
use crate::report::{Report, commands};
use serde_json::{Value, json};

/// The shades on each side of even.
const SHADES: f64 = 4.0;

pub(super) struct HeatMap<'a> {
    /// `roomy`, `tight` or `dense`.
    pub size: &'static str,
    pub columns: Vec<&'a str>,
    pub rows: Vec<(&'a str, Vec<Option<Square>>)>,
    /// For the script.
    pub details: String,
}

pub(super) struct Square {
    /// Matches won, in percent.
    pub won: u8,
    /// From 0, for all lost, to twice [`SHADES`], for all won.
    pub shade: u8,
    /// `w` or `l` if the row wins or loses beyond doubt.
    pub sure: Option<char>,
}

impl Report<'_> {
    pub(super) fn heat_map(&self) -> HeatMap<'_> {
        let rows: Vec<_> = self.standings.rows.iter().map(|row| row.member).collect();
        let columns = self.columns();
        let squares = |mine| columns.iter().map(|&theirs| self.square(mine, theirs)).collect();
        let details = |&mine: &usize| -> Value {
            columns.iter().map(|&theirs| self.field.tally(mine, theirs).map(details)).collect()
        };
        let sides = |members: &[usize]| -> Value {
            members.iter().map(|&member| commands::side(self.results, member)).collect()
        };
        let details = json!({
            "pairs": rows.iter().map(details).collect::<Value>(),
            "rows": sides(&rows),
            "columns": sides(&columns),
            "replay": commands::around_sides(self.results, 0),
        });
        HeatMap {
            size: match columns.len() {
                ..=12 => "roomy",
                13..=45 => "tight",
                _ => "dense",
            },
            rows: rows.iter().map(|&mine| (self.field.name(mine), squares(mine))).collect(),
            columns: columns.iter().map(|&member| self.field.name(member)).collect(),
            details: details.to_string(),
        }
    }

    fn square(&self, mine: usize, theirs: usize) -> Option<Square> {
        let tally = self.field.tally(mine, theirs)?;
        // Shaded by wins less losses, or a pair that always draws would look lost for both.
        let advantage = tally.win_probability() - tally.flipped().win_probability();
        let wins = self.dominance.beats(mine, theirs).then_some('w');
        let sure = wins.or(self.dominance.beats(theirs, mine).then_some('l'));
        // However small, a real difference is not shown as even.
        let steps = (SHADES * advantage.abs()).round().max(sure.is_some().into());
        Some(Square {
            won: (100.0 * tally.win_probability()).round_ties_even() as u8,
            shade: (SHADES + steps.copysign(advantage)) as u8,
            sure,
        })
    }
}

/// In the order in which the script takes them.
fn details(tally: Tally) -> Value {
    let short = |number: f64| (number * 1e4).round() / 1e4;
    let interval = tally.win_interval();
    json!([
        tally.wins,
        tally.draws,
        tally.losses,
        short(interval.low),
        short(interval.high),
        short(tally.mean_margin()),
        short(tally.rounds as f64 / tally.matches() as f64),
        tally.forfeits[0],
        tally.forfeits[1],
    ])
}
