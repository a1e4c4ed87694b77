//! Cuts prose into clauses.

use super::words::relation;
use crate::sheet::{self, Document, MAX_ROWS};

/// The words between two commas, full stops or "and"s.
#[derive(Default)]
pub(super) struct Clause {
    pub line: usize,
    pub starts_sentence: bool,
    pub words: Vec<String>,
    /// From "for 2" or "(2)" at its end.
    pub payoff: Option<f64>,
}

/// A sentence that was typed into three cells, as in `fire,loses to,water`, is still one clause.
fn joined_if_cells(line: &str) -> String {
    match Vec::from_iter(line.split([',', ';', '\t']))[..] {
        [subject, verb, object] if relation(&verb.to_lowercase()).is_some() => {
            format!("{subject} {verb} {object}")
        }
        _ => line.into(),
    }
}

/// Stops once there are more than [`MAX_ROWS`] clauses.
pub(super) fn clauses(document: &Document) -> Vec<Clause> {
    let (mut clauses, mut is_open) = (Vec::<Clause>::new(), false);
    for (line, text) in document.lines().filter(|(_, text)| !text.starts_with(['#', '`'])) {
        let text = spaced(&joined_if_cells(&text));
        let mut words = text.split_whitespace().peekable();
        words.next_if(|word| is_bullet(word));
        let mut clause = Clause { line, starts_sentence: !is_open, ..Clause::default() };
        for word in words.chain(["\n"]) {
            let bare = word.trim_end_matches(['.', '!', ';']).trim_matches(['*', '"', '“', '”']);
            let is_conjunction = [",", "and", "&"].contains(&bare);
            let is_stop = word.ends_with(['.', '!', ';']) && !is_conjunction || word == "\n";
            if !is_conjunction && !["", "\n", "the"].contains(&bare) {
                clause.words.push(bare.into());
            }
            // A sentence goes on in the next line after a comma or an "and".
            is_open = is_conjunction || is_open && word == "\n";
            if (is_conjunction || is_stop) && !clause.words.is_empty() {
                let next = Clause { line, starts_sentence: is_stop, ..Clause::default() };
                clauses.push(with_payoff(std::mem::replace(&mut clause, next)));
            }
            if clauses.len() > MAX_ROWS {
                return clauses;
            }
        }
    }
    // Drop articles, unless one ends a clause and so may be a shape.
    for article in "a an der die das den dem le la les el los las il lo".split(' ') {
        if !clauses.iter().any(|clause| clause.words.last().is_some_and(|last| last == article)) {
            let long = clauses.iter_mut().filter(|it| it.words.len() > 3 || !it.starts_sentence);
            long.for_each(|clause| clause.words.retain(|word| word != article));
        }
    }
    clauses
}

/// Puts spaces around colons, and around commas that are not decimal marks.
fn spaced(text: &str) -> String {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let spaced = text.char_indices().map(|(at, c)| match c {
        ',' if is_digit_at(at.wrapping_sub(1)) && is_digit_at(at + 1) => c.into(),
        ',' | ':' => format!(" {c} "),
        _ => c.into(),
    });
    spaced.collect()
}

/// A list's bullet, or an item's number.
fn is_bullet(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    number || !word.contains(char::is_alphanumeric) && word.chars().all(|c| "-*+•–—·>".contains(c))
}

fn with_payoff(mut clause: Clause) -> Clause {
    let words: Vec<_> = clause.words.iter().map(String::as_str).collect();
    let (rest, number) = match words[..] {
        [ref rest @ .., "for" | "by", number, "point" | "points"]
        | [ref rest @ .., "for" | "by", number] => (rest, number),
        [ref rest @ .., last] if last.starts_with('(') => (rest, last.trim_matches(['(', ')'])),
        _ => return clause,
    };
    if let (Ok(payoff), length @ 1..) = (sheet::number(number, false, ""), rest.len()) {
        clause.payoff = Some(payoff);
        clause.words.truncate(length);
    }
    clause
}
