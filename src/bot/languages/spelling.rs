//! How a bot spells moves and outcomes, going by the literals and constants in its source.

use super::Syntax;
use super::lexer::{Kind, Token};
use super::outline::{Form, Outline, Unit};
use super::sources::Sources;
use super::usage::EQUALITIES;
use crate::game::{Game, Shape};
use std::collections::{BTreeMap, BTreeSet};

/// A win, a loss and a draw.
const OUTCOMES: [&str; 3] = ["win won w victory", "lose loss lost l defeat", "draw tie tied d t"];
const WHOLE_NUMBERS: [&str; 6] = ["int", "Integer", "byte", "short", "long", "number"];

/// A value that a host gives a bot. A Java enum's constant is the `Text` of its name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Literal {
    Text(String),
    Symbol(String),
    /// A number, a truth value or `null`.
    Plain(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    Lower,
    Upper,
    Capital,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    is_symbol: bool,
    is_letter: bool,
    case: Case,
}

/// How strongly a literal shows that the bot expects moves in its style, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Written,
    Key,
    Compared,
}

/// For each style in some files: its strongest sign, and the shapes that they spell in it.
type Styles = BTreeMap<Style, (Sign, BTreeMap<Shape, String>)>;

impl Literal {
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Symbol(text) | Self::Plain(text)) = self;
        text
    }

    fn of(is_symbol: bool, text: String) -> Self {
        if is_symbol { Self::Symbol(text) } else { Self::Text(text) }
    }
}

impl Style {
    const WORDS: Self = Self { is_symbol: false, is_letter: false, case: Case::Lower };

    fn of(text: &str, is_symbol: bool) -> Self {
        let case = match text {
            _ if !text.contains(char::is_uppercase) => Case::Lower,
            _ if !text.contains(char::is_lowercase) => Case::Upper,
            _ => Case::Capital,
        };
        Self { is_symbol, is_letter: text.chars().count() == 1, case }
    }

    /// `found` has the bot's own words, which may be other than the game's, as `stone` is.
    fn spell(self, found: &BTreeMap<Shape, String>, game: &Game) -> Result<Vec<Literal>, String> {
        let spell = |shape| {
            let name = game.shape_name(shape).to_lowercase();
            let name =
                name.chars().take(if self.is_letter { 1 } else { usize::MAX }).collect::<String>();
            let usual = match self.case {
                Case::Lower => name,
                Case::Upper => name.to_uppercase(),
                Case::Capital => crate::text::capitalised(&name),
            };
            Literal::of(self.is_symbol, found.get(&shape).cloned().unwrap_or(usual))
        };
        let literals = Vec::from_iter(game.shapes().map(spell));
        let is_distinct = BTreeSet::from_iter(&literals).len() == literals.len();
        is_distinct.then_some(literals).ok_or_else(|| {
            format!("it uses letters, which cannot tell the shapes of {} apart", game.name())
        })
    }
}

/// The game's shapes in lower case, as an adapter gets them.
pub(super) fn words(game: &Game) -> Vec<Literal> {
    Vec::from_iter(game.shapes().map(|shape| Literal::Text(game.shape_name(shape).to_lowercase())))
}

pub(super) fn shape_for(text: &str, game: &Game) -> Option<Shape> {
    let is_word = text.len() < 40
        && text.starts_with(char::is_alphabetic)
        && !text.contains(['.', ':', '!', '#']);
    let other = || match &*text.to_lowercase() {
        "scissor" => game.shape_named("scissors"),
        "stone" => game.shape_named("rock"),
        _ => None,
    };
    is_word.then(|| game.shape_named(text).or_else(other))?
}

/// Each shape as the bot spells it, or why that is not certain. `declared` are the types of its moves.
pub(super) fn of_moves(
    sources: &Sources,
    declared: &[&String],
    game: &Game,
) -> Result<Vec<Literal>, String> {
    let main = sources.main();
    if let Some((file, unit)) = declared.iter().find_map(|name| enum_named(name, sources)) {
        let constants = constants(file, unit);
        let spell = |shape| {
            let found = constants.iter().find(|it| shape_for(&it.0, game) == Some(shape));
            found.map(|it| it.1.clone()).ok_or_else(|| {
                format!("its {} has no {}", unit.short_name(), game.shape_name(shape))
            })
        };
        return game.shapes().map(spell).collect();
    }
    let numbering = numbering(sources, game);
    let has = |types: &[&str]| declared.iter().any(|it| types.contains(&it.as_str()));
    if has(&WHOLE_NUMBERS) {
        return numbering.ok_or_else(|| {
            "its moves are numbers, and no constants say which shape each is".into()
        });
    }
    let is_letter = has(&["char", "Character"]);
    if let Some(other) =
        declared.first().filter(|_| main.syntax == Syntax::Java && !is_letter && !has(&["String"]))
    {
        return Err(format!("its moves are of the type {other}, which is no enum, text or number"));
    }
    let numbering = numbering.filter(|_| !is_letter && !has(&["String", "string"]));
    let is_constant = |&at: &usize| {
        let token = main.at(at);
        token.is_word()
            && token.text.len() > 1
            && !main.at(at + 1).is_among(": =")
            && shape_for(&token.text, game).is_some()
    };
    let constants = Vec::from_iter(main.all().filter(is_constant));
    let compares_numbers = constants.iter().any(|&at| is_compared(main, at));
    let [own, shared] = [styles([main].into_iter(), game), styles(sources.near().skip(1), game)]
        .map(|mut styles| {
            styles.retain(|style, _| style.is_letter || !is_letter);
            styles
        });
    let top = own.values().map(|it| it.0).max();
    match numbering {
        Some(numbers) if top < Some(Sign::Compared) && compares_numbers => return Ok(numbers),
        Some(numbers) if own.is_empty() && (!constants.is_empty() || shared.is_empty()) => {
            return Ok(numbers);
        }
        _ => {}
    }
    let styles = if own.is_empty() { shared } else { own };
    let top = styles.values().map(|it| it.0).max();
    match Vec::from_iter(styles.iter().filter(|it| Some(it.1.0) == top))[..] {
        [] if is_letter => {
            Style { is_letter, case: Case::Upper, ..Style::WORDS }.spell(&BTreeMap::new(), game)
        }
        [] => Ok(words(game)),
        [(style, (_, found))] => style.spell(found, game),
        [(_, (_, first)), (_, (_, second)), ..] => {
            let [first, second] =
                [first, second].map(|it| it.values().next().cloned().unwrap_or_default());
            Err(format!("it spells moves both as '{first}' and as '{second}'"))
        }
    }
}

fn styles<'a>(files: impl Iterator<Item = &'a Outline>, game: &Game) -> Styles {
    let mut styles = Styles::new();
    let mut add = |text: &str, is_symbol, sign| {
        if let Some(shape) = shape_for(text, game) {
            let entry = styles.entry(Style::of(text, is_symbol)).or_insert((sign, BTreeMap::new()));
            entry.0 = entry.0.max(sign);
            entry.1.insert(shape, text.into());
        }
    };
    for (file, at) in files.flat_map(|file| file.all().map(move |at| (file, at))) {
        let (token, value) = (file.at(at), file.at(at + 2));
        let is_key = file.before(at, 1).is_among("{ ,") && file.at(at + 1).is_among(": =>");
        let sign = if is_compared(file, at) {
            Sign::Compared
        } else if is_key {
            Sign::Key
        } else {
            Sign::Written
        };
        let shapes =
            || BTreeSet::from_iter(token.text.chars().map(|it| shape_for(&it.to_string(), game)));
        match token.kind {
            // All the initials in one string, as in "RPS".
            Kind::Text
                if token.text.len() == game.shape_count()
                    && shapes().iter().flatten().count() == game.shape_count() =>
            {
                let sign = if file.at(at + 2).is_among("indexOf index") {
                    Sign::Key
                } else {
                    Sign::Written
                };
                token.text.chars().for_each(|letter| add(&letter.to_string(), false, sign));
            }
            Kind::Text | Kind::Symbol => add(&token.text, token.kind == Kind::Symbol, sign),
            // In `{ Rock: "r" }` the key is only a name for the literal.
            Kind::Word
                if is_key
                    && file.syntax != Syntax::Java
                    && shape_for(&value.text, game) != shape_for(&token.text, game) =>
            {
                add(&token.text, file.syntax == Syntax::Ruby, Sign::Key)
            }
            _ => {}
        }
    }
    // A lone "s" or "p" is as likely to be something else.
    if styles.values().any(|it| it.1.len() > 1) {
        styles.retain(|style, (_, shapes)| shapes.len() > 1 || !style.is_letter);
    }
    styles
}

/// `at` is a literal, or the last name of a constant such as `Move.ROCK`.
fn is_compared(file: &Outline, at: usize) -> bool {
    let start = if file.before(at, 1).is_among(". ::") { at.saturating_sub(2) } else { at };
    let (before, after) = (file.before(start, 1), file.at(at + 1));
    before.is_among(EQUALITIES)
        || after.is_among(EQUALITIES)
        || before.is_among("case when")
        || file.before(start, 2).is_among("equals eql?")
        || file.at(at + 2).is("equals")
}

fn enum_named<'a>(name: &str, sources: &'a Sources) -> Option<(&'a Outline, &'a Unit)> {
    sources.unit(name).filter(|(_, unit)| unit.form == Form::Enum)
}

/// The name and the value of each of an enum's constants.
fn constants(file: &Outline, unit: &Unit) -> Vec<(String, Literal)> {
    let block = file.find("{", unit.tokens.clone()).next().map_or(0..0, |at| file.inside(at));
    let end = file.outermost(block.clone()).find(|&at| file.at(at).is(";")).unwrap_or(block.end);
    let mut next = Some(0_i64);
    let constant = |part: std::ops::Range<usize>| {
        let (name, value) = (file.at(part.start).text.clone(), file.at(part.start + 2));
        let value = match part.len() {
            _ if file.syntax == Syntax::Java => Literal::Text(name.clone()),
            3 if value.kind == Kind::Text => Literal::Text(value.text.clone()),
            length => {
                let number = if length == 1 { next } else { number_at(file, part.start + 2) };
                next = number.and_then(|it| it.checked_add(1));
                Literal::Plain(number?.to_string())
            }
        };
        Some((name, value))
    };
    file.parts(block.start..end).into_iter().filter_map(constant).collect()
}

/// A whole number that stands alone.
fn number_at(file: &Outline, at: usize) -> Option<i64> {
    let is_negative = file.at(at).is("-");
    let (token, next) =
        (file.at(at + usize::from(is_negative)), file.at(at + usize::from(is_negative) + 1));
    let number: i64 = token.text.parse().ok().filter(|_| token.kind == Kind::Number)?;
    (next.starts_line || next.is_among(", ; } )")).then_some(if is_negative {
        -number
    } else {
        number
    })
}

/// Each shape's number, if constants such as `ROCK = 0` or an enum give one, and no others differ.
pub(super) fn numbering(sources: &Sources, game: &Game) -> Option<Vec<Literal>> {
    let mut numberings = BTreeSet::new();
    for file in sources.near() {
        let enums = file.units.iter().filter(|unit| unit.form == Form::Enum);
        let of_enums = enums
            .flat_map(|unit| constants(file, unit))
            .filter_map(|(name, value)| Some((name, value.text().parse().ok()?)));
        let assigned =
            file.all().filter(|&at| file.at(at).is_word() && file.at(at + 1).is_among("= :"));
        let assigned =
            assigned.filter_map(|at| Some((file.at(at).text.clone(), number_at(file, at + 2)?)));
        // Counters called `rock` do not spoil constants called `ROCK`.
        let mut by_style = BTreeMap::<Style, BTreeSet<(Shape, i64)>>::new();
        for (name, number) in of_enums.chain(assigned) {
            by_style
                .entry(Style::of(&name, false))
                .or_default()
                .extend(shape_for(&name, game).map(|shape| (shape, number)));
        }
        let is_whole = |pairs: &BTreeSet<(Shape, i64)>| {
            let numbers = BTreeSet::from_iter(pairs.iter().map(|it| it.1));
            // Larger numbers are weights or scores.
            pairs.iter().map(|it| it.0).eq(game.shapes())
                && numbers.len() == pairs.len()
                && numbers.iter().all(|it| it.unsigned_abs() <= 2 * pairs.len() as u64)
        };
        numberings.extend(by_style.into_values().filter(is_whole));
    }
    let only = numberings.pop_first().filter(|_| numberings.is_empty())?;
    Some(only.into_iter().map(|(_, number)| Literal::Plain(number.to_string())).collect())
}

/// A win, a loss and a draw as the bot spells them, if its source shows that.
pub(super) fn of_outcomes(sources: &Sources, declared: &[&String]) -> Option<Vec<Literal>> {
    let is = |words: &str, text: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(text));
    if let Some((file, unit)) = declared.iter().find_map(|name| enum_named(name, sources)) {
        let constants = constants(file, unit);
        let spell = |words| constants.iter().find(|it| is(words, &it.0)).map(|it| it.1.clone());
        return OUTCOMES.into_iter().map(spell).collect();
    }
    if declared.iter().any(|it| WHOLE_NUMBERS.contains(&it.as_str())) {
        return None;
    }
    let main = sources.main();
    let is_literal = |&at: &usize| {
        let is_key = main.syntax != Syntax::Java
            && main.before(at, 1).is_among("{ ,")
            && main.at(at + 1).is(":");
        matches!(main.at(at).kind, Kind::Text | Kind::Symbol) || main.at(at).is_word() && is_key
    };
    let mut places = Vec::from_iter(main.all().filter(is_literal));
    places.sort_by_key(|&at| (!is_compared(main, at), main.at(at).text.len() == 1));
    let found =
        OUTCOMES.map(|words| places.iter().map(|&at| main.at(at)).find(|it| is(words, &it.text)));
    let is_symbol = |token: &Token| token.kind != Kind::Text && main.syntax == Syntax::Ruby;
    let any = found.iter().flatten().next()?;
    // An outcome that the source never spells is never tested for, so the usual word will do.
    let spell = |(found, words): (&Option<&Token>, &str)| {
        let usual = words.split(' ').next().unwrap_or_default();
        Literal::of(is_symbol(any), found.map_or(usual, |it| &it.text).into())
    };
    Some(found.iter().zip(OUTCOMES).map(spell).collect())
}
