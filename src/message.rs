//! Text for the user, which can refer to an option without knowing how they set it.
//!
//! A message marks an option as `[opt\0max-rounds]`, or with a plain value as `[opt\0rounds=100]`.
//! Whoever shows it spells the marks as flags, as a config file's keys, or as a request's fields. The NUL
//! keeps users' text from passing for a mark: no argument or path can hold one, and `printable`
//! escapes it in what a file or a bot says.

use std::fmt;

const MARK: &str = "[opt\0";

/// A sentence for the user. It displays an option as the field of a request, such as `max_rounds`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message(String);

/// The ways to write an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    Flag,
    Key,
    Field,
}

impl Message {
    pub(crate) fn new(marked: impl fmt::Display) -> Self {
        Self(marked.to_string())
    }

    /// The text with its marks, to make part of another message.
    pub(crate) fn marked(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(&self.0, |_| Spelling::Field))
    }
}

/// Writes out each mark in the spelling that `spelling_of` gives for its option.
pub(crate) fn spell(marked: &str, spelling_of: impl Fn(&str) -> Spelling) -> String {
    let mut parts = marked.split(MARK);
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let Some((mark, rest)) = part.split_once(']') else {
            text.extend([MARK, part]);
            continue;
        };
        let (name, value) = mark.split_once('=').map_or((mark, None), |(a, b)| (a, Some(b)));
        let with_value = |joint| value.map(|value| format!("{joint}{value}")).unwrap_or_default();
        text += &match spelling_of(name) {
            Spelling::Flag => format!("--{name}{}", with_value(" ")),
            Spelling::Key => format!("`{name}{}`", with_value(" = ")),
            Spelling::Field => format!("`{}{}`", name.replace('-', "_"), with_value(" = ")),
        };
        text += rest;
    }
    text
}

/// For commands, and for text that is stored, which must not depend on how a run was started.
pub(crate) fn with_flags(marked: &str) -> String {
    spell(marked, |_| Spelling::Flag)
}

/// Release 1.1 stored one fault with its marks, which then had a colon.
pub(crate) fn mend_stored(detail: &mut String) {
    if detail.contains("(see [opt:convention])") {
        *detail = with_flags(&detail.replace("[opt:", MARK));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_spelt_as_its_reader_sets_it() {
        let marked = "raise [opt\0max-rounds], or use [opt\0rounds=9]";
        assert_eq!(with_flags(marked), "raise --max-rounds, or use --rounds 9");
        assert_eq!(Message::new(marked).to_string(), "raise `max_rounds`, or use `rounds = 9`");
        let mixed = |name: &str| if name == "rounds" { Spelling::Flag } else { Spelling::Key };
        assert_eq!(spell(marked, mixed), "raise `max-rounds`, or use --rounds 9");
    }

    #[test]
    fn other_brackets_are_left_alone() {
        for text in ["got [[nan]] at [0]", "[opt:rounds]", "ends in [opt\0", "[opt\0a [opt\0b"] {
            assert_eq!(with_flags(text), text);
        }
    }
}
