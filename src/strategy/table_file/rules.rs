//! Rules in words, from any layout, become a table's rows.

use super::Reading;
use super::phrase::{Action, When};
use crate::error::Result;
use crate::game::{Game, Round, Shape};
use crate::sheet::{MAX_ROWS, Origin};
use crate::strategy::table::{Case, Condition, Table, TableRow};

pub(super) struct Rule<'a> {
    pub when: When,
    pub action: Action,
    pub origin: Origin<'a>,
}

/// Numbered rounds are played first, each in a state of its own. The other rules then take over,
/// and if there are none the rounds start again.
pub(super) fn table(rules: Vec<Rule>, origin: &Origin, game: &Game) -> Result<Reading> {
    let is_only_first = matches!(rules[..], [Rule { when: When::First, .. }]);
    if rules.is_empty() || is_only_first {
        let what =
            if is_only_first { "what to play after the first round" } else { "what to play" };
        return Err(
            origin.error(format_args!("nothing says {what}; add 'Otherwise play at random'"))
        );
    }
    if let Some(rule) =
        rules.iter().find(|it| it.action == Action::Switch && game.shape_count() > 2)
    {
        rule.origin
            .note("to switch is taken as to play any other shape, each with the same chance");
    }
    let (numbered, mut later): (Vec<_>, Vec<_>) =
        rules.iter().partition(|rule| matches!(rule.when, When::First | When::Round(_)));
    let opening = in_order(numbered, later.is_empty())?;
    later.sort_by_key(|rule| rule.when == When::Otherwise);
    let mut rows = Vec::new();
    for (state, rule) in opening.iter().enumerate() {
        if state == 0 && rule.action.looks_back() {
            return Err(rule.origin.error("the first round has none before it; name a shape"));
        }
        let next = if later.is_empty() { (state + 1) % opening.len() } else { state + 1 };
        let everywhere = vec![true; game.shape_count().pow(2)];
        rows.extend(rows_of(rule, &everywhere, game)?.into_iter().map(|row| match opening.len() {
            1 if !later.is_empty() => TableRow { case: Case::FIRST_ROUND, ..row },
            1 => row,
            _ => row.between(state, next),
        }));
        if rows.len() > MAX_ROWS {
            return Err(rule.origin.error("the sequence is too long"));
        }
    }
    let has_default = later.iter().any(|it| it.when == When::Otherwise && !it.action.looks_back());
    if opening.is_empty() && !has_default {
        origin.note("nothing says what to play first, so the first round is played at random");
        rows.push(TableRow::new(Case::FIRST_ROUND, vec![1.0; game.shape_count()]));
    }
    if !later.is_empty() {
        let state = Some(opening.len()).filter(|&state| state > 1);
        let later = after_rounds(&later, origin, game)?.into_iter();
        rows.extend(later.map(|row| TableRow { state, ..row }));
    }
    let (table, applied) = Table::of_rows(game, &rows).map_err(|it| origin.error(it.marked()))?;
    Ok((table, rows, applied))
}

/// Rounds 1, 2, 3... with no gap. If they `go_round`, a last "repeat" only says so.
fn in_order<'r, 'a>(mut rules: Vec<&'r Rule<'a>>, go_round: bool) -> Result<Vec<&'r Rule<'a>>> {
    let number = |rule: &Rule| if let When::Round(number) = rule.when { number } else { 1 };
    rules.sort_by_key(|rule| number(rule));
    rules.dedup_by(|a, b| number(a) == number(b) && a.action == b.action);
    if let Some((due, rule)) = (1..).zip(&rules).find(|(due, rule)| number(rule) != *due) {
        return Err(rule.origin.error(match number(rule) {
            0 => "rounds are numbered from 1".into(),
            early if early < due => format!("round {early} has another move already"),
            _ => format!("round {due} has no move"),
        }));
    }
    let is_several = rules.len() > 1;
    rules.pop_if(|last| go_round && is_several && last.action == Action::Repeat);
    Ok(rules)
}

/// The first rule that fits is used, and every last round needs one.
fn after_rounds(rules: &[&Rule], origin: &Origin, game: &Game) -> Result<Vec<TableRow>> {
    let everywhere = vec![true; game.shape_count().pow(2)];
    let (mut open, mut rows, mut used) = (everywhere.clone(), Vec::new(), Vec::<&Rule>::new());
    for &rule in rules {
        let cases = if let When::After(cases) = &rule.when { cases } else { &everywhere };
        let twin = used.iter().find(|other| other.when == rule.when);
        if twin.is_some_and(|twin| twin.action != rule.action) {
            return Err(rule.origin.error("an earlier rule plays something else in the same case"));
        }
        let is_needed = open.iter().zip(cases).any(|(open, case)| open & case);
        // A plain "otherwise" may still be needed for the first round.
        if twin.is_none() && (is_needed || rule.when == When::Otherwise) {
            rows.extend(rows_of(rule, cases, game)?);
            used.push(rule);
        } else if twin.is_none() {
            rule.origin.warn("this rule can never apply; the first rule that fits is used");
        }
        open.iter_mut().zip(cases).for_each(|(open, case)| *open &= !case);
    }
    let Some((last, _)) = When::rounds(game).zip(open).find(|(_, open)| *open) else {
        return Ok(rows);
    };
    let [mine, theirs] = [last.mine, last.theirs].map(|shape| game.shape_name(shape));
    Err(origin.error(format_args!(
        "nothing says what to play after my {mine} and their {theirs}, a {}; add a rule, \
         or 'Otherwise play at random'",
        game.outcome(last).name()
    )))
}

/// A rule's rows for the last rounds that are marked, with a wildcard wherever one will do.
fn rows_of(rule: &Rule, cases: &[bool], game: &Game) -> Result<Vec<TableRow>> {
    let weights =
        |last| rule.action.weights(last, game).map_err(|it| rule.origin.error(it.marked()));
    if !rule.action.looks_back() && !cases.contains(&false) {
        let any = Round { mine: Shape::new(0), theirs: Shape::new(0) };
        return Ok(vec![TableRow::new(Case::default(), weights(any)?)]);
    }
    let marked = When::rounds(game).zip(cases).filter(|(_, is_marked)| **is_marked);
    let mut cells = Vec::new();
    for (last, _) in marked {
        let case = Case::default().with(0, Condition::Is(last.theirs));
        cells.push(TableRow::new(case.with(1, Condition::Is(last.mine)), weights(last)?));
    }
    let mut rows = Vec::new();
    for column in [0, 1] {
        for shape in game.shapes().map(Condition::Is) {
            let line = Vec::from_iter(cells.iter().filter(|row| row.case.0[column] == shape));
            if line.len() == game.shape_count()
                && line.iter().all(|it| it.weights == line[0].weights)
            {
                rows.push(TableRow::new(
                    Case::default().with(column, shape),
                    line[0].weights.to_vec(),
                ));
                cells.retain(|row| row.case.0[column] != shape);
            }
        }
    }
    Ok([rows, cells].concat())
}
