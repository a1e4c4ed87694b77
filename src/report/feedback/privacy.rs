//! Keeps other people's paths and code out of a page for one author.

use crate::bot::ran_unconfined;
use crate::files::canonical;
use crate::strategy::sweep::split_parameters;
use crate::tournament::Member;
use std::path::{Path, PathBuf};

const WITHHELD: &str =
    "The message is left out, as the bot was not confined. Ask the organiser for it.";
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Where a tournament's files are.
pub(super) struct Privacy {
    /// The file of each member, if its SPEC is one.
    files: Vec<Option<PathBuf>>,
    /// Whether each could read any file of the user's, and so put it in what it wrote.
    unconfined: Vec<bool>,
}

impl Privacy {
    pub fn new(base: &Path, members: &[Member]) -> Self {
        let file =
            |spec: &str| canonical(base.join(split_parameters(spec).0.split("::").next()?)).ok();
        let is_unconfined =
            |member: &Member| ran_unconfined(&member.provenance) || member.spec.starts_with("own:");
        Self {
            files: members.iter().map(|member| file(&member.spec)).collect(),
            unconfined: members.iter().map(is_unconfined).collect(),
        }
    }

    /// The detail and the log of a member's fault, as its author may see them.
    pub fn fault(&self, member: usize, texts: [&String; 2]) -> [String; 2] {
        match self.unconfined[member] {
            true => [WITHHELD.into(), String::new()],
            false => texts.map(|text| self.text(member, text)),
        }
    }

    /// What a member printed, with only the last part of each full path. A traceback that leads
    /// through another member's file loses the code that it quotes from there.
    fn text(&self, member: usize, text: &str) -> String {
        let (mut lines, mut is_foreign) = (Vec::new(), false);
        for line in text.lines() {
            if is_foreign && line.starts_with("    ") {
                continue;
            }
            let file = line.strip_prefix("  File \"").and_then(|rest| rest.split('"').next());
            let file = file.and_then(|file| canonical(file).ok());
            is_foreign = file.is_some() && file != self.files[member] && self.files.contains(&file);
            lines.push(match is_foreign {
                true => "  (in another entrant's file)".into(),
                false => without_folders(line),
            });
        }
        lines.join("\n")
    }
}

fn without_folders(line: &str) -> String {
    let line = line.replace("file:///", "/");
    let (mut kept, mut rest) = (String::new(), line.as_str());
    while let Some(first) = rest.chars().next() {
        let before = kept.chars().next_back().unwrap_or(' ');
        let is_full = first == '/' || rest.get(1..3) == Some(":\\") || rest.starts_with(r"\\");
        let mut length = first.len_utf8();
        if is_full && !before.is_alphanumeric() {
            let known = existing_folders(rest);
            let is_quoted = "\"'`".contains(before);
            let ends = |next: char| if is_quoted { next == before } else { next.is_whitespace() };
            let path = &rest[..rest[known..].find(ends).map_or(rest.len(), |end| known + end)];
            let name = path.trim_end_matches(SEPARATORS).rfind(SEPARATORS).filter(|&at| at > 1);
            if let Some(at) = name.filter(|_| known > 0 || " \"'`(=[,".contains(before)) {
                rest = &rest[at + 1..];
                length = path.len() - at - 1;
            }
        }
        kept += &rest[..length];
        rest = &rest[length..];
    }
    kept
}

/// The length of the longest start of the text that is a folder or an archive on this machine. Only
/// the disk can tell whether a space ends a path.
fn existing_folders(text: &str) -> usize {
    let ends = text.match_indices(SEPARATORS).map(|(at, _)| at).filter(|&at| at > 2);
    ends.take_while(|&end| Path::new(&text[..end]).exists()).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_paths_keep_their_last_part_and_code_is_left_alone() {
        for (line, kept) in [
            (r#"  File "/home/a b/é/bot.py", line 3"#, r#"  File "bot.py", line 3"#),
            (r#"File "C:\Users\a b\bot.py""#, r#"File "bot.py""#),
            ("at f (/srv/x/bot.js:3:1) and /srv/y/", "at f (bot.js:3:1) and y/"),
            ("x = a / b // c /d, 1/2/3 </i>", "x = a / b // c /d, 1/2/3 </i>"),
        ] {
            assert_eq!(without_folders(line), kept);
        }
    }
}
