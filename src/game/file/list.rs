//! Rows that each name a shape, and one or more that it beats.

use super::draft::{Draft, Statement};
use super::verbs::meaning;
use super::words::{
    LIKE_PAYOFF, LOSER, PAYOFF, SUBJECT, VERB, WINNER, is_unambiguous, relation, shapes_in,
};
use crate::error::Result;
use crate::game::Outcome;
use crate::sheet::{self, Row, Sheet, quoted};
use std::collections::HashSet;

pub(super) fn has_winner_and_loser(sheet: &Sheet) -> bool {
    sheet.has_columns(&[WINNER, LOSER])
}

/// Whether the header is like `shape,beats,loses to`.
pub(super) fn has_shape_and_relation(sheet: &Sheet) -> bool {
    // In a file separated by spaces, "hand beats foot" is a sentence and no header.
    let columns = relations(sheet);
    sheet.has_columns(&[SUBJECT]) && !columns.is_empty() && !sheet.is_spaced()
}

/// The columns of other shapes, each with the result of the row's own shape against them.
fn relations(sheet: &Sheet) -> Vec<(usize, Outcome)> {
    // Beside a column of losers, one that is headed "beats" has verbs, and "wins" has counts.
    let has_losers = sheet.header.has(LOSER);
    let headings = sheet.header.cells.iter();
    (headings.filter(|(_, heading)| !has_losers || heading.starts_with(LOSER[0])))
        .filter_map(|(&column, heading)| Some((column, relation(heading)?)))
        .collect()
}

pub(super) fn read<'a>(sheet: &Sheet<'a>) -> Result<Draft<'a>> {
    sheet.check_widths()?;
    let subject = sheet.column(WINNER)?.or_else(|| sheet.header.columns_named(SUBJECT).next());
    let subject = subject.expect("the header has such a column");
    let (verb, payoff, others) = (sheet.column(VERB)?, sheet.column(PAYOFF)?, relations(sheet));
    let mut maybe_payoffs = sheet.header.columns_named(LIKE_PAYOFF).filter(|_| payoff.is_none());
    if let Some(column) = maybe_payoffs.find(|&column| sheet.is_numeric(column)) {
        return Err(sheet.at(&sheet.header).error(format_args!(
            "{} could be what a win pays; head it 'payoff' if so, and 'notes' if not",
            quoted(sheet.header.cell(column))
        )));
    }
    let is_one_a_row = has_winner_and_loser(sheet);
    let mut draft = if is_one_a_row {
        Draft::new(&sheet.origin, "a list of rules", "in each row, the winner beats each loser")
    } else {
        let meaning = "each row has a shape, and those that it beats or loses to";
        Draft::new(&sheet.origin, "a list of shapes", meaning)
    };
    let other_columns = others.iter().map(|&(column, _)| column);
    let read: Vec<_> = other_columns.clone().chain([subject]).chain(verb).chain(payoff).collect();

    // A name with a comma is one shape only if it stands alone on both sides.
    let cells = |column| sheet.rows.iter().map(move |row: &Row| row.cell(column));
    let losers: HashSet<_> = other_columns.flat_map(cells).collect();
    let known: HashSet<_> =
        cells(subject).filter(|it| !it.contains([',', ';']) || losers.contains(it)).collect();
    let is_shape = |name: &str| !name.is_empty() && known.contains(name);
    let is_labelled = others.iter().any(|&(column, _)| is_unambiguous(sheet.header.cell(column)));
    // After the loser, a verb such as "is cut by" is the loser's own.
    let is_loser_first = others.iter().all(|&(column, _)| column < subject);
    let suits_winner = |verb: &&str| !is_loser_first || meaning(verb) != Some(Outcome::Loss);
    let decimal_commas = sheet.has_decimal_commas();

    let rows: Vec<_> =
        sheet.rows.iter().filter(|row| read.iter().any(|it| row.cells.contains_key(it))).collect();
    for (place, row) in rows.iter().enumerate() {
        let (spot, here) = (sheet.line_of(row), sheet.at(row));
        let is_unique = |&column: &usize| {
            let cell = row.cell(column);
            let has_it = |other: &&Row| other.cells.values().any(|text| text == cell);
            sheet::is_blank(cell) || !rows[1..].iter().any(has_it)
        };
        if place == 0
            && rows.len() > 1
            && row.is_units(payoff.as_slice())
            && read.iter().all(is_unique)
        {
            here.note("skipped as a row of units");
            continue;
        }
        let is_none = |cell| !is_one_a_row && (sheet::is_blank(cell) || cell == "none");
        let opponents = (others.iter().map(|&(column, outcome)| (row.cell(column), outcome)))
            .filter(|&(cell, _)| !is_none(cell))
            .flat_map(|(cell, outcome)| {
                shapes_in(cell, &is_shape).into_iter().map(move |name| (name, outcome))
            });
        let opponents: Vec<_> = opponents.collect();
        let shapes = shapes_in(row.cell(subject), &is_shape);
        if row.is_total() && (opponents.is_empty() || shapes.is_empty()) {
            here.note("skipped as a row of totals");
            continue;
        }
        let verb = verb.map(|column| row.cell(column)).filter(|verb| !verb.is_empty());
        if shapes.is_empty() {
            return Err(here.error("the rule has no winner"));
        } else if is_one_a_row && opponents.is_empty() {
            let hint = verb
                .map(|verb| format!("; if that is {}, put an empty verb before it", quoted(verb)));
            return Err(
                here.error(format_args!("the rule has no loser{}", hint.unwrap_or_default()))
            );
        }
        let payoff = payoff.map(|column| match row.cell(column) {
            "" => Ok(1.0),
            cell => sheet::number(cell, decimal_commas, "a payoff").map_err(|it| here.error(it)),
        });
        let payoff = payoff.transpose()?;
        for shape in shapes {
            if !is_one_a_row {
                draft.declare(&spot, shape)?;
            }
            for &(other, outcome) in &opponents {
                let mut statement =
                    Statement { is_labelled, ..Statement::new(shape, outcome, other) };
                if outcome == Outcome::Win {
                    (statement.verb, statement.payoff) = (verb.filter(suits_winner), payoff);
                }
                draft.add(&spot, statement)?;
            }
        }
    }
    sheet.warn_of_other_columns(&read, "; a game's columns are winner, verb, loser and payoff");
    Ok(draft)
}
