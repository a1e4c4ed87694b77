//! Matches the teacher's `list` of students to the work in a download, by way of an `index`.

mod index;
mod list;

use super::{Class, Student};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::sheet::{Document, fold};
use index::{Index, ambiguous, bare_words};
use list::{Person, split_number};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

#[derive(Default)]
pub(crate) struct Roster {
    /// By each student's key in the download.
    pub by_key: BTreeMap<String, Listed>,
    /// Those who handed in nothing.
    pub absent: Vec<Listed>,
}

/// One row of the list, or those of one group.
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

impl Roster {
    pub(super) fn read(path: &Path, class: &Class, observer: &dyn Observer) -> Result<Self> {
        let document = Document::open(path, &Default::default(), observer)?;
        let (index, mut roster) = (Index::of(class), Self::default());
        let people = list::read(&document, &index)?;
        let is_by_group = people.iter().any(|person| !index.named(&person.group).is_empty());
        let matcher = Matcher::new(class, &index, &people, is_by_group)?;
        let rows = matcher.rows(&people)?;
        let mut unmatched = Vec::new();
        for row in if is_by_group { merge_groups(rows, &index)? } else { rows } {
            // A group's name can be the number of another group.
            let keys = match row.group.as_str() {
                "" => index.exact_matches(&row.submission),
                group => index.named(group),
            };
            match keys[..] {
                [] => unmatched.push(row),
                [key] => roster.add(key, row, class)?,
                ref several => return Err(row.error(ambiguous(&row.submission, several).marked())),
            }
        }
        // Fuzzy matching comes last, so that it cannot take work that another row names exactly.
        for row in unmatched {
            let mut alike = index.fuzzy_matches(&row.submission);
            let is_free =
                |key: &str| !roster.by_key.contains_key(key) || class.students[key].owner.is_group;
            alike.retain(|key| row.group.is_empty() && is_free(key));
            match alike[..] {
                [key] => roster.add(key, row, class)?,
                [_, _, ..] => return Err(row.error(ambiguous(&row.submission, &alike).marked())),
                _ if row.name.is_empty() => {
                    return Err(row.error(&format!("the download has no {}", row.submission)));
                }
                _ => roster.absent.push(row),
            }
        }
        Ok(roster)
    }

    fn add(&mut self, key: &str, mut row: Listed, class: &Class) -> Result<()> {
        let student = &class.students[key];
        if row.name.is_empty() || student.owner.is_group {
            row.name.clone_from(&student.name);
        }
        match self.by_key.get_mut(key) {
            None => _ = self.by_key.insert(key.into(), row),
            Some(group) if student.owner.is_group => join(group, &row)?,
            Some(other) => {
                let cause = format!("the work of {key} is already that of {}", other.name);
                return Err(row.error(&cause));
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.by_key.values().chain(&self.absent).any(|row| row.name == name)
    }
}

/// Decides by which of its number, logins and name each row is looked for.
struct Matcher<'a> {
    class: &'a Class,
    index: &'a Index<'a>,
    /// The download's students, by the platform's number.
    by_number: BTreeMap<&'a str, &'a Student>,
    /// The keys of those whose number or login is on the list.
    claimed: BTreeSet<String>,
    /// The download is of groups, so its numbers may be groups' and not people's.
    is_by_group: bool,
}

impl<'a> Matcher<'a> {
    fn new(
        class: &'a Class,
        index: &'a Index,
        people: &'a [Person],
        is_by_group: bool,
    ) -> Result<Self> {
        let mut by_number =
            BTreeMap::from_iter(class.students.values().map(|it| (&*it.owner.id, it)));
        by_number.remove("");
        let numbered = people.iter().filter_map(|person| by_number.get(&*person.number));
        let logins = people.iter().filter_map(|person| login(person, index));
        let logged_in = logins.flat_map(|login| index.named(&login)).map(String::from);
        let claimed = numbered.map(|student| student.owner.key()).chain(logged_in).collect();
        let matcher = Self { class, index, by_number, claimed, is_by_group };
        matcher.check_numbers(people)?;
        Ok(matcher)
    }

    /// Refuses a list of people for a download of groups, in which a group may have the number of a
    /// member or of a stranger. Its sign is that only some numbers are found, and no name agrees.
    fn check_numbers(&self, people: &[Person]) -> Result<()> {
        let numbered = people.iter().filter(|person| person.submission.is_empty());
        let found =
            Vec::from_iter(numbered.filter_map(|it| Some((it, *self.by_number.get(&*it.number)?))));
        let names = BTreeSet::from_iter(self.class.students.values().map(|it| &it.owner.name));
        let is_anonymous = names.len() == 1 && self.class.students.len() > 1;
        let is_fine = self.is_by_group
            || is_anonymous
            || found.len() == people.len()
            || found.iter().any(|(person, student)| is_same_person(person, student));
        match found.first().filter(|_| !is_fine) {
            Some((person, student)) => Err(person.origin.error(format_args!(
                "{}; for a download of groups, the list needs a column group",
                mismatch(person, student)
            ))),
            None => Ok(()),
        }
    }

    /// Students with the same name get their submission added, as in `Ann Lee (12)`.
    fn rows(&self, people: &[Person]) -> Result<Vec<Listed>> {
        let (mut rows, mut lines) = (Vec::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for person in people {
            let (name, submission) = (shown_name(person), self.submission(person)?);
            let mut marks = [&person.submission, &person.number].into_iter().chain(&person.logins);
            let suffix = marks.find(|it| !it.is_empty()).unwrap_or(&submission);
            if let Some(first) = lines.entry(name).or_default().insert(suffix.clone(), &person.line)
            {
                let advice = "give each of the two a submission";
                let cause = format!("{name} is also the name in {first}; {advice}");
                return Err(person.origin.error(cause));
            }
            let only_chooses =
                !person.file.is_empty() && person.name.is_empty() && person.identifier.is_empty();
            let is_in_group = self.is_by_group && person.submission.is_empty();
            let suffix = suffix.clone();
            let listed = Listed {
                name: if only_chooses { String::new() } else { name.into() },
                submission,
                file: person.file.clone(),
                group: if is_in_group { person.group.clone() } else { String::new() },
                place: person.origin.error("").marked().into(),
            };
            rows.push((listed, suffix));
        }
        let distinct = |(mut row, suffix): (Listed, String)| {
            if lines.get(&*row.name).is_some_and(|lines| lines.len() > 1) && row.name != suffix {
                row.name = format!("{} ({suffix})", row.name);
            }
            row
        };
        Ok(rows.into_iter().map(distinct).collect())
    }

    /// What to look for in the download.
    fn submission(&self, person: &Person) -> Result<String> {
        let name = shown_name(person);
        if !person.submission.is_empty() {
            return Ok(person.submission.clone());
        }
        let namesakes = self.index.named(name);
        if let Some(student) = self.by_number.get(&*person.number) {
            let is_theirs = is_same_person(person, student);
            if !is_theirs && !self.is_by_group && !namesakes.is_empty() {
                let cause = mismatch(person, student);
                return Err(person
                    .origin
                    .error(format_args!("{cause}; is this another assignment's list?")));
            }
            return Ok(if is_theirs || !self.is_by_group { &person.number } else { name }.into());
        }
        // Do not take the work of another on the list who has the same name.
        let is_taken = namesakes.iter().any(|key| self.claimed.contains(*key));
        let own = [&person.number].into_iter().chain(&person.logins).find(|it| !it.is_empty());
        let own = own.filter(|_| is_taken).cloned();
        Ok(login(person, self.index).or(own).unwrap_or(name.into()))
    }
}

/// The row's login, address or the like, if the download knows it.
fn login(person: &Person, index: &Index) -> Option<String> {
    let logins = person.logins.iter().filter(|login| !login.is_empty());
    // Brightspace may put the login before the name.
    let mut spellings =
        logins.flat_map(|login| [login.clone(), format!("{login} {}", person.name)]);
    spellings.find(|spelling| index.has_name(spelling))
}

fn shown_name<'a>(person: &'a Person) -> &'a str {
    let spellings = [&person.name, &person.identifier, &person.submission];
    spellings.into_iter().find(|it| !it.is_empty()).map_or("", String::as_str)
}

/// Whether the download's name has most words of the listed one, or only says `Participant`.
fn is_same_person(person: &Person, student: &Student) -> bool {
    let (letters, words) = (bare_words(&student.owner.name).concat(), bare_words(&person.name));
    let label = split_number(&person.identifier).map(|(word, _)| bare_words(word).concat());
    2 * words.iter().filter(|word| letters.contains(*word)).count() > words.len()
        || label == Some(letters)
}

fn mismatch(person: &Person, student: &Student) -> String {
    let (number, name) = (&person.number, shown_name(person));
    format!("number {number} is {} in the download, and not {name}", student.name)
}

/// Merges each group's rows into one: `Red (Ann Lee, Bo Chen)`.
fn merge_groups(rows: Vec<Listed>, index: &Index) -> Result<Vec<Listed>> {
    let (mut merged, members): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|it| it.group.is_empty());
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in members {
        // Two rows may spell one group differently.
        let key = index.named(&row.group).first().map_or(fold(&row.group), |&key| key.into());
        groups.entry(key).or_default().push(row);
    }
    for mut members in groups.into_values() {
        let names = Vec::from_iter(members.iter().map(|row| row.name.as_str())).join(", ");
        let mut row = members.remove(0);
        row.name = if members.is_empty() { names } else { format!("{} ({names})", row.group) };
        row.submission.clone_from(&row.group);
        members.iter().try_for_each(|member| join(&mut row, member))?;
        merged.push(row);
    }
    Ok(merged)
}

/// Takes a member's choice of a file for the whole group.
fn join(group: &mut Listed, member: &Listed) -> Result<()> {
    if group.file.is_empty() {
        group.file.clone_from(&member.file);
    } else if !member.file.is_empty() && member.file != group.file {
        return Err(member.error(&format!("another row chooses {} for {}", group.file, group.name)));
    }
    Ok(())
}
