//! Recognises files with a bot's extension that hold something else, such as a PDF or a web page.

use crate::bot::contents;
use crate::error::{Error, Result};
use std::path::Path;

const DOCUMENT: &str = "a document or an archive under another name; save the code as plain text";
const PAGE: &str = "a web page; download the raw file, and not the page that shows it";
/// The first bytes of each kind of file, in lower case, and what to tell the user.
const STARTS: [(&str, &str); 6] = [
    ("{\\rtf", "rich text; save the code as plain text"),
    ("%pdf-", DOCUMENT),
    ("pk\x03\x04", DOCUMENT),
    ("<!doctype", PAGE),
    ("<html", PAGE),
    ("version https://git-lfs", "only Git LFS's pointer to the file; fetch it with git lfs pull"),
];

pub(super) fn check(path: &Path, spec: &str) -> Result<()> {
    let start =
        contents::head(path).trim_start().chars().take(40).collect::<String>().to_lowercase();
    match STARTS.iter().find(|it| start.starts_with(it.0)) {
        Some((_, what)) => Err(Error::input(format!("{spec} is {what}"))),
        None => Ok(()),
    }
}
