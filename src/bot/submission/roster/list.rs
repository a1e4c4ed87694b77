//! Reads a list of students, as a teacher types it or a platform exports it.

use super::index::Index;
use crate::error::Result;
use crate::sheet::{Document, Origin, Row, Sheet, fold};
use crate::text::printable;

const SUBMISSION: &[&str] = &["submission", "github username"];
#[rustfmt::skip]
const NAME: &[&str] = &[
    "name", "student", "full name", "vollständiger name", "nom complet", "nombre completo",
    "nome completo", "volledige naam",
];
const FIRST: &[&str] = &["first name", "given name", "firstname", "vorname", "prénom", "voornaam"];
const LAST: &[&str] =
    &["last name", "surname", "family name", "lastname", "nachname", "nom", "achternaam"];
const FILE: &[&str] = &["file"];
const GROUP: &[&str] = &["group", "group name", "gruppe", "groupe", "grupo", "gruppo", "groep"];
#[rustfmt::skip]
const LOGINS: &[&str] = &[
    "username", "login", "login id", "sis login id", "sid", "student id", "email", "email address",
];
/// What Canvas calls the account with which a teacher tries out a course.
const TEST_STUDENT: [&str; 2] = ["student, test", "test student"];

/// One row. What it does not give is empty.
pub(super) struct Person<'a> {
    pub name: String,
    pub submission: String,
    /// Moodle's `Participant 12`, in the course's language.
    pub identifier: String,
    /// The platform's number for the student.
    pub number: String,
    pub logins: Vec<String>,
    pub group: String,
    pub file: String,
    /// Such as "line 3".
    pub line: String,
    pub origin: Origin<'a>,
}

pub(super) fn read<'a>(document: &Document<'a>, index: &Index) -> Result<Vec<Person<'a>>> {
    let headers = [&[NAME][..], &[FIRST, LAST], &[SUBMISSION, FILE], &[&["identifier"]]];
    let has_header = |sheet: &Sheet| headers.iter().any(|header| sheet.has_columns(header));
    let sheet = match document.find(has_header)? {
        None => document.find(|sheet| sheet.header.cells.len() > 2 && is_worksheet(sheet))?,
        found => found,
    };
    let missing = || document.origin.error("a list of names needs the columns submission and name");
    let sheet = sheet.ok_or_else(missing)?;
    sheet.check_widths()?;
    let [name, first, last, submission, group, file] =
        [NAME, FIRST, LAST, SUBMISSION, GROUP, FILE].map(|headings| sheet.column(headings));
    let (mut name, mut group) = (name?, group?);
    let (first, last, submission, file) = (first?, last?, submission?, file?);
    let mut identifier = sheet.column(&["identifier"])?;
    if ![name, first, last, submission, group].contains(&Some(0)) && is_worksheet(&sheet) {
        // In any language, the second column has the names, unless marking is anonymous.
        let has_students = |&column: &usize| {
            sheet.rows.iter().any(|row| !index.named(row.cell(column)).is_empty())
        };
        let is_text = |&column: &usize| !sheet.is_numeric(column);
        identifier = identifier.or(Some(0));
        name = name.or(Some(1).filter(|it| first.is_none() && has_students(it)));
        let later = sheet.header.cells.range(2..).map(|(&column, _)| column);
        group = group.or(later.filter(|&it| Some(it) != name).filter(is_text).find(has_students));
    }
    let is_gradebook = sheet.header.has(&["sis user id", "sis login id"])
        || sheet.has_columns(&[&["student"], &["section"]]);
    let number = sheet.column(if is_gradebook { &["id"] } else { &["canvas user id"] })?;

    let mut people = Vec::new();
    for row in &sheet.rows {
        let cell = |column: Option<usize>| printable(column.map_or("", |it| row.as_typed(it)));
        let whole_name = format!("{} {}", cell(first), cell(last));
        let (identifier, origin) = (cell(identifier), sheet.at(row));
        let person = Person {
            name: Some(cell(name)).filter(|it| !it.is_empty()).unwrap_or(whole_name.trim().into()),
            submission: cell(submission),
            number: split_number(&identifier).map_or(cell(number), |it| it.1.into()),
            identifier,
            // Brightspace puts `#` before them, to keep them text in a spreadsheet.
            logins: Vec::from_iter(
                sheet.header.columns_named(LOGINS).map(|it| cell(Some(it)).replacen('#', "", 1)),
            ),
            group: cell(group),
            file: file.map_or("", |it| row.as_typed(it)).into(),
            line: sheet.line_of(row),
            origin,
        };
        let name = fold(&person.name);
        let is_above_students = number.is_some() && person.number.is_empty() && people.is_empty();
        if name == "points possible" || is_above_students && person.logins.concat().is_empty() {
            continue;
        } else if TEST_STUDENT.contains(&&*name) && index.fuzzy_matches(&name).is_empty() {
            person.origin.note("skipped as the test student");
        } else if [&name, &person.identifier, &person.submission].iter().any(|it| !it.is_empty()) {
            people.push(person);
        } else if !(person.logins.concat() + &person.file).is_empty() {
            person.origin.warn("skipped, as it has no name");
        }
    }
    Ok(people)
}

/// Whether it is Moodle's grading worksheet, whose rows all start with one word and a number.
fn is_worksheet(sheet: &Sheet) -> bool {
    let word = |row: &Row| split_number(row.cell(0)).map(|it| it.0.to_owned());
    let first = sheet.rows.first().and_then(word);
    first.is_some()
        && word(&sheet.header).is_none()
        && !sheet.header.columns_named(LOGINS).any(|column| column == 0)
        && sheet.rows.iter().all(|row| word(row) == first)
}

/// Gives `Teilnehmer/in` and `101` for `Teilnehmer/in101`.
pub(super) fn split_number(identifier: &str) -> Option<(&str, &str)> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    // A letter or two before the digits make a student's number at their school.
    (word.len() > 3 && word.len() < identifier.len()).then(|| identifier.split_at(word.len()))
}
