//! Sentences, such as "Rock crushes scissors and lizard, and pounds out fire."
//!
//! A shape is a name that starts one clause and ends another. The verb lies between two shapes.

use super::clauses::{Clause, clauses};
use super::draft::{Draft, Statement};
use super::entries::is_entry;
use super::words::relation;
use crate::error::Result;
use crate::game::Outcome;
use crate::sheet::{Document, MAX_ROWS, quoted};
use crate::text::grouped;
use std::collections::{HashMap, HashSet};

/// The most words in a shape's name.
const MAX_NAME: usize = 3;
/// A clause with more words is prose.
const MAX_CLAUSE: usize = 16;
/// Signs of source code, which no sentence has.
const CODE_MARKS: [&str; 12] =
    ["{", "}", " == ", "()", "</", "(\"", "('", "[\"", "['", "=\"", "= \"", "= '"];

/// A clause as a rule.
struct Parsed<'a> {
    clause: &'a Clause,
    subject: String,
    verb: String,
    object: String,
    /// The object was only matched roughly: words follow it, or it is inflected.
    is_inexact: bool,
    shares_verb: bool,
    payoff: Option<f64>,
}

/// `None` if most of the file is something else.
pub(super) fn read<'a>(document: &Document<'a>) -> Result<Option<Draft<'a>>> {
    let origin = &document.origin;
    let is_code = |text: &str| {
        !text.starts_with(['#', '`']) && CODE_MARKS.iter().any(|mark| text.contains(mark))
    };
    if let Some((line, _)) = document.lines().take(MAX_ROWS).find(|(_, text)| is_code(text)) {
        return Err(origin.at(format_args!("line {line}")).error(super::SOURCE_CODE));
    }
    let clauses = clauses(document);
    if clauses.len() > MAX_ROWS {
        let limit = grouped(MAX_ROWS as u64);
        return Err(origin.error(format_args!("found no header, and over {limit} sentences")));
    }
    let shapes = shapes(&clauses);
    let sentences: Vec<_> = clauses.chunk_by(|_, next| !next.starts_sentence).collect();
    let parsed: Vec<_> = sentences.iter().map(|sentence| parse(sentence, &shapes)).collect();

    // A title can have the form of a rule, but then it shares no shape with the others.
    let mut mentions = HashMap::<&str, usize>::new();
    for rules in parsed.iter().flatten() {
        let names: HashSet<_> = rules.iter().flat_map(|it| [&it.subject, &it.object]).collect();
        names.into_iter().for_each(|name| *mentions.entry(name).or_default() += 1);
    }
    let is_rule = |rules: &&Vec<Parsed>| {
        rules.iter().any(|rule| {
            let is_shared = mentions[rule.subject.as_str()].max(mentions[rule.object.as_str()]) > 1;
            is_shared || shapes.contains(&rule.subject) || relation(&rule.verb).is_some()
        })
    };
    let kept: Vec<_> = parsed.iter().map(|rules| rules.as_ref().filter(is_rule)).collect();
    let count: usize = kept.iter().flatten().map(|rules| rules.len()).sum();
    // If no name both starts a rule and ends one, the word order is not subject, verb, object.
    if 2 * count < clauses.len().max(1) || count > 2 && shapes.is_empty() {
        return Ok(None);
    }

    let mut draft = Draft::new(origin, "sentences", "each has a winner, a verb and its losers");
    let titles = kept.iter().take_while(|rules| rules.is_none()).count();
    for (place, (sentence, rules)) in sentences.iter().zip(kept).enumerate() {
        let Some(rules) = rules else {
            let words = sentence.iter().map(|it| it.words.join(" ")).collect::<Vec<_>>().join(", ");
            let here = origin.at(format_args!("line {}", sentence[0].line));
            let all = sentence.iter().flat_map(|clause| &clause.words);
            let named: HashSet<_> = all.filter(|&word| shapes.contains(word)).collect();
            if place >= titles && named.len() == 2 {
                return Err(here.error(format_args!(
                    "{} names two shapes, but is not understood; write it as in 'rock crushes \
                     scissors', or put # before it",
                    quoted(&words)
                )));
            }
            here.warn(format_args!("{} is not understood as a rule, and left out", quoted(&words)));
            continue;
        };
        rules.iter().try_for_each(|rule| state(&mut draft, rule))?;
    }
    Ok(Some(draft))
}

fn state(draft: &mut Draft, rule: &Parsed) -> Result<()> {
    let Parsed { clause, subject, verb, object, is_inexact, .. } = rule;
    let (spot, text) = (format!("line {}", clause.line), quoted(&clause.words.join(" ")));
    let words: Vec<_> = verb.split(' ').collect();
    let is_negative =
        |word: &&str| ["not", "never", "cannot"].contains(word) || word.ends_with("n't");
    let is_result =
        |word: &&str| ["beat", "defeat", "win", "lose"].contains(&word.trim_end_matches('s'));
    if words.iter().any(is_negative) && words.iter().any(is_result) {
        return Err(draft.origin.at(spot).error(format_args!("{text} does not say who wins")));
    }
    if *is_inexact {
        draft.origin.at(&spot).note(format_args!("{text} is taken to be about {}", quoted(object)));
    }
    let rule =
        Statement { payoff: rule.payoff, ..Statement::unlabelled(subject, Outcome::Win, object) };
    draft.add(&spot, Statement { verb: Some(verb), ..rule })
}

/// The names that start a clause of three words or more, and end any.
fn shapes(clauses: &[Clause]) -> HashSet<String> {
    let ends: HashSet<_> = (clauses.iter().map(|it| &it.words))
        .flat_map(|words| {
            (1..=MAX_NAME.min(words.len())).map(|count| &words[words.len() - count..])
        })
        .collect();
    let start = |Clause { words, .. }: &Clause| {
        let counts = (1..=MAX_NAME.min(words.len().saturating_sub(2))).rev();
        Some(counts.map(|count| &words[..count]).find(|start| ends.contains(start))?.join(" "))
    };
    clauses.iter().filter_map(start).collect()
}

/// A clause without a subject or a verb takes that of the one before it.
fn parse<'a>(sentence: &'a [Clause], shapes: &HashSet<String>) -> Option<Vec<Parsed<'a>>> {
    let is_shape = |words: &[String]| shapes.contains(&words.join(" "));
    let mut rules = Vec::<Parsed>::new();
    for clause in sentence {
        let words = Some(&clause.words[..]).filter(|words| words.len() <= MAX_CLAUSE)?;
        let counts = (1..=MAX_NAME.min(words.len().saturating_sub(2))).rev();
        let own_subject = counts.into_iter().find(|&count| is_shape(&words[..count]));
        let (subject, rest) = match (own_subject, rules.last()) {
            (None, Some(before)) => (before.subject.clone(), words),
            (None, None) if words.len() < 3 => return None,
            (count, _) => (words[..count.unwrap_or(1)].join(" "), &words[count.unwrap_or(1)..]),
        };
        // A row of a matrix that was not recognised.
        if rest.iter().filter(|word| is_entry(word)).count() > rest.len().div_ceil(2) {
            return None;
        }
        let needs_verb = rest.len() < words.len();
        let (start, object, is_inexact) = object(rest, needs_verb.into(), shapes);
        let verb = if start == 0 { rules.last()?.verb.clone() } else { rest[..start].join(" ") };
        // Such as the title "Rock paper scissors", or "The rules of rock paper scissors".
        let names_shape = |words: &[String]| words.chunks(1).any(is_shape);
        let has_strange_subject = needs_verb && own_subject.is_none();
        if start > 0
            && names_shape(&rest[..start])
            && (has_strange_subject || rest[..start].chunks(1).all(is_shape))
        {
            return None;
        }
        let (shares_verb, payoff) = (start == 0, clause.payoff);
        rules.push(Parsed { clause, subject, verb, object, is_inexact, shares_verb, payoff });
    }
    // In "beats b and c for 2", the payoff is for both.
    for place in (1..rules.len()).rev() {
        let shared = rules[place].payoff.filter(|_| rules[place].shares_verb);
        rules[place - 1].payoff = rules[place - 1].payoff.or(shared);
    }
    Some(rules)
}

/// Finds the object, at `from` or later. Returns its start, its name, and whether the match is
/// inexact, as in "uses air pockets" or "eats snakes". If no known shape matches, it is the last
/// word.
fn object(words: &[String], from: usize, shapes: &HashSet<String>) -> (usize, String, bool) {
    for end in (from + 1..=words.len()).rev() {
        for start in end.saturating_sub(MAX_NAME).max(from)..end {
            let phrase = words[start..end].join(" ");
            let forms = [Some(&*phrase), phrase.strip_suffix("'s"), phrase.strip_suffix('s')];
            if let Some(name) = forms.into_iter().flatten().find(|it| shapes.contains(*it)) {
                return (start, name.into(), end < words.len() || name != phrase);
            }
        }
    }
    (words.len() - 1, words[words.len() - 1].clone(), false)
}
