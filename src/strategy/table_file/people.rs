//! Who wrote each strategy in a file that holds several, and which counts if one wrote two.

use crate::sheet::timestamp::{DateOrder, Timestamp};
use crate::sheet::{self, Origin, Row, Sheet, fold};
use crate::text::printable;
use crate::unicode::NormalForm::Nfc;
use std::collections::{HashMap, HashSet};

const MAX_NAME: usize = 100;
/// What Google's and Microsoft's forms head the time of an answer with, the most telling first.
#[rustfmt::skip]
const TIMES: [&str; 10] = [
    "last modified time", "completion time", "timestamp", "submitted", "start time", "time", "date",
    "zeitstempel", "horodateur", "marca temporal",
];
const OTHERS: [&str; 8] = [
    "score",
    "total score",
    "total points",
    "quiz feedback",
    "grade posted time",
    "class",
    "group",
    "year",
];
const NAMES: &str = "name names student pupil player entrant team nickname surname who";
const AROUND_NAMES: &str = "what whats s is are you your my please enter type write the and full first \
    last given family";

fn only_has(heading: &str, wanted: &str, padding: &str) -> bool {
    let words = || heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_in = |list: &str, word| list.split_whitespace().any(|known| known == word);
    words().any(|word| is_in(wanted, word))
        && words().all(|it| is_in(wanted, it) || is_in(padding, it))
}

pub(super) fn is_name(heading: &str) -> bool {
    only_has(heading, NAMES, AROUND_NAMES) && !heading.starts_with("player ")
        || heading == "player name"
}

fn is_account(heading: &str) -> bool {
    only_has(heading, "email mail username", "what is your e school address")
}

/// Whether a column is about the writer or the form, and not about the strategy.
pub(super) fn is_personal(heading: &str) -> bool {
    // A quiz adds two columns to each question.
    let is_marking = ["points - ", "feedback - "].iter().any(|start| heading.starts_with(start))
        || ["[score]", "[feedback]"].iter().any(|end| heading.ends_with(end));
    is_name(heading)
        || is_account(heading)
        || is_marking
        || [&TIMES[..], &OTHERS].concat().contains(&heading)
}

#[derive(Default)]
pub(super) struct Columns {
    /// Each is a column, or the two of a first and a last name. The first that is filled counts.
    names: Vec<Vec<usize>>,
    account: Option<usize>,
    times: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Person {
    pub name: String,
    account: String,
    time: Option<Timestamp>,
}

impl Columns {
    pub fn of(sheet: &Sheet) -> Self {
        let with = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter(sheet.header.cells.iter().filter(|it| test(it.1)).map(|it| *it.0))
        };
        let is_part = |heading: &str| {
            ["first", "given", "last", "family", "surname"].iter().any(|it| heading.contains(it))
        };
        let (mut parts, account) = (with(&|it| is_name(it) && is_part(it)), with(&is_account));
        parts.sort_by_key(|&at| {
            !["first", "given"].iter().any(|it| sheet.header.cell(at).contains(it))
        });
        let wholes = with(&|it| is_name(it) && !is_part(it)).into_iter().map(|column| vec![column]);
        let names = wholes.chain([parts]).chain(account.iter().map(|&column| vec![column]));
        Self {
            names: names.filter(|columns| !columns.is_empty()).collect(),
            account: account.first().copied(),
            times: TIMES.iter().flat_map(|time| with(&|heading| heading == *time)).collect(),
        }
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    /// A row with no name is called after its place.
    pub fn person(&self, sheet: &Sheet, row: &Row) -> Person {
        let is_given = |column: &usize| {
            !sheet::is_blank(row.cell(*column)) && row.cell(*column) != "anonymous"
        };
        let name = |columns: &Vec<usize>| {
            let parts = columns
                .iter()
                .filter(|it| is_given(it))
                .map(|&it| sheet::unescaped(row.as_typed(it)));
            Some(Person::named(&Vec::from_iter(parts).join(" "))).filter(|it| !it.name.is_empty())
        };
        Person {
            account: self.account.filter(is_given).map_or("", |column| row.cell(column)).into(),
            time: self.times.iter().find_map(|&column| Timestamp::parse(row.cell(column))),
            ..self.names.iter().find_map(name).unwrap_or_else(|| Person::named(&sheet.line_of(row)))
        }
    }
}

impl Person {
    /// The name is made fit to follow `::` in a SPEC.
    pub fn named(name: &str) -> Self {
        let words = name.split(|c: char| c.is_whitespace() || ":*".contains(c));
        let name = printable(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "));
        let name: String = Nfc.of(&name).chars().take(MAX_NAME).collect();
        Self { name: name.trim_end().into(), account: String::new(), time: None }
    }

    /// Whether it answered first, however the dates are read.
    fn is_before(&self, other: &Self) -> bool {
        let Some((own, other)) = self.time.zip(other.time) else { return false };
        // Nobody writes the year first in two digits.
        let orders = [DateOrder::DayMonthYear, DateOrder::MonthDayYear];
        let pairs =
            Vec::from_iter(orders.iter().filter_map(|&it| own.instant(it).zip(other.instant(it))));
        !pairs.is_empty() && pairs.iter().all(|(own, other)| own < other)
    }
}

/// A strategy that is yet to be read.
pub(super) struct Answer<'a, T> {
    pub person: Person,
    pub origin: Origin<'a>,
    pub source: T,
    /// Whether the same person has other answers, which this one replaces.
    pub is_latest: bool,
}

/// Keeps each person's latest answer: by its time, or else the last in the file. Two people are the
/// same if their names and any accounts are, and namesakes get a number.
pub(super) fn latest<T>(answers: Vec<Answer<T>>) -> Vec<Answer<T>> {
    let (mut kept, mut places) = (Vec::<Answer<T>>::new(), HashMap::new());
    for answer in answers {
        let key = (fold(&answer.person.name), answer.person.account.clone());
        let place = *places.entry(key).or_insert(kept.len());
        match kept.get_mut(place) {
            None => kept.push(answer),
            Some(other) if answer.person.is_before(&other.person) => other.is_latest = true,
            // The first spelling stays, so that a stored run finds the pupil again.
            Some(other) => {
                let person = Person { name: other.person.name.clone(), ..answer.person };
                *other = Answer { person, is_latest: true, ..answer };
            }
        }
    }
    let mut taken = HashSet::new();
    for Answer { person: Person { name, .. }, .. } in &mut kept {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let free = [name.clone()].into_iter().chain(numbered).find(|it| taken.insert(fold(it)));
        *name = free.expect("the numbers never run out");
    }
    kept
}
