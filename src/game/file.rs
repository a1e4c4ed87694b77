//! A game from a spreadsheet with one rule a row.

use super::rules::NAMES;
use super::{Game, MAX_SHAPES, Rule};
use crate::error::{Error, Result, ensure};
use crate::sheet::{Marks, Row, Sheet, quoted};
use crate::text::{did_you_mean, steers_terminal};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const MARKS: Marks = [&["winner", "winners"], &["loser", "losers"]];
const VERB: &[&str] = &["verb", "verbs", "action"];
const MAX_WORD: usize = 40;
/// These mean something else in a table strategy.
const RESERVED: [&str; 4] = ["*", "start", "mine", "theirs"];

/// The verb and the row of each rule, by winner and loser.
type Rules<'a> = BTreeMap<[&'a str; 2], (&'a str, &'a Row)>;

/// The game, named after the file's stem, and any warnings.
pub(super) fn read(path: &Path) -> Result<(Game, Vec<String>)> {
    let sheet = Sheet::read(path, MARKS)?;
    let rules = rules_in(&sheet)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.replace(steers_terminal, " ");
    let shapes = shapes_in_order(&rules);
    let place =
        |name| shapes.iter().position(|&shape| shape == name).expect("a shape of the rules");
    let mut listed: Vec<_> = (rules.iter())
        .map(|(&[winner, loser], (verb, _))| Rule::new(place(winner), verb, place(loser)))
        .collect();
    listed.sort_by_key(|rule| (rule.winner, rule.loser));
    let names = shapes.iter().map(|&shape| traditional(shape).map_or(shape, |at| NAMES[at]).into());
    Ok((Game::new(name, names.collect(), listed)?, warnings(&sheet, &rules, &shapes)))
}

fn rules_in(sheet: &Sheet) -> Result<Rules<'_>> {
    let (columns, verb_column) = (sheet.marked_columns(MARKS)?, sheet.column(VERB)?);
    let (mut rules, mut shapes) = (Rules::new(), BTreeSet::new());
    for row in &sheet.rows {
        let [winner, loser] = columns.map(|column| row.cell(column).trim_end_matches('.'));
        let verb = verb_column.map(|column| row.cell(column)).filter(|verb| !verb.is_empty());
        if winner.is_empty() && loser.is_empty() && verb.is_none() {
            continue;
        }
        check_rule(winner, verb, loser).map_err(|cause| sheet.error_in(row, cause))?;
        if let Some((_, earlier)) = rules.get(&[loser, winner]) {
            let earlier = sheet.line_of(earlier);
            let cause = format!("{winner} beats {loser}, but in {earlier} {loser} beats {winner}");
            return Err(sheet.error_in(row, cause));
        }
        shapes.extend([winner, loser]);
        if shapes.len() > MAX_SHAPES {
            return Err(sheet.error_in(row, format_args!("a game has at most {MAX_SHAPES} shapes")));
        }
        rules.entry([winner, loser]).or_insert((verb.unwrap_or("beats"), row));
    }
    if rules.is_empty() {
        return Err(sheet.error("there are no rules under the header"));
    }
    Ok(rules)
}

fn check_rule(winner: &str, verb: Option<&str>, loser: &str) -> Result<()> {
    ensure!(!winner.is_empty(), "the rule has no winner");
    if loser.is_empty() {
        let hint =
            verb.map(|verb| format!("; if that is {}, put an empty verb before it", quoted(verb)));
        return Err(Error::input(format!("the rule has no loser{}", hint.unwrap_or_default())));
    }
    for word in [winner, loser].into_iter().chain(verb) {
        ensure!(
            word.chars().count() <= MAX_WORD && !word.contains(steers_terminal),
            "a shape or a verb is up to {MAX_WORD} printable characters, unlike {}",
            quoted(word)
        );
    }
    for shape in [winner, loser] {
        ensure!(
            !RESERVED.contains(&shape),
            "a shape cannot be called '{shape}': tables use that word"
        );
    }
    ensure!(winner != loser, "{winner} cannot beat itself");
    Ok(())
}

fn traditional(shape: &str) -> Option<usize> {
    NAMES.iter().position(|name| name.eq_ignore_ascii_case(shape))
}

/// An order that does not depend on the rows', since seeded moves depend on it. It is that of a
/// built-in game if the file spells one out.
fn shapes_in_order<'a>(rules: &Rules<'a>) -> Vec<&'a str> {
    let mut shapes: Vec<_> = rules.keys().flatten().copied().collect();
    shapes.sort_by_key(|&shape| {
        let stem = shape.trim_end_matches(|c: char| c.is_ascii_digit());
        (traditional(shape).unwrap_or(usize::MAX), stem, shape.len(), shape)
    });
    shapes.dedup();
    // In rock-paper-scissors under any names, each shape is beaten by the next.
    if let [a, b, c] = shapes[..]
        && [[a, b], [b, c], [c, a]].iter().all(|rule| rules.contains_key(rule))
    {
        shapes.swap(1, 2);
    }
    shapes
}

fn warnings(sheet: &Sheet, rules: &Rules, shapes: &[&str]) -> Vec<String> {
    let warning = |&shape: &&str| {
        let mut mentions = rules.iter().filter(|(pair, _)| pair.contains(&shape));
        let (_, (_, row)) = mentions.next().filter(|_| mentions.next().is_none())?;
        let hint = did_you_mean(shape, shapes.iter().copied().filter(|&other| other != shape));
        let cause = format!("'{shape}' appears only once, which is usually a typo{hint}");
        Some(sheet.error_in(row, cause).to_string())
    };
    shapes.iter().filter_map(warning).collect()
}
