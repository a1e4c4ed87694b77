//! Which faults are the same mistake. A message often holds a value that differs in every match.

use super::Fault;
use std::collections::BTreeSet;

/// The most causes that are told apart for one exception at one place, and for one strategy.
const MOST_PER_SOURCE: usize = 20;
const MOST_IN_ALL: usize = 200;
/// A number after one of these words is no value: it says where or how the program failed.
const KEEP_THEIR_NUMBER: [&str; 4] = ["line ", "cell ", "status ", "signal "];

/// A fault without the numbers and the quoted text that vary.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cause {
    /// The kind of fault, with the name of any exception and the line that raised it.
    source: String,
    message: String,
    /// What it printed last, where the message says only that it ended.
    ending: Option<String>,
}

/// The causes seen so far. Many variants of one exception never crowd out another.
#[derive(Default)]
pub(crate) struct Causes(BTreeSet<Cause>);

impl Cause {
    pub(crate) fn of(fault: &Fault) -> Self {
        let detail = fault.detail.as_str();
        let mut words = detail.split([' ', ':']);
        let first = words.next().unwrap_or_default();
        let exception = words.find(|word| word.contains("Error") || word.contains("Exception"));
        let line = detail.rsplit_once(", line ").and_then(|(_, rest)| rest.split(')').next());
        Self {
            source: format!("{} {first} {exception:?} {line:?}", fault.kind.name()),
            message: without_values(detail),
            ending: fault.last_words().map(without_values),
        }
    }

    /// What every stored fault has, since a run keeps the logs of only some.
    pub(crate) fn without_log(&self) -> Self {
        Self { ending: None, ..self.clone() }
    }
}

impl Causes {
    /// Adds a cause if it is new and there is room for it, and tells whether it did.
    pub(crate) fn add(&mut self, cause: &Cause) -> bool {
        let alike = || self.0.iter().filter(|known| known.source == cause.source).count();
        self.0.len() < MOST_IN_ALL && alike() < MOST_PER_SOURCE && self.0.insert(cause.clone())
    }
}

impl Fault {
    /// The last line that a program printed, if its fault says only that it ended.
    pub(crate) fn last_words(&self) -> Option<&str> {
        let has_ended =
            ["exited", "was killed", "closed"].iter().any(|start| self.detail.starts_with(start));
        let last = self.log.lines().map(str::trim).rfind(|line| !line.is_empty());
        last.filter(|_| has_ended && !self.detail.contains(':'))
    }
}

fn without_values(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_quote = "'\"".contains(first) && !kept.ends_with(char::is_alphanumeric);
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let value = match is_quote {
            true => rest[1..].find(first).map(|end| end + 2),
            false => Some(digits).filter(|&digits| digits > 0),
        };
        let length = value.unwrap_or(first.len_utf8());
        let is_kept = value.is_none() || KEEP_THEIR_NUMBER.iter().any(|word| kept.ends_with(word));
        kept += if is_kept { &rest[..length] } else { "_" };
        rest = &rest[length..];
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_vary_within_a_cause_and_places_do_not() {
        let cause = |detail| Cause::of(&Fault::crash(detail, ""));
        let first = cause("KeyError: ('é', 17) (bot.py, line 4)");
        assert_eq!(first, cause("KeyError: ('RP', 5) (bot.py, line 4)"));
        assert_ne!(first, cause("KeyError: ('é', 17) (bot.py, line 40)"));
        assert_ne!(cause("exited with status 1"), cause("exited with status 2"));
        assert_ne!(cause("can't add, it's none"), cause("can't divide, it's none"));
    }
}
