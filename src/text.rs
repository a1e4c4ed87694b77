//! Small pieces of wording that messages share.

use std::borrow::{Borrow, Cow};
use std::time::Duration;

/// "; did you mean 'x'?" for the candidate nearest to a typo, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean '{nearest}'?"))
}

/// A number with its digits in groups of three.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The smallest step of at least this size that reads well: 1, 2 or 5 times a power of ten.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = libm::exp10(libm::log10(least).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0)
}

/// "1 second", "40 minutes": a time to one unit, and never less than a second.
pub(crate) fn roughly(time: Duration) -> String {
    let units = [(31_557_600.0, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let seconds = time.as_secs_f64().max(1.0);
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 1.5 * length).unwrap_or((1.0, "second"));
    counted((seconds / length).round() as u64, unit, &format!("{unit}s"))
}

/// "1 match", "2,000 matches".
pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

/// "a, b and c".
pub(crate) fn joined(items: &[impl Borrow<str>], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {}", most.join(", "), last.borrow())
        }
        few => few.concat(),
    }
}

/// With a capital, for a text of our own that starts with a letter from a to z.
pub(crate) fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// Names with commas between, and dots for those past the twentieth.
pub(crate) fn first_few(names: &[String]) -> String {
    const MOST: usize = 20;
    let more = if names.len() > MOST { ", ..." } else { "" };
    printable(&names[..names.len().min(MOST)].join(", ")) + more
}

/// Somebody's text on one line, with anything that would steer a terminal escaped.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_terminal(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// The same for a line that a bot printed, which may be indented with tabs.
pub(crate) fn printable_line(line: &str) -> String {
    printable(&line.replace('\t', "    "))
}

/// Control characters, and those that reverse the direction of the text after them.
pub(crate) fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One argument of a command that the user can paste into a shell.
pub(crate) fn shell_word(text: &str) -> Cow<'_, str> {
    if cfg!(windows) {
        return crate::windows::shell_word(text).into();
    }
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-+=:,./@".contains(c);
    if !text.is_empty() && text.chars().all(plain) {
        return text.into();
    }
    shlex::try_quote(text).unwrap_or_else(|_| "''".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times_read_as_people_write_them() {
        let numbers = [0, 999, 1000, 20_000_045].map(grouped);
        assert_eq!(numbers, ["0", "999", "1,000", "20,000,045"]);
        let times = [0, 89, 90, 7200, 400_000].map(|it| roughly(Duration::from_secs(it)));
        assert_eq!(times, ["1 second", "89 seconds", "2 minutes", "2 hours", "5 days"]);
    }
}
