//! What a download says of one of its entries: whose it is, and what they called it.

use crate::bot::submission::entries::{Entry, Kind, archive_stem};
use crate::unicode::NormalForm::Nfc;

/// An entry, seen from the folder that holds the students' work.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub entry: &'a Entry,
    /// Its path from that folder. It is never empty.
    pub steps: &'a [String],
}

impl<'a> Located<'a> {
    /// `None` unless the entry lies in that folder.
    pub fn inside(self, folder: &[String]) -> Option<Self> {
        let steps = self.steps.strip_prefix(folder).filter(|steps| !steps.is_empty())?;
        Some(Self { steps, ..self })
    }

    /// The name of the top-level file or folder that it is, or is in.
    pub fn item(&self) -> &'a str {
        &self.steps[0]
    }

    /// Whether it is a file at the top.
    pub fn is_loose(&self) -> bool {
        self.steps.len() == 1 && self.entry.kind != Kind::Folder
    }

    /// Whether it shows that its top-level folder is a repository.
    pub fn is_of_git(&self) -> bool {
        self.steps.get(1).is_some_and(|name| name == ".git" || name == ".github")
    }

    /// A folder's ends with a slash.
    pub fn path(&self) -> String {
        self.steps.join("/") + if self.entry.kind == Kind::Folder { "/" } else { "" }
    }
}

#[derive(Debug, Clone, Default)]
pub(in crate::bot::submission) struct Claim {
    pub owner: Owner,
    /// The entry's whole path in the download.
    pub source: Vec<String>,
    /// The top-level file or folder that it is, or is in.
    pub item: String,
    /// Its path in the student's own work. `None` for what the platform wrote.
    pub file: Option<String>,
    pub upload: Option<Upload>,
    /// It is a file at the top, whose name follows no platform's form.
    pub is_plain_file: bool,
}

#[derive(Debug, Clone, Default)]
pub(in crate::bot::submission) struct Owner {
    pub name: String,
    /// The platform's number for the student, if it gives one.
    pub id: String,
    /// Full names, logins and addresses from a receipt.
    pub other_names: Vec<String>,
    /// The platform says that several students handed it in together.
    pub is_group: bool,
    /// `name` is only that of a file, and says nothing of its author.
    pub is_unnamed: bool,
}

/// One occasion on which a student handed something in.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::bot::submission) struct Upload {
    /// Empty unless the download holds several assignments.
    pub assignment: String,
    /// A time, a version or an ID, which is higher for later uploads.
    pub order: u64,
}

impl Claim {
    pub(super) fn new(located: Located, name: &str, file: &str) -> Self {
        Self {
            owner: Owner { name: name.into(), ..Owner::default() },
            source: located.entry.steps.clone(),
            item: located.item().into(),
            file: Some(file.into()),
            ..Self::default()
        }
    }
}

impl Owner {
    /// Its name as a SPEC can hold it.
    pub fn clean_name(&self) -> String {
        Nfc.of(&self.name.trim().replace("::", " "))
    }

    /// Identifies the student, and does not depend on who else has handed in.
    pub fn key(&self) -> String {
        let name = self.clean_name();
        if self.id.is_empty() { name } else { format!("{name}_{}", self.id) }
    }
}

impl Upload {
    /// False unless both are known, and for one assignment.
    pub fn is_later(this: Option<&Self>, other: Option<&Self>) -> bool {
        this.zip(other).is_some_and(|(a, b)| a.assignment == b.assignment && a.order > b.order)
    }
}

/// A file's name without its extension.
pub(super) fn stem(file: &str) -> &str {
    archive_stem(file).or(file.rsplit_once('.').map(|it| it.0)).unwrap_or(file)
}
