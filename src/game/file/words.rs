//! The words in which rules are written, whatever the layout.

use crate::game::Outcome;

pub(super) const WINNER: &[&str] = &["winner", "winners"];
pub(super) const LOSER: &[&str] = &["loser", "losers"];
pub(super) const VERB: &[&str] = &["verb", "verbs", "action"];
pub(super) const PAYOFF: &[&str] = &["payoff", "payoffs", "pay-off", "pay off"];
/// Headings whose numbers may or may not be payoffs.
pub(super) const LIKE_PAYOFF: &[&str] =
    &["points", "point", "pts", "score", "weight", "value", "reward", "stake", "damage", "margin"];
/// Headings for the shape that a row or a record is about.
#[rustfmt::skip]
pub(super) const SUBJECT: &[&str] = &[
    "winner", "winners", "shape", "name", "move", "choice", "object", "item", "weapon", "gesture",
    "hand", "sign", "element", "type",
];

/// What a heading, a key or a verb says of its subject against the shapes that follow it.
pub(super) fn relation(words: &str) -> Option<Outcome> {
    // Several columns may be numbered, and a key may be in camel case.
    let letters: String = words.chars().filter(|c| c.is_alphabetic()).collect();
    match letters.as_str() {
        "loser" | "losers" | "beats" | "beat" | "defeats" | "wins" | "winsagainst" | "winsover"
        | "winningoutcomes" | "strongagainst" | "strengths" => Some(Outcome::Win),
        "loses" | "losesto" | "loseto" | "losesagainst" | "loseagainst" | "beatenby"
        | "defeatedby" | "weakagainst" | "weakto" | "isweakagainst" | "isweakto" | "weaknesses"
        | "weakness" | "counteredby" | "vulnerableto" => Some(Outcome::Loss),
        "ties" | "tieswith" | "tiewith" | "tiesagainst" | "draws" | "drawswith" | "drawwith"
        | "drawsagainst" => Some(Outcome::Draw),
        _ => None,
    }
}

/// Whether a heading has only one reading. A column `wins` may list either the winner or the loser.
pub(super) fn is_unambiguous(heading: &str) -> bool {
    !["wins", "loses"].contains(&heading)
}

/// The outcome that a cell in a matrix of words stands for.
pub(super) fn result(word: &str) -> Option<Outcome> {
    match word {
        "win" | "wins" | "won" | "w" | "victory" => Some(Outcome::Win),
        "lose" | "loses" | "loss" | "lost" | "l" | "defeat" => Some(Outcome::Loss),
        "draw" | "draws" | "drawn" | "d" | "tie" | "ties" | "tied" | "t" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The shapes that a cell lists. A name that `is_shape` is never taken apart.
pub(super) fn shapes_in<'a>(cell: &'a str, is_shape: &impl Fn(&str) -> bool) -> Vec<&'a str> {
    let cell = cell.trim_end_matches('.');
    if is_shape(cell) {
        return vec![cell];
    }
    // Python and JSON print a list as ['a', 'b'].
    let inner = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_padding = |c: char| c == ' ' || inner.is_some() && "'\"".contains(c);
    let parts = inner.unwrap_or(cell).split([',', ';', '、']).map(|it| it.trim_matches(is_padding));
    let parts = parts.map(|part| part.strip_prefix("and ").unwrap_or(part));
    parts.filter(|part| !part.is_empty()).flat_map(|part| joined_shapes(part, is_shape)).collect()
}

/// Splits at "and", `&`, `/`, `|` or spaces. These also occur inside names, so the parts must be
/// known shapes.
fn joined_shapes<'a>(text: &'a str, is_shape: &impl Fn(&str) -> bool) -> Vec<&'a str> {
    let split = |separator| text.split(separator).map(str::trim).collect::<Vec<_>>();
    let lists = [" and ", "&", "/", "|"].into_iter().map(split);
    (lists.filter(|parts| parts.len() > 1 && parts.iter().any(|part| is_shape(part))))
        .chain(Some(split(" ")).filter(|parts| parts.iter().all(|part| is_shape(part))))
        .find(|_| !is_shape(text))
        .unwrap_or_else(|| vec![text])
}
