//! Pairs what opens a bracket or a block with what closes it.

use crate::bot::languages::Syntax;
use crate::bot::languages::lexer::{Kind, Token};

/// The most tokens in a type's arguments, as in `<String, int[]>`.
const MAX_GENERICS: usize = 60;
/// The most tokens that are looked at in the rest of a line.
const MAX_LINE: usize = 60;

/// For each token, the index of its closer. One that opens nothing has its own.
pub(super) fn closers(tokens: &[Token], syntax: Syntax) -> Vec<usize> {
    let (mut closers, mut open) = (Vec::from_iter(0..tokens.len()), Vec::new());
    let mut is_in_loop_head = false;
    for (at, token) in tokens.iter().enumerate() {
        is_in_loop_head &= !token.starts_line;
        let is_keyword = syntax == Syntax::Ruby && is_keyword(tokens, at);
        let closer = match &*token.text {
            _ if token.kind != Kind::Mark && !is_keyword => continue,
            "(" => ")",
            "[" => "]",
            "{" => "}",
            "<" if syntax != Syntax::Ruby => {
                closers[at] = end_of_generics(tokens, at).unwrap_or(at);
                continue;
            }
            "do" if is_in_loop_head => continue,
            "def" if is_endless(tokens, at) => continue,
            "class" | "module" | "def" | "case" | "begin" | "do" => "end",
            "if" | "unless" | "while" | "until" | "for" if !is_modifier(tokens, at) => {
                is_in_loop_head = !token.is_among("if unless");
                "end"
            }
            text => {
                if let Some((opener, _)) = open.pop_if(|(_, closer)| *closer == text) {
                    closers[opener] = at;
                }
                continue;
            }
        };
        open.push((at, closer));
    }
    // What is never closed is still read, so that the language itself can say where the fault is.
    open.into_iter().for_each(|(opener, _)| closers[opener] = tokens.len());
    closers
}

/// A word of Ruby's is no keyword as a method's name or as a key.
fn is_keyword(tokens: &[Token], at: usize) -> bool {
    let is_method = at > 0 && tokens[at - 1].is_among(". &. def");
    let is_key = |next: &Token| next.is(":") && next.place.start == tokens[at].place.end;
    tokens[at].is_word() && !is_method && !tokens.get(at + 1).is_some_and(is_key)
}

/// As the `if` in `return :rock if history.empty?`.
fn is_modifier(tokens: &[Token], at: usize) -> bool {
    let ends =
        |last: &Token| last.is("return") || last.ends_value() && !last.is_among("then else do");
    at > 0 && !tokens[at].starts_line && ends(&tokens[at - 1])
}

/// As `def choose(history) = :rock`.
fn is_endless(tokens: &[Token], at: usize) -> bool {
    let line =
        tokens[at + 1..].iter().take(MAX_LINE).take_while(|it| !it.starts_line && !it.is(";"));
    let line = Vec::from_iter(line);
    let after_name = if line.get(1).is_some_and(|it| it.is(".")) { 3 } else { 1 };
    let head = match line.get(after_name) {
        Some(next) if next.is("(") => line.iter().position(|it| it.is(")")),
        _ => Some(after_name - 1),
    };
    let pair = head.and_then(|head| Some((line.get(head)?, line.get(head + 1)?)));
    // The `=` that ends a setter's name touches it.
    pair.is_some_and(|(last, next)| {
        next.is("=") && (last.is(")") || last.place.end < next.place.start)
    })
}

/// The `>` of a `<` that starts a type's arguments, and is no comparison.
fn end_of_generics(tokens: &[Token], start: usize) -> Option<usize> {
    let is_type = |token: &Token| token.text.starts_with(char::is_uppercase);
    if !(start > 0 && is_type(&tokens[start - 1]) || tokens.get(start + 1).is_some_and(is_type)) {
        return None;
    }
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().skip(start).take(MAX_GENERICS) {
        depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        if depth == 0 {
            return Some(at);
        } else if token.kind == Kind::Mark && !token.is_among("< > , . [ ] ? | & { } :") {
            break;
        }
    }
    None
}
