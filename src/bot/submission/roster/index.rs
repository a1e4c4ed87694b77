//! Finds a class's students by what a teacher may call them.

use crate::bot::submission::Class;
use crate::error::{Error, Result};
use crate::sheet::fold;
use crate::text::printable;
use crate::unicode::NormalForm::Nfd;
use std::collections::{BTreeMap, BTreeSet};

/// Students' keys, by some spelling of their names.
type Keys<'a> = BTreeMap<String, BTreeSet<&'a str>>;

#[derive(Default)]
pub(super) struct Index<'a> {
    keys: BTreeSet<&'a str>,
    /// By names and logins.
    names: Spellings<'a>,
    /// By those, and by IDs, keys and top-level items.
    aliases: Spellings<'a>,
}

#[derive(Default)]
struct Spellings<'a> {
    folded: Keys<'a>,
    run_together: Keys<'a>,
}

impl<'a> Spellings<'a> {
    fn add(&mut self, text: &str, key: &'a str) {
        if !text.is_empty() {
            self.folded.entry(fold(text)).or_default().insert(key);
            self.run_together.entry(bare_words(text).concat()).or_default().insert(key);
        }
    }
}

impl<'a> Index<'a> {
    pub fn of(class: &'a Class) -> Self {
        let mut index = Self::default();
        for (key, student) in &class.students {
            let (owner, name) = (&student.owner, student.owner.clean_name());
            let names = || owner.other_names.iter().chain([&name]);
            let aliases = names().chain(&student.items).chain([key, &student.name, &owner.id]);
            names().for_each(|name| index.names.add(name, key));
            aliases.for_each(|alias| index.aliases.add(alias, key));
            index.keys.insert(key);
        }
        index
    }

    /// The students with this alias, in any letter case.
    pub fn exact_matches(&self, text: &str) -> Vec<&'a str> {
        let aliased = || found(&self.aliases.folded, &fold(text.trim_end_matches('/')));
        self.keys.get(text).map_or_else(aliased, |&key| vec![key])
    }

    /// Whether a student has this name or login, in any letter case.
    pub fn has_name(&self, text: &str) -> bool {
        self.names.folded.contains_key(&fold(text))
    }

    /// The students with this name, ignoring punctuation if need be, as the download may strip it.
    pub fn named(&self, text: &str) -> Vec<&'a str> {
        match self.has_name(text) {
            true => found(&self.names.folded, &fold(text)),
            false => found(&self.names.run_together, &bare_words(text).concat()),
        }
    }

    /// Ignores accents, punctuation and which name comes first: `Zoë Lee` is `leezoe`.
    pub fn fuzzy_matches(&self, text: &str) -> Vec<&'a str> {
        let words = bare_words(text);
        let orders = (0..words.len().min(8)).map(|at| words[at..].concat() + &words[..at].concat());
        let keys = orders.flat_map(|letters| found(&self.aliases.run_together, &letters));
        BTreeSet::from_iter(keys).into_iter().collect()
    }
}

fn found<'a>(keys: &Keys<'a>, text: &str) -> Vec<&'a str> {
    keys.get(text).into_iter().flatten().copied().collect()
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

pub(super) fn ambiguous(text: &str, keys: &[&str]) -> Error {
    Error::input(printable(&format!("'{text}' could be {}; give one of those", keys.join(" or "))))
}

/// The words without case, accents and punctuation.
pub(super) fn bare_words(text: &str) -> Vec<String> {
    let bare = |word: &str| Nfd.of(word).replace(|c: char| !c.is_alphanumeric(), "");
    fold(text).split([' ', ',']).map(bare).filter(|word| !word.is_empty()).collect()
}
