//! The text and the numbers in cells.

use crate::error::{Error, Result, ensure};
use crate::text::printable;
use crate::unicode::NormalForm::{Nfc, Nfkc};

/// Keeps the sum of a row finite.
const MAX_WEIGHT: f64 = 1e300;
/// A spreadsheet takes a cell that starts with one of these for a formula.
pub(crate) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Normalises text for comparison. It drops differences in letter case, spacing, stray quotes,
/// invisible marks, full-width letters, and how accents are composed.
pub(crate) fn fold(text: &str) -> String {
    let invisible = |c: &char| "\0\x1a\u{ad}\u{200b}\u{200e}\u{200f}\u{feff}".contains(*c);
    let plain: String = Nfc.of(text).chars().filter(|c| !invisible(c)).map(half_width).collect();
    let bare = plain.trim_matches(|c: char| c.is_whitespace() || "\"“”„".contains(c));
    let words = bare.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// As [`fold`], and without the full stop that somebody typed after a word.
pub(crate) fn fold_cell(text: &str) -> String {
    let mut text = fold(text);
    if text.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic)) {
        text.pop();
    }
    text
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
pub(crate) fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// An East Asian keyboard types ASCII in full-width forms.
fn half_width(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c }
}

/// A cell for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("'{}{}'", printable(&start), if start.len() < text.len() { "..." } else { "" })
}

/// Whether a folded cell has nothing, or only the dash of an accounting format.
pub(crate) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—"].contains(&cell)
}

/// Whether a folded cell says what its column holds, as `(points)`, `%` or a dash does.
pub(crate) fn is_unit(cell: &str) -> bool {
    const WORDS: &str = "name shape move verb text word string number integer points pts score \
        percent weight ms sec seconds unit units";
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    is_blank(cell)
        || ["%", "#", "$", "€", "£"].contains(&cell)
        || is_bracketed && !cell.contains(char::is_numeric)
        || WORDS.split(' ').any(|word| word == cell)
}

/// A folded cell as a number of 0 or more. A blank one is 0.
pub(crate) fn weight(cell: &str, decimal_commas: bool) -> Result<f64> {
    let value = if is_blank(cell) { 0.0 } else { number(cell, decimal_commas, "a weight")? };
    ensure!(
        (0.0..=MAX_WEIGHT).contains(&value),
        "a weight is a finite number of 0 or more, not {}",
        quoted(cell)
    );
    // Turns -0 into 0, so that both give a table the same fingerprint.
    Ok(value.abs())
}

/// A folded cell such as `-2`, `0.5`, `0,5`, `25%` or `1/3`. `what` names the value in errors.
pub(crate) fn number(cell: &str, decimal_commas: bool, what: &str) -> Result<f64> {
    // A spreadsheet's user writes =1/3 or '1/3 to keep it from becoming a date.
    let text = cell.trim_start_matches(['=', '\'']);
    // Spells out ½, but not in 1½, which would become 11/2.
    let text: &str = &if text.chars().count() == 1 { Nfkc.of(text) } else { text.to_owned() };
    let unsigned = text.trim_start_matches(['+', '-', '−', '–']);
    ensure!(
        !may_have_thousands(unsigned, if decimal_commas { '.' } else { ',' }),
        "{} could have a decimal mark or a thousands separator; write it as in 1.5 or 1500",
        quoted(cell)
    );
    let value = match (text.strip_suffix('%'), text.split_once(['/', '⁄'])) {
        (Some(percent), _) => decimal(percent).map(|percent| percent / 100.0),
        (_, Some((above, below))) => decimal(above).zip(decimal(below)).map(|(a, b)| a / b),
        _ => decimal(text),
    };
    let value = value.ok_or_else(|| not_a_number(cell, what))?;
    ensure!(value.is_finite(), "{what} is a finite number, not {}", quoted(cell));
    Ok(value)
}

fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace(['−', '–'], "-").parse().ok()
}

/// Whether the cell is a number whose comma can only be the decimal mark. Where semicolons
/// separate the cells, any comma is.
pub(super) fn shows_decimal_comma(cell: &str, semicolons: bool) -> bool {
    cell.contains(',') && number(cell, semicolons, "").is_ok()
}

/// Whether `mark` could separate thousands: true of `1,500`, but not of `0,500` or `1,5`.
fn may_have_thousands(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && whole.chars().chain(rest.chars()).all(|c| c.is_ascii_digit())
    })
}

fn not_a_number(cell: &str, what: &str) -> Error {
    let could_be_a_date = cell.contains(|c: char| c.is_ascii_digit())
        && cell.contains(['/', '-', '.'])
        && !cell.contains(['#', ','])
        && (!cell.contains(' ') || cell.contains(". "));
    let advice = if cell.starts_with('=') {
        "the formula has no stored value, so open the file in a spreadsheet and save it"
    } else if could_be_a_date {
        "if a spreadsheet turned a fraction into a date, type it as =1/3"
    } else {
        "write a number such as 2, 0.5, 25% or 1/3"
    };
    Error::input(format!("{} is not {what}; {advice}", quoted(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_is_read_however_it_is_written() {
        for text in
            ["0.25", ",25", "0,250", "25%", "25,0\u{a0}%", "1/4", " 1 / 4", "¼", "=1/4", "2.5E-1"]
        {
            assert_eq!(weight(&fold(text), false).unwrap(), 0.25, "{text}");
        }
    }

    #[test]
    fn what_is_no_weight_is_refused_with_its_cause() {
        for (text, cause) in [
            ("-1", "0 or more"),
            ("1/0", "finite"),
            ("NaN", "finite"),
            ("1,500", "thousands"),
            ("03-Jan", "date"),
            ("1/3/2026", "date"),
            ("1 1/2", "not a weight"),
            ("1½", "not a weight"),
            ("1_0", "not a weight"),
            ("often", "such as 2"),
        ] {
            let message = weight(&fold(text), false).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
        assert_eq!(weight("1,500", true).unwrap(), 1.5);
        assert!(weight("1.500", true).is_err());
    }
}
