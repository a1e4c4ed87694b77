//! `feedback/NAME.html`: a page for each entrant, to hand to its author.

mod page;
mod privacy;

use super::replay::Replay;
use super::{Report, destination, file_names};
use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::text::steers_terminal;
use crate::tournament::Member;
use crate::tournament::spec::is_command;
use askama::Template;
use privacy::Privacy;
use std::fs::{self};
use std::path::Path;

pub(crate) const FEEDBACK: &str = "feedback";

/// What only playing again can tell of an entrant.
#[derive(Default)]
pub(crate) struct Sample {
    /// In words, each with its evidence.
    pub habits: Vec<String>,
    /// The rounds and the opponents that those are from.
    pub rounds: u64,
    pub opponents: u64,
    /// The opponent, and a typical lost match against it.
    pub loss: Option<(usize, Replay)>,
}

impl Report<'_> {
    /// Takes a sample for each member. A page that cannot be written does not stop the others.
    pub(crate) fn write_feedback(&self, samples: &[Sample], run: &Path) -> Result<()> {
        let members = &self.results.members;
        let privacy = Privacy::new(&self.results.base, members);
        // In order of name, so that a file does not change hands with the ranks.
        let mut rows: Vec<_> = self.standings.rows.iter().collect();
        rows.sort_by_key(|row| row.member);
        let names: Vec<_> = rows.iter().map(|row| row.strategy.as_str()).collect();
        let suits = |letter| !steers_terminal(letter) && !r#"<>:"/\|?*"#.contains(letter);
        let (called, mut written) = (self.public_names(), Ok(()));
        for (row, stem) in rows.into_iter().zip(file_names::stems(&names, suits)) {
            let page = self.feedback_page(row, &samples[row.member], &called, &privacy);
            let path = run.join(FEEDBACK).join(stem + ".html");
            written = written.and(destination::replace(&path, |out| page.write_into(out)));
        }
        written
    }

    /// What others may call each member. A name that is a command or a path is its owner's.
    fn public_names(&self) -> Vec<String> {
        let members = (1..).zip(&self.results.members);
        let name = |(number, member): (usize, &Member)| {
            let is_private = is_command(&member.spec) && member.spec.ends_with(&member.name)
                || member.name.contains(['/', '\\']) && member.spec.contains(&member.name);
            if is_private { format!("bot {number}") } else { member.name.clone() }
        };
        members.map(name).collect()
    }
}

/// Removes the pages of an earlier tournament, and nothing else.
pub(crate) fn remove_feedback(run: &Path) -> Result<()> {
    let folder = run.join(FEEDBACK);
    for path in fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if has_extension(&path, &["html"]) && destination::is_our_page(&path) {
            fs::remove_file(&path).map_err(|error| Error::cannot_write(&path, error))?;
        }
    }
    // It fails if the user keeps something there.
    let _ = fs::remove_dir(folder);
    Ok(())
}
