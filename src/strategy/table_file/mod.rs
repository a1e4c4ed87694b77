//! Table strategies from a spreadsheet or a text.
//!
//! Each sheet has a [`Layout`]. The [`standard`] one spells out a table's rows. The others are in
//! words, which [`phrase`] reads as [`rules`]. A form or a workbook may hold a strategy for each
//! of several [`people`].

mod across;
mod downwards;
#[cfg(test)]
mod fuzz;
mod layout;
mod people;
mod phrase;
mod rules;
mod sentences;
mod standard;
#[cfg(test)]
mod tests;

use super::Table;
use super::table::TableRow;
use crate::error::Result;
use crate::files::{InputFiles, has_extension, read_start};
use crate::game::Game;
use crate::observer::Observer;
use crate::sheet::{self, Document, Origin, Row, fold, quoted};
use crate::text::{did_you_mean, first_few};
use layout::{Layout, Likeness};
use people::{Answer, Person};
use std::path::Path;

const MAX_PEOPLE: usize = 2000;
/// The titles of sheets that are nobody's.
const ASIDES: &str = "instructions instruction readme read notes note example examples template \
    rules game summary results list lists key help info blank";

/// A table, its rows, and whether each is ever used.
pub(crate) type Reading = (Table, Vec<TableRow>, Vec<bool>);

/// One strategy of a file.
pub(crate) struct Entry {
    /// Who wrote it, in a form or a workbook with a sheet for each pupil.
    pub pupil: Option<String>,
    pub reading: Result<Reading>,
}

/// A layout and, if it is a form with a strategy on each row, the row.
type Source<'l, 'a> = (&'l Result<Layout<'a>>, Option<&'l Row>);

/// Whether the file is for this reader, going by its extension. Text may also be a script.
pub(crate) fn is_table(path: &Path) -> bool {
    has_extension(path, &sheet::EXTENSIONS)
        || has_extension(path, &["txt"]) && !read_start(path, 2).is_ok_and(|start| start == b"#!")
}

/// Whether the file has the standard header, unlike a game file or a bot's data.
pub(crate) fn has_table_header(path: &Path) -> bool {
    let has_header = |document: Document| !matches!(document.find(standard::fits), Ok(None));
    has_extension(path, &sheet::EXTENSIONS) && open_quietly(path).is_some_and(has_header)
}

/// Whether the file clearly holds a strategy, in any layout.
pub(crate) fn has_strategy(path: &Path, game: &Game) -> bool {
    let is_clear = |(_, sheet): &(String, Document)| {
        Layout::of(sheet, game).is_ok_and(|layout| layout.likeness(game) == Likeness::Clear)
    };
    is_table(path) && open_quietly(path).is_some_and(|it| it.into_sheets().iter().any(is_clear))
}

fn open_quietly(path: &Path) -> Option<Document<'static>> {
    path.is_file().then(|| Document::open(path, &InputFiles::default(), &()).ok())?
}

/// Every strategy in a file, or only that of the pupil who is `wanted`. There is at least one.
pub(crate) fn entries(
    path: &Path,
    files: &InputFiles,
    wanted: Option<&str>,
    game: &Game,
    observer: &dyn Observer,
) -> Result<Vec<Entry>> {
    let document = Document::open(path, files, observer)?;
    let file = document.origin.clone();
    let sheets = Vec::from_iter(document.into_sheets().into_iter().map(|(title, sheet)| Part {
        title,
        origin: sheet.at(None),
        layout: Layout::of(&sheet, game),
    }));
    let (sheets, mut answers) = (with_strategies(&sheets, game), Vec::new());
    for Part { title, origin, layout } in &sheets {
        let answer = |person: Option<Person>, origin, row| {
            let person = person.unwrap_or_else(|| Person::named(title));
            Answer { person, origin, source: (layout, row), is_latest: false }
        };
        let rows = match layout {
            Ok(Layout::Across(sheet, questions, _)) if questions.people.has_names() => questions
                .answers(sheet, game)?
                .into_iter()
                .map(|(row, who)| answer(who, sheet.at(row), Some(row)))
                .collect(),
            _ if sheets.len() == 1 && wanted.is_none() => {
                return Ok(vec![Entry {
                    pupil: None,
                    reading: Ok(read((layout, None), origin, game)?),
                }]);
            }
            _ => vec![answer(None, origin.clone(), None)],
        };
        answers.extend::<Vec<_>>(rows);
    }
    if !(1..=MAX_PEOPLE).contains(&answers.len()) {
        let count = answers.len();
        return Err(
            file.error(format_args!("a file has 1 to {MAX_PEOPLE} strategies, not {count}"))
        );
    }
    let mut answers = people::latest(answers);
    if let Some(wanted) = wanted {
        let names = Vec::from_iter(answers.iter().map(|answer| answer.person.name.clone()));
        answers.retain(|answer| fold(&answer.person.name) == fold(wanted));
        if answers.is_empty() {
            let hint = did_you_mean(wanted, names.iter().map(String::as_str));
            return Err(file.error(format_args!("it has no pupil called {}{hint}", quoted(wanted))));
        }
    }
    let entry = |Answer { person, origin, source, is_latest }: Answer<Source>| {
        if is_latest {
            origin.note(format_args!(
                "{} answered more than once, and this, the latest, counts",
                person.name
            ));
        }
        Entry { pupil: Some(person.name), reading: read(source, &origin, game) }
    };
    Ok(answers.into_iter().map(entry).collect())
}

/// A sheet, or a whole text.
struct Part<'a> {
    title: String,
    origin: Origin<'a>,
    layout: Result<Layout<'a>>,
}

/// The one sheet that holds the file's strategy, or if several do, every sheet that is a pupil's.
fn with_strategies<'p, 'a>(sheets: &'p [Part<'a>], game: &Game) -> Vec<&'p Part<'a>> {
    let likeness =
        |part: &Part| part.layout.as_ref().map_or(Likeness::Faint, |it| it.likeness(game));
    let is_aside = |part: &Part| {
        let title = fold(&part.title);
        let first = title.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        ASIDES.split_whitespace().any(|word| word == first)
            || title.starts_with("sheet") && likeness(part) == Likeness::None
    };
    let is_standard = |part: &Part| matches!(part.layout, Ok(Layout::Standard(_)));
    // A table's workbook may well have a list of the shapes.
    let least = if sheets.iter().any(is_standard) { Likeness::Clear } else { Likeness::Faint };
    let mut kept = Vec::from_iter(sheets.iter().filter(|part| !is_aside(part)));
    let found = Vec::from_iter(kept.iter().copied().filter(|part| likeness(part) >= least));
    if found.len() < 2 {
        let likeliest = sheets.iter().find(|part| likeness(part) >= least);
        let only = found.first().copied().or(likeliest).or(kept.first().copied());
        kept = Vec::from_iter(only.or(sheets.first()));
    }
    let is_kept = |part: &Part| kept.iter().any(|other| std::ptr::eq(*other, part));
    let is_empty = |part: &Part| matches!(&part.layout, Ok(Layout::Sentences(it)) if it.is_empty());
    let others = sheets.iter().filter(|part| !is_kept(part) && !is_empty(part));
    let others = Vec::from_iter(others.map(|part| quoted(&part.title)));
    if let ([first, ..], [_, ..]) = (&kept[..], &others[..]) {
        let others = first_few(&others);
        first.origin.whole().note(format_args!("no strategy is taken from these sheets: {others}"));
    }
    kept
}

fn read((layout, row): Source, origin: &Origin, game: &Game) -> Result<Reading> {
    let rules = match (layout.as_ref().map_err(Clone::clone)?, row) {
        (Layout::Standard(sheet), _) => return standard::read(sheet, game),
        (Layout::Sentences(lines), _) => sentences::rules(lines, false, game)?,
        (Layout::Across(sheet, questions, _), Some(row)) => questions.rules(sheet, row, game)?,
        (Layout::Across(sheet, questions, above), None) => {
            let mut rules = sentences::rules(above, true, game)?;
            for (row, _) in questions.answers(sheet, game)? {
                rules.extend(questions.rules(sheet, row, game)?);
            }
            rules
        }
        (Layout::Downwards(sheet, columns, above), _) => {
            let mut rules = sentences::rules(above, true, game)?;
            rules.extend(columns.rules(sheet, game)?);
            rules
        }
    };
    rules::table(rules, origin, game)
}
