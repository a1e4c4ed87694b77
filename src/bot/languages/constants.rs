//! A bot's parameters: the literals that it gives its constants and its default arguments. Setting
//! one edits the text that the host loads, so whatever is derived from it follows.

use super::Syntax;
use super::lexer::Kind;
use super::outline::{Form, Outline, Unit};
use crate::strategy::{Arguments, Defaults, json_value};
use serde_json::Value;
use std::ops::Range;

const MAX_CONSTANTS: usize = 200;
const MAX_TEXT: usize = 40;

#[derive(Clone)]
pub(super) struct Constant {
    name: String,
    value: Value,
    /// The bytes of its literal, without a suffix such as Java's `f`.
    place: Range<usize>,
}

/// Those of the bot's own `unit` come first, and hide others of their names.
pub(super) fn find(file: &Outline, unit: &Unit) -> Vec<Constant> {
    let mut is_excluded = vec![false; file.tokens.len()];
    let enums = file.units.iter().filter(|it| it.form == Form::Enum).map(|it| it.tokens.clone());
    for range in file.functions().map(|it| it.body.clone()).chain(enums) {
        is_excluded.iter_mut().take(range.end).skip(range.start).for_each(|it| *it = true);
    }
    let is_keyword = |at: usize| {
        file.functions().flat_map(|it| &it.parameters).any(|it| it.is_keyword && it.at == at)
    };
    let signs = file.all().filter(|&at| {
        !is_excluded[at]
            && at > 0
            && (file.at(at).is("=") || file.at(at).is(":") && is_keyword(at - 1))
    });
    let mut found =
        Vec::from_iter(signs.take(MAX_CONSTANTS).filter_map(|at| Some((at, constant(file, at)?))));
    found.sort_by_key(|(at, _)| !unit.tokens.contains(at));
    let mut constants = Vec::<Constant>::new();
    for (_, constant) in found {
        if constants.iter().all(|it| !it.name.eq_ignore_ascii_case(&constant.name)) {
            constants.push(constant);
        }
    }
    constants
}

/// The constant that the `=` at `sign` sets.
fn constant(file: &Outline, sign: usize) -> Option<Constant> {
    let has_type = file.syntax == Syntax::JavaScript && file.before(sign, 2).is(":");
    let at = sign.checked_sub(if has_type { 3 } else { 1 })?;
    let last = sign + if file.at(sign + 1).is("-") { 2 } else { 1 };
    let (name, token, next) = (file.at(at), file.at(last), file.at(last + 1));
    let mut place = file.at(sign + 1).place.start..token.place.end;
    let value = match token.kind {
        Kind::Number => {
            place.end -= usize::from(
                token.text.ends_with(['f', 'F', 'd', 'D', 'L', 'l'])
                    && !token.text.starts_with("0x"),
            );
            let text = file.text[place.clone()].replace('_', "");
            Some(json_value(&text))
                .filter(Value::is_number)
                .or_else(|| Some(text.parse::<f64>().ok()?.into()))?
        }
        Kind::Word if token.is_among("true false") => json_value(&token.text),
        Kind::Text if token.text.len() <= MAX_TEXT && last == sign + 1 => token.text.clone().into(),
        _ => return None,
    };
    // A variable that the bot assigns to is state, and no parameter. `this.x = x` does not count.
    let changes = |other: usize| {
        let is_assigned = file.at(other + 1).is_among("= += -= ++ ||=")
            || file.at(other + 1).is_among("* / -") && file.at(other + 2).is_among("= -");
        let is_declared = file.functions().flat_map(|it| &it.parameters).any(|it| it.at == other);
        let is_stored = file.is_member(other) && file.at(other + 2).is(&name.text);
        other != at && !is_declared && (is_assigned && !is_stored || file.before(other, 1).is("++"))
    };
    let is_whole = next.starts_line || next.is_among("; , ) }");
    let is_shape =
        ["rock", "paper", "scissors", "lizard", "spock"].contains(&&*name.text.to_lowercase());
    let is_constant = name.is_word()
        && !file.is_member(at)
        && !is_shape
        && !file.find(&name.text, file.all()).any(changes);
    (is_whole && is_constant).then(|| Constant {
        name: name.text.trim_start_matches(['@', '#']).into(),
        value,
        place,
    })
}

pub(super) fn defaults(constants: &[Constant]) -> Defaults {
    constants.iter().map(|it| (it.name.clone(), it.value.clone())).collect()
}

pub(super) fn given<'a>(arguments: &'a Arguments, name: &str) -> Option<&'a str> {
    arguments.values().iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1.as_str())
}

/// The file's text with the values of `arguments` in place of its own.
pub(super) fn edited(
    file: &Outline,
    constants: &[Constant],
    arguments: &Arguments,
) -> Result<String, String> {
    let mut constants = Vec::from_iter(constants);
    constants.sort_by_key(|it| std::cmp::Reverse(it.place.start));
    let mut text = file.text.clone();
    for Constant { name, value, place } in constants {
        let Some(typed) = given(arguments, name) else { continue };
        let literal = match (value, json_value(typed)) {
            (Value::String(_), _) if !typed.contains(['"', '\'', '`', '\\', '#', '$', '\n']) => {
                let quote = &text[place.start..=place.start];
                format!("{quote}{typed}{quote}")
            }
            (Value::Number(_), new @ Value::Number(_)) | (Value::Bool(_), new @ Value::Bool(_)) => {
                new.to_string()
            }
            _ => return Err(format!("{name} takes a value such as {value}, not '{typed}'")),
        };
        text.replace_range(place.clone(), &literal);
    }
    Ok(text)
}
