//! What the cells of a matrix mean.

use super::draft::{Draft, Statement};
use super::payoffs::{self, Numbers};
use super::words::result;
use crate::error::Result;
use crate::game::Outcome;
use crate::sheet::{self, Origin, is_blank, quoted};
use std::collections::BTreeMap;

/// What one shape gets against another.
pub(super) struct Entry<'a> {
    /// The row's shape and the column's.
    pub shapes: [&'a str; 2],
    pub text: &'a str,
    pub spot: String,
}

impl Entry<'_> {
    pub fn is_diagonal(&self) -> bool {
        self.shapes[0] == self.shapes[1]
    }
}

/// Whether a cell could be in a matrix of words or numbers.
pub(super) fn is_entry(text: &str) -> bool {
    is_blank(text) || result(text).is_some() || value(text, false).is_ok() || pair(text).is_some()
}

pub(super) fn draft<'a>(
    origin: &Origin<'a>,
    mut entries: Vec<Entry>,
    numbers: Numbers,
) -> Result<Draft<'a>> {
    let shapes: BTreeMap<_, _> = entries
        .iter()
        .rev()
        .flat_map(|entry| entry.shapes.map(|shape| (shape, entry.spot.clone())))
        .collect();
    // People put any kind of mark on the diagonal.
    entries.retain(|entry| !is_blank(entry.text) && (!entry.is_diagonal() || is_entry(entry.text)));
    let filled = entries.iter().filter(|entry| !entry.is_diagonal()).count();
    let has_gaps = filled + shapes.len() < shapes.len().pow(2);
    let is_number = |entry: &&Entry| is_entry(entry.text) && result(entry.text).is_none();
    let mut draft = if 2 * entries.iter().filter(is_number).count() > entries.len() {
        payoffs::draft(origin, &entries, has_gaps, numbers)?
    } else {
        of_words(origin, &entries)?
    };
    shapes.into_iter().try_for_each(|(shape, spot)| draft.declare(&spot, shape))?;
    Ok(draft)
}

fn of_words<'a>(origin: &Origin<'a>, entries: &[Entry]) -> Result<Draft<'a>> {
    let meaning = "each cell is the result of the row's shape against the column's";
    let mut draft = Draft::new(origin, "a matrix of words", meaning);
    for &Entry { shapes: [mine, theirs], text, ref spot } in entries {
        let winner = text.strip_suffix(" wins").unwrap_or(text);
        let outcome = match result(text) {
            Some(outcome) => outcome,
            None if text == "0" || mine == theirs => Outcome::Draw,
            None if winner == mine => Outcome::Win,
            None if winner == theirs => Outcome::Loss,
            None => {
                let cause = format!("{} is not a result; write win, lose or draw", quoted(text));
                return Err(origin.at(spot).error(cause));
            }
        };
        draft.add(spot, Statement::unlabelled(mine, outcome, theirs))?;
    }
    Ok(draft)
}

/// A number, a multiplier such as `½×`, or a truth value.
pub(super) fn value(text: &str, decimal_commas: bool) -> Result<f64> {
    let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let number =
        |text: &str| sheet::number(text.trim_matches(['x', '×']), decimal_commas, "a payoff");
    match (text, in_brackets) {
        ("true" | "yes", _) => Ok(1.0),
        ("false" | "no", _) => Ok(0.0),
        // As an accountant writes a negative number.
        (_, Some(inner)) if !inner.contains(',') => number(inner).map(|it| -it),
        _ => number(text),
    }
}

/// Both players' payoffs, as in `1,-1`.
pub(super) fn pair(text: &str) -> Option<[f64; 2]> {
    let (first, second) = text.trim_matches(['(', ')']).split_once([',', ';'])?;
    let [first, second] = [first, second].map(|it| sheet::number(it.trim(), false, "").ok());
    Some([first?, second?])
}
