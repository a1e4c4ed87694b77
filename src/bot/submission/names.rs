//! The teacher's table, which gives a class's students their names and may choose their files.

use super::Class;
use crate::error::{Error, Result, ensure};
use crate::observer::Observer;
use crate::sheet::{Document, Sheet, fold};
use crate::text::printable;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// The accepted headings of each column. `github username` is from GitHub Classroom's roster.
const SUBMISSION: &[&str] = &["submission", "github username"];
const NAME: &[&str] = &["name", "student", "full name"];
const FILE: &[&str] = &["file"];
const FIRST: &[&str] = &["first name", "given name"];
const LAST: &[&str] = &["last name", "surname", "family name"];

#[derive(Default)]
pub(crate) struct Names {
    /// By each student's key in the download.
    pub by_key: BTreeMap<String, Listed>,
    /// Those who handed in nothing.
    pub absent: Vec<Listed>,
}

/// One row of the table, or those of one group.
pub(crate) struct Listed {
    /// If the row has only a submission and a file, this is empty until the row is matched.
    pub name: String,
    /// The student's name or ID in the download, as far as the row gives it.
    pub submission: String,
    /// The file that is to play, if the teacher has chosen one.
    pub file: String,
    /// The student's group. It is empty if the row gives a submission.
    group: String,
    /// The row's file and line, as the start of an error message.
    place: String,
}

impl Listed {
    pub(crate) fn error(&self, cause: &str) -> Error {
        Error::input(format!("{}{cause}", self.place))
    }
}

impl Names {
    pub(super) fn read(path: &Path, class: &Class, observer: &dyn Observer) -> Result<Self> {
        let document = Document::open(path, &Default::default(), observer)?;
        let (index, mut names) = (Index::of(class), Self::default());
        let mut unmatched = Vec::new();
        for row in by_group(rows(&document, &index)?, &index)? {
            // A group's name can be the number of another group.
            let keys = match row.group.as_str() {
                "" => index.exact_matches(&row.submission),
                group => index.named(group),
            };
            match keys[..] {
                [] => unmatched.push(row),
                [key] => names.add(key, row, class)?,
                ref several => return Err(row.error(ambiguous(&row.submission, several).marked())),
            }
        }
        // Fuzzy matching comes last, so that it cannot take work that another row names exactly.
        for row in unmatched {
            let mut alike = index.fuzzy_matches(&row.submission);
            alike.retain(|key| row.group.is_empty() && !names.by_key.contains_key(*key));
            match alike[..] {
                [key] => names.add(key, row, class)?,
                [_, _, ..] => return Err(row.error(ambiguous(&row.submission, &alike).marked())),
                _ if row.name.is_empty() => {
                    return Err(row.error(&format!("the download has no {}", row.submission)));
                }
                _ => names.absent.push(row),
            }
        }
        Ok(names)
    }

    fn add(&mut self, key: &str, mut row: Listed, class: &Class) -> Result<()> {
        if let Some(other) = self.by_key.get(key) {
            return Err(row.error(&format!("the work of {key} is already that of {}", other.name)));
        }
        if row.name.is_empty() {
            row.name.clone_from(&class.students[key].name);
        }
        self.by_key.insert(key.into(), row);
        Ok(())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.by_key.values().chain(&self.absent).any(|row| row.name == name)
    }
}

/// Reads the rows. Students with the same name get their submission added, as in `Ann Lee (12)`.
fn rows(document: &Document, index: &Index) -> Result<Vec<Listed>> {
    let headers = [&[NAME][..], &[FIRST, LAST], &[SUBMISSION, FILE]];
    let sheet = document.find(|it: &Sheet| headers.iter().any(|header| it.has_columns(header)))?;
    let missing = || document.origin.error("a list of names needs the columns submission and name");
    let sheet = sheet.ok_or_else(missing)?;
    sheet.check_widths()?;
    let headings = [NAME, FIRST, LAST, SUBMISSION, &["identifier"], &["group"], FILE];
    let columns: Vec<_> =
        headings.iter().map(|names| sheet.column(names)).collect::<Result<_>>()?;
    let (mut rows, mut lines) = (Vec::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
    let identifiers = sheet.rows.iter().filter_map(|row| Some(row.as_typed(columns[4]?)));
    let numbers = identifiers.filter_map(number_in).collect();
    for row in &sheet.rows {
        let [name, first, last, given, identifier, group, file] =
            std::array::from_fn(|at| columns[at].map_or("", |column| row.as_typed(column)));
        let joined = format!("{first} {last}");
        let spellings = [name, joined.trim(), identifier, given];
        let Some(name) = spellings.into_iter().find(|it| !it.is_empty()) else { continue };
        let only_chooses = !file.is_empty() && spellings[..3].concat().is_empty();
        let number = number_in(identifier);
        let submission = match (given, number) {
            ("", Some(number)) => index
                .number_or_name(number, name, !group.is_empty(), &numbers)
                .map_err(|error| sheet.at(row).error(error.marked()))?,
            ("", None) => name,
            _ => given,
        };
        let (name, submission, line) = (printable(name), printable(submission), sheet.line_of(row));
        let suffix = number.filter(|_| given.is_empty()).map_or(submission.clone(), printable);
        if let Some(first) = lines.entry(name.clone()).or_default().insert(suffix.clone(), line) {
            let advice = "give each of the two a submission";
            return Err(sheet
                .at(row)
                .error(format_args!("{name} is also the name in {first}; {advice}")));
        }
        let listed = Listed {
            name: if only_chooses { String::new() } else { name },
            submission,
            file: file.into(),
            group: if given.is_empty() { printable(group) } else { String::new() },
            place: sheet.at(row).error("").marked().into(),
        };
        rows.push((listed, suffix));
    }
    let distinct = |(mut row, suffix): (Listed, String)| {
        if lines.get(&row.name).is_some_and(|lines| lines.len() > 1) && row.name != suffix {
            row.name = format!("{} ({suffix})", row.name);
        }
        row
    };
    Ok(rows.into_iter().map(distinct).collect())
}

/// Moodle's grading worksheet has `Participant 12`, in the course's language.
fn number_in(identifier: &str) -> Option<&str> {
    identifier.rsplit_once(' ').map(|(_, number)| number).filter(|it| it.parse::<u64>().is_ok())
}

/// If the download is by group, merges each group's rows into one: `Red (Ann Lee, Bo Chen)`. Its
/// IDs are then the groups', so no student is matched by ID.
fn by_group(mut rows: Vec<Listed>, index: &Index) -> Result<Vec<Listed>> {
    if rows.iter().all(|row| index.named(&row.group).is_empty()) {
        rows.iter_mut().for_each(|row| row.group.clear());
        return Ok(rows);
    }
    let (mut groups, mut joined) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for mut row in rows {
        if !row.group.is_empty() {
            // Two rows may spell one group differently.
            let key = index.named(&row.group).first().map_or(fold(&row.group), |&key| key.into());
            groups.entry(key).or_default().push(row);
            continue;
        }
        if index.class.students.values().any(|group| group.id == row.submission) {
            row.submission.clone_from(&row.name);
        }
        joined.push(row);
    }
    for mut members in groups.into_values() {
        let group = members[0].group.clone();
        let mut chosen = members.iter().filter(|row| !row.file.is_empty());
        let file = chosen.next().map(|row| row.file.clone()).unwrap_or_default();
        if let Some(row) = chosen.find(|row| row.file != file) {
            return Err(row.error(&format!("another row chooses {file} for {group}")));
        }
        let names = Vec::from_iter(members.iter().map(|row| row.name.as_str())).join(", ");
        let name = if members.len() == 1 { names } else { format!("{group} ({names})") };
        joined.push(Listed { name, submission: group, file, ..members.swap_remove(0) });
    }
    Ok(joined)
}

impl Class {
    /// The key of the student whom a name or an ID refers to, if any.
    pub(crate) fn key_of(&self, text: &str) -> Result<Option<&str>> {
        // A stored run asks for every student by key, which should not build an index each time.
        if let Some((key, _)) = self.students.get_key_value(text) {
            return Ok(Some(key));
        }
        match Index::of(self).exact_matches(text)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            ref several => Err(ambiguous(text, several)),
        }
    }
}

fn ambiguous(text: &str, keys: &[&str]) -> Error {
    Error::input(printable(&format!("'{text}' could be {}; give one of those", keys.join(" or "))))
}

/// Finds students' keys by any of their aliases.
struct Index<'a> {
    class: &'a Class,
    folded: BTreeMap<String, BTreeSet<&'a str>>,
    run_together: BTreeMap<String, BTreeSet<&'a str>>,
}

impl<'a> Index<'a> {
    fn of(class: &'a Class) -> Self {
        let mut index = Self { class, folded: BTreeMap::new(), run_together: BTreeMap::new() };
        for (key, student) in &class.students {
            for alias in student.aliases.iter().filter(|it| !it.is_empty()) {
                index.folded.entry(fold(alias)).or_default().insert(key);
                index.run_together.entry(bare_words(alias).concat()).or_default().insert(key);
            }
        }
        index
    }

    /// The students with this alias, in any letter case.
    fn exact_matches(&self, text: &str) -> Vec<&'a str> {
        let keys = self.folded.get(&fold(text.trim_end_matches('/'))).into_iter().flatten();
        let exact = self.class.students.get_key_value(text).map(|(key, _)| vec![key.as_str()]);
        exact.unwrap_or_else(|| keys.copied().collect())
    }

    /// Whether to match a Moodle participant by `number` or by `name`. `numbers` are the whole
    /// list's.
    fn number_or_name<'b>(
        &self,
        number: &'b str,
        name: &'b str,
        has_group: bool,
        numbers: &BTreeSet<&str>,
    ) -> Result<&'b str> {
        let students = &self.class.students;
        let namesakes = self.named(name);
        let Some(owner) = students.values().find(|student| student.id == number) else {
            // Do not take the work of another participant with the same name.
            let is_claimed = namesakes.iter().any(|key| numbers.contains(&*students[*key].id));
            return Ok(if is_claimed { number } else { name });
        };
        let is_theirs = bare_words(&owner.name).concat().contains(&bare_words(name).concat());
        ensure!(
            is_theirs || has_group || namesakes.is_empty(),
            "number {number} is {} in the download, and not {}; is this another assignment's list?",
            owner.name,
            printable(name)
        );
        // With a group, the number may be another group's.
        Ok(if is_theirs || !has_group { number } else { name })
    }

    /// The students with this name, ignoring punctuation if need be, as the download may strip it.
    fn named(&self, text: &str) -> Vec<&'a str> {
        let called = |spell: &dyn Fn(&str) -> String| {
            let (keys, wanted) = (self.run_together.get(&bare_words(text).concat()), spell(text));
            let is_called = |key: &&str| {
                self.class.students[*key].items.values().any(|item| spell(&item.name) == wanted)
            };
            Vec::from_iter(keys.into_iter().flatten().copied().filter(is_called))
        };
        let exact = called(&fold);
        if exact.is_empty() { called(&|name| bare_words(name).concat()) } else { exact }
    }

    /// Ignores accents, punctuation and which name comes first: `Zoë Lee` is `leezoe`.
    fn fuzzy_matches(&self, text: &str) -> Vec<&'a str> {
        let words = bare_words(text);
        let orders = (0..words.len().min(8)).map(|at| words[at..].concat() + &words[..at].concat());
        let keys = orders.filter_map(|letters| self.run_together.get(&letters)).flatten();
        BTreeSet::from_iter(keys.copied()).into_iter().collect()
    }
}

fn bare_words(text: &str) -> Vec<String> {
    let bare = |word: &str| word.nfd().filter(|c| c.is_alphanumeric()).collect::<String>();
    fold(text).split([' ', ',']).map(bare).filter(|word| !word.is_empty()).collect()
}
