//! Splits Python 2 or 3 into logical lines of tokens. It takes any text, broken or not.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// What is between a string's quotes.
    Text(&'a str),
    Symbol(char),
}

#[derive(Debug, Default)]
pub(super) struct Line<'a> {
    pub indent: usize,
    pub tokens: Vec<Token<'a>>,
}

/// Also tells whether every bracket and string was closed.
pub(super) fn lines(source: &str) -> (Vec<Line<'_>>, bool) {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    let (mut rest, mut depth, mut closed) = (source, 0_usize, true);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest.starts_with("\\\n") => 2,
            '\n' => {
                // A definition cannot be inside brackets, so an earlier bracket was left open.
                let starts_afresh = ["\ndef ", "\nclass "].iter().any(|it| rest.starts_with(it));
                if depth == 0 || starts_afresh {
                    (closed, depth) = (closed && depth == 0, 0);
                    lines.push(std::mem::take(&mut line));
                }
                1
            }
            ' ' | '\t' if line.tokens.is_empty() => {
                line.indent += if first == ' ' { 1 } else { 8 - line.indent % 8 };
                1
            }
            '"' | '\'' => {
                let (text, length) = string(rest);
                closed &= text.is_some();
                line.tokens.push(Token::Text(text.unwrap_or_default()));
                length
            }
            _ if is_word(first) => {
                let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                line.tokens.push(Token::Word(&rest[..length]));
                length
            }
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                depth = nested(depth, Token::Symbol(first));
                line.tokens.push(Token::Symbol(first));
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    lines.push(line);
    lines.retain(|line| !line.tokens.is_empty());
    (lines, closed && depth == 0)
}

/// Splits at each separator outside brackets, and stops at an unmatched closing bracket.
pub(super) fn split<'t, 'a>(tokens: &'t [Token<'a>], separator: char) -> Vec<&'t [Token<'a>]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 1);
    for (at, &token) in tokens.iter().enumerate() {
        depth = nested(depth, token);
        if depth == 0 || depth == 1 && token == Token::Symbol(separator) {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            return parts;
        }
    }
    parts.push(&tokens[start..]);
    parts
}

fn nested(depth: usize, token: Token) -> usize {
    match token {
        Token::Symbol('(' | '[' | '{') => depth + 1,
        Token::Symbol(')' | ']' | '}') => depth.saturating_sub(1),
        _ => depth,
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The contents of the string at the start of `source` (`None` if unterminated), and its length.
fn string(source: &str) -> (Option<&str>, usize) {
    let is_long = source.starts_with("\"\"\"") || source.starts_with("'''");
    let quote = &source[..if is_long { 3 } else { 1 }];
    let mut characters = source.char_indices().skip(quote.len());
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => drop(characters.next()),
            '\n' if !is_long => return (None, at),
            _ if source[at..].starts_with(quote) => {
                return (Some(&source[quote.len()..at]), at + quote.len());
            }
            _ => {}
        }
    }
    (None, source.len())
}
