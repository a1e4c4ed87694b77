//! freeCodeCamp's pass mark: 60% of the decided rounds, against each of its four opponents.

use super::terminal::table;
use crate::text::grouped;
use serde::Serialize;

const PERCENT: u64 = 60;

/// How a bot did against one opponent.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Mark {
    opponent: String,
    rounds_won: u64,
    rounds_lost: u64,
    /// Of the rounds that were not ties; 0 if there were none.
    win_rate: f64,
    passes: bool,
}

impl Mark {
    pub(crate) fn new(opponent: String, rounds_won: u64, rounds_lost: u64) -> Self {
        let decided = (rounds_won + rounds_lost).max(1);
        let (win_rate, passes) =
            (rounds_won as f64 / decided as f64, 100 * rounds_won >= PERCENT * decided);
        Self { opponent, rounds_won, rounds_lost, win_rate, passes }
    }

    /// Rounded down, so that no failure shows as 60.0%.
    fn percent(&self) -> String {
        let tenths = 1000 * self.rounds_won / (self.rounds_won + self.rounds_lost).max(1);
        match tenths {
            0 if self.rounds_won > 0 => "<0.1%".into(),
            _ => format!("{}.{}%", tenths / 10, tenths % 10),
        }
    }
}

/// `None` if the bot did not take the test.
pub(super) fn verdict(marks: &[Mark]) -> Option<String> {
    let failed = marks.iter().filter(|mark| !mark.passes);
    let failed = failed.map(|mark| format!("{} ({})", mark.opponent, mark.percent()));
    let outcome = match failed.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "passes against all four".into(),
        failed => format!("falls short against {failed}"),
    };
    (!marks.is_empty())
        .then(|| format!("freeCodeCamp's pass mark, {PERCENT}% of decided rounds: {outcome}"))
}

pub(super) fn text(marks: &[Mark]) -> Option<String> {
    let row = |mark: &Mark| {
        let verdict = if mark.passes { "pass" } else { "FAIL" };
        let [won, lost] = [mark.rounds_won, mark.rounds_lost].map(grouped);
        vec![mark.opponent.clone(), won, lost, mark.percent(), verdict.into()]
    };
    let header = ["<against", "rounds won", "rounds lost", "win rate", "<mark"];
    verdict(marks).map(|verdict| format!("{verdict}\n{}", table(&header, marks.iter().map(row))))
}
