//! Questions and answers, at a terminal or through a pipe.

use super::terminal;
use crate::cli::Console;
use crate::error::{Error, Result};
use crate::report::terminal::wrapped;
use crate::text::printable;
use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

const MAX_LINE: u64 = 1 << 20;
/// Piped input that never gives a valid answer would otherwise be asked forever.
const MAX_TRIES: usize = 1000;

/// Talks with the user. Every question gives `None` once they have left, by `q` or end of input.
pub(in crate::cli) struct Dialogue<'a> {
    pub console: &'a Console,
    left: Cell<bool>,
}

impl<'a> Dialogue<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, left: Cell::new(false) }
    }

    pub fn has_left(&self) -> bool {
        self.left.get() || self.console.is_closed()
    }

    pub fn say(&self, line: impl Display) {
        self.write(format_args!("{line}\n"));
    }

    pub fn say_wrapped(&self, paragraph: &str) {
        self.say(wrapped(&printable(paragraph), self.console.width()));
    }

    pub fn explain(&self, error: &Error) {
        self.say_wrapped(&self.console.spelt(error.marked()));
    }

    /// Asks until `parse` takes the answer, and explains each one that it refuses.
    pub fn ask<T>(&self, question: &str, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        self.ask_until_valid(|| self.answer(question), parse)
    }

    /// As [`Self::ask`], but nobody who is watching sees the answer.
    pub fn ask_secretly<T>(&self, question: &str, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        let answer = || {
            let line = terminal::without_echo(|| self.write(question), read_line);
            self.say("");
            line
        };
        self.ask_until_valid(answer, parse)
    }

    /// Takes a question that has been answered off the screen.
    pub fn erase_question(&self) {
        if self.is_at_terminal() {
            let _ = console::Term::stdout().clear_last_lines(1);
        }
    }

    /// Keeps a window that was opened for the game from closing on its result.
    pub fn wait_for_key(&self) {
        if self.is_at_terminal() && !self.has_left() {
            terminal::wait_for_key(|| self.write("Press any key to exit."));
            self.say("");
        }
    }

    fn is_at_terminal(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal() && !self.console.json
    }

    /// Under `--json`, stdout is kept for the document.
    fn write(&self, text: impl Display) {
        if self.console.json {
            let _ = write!(io::stderr(), "{text}");
        } else {
            self.console.write(text);
        }
    }

    fn answer(&self, question: &str) -> Option<String> {
        self.write(question);
        let line = read_line();
        // A terminal has shown the answer already, and a transcript should read the same.
        if line.is_none() || !io::stdin().is_terminal() {
            self.say(printable(line.as_deref().unwrap_or_default()));
        }
        line
    }

    fn ask_until_valid<T>(
        &self,
        answer: impl Fn() -> Option<String>,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Option<T> {
        if self.has_left() {
            return None;
        }
        let stays =
            |line: &String| !["q", "quit"].iter().any(|word| line.eq_ignore_ascii_case(word));
        let value = (std::iter::from_fn(answer).take(MAX_TRIES).take_while(stays))
            .find_map(|line| parse(&line).map_err(|error| self.explain(&error)).ok());
        self.left.set(value.is_none());
        value
    }
}

/// A line without its surrounding space. `None` at the end of input, or for a line that is too long.
fn read_line() -> Option<String> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    let text = String::from_utf8_lossy(&line);
    (1..MAX_LINE)
        .contains(&(length as u64))
        .then(|| text.trim_start_matches('\u{feff}').trim().into())
}
