//! Finds the student who owns each item at the top of a class's download, from the item's name.
//!
//! The forms are those of Moodle's `mod/assign/classes/downloader.php`, Canvas's
//! `lib/content_zipper.rb` and `gh classroom clone student-repos`.

use super::entries::archive_stem;
use super::renamed::{is_work, with_real_extension};
use std::collections::{BTreeMap, BTreeSet};
use unicode_normalization::UnicodeNormalization;

/// The stems of what a course hands out, or a teacher keeps beside the work.
const HANDOUTS: [&str; 6] =
    ["readme", "license", "requirements", "classroom_roster", "rps_game", "test_module"];

/// A file or a folder at the top.
#[derive(Default)]
pub(super) struct Item {
    pub is_folder: bool,
    pub is_repository: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Owner {
    pub name: String,
    /// The student's number in the learning management system, if it gives one.
    pub id: String,
    /// What the student called the item. It is empty for a folder that stands for all their work.
    pub own_name: String,
    /// Canvas's ID for the upload. Later uploads have higher IDs.
    pub upload: Option<u64>,
}

impl Owner {
    fn new(name: &str, id: &str, own_name: &str) -> Self {
        Self {
            name: name.trim().replace("::", " ").nfc().collect(),
            id: id.into(),
            own_name: own_name.into(),
            upload: None,
        }
    }

    /// Identifies the student, and does not depend on who else has handed in.
    pub fn key(&self) -> String {
        if self.id.is_empty() { self.name.clone() } else { format!("{}_{}", self.name, self.id) }
    }
}

/// The owner of each item, by the item's name. Items that belong to no student are left out.
pub(super) fn owners(items: &BTreeMap<String, Item>, folder: &str) -> BTreeMap<String, Owner> {
    let most = |form: fn(&str) -> Option<Owner>| {
        2 * items.keys().filter(|name| form(name).is_some()).count() > items.len()
    };
    let (is_canvas, assignment) = (most(canvas), assignment(items, folder));
    let is_download = is_canvas || most(moodle) || assignment.is_some();
    let owner = |name: &str, item: &Item| {
        let known = moodle(name).or_else(|| canvas(name).filter(|_| is_canvas));
        let file = with_real_extension(name);
        let stem = stem(&file);
        known.or_else(|| match assignment.and_then(|it| name.strip_prefix(it)) {
            Some(login) if item.is_folder && !login.is_empty() => Some(Owner::new(login, "", "")),
            _ if item.is_folder => Some(Owner::new(name, "", "")),
            _ if HANDOUTS.contains(&&*stem.to_lowercase()) || is_download && !is_work(&file) => {
                None
            }
            _ => Some(Owner::new(stem, "", name)),
        })
    };
    items.iter().filter_map(|(name, item)| Some((name.clone(), owner(name, item)?))).collect()
}

/// Whether a name has the form that Moodle or Canvas gives to a student's work.
pub(crate) fn is_submission_name(name: &str) -> bool {
    moodle(name).or_else(|| canvas(name)).is_some()
}

/// Whether a folder with these items is a download of its own, and not one student's work.
pub(super) fn is_a_download(names: &BTreeSet<&str>) -> bool {
    let owners: Vec<_> = names.iter().filter_map(|name| canvas(name)).collect();
    let has_several = owners.iter().any(|it| it.name != owners[0].name);
    names.iter().any(|name| moodle(name).is_some()) || has_several && 2 * owners.len() > names.len()
}

fn stem(file: &str) -> &str {
    archive_stem(file).or(file.rsplit_once('.').map(|it| it.0)).unwrap_or(file)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_PLUGIN`, and then `_FILE` unless it is a folder.
fn moodle(item: &str) -> Option<Owner> {
    let (student, rest) = item.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_').filter(|it| is_number(it.1)).unwrap_or((student, ""));
    Some(Owner::new(name, id, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `NAME[_LATE]_ID_FILEID_FILE`, or with `text.html` or `link.html` after the ID. Under anonymous
/// marking it starts with `[LATE_]anon_ID`.
fn canvas(item: &str) -> Option<Owner> {
    let words: Vec<_> = item.split('_').collect();
    (1..words.len()).find_map(|at| {
        let name = words[..at].iter().filter(|word| !word.eq_ignore_ascii_case("late"));
        let name = name.copied().collect::<Vec<_>>().join("_");
        let file = match words[at + 1..] {
            [page @ ("text.html" | "link.html")] => page.into(),
            [id, _, ..] if is_number(id) => words[at + 2..].join("_"),
            _ => return None,
        };
        let name = if name.is_empty() { words[0] } else { &name };
        let upload = words[at + 1].parse().ok();
        (is_number(words[at]) || name == "anon")
            .then(|| Owner { upload, ..Owner::new(name, words[at], &file) })
    })
}

/// What GitHub Classroom puts before each login: the assignment's name and a dash.
fn assignment<'a>(items: &'a BTreeMap<String, Item>, folder: &str) -> Option<&'a str> {
    let folders: Vec<_> = items.iter().filter(|(_, item)| item.is_folder).collect();
    let named = folder.strip_suffix("submissions").filter(|it| it.ends_with('-'));
    let from_folder =
        |(name, _): &(&'a String, _)| name.get(..named?.len()).filter(|it| Some(*it) == named);
    folders.iter().find_map(from_folder).or_else(|| {
        let [(first, _), _, ..] = folders[..] else { return None };
        let starts = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
        let is_login = |login: &str| !login.is_empty() && !is_number(login);
        let fits =
            |start: &&str| folders.iter().all(|it| it.0.strip_prefix(start).is_some_and(is_login));
        let start = starts.into_iter().find(fits)?;
        // Plain folders such as `team-red` and `team-blue` keep their names.
        (folders.iter().any(|it| it.1.is_repository) || start.matches('-').count() > 1)
            .then_some(start)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_names_are_read() {
        for (item, name, id, own) in [
            ("Ann Lee_12_assignsubmission_file", "Ann Lee", "12", ""),
            ("Ann Lee_12_assignsubmission_file_", "Ann Lee", "12", ""),
            ("Ann Lee_12_assignsubmission_file_my_bot.py", "Ann Lee", "12", "my_bot.py"),
            ("Default group_assignsubmission_onlinetext", "Default group", "", ""),
            ("leeann_12_345_my_bot_2_3_x.py", "leeann", "12", "my_bot_2_3_x.py"),
            ("leeann_LATE_12_345_1_a.py", "leeann", "12", "1_a.py"),
            ("lee_ann_12_link.html", "lee_ann", "12", "link.html"),
            ("LATE_anon_aB3xZ_345_a.py", "anon", "aB3xZ", "a.py"),
        ] {
            let owner = moodle(item).or(canvas(item)).unwrap();
            assert_eq!([owner.name, owner.id, owner.own_name], [name, id, own], "{item}");
        }
        assert!(!["bot_2.py", "ann_lee_bot.py", "a_1_2"].into_iter().any(is_submission_name));
    }
}
