//! What every operation gives back.

use super::frame::{Frame, no_table};
use crate::error::{Error, Result};
use crate::text::did_you_mean;
use serde::Serialize;
use std::io::{self, Write};

/// The answer to a request. It serialises as the document that the command prints for `json`.
pub trait Answer: Serialize {
    /// What the command prints for people, laid out for this many columns. The wording may change
    /// in any release. Headings are bold if stdout is a terminal.
    fn text(&self, width: usize) -> String;

    /// The table that it writes as `NAME.csv`, such as `standings`. Those with a row for each match
    /// or round are only in their files.
    fn table(&self, name: &str) -> Result<Frame> {
        Err(no_table(name))
    }

    /// The files that it can write. None is made until its bytes are asked for.
    fn files(&self) -> Vec<OutputFile<'_>> {
        Vec::new()
    }

    /// The bytes of one of its [`files`](Self::files), such as `report.html`.
    fn file(&self, name: &str) -> Result<Vec<u8>> {
        let mut files = self.files();
        let Some(place) = files.iter().position(|file| file.name == name) else {
            let hint = did_you_mean(name, files.iter().map(OutputFile::name));
            return Err(Error::input(format!("this answer has no file called '{name}'{hint}")));
        };
        files.swap_remove(place).bytes()
    }
}

type WriteFile<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A file that an [`Answer`] can write.
pub struct OutputFile<'a> {
    pub(super) name: String,
    pub(super) write: WriteFile<'a>,
}

impl std::fmt::Debug for OutputFile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("OutputFile").field(&self.name).finish()
    }
}

impl<'a> OutputFile<'a> {
    pub(super) fn new(
        name: impl Into<String>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a,
    ) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }

    /// Its path within the answer's folder, with `/` after a subfolder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes it in memory.
    pub fn bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (self.write)(&mut bytes).map_err(|error| error.downcast().unwrap_or_else(Error::failed))?;
        Ok(bytes)
    }
}
