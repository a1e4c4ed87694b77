//! The vocabulary.

use crate::game::{Game, Outcome, Round, Shape};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Mine,
    Theirs,
}

impl Side {
    pub fn shape_in(self, round: Round) -> Shape {
        if self == Self::Mine { round.mine } else { round.theirs }
    }

    pub fn other(self) -> Self {
        if self == Self::Mine { Self::Theirs } else { Self::Mine }
    }
}

/// What a word means. [`VOCABULARY`] has the words for each.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Word {
    Shape(Shape),
    /// As it was written, with any % sign.
    Number(String),
    /// "second" is 2.
    Ordinal(usize),
    /// The subject of a sentence, unlike "my".
    I,
    Side(Side),
    Outcome(Outcome),
    If,
    After,
    First,
    Otherwise,
    Always,
    Result,
    Round,
    Play,
    Past,
    Next,
    Random,
    Stay,
    Repeat,
    Copy,
    Switch,
    Beat,
    Chance,
    Plan,
    What,
    Or,
    And,
    Then,
    With,
    To,
    /// A comma, an arrow, the end of a cell and the like.
    Pause,
    /// The end of a sentence.
    Stop,
    Unknown(String),
}

#[rustfmt::skip]
const VOCABULARY: &[(&[Word], &str)] = &[
    (&[Word::I], "i i'll i'd i've you you'll you'd you've"),
    (&[Word::Side(Side::Mine)], "my me own myself your"),
    (&[Word::Side(Side::Mine), Word::Past], "mine yours"),
    (&[Word::Side(Side::Theirs)], "they they've them their opponent opponents opp enemy rival \
        computer he she him his her"),
    (&[Word::Side(Side::Theirs), Word::Past], "theirs"),
    (&[Word::Outcome(Outcome::Win)], "win wins won winning"),
    (&[Word::Outcome(Outcome::Loss)], "lose loses lost loss losing loose"),
    (&[Word::Outcome(Outcome::Draw)], "draw draws drew drawn drawing tie ties tied"),
    (&[Word::If], "if when whenever situation condition case scenario happened happens"),
    (&[Word::After], "after"),
    (&[Word::First], "first 1st start starts starting begin beginning open opening opener initial"),
    (&[Word::Ordinal(2)], "second"),
    (&[Word::Ordinal(3)], "third"),
    (&[Word::Ordinal(4)], "fourth"),
    (&[Word::Ordinal(5)], "fifth"),
    (&[Word::Ordinal(6)], "sixth"),
    (&[Word::Otherwise], "otherwise else default afterwards"),
    (&[Word::Always], "always every each only"),
    (&[Word::Result], "result outcome"),
    (&[Word::Round], "round turn go goes game step"),
    (&[Word::Play], "play plays playing throw throws choose chooses pick picks use uses do does \
        put show shows move choice shape hand sign action response respond reply answer"),
    (&[Word::Past], "last previous prev previously played threw chose picked used did went \
        showed was"),
    (&[Word::Next], "next"),
    (&[Word::Random], "random randomly any anything"),
    (&[Word::Stay], "stay same keep stick"),
    (&[Word::Repeat], "repeat repeats repeating repeated again loop cycle etc"),
    (&[Word::Copy], "copy mirror imitate"),
    (&[Word::Switch], "switch change shift swap different"),
    (&[Word::Beat], "beat beats counter counters defeat defeats"),
    (&[Word::Chance], "% chance chances percent percentage probability odds weight share often"),
    (&[Word::Plan], "strategy rule rules plan sequence pattern moves"),
    (&[Word::What], "what which whatever whichever how describe"),
    (&[Word::Or], "or /"),
    (&[Word::And], "and & +"),
    (&[Word::Then], "then"),
    (&[Word::With], "with"),
    (&[Word::To], "to against vs versus"),
    (&[Word::Pause], ", ; : | - – — = → ⇒ ? …"),
    (&[Word::Stop], ". ! but"),
    (&[], "a an the is it its of in on at for that this there will would should shall am are be \
        have has had just time one thing we as please number either"),
];

/// Turns of phrase, and words that say the same.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("would have won", "beats theirs"), ("would've won", "beats theirs"), ("have beaten", "beats"),
    ("the other player", "they"), ("the other person", "they"), ("other player", "they"),
    ("your opponent", "they"), ("my opponent", "they"), ("as before", "as"),
    ("after that", "otherwise"), ("all other cases", "otherwise"), ("any other", "otherwise"),
    ("nothing yet", "first"), ("no move yet", "first"), ("that beat me", "theirs"),
    ("what beat me", "theirs"),
    ("start again", "repeat"), ("start over", "repeat"), ("and so on", "repeat"),
    ("over and over", "repeat"), ("all the time", "always"), ("from then on", "otherwise"),
    ("something different", "switch"),
];

/// Stands for "you" beside "I", where it may be the opponent.
pub(super) const YOU: &str = "\0you";
/// The most words in a shape's name.
const MAX_NAME: usize = 3;

impl Word {
    /// A percentage or a fraction, unlike the number of a round.
    pub fn is_share(&self) -> bool {
        matches!(self, Self::Number(text) if text.contains(['%', '/', '.', ',']))
    }

    pub fn side(&self) -> Option<Side> {
        match self {
            Self::I => Some(Side::Mine),
            Self::Side(side) => Some(*side),
            _ => None,
        }
    }
}

/// The words of folded text, without those that add nothing, such as "the".
pub(crate) fn words(text: &str, game: &Game) -> Vec<Word> {
    if let Some(shape) = named(text, game) {
        return vec![Word::Shape(shape)];
    } else if text == "*" {
        return vec![Word::Random];
    }
    let spaced = PHRASES.iter().fold(spaced(text), |text, (phrase, same)| {
        text.replace(&format!(" {phrase} "), &format!(" {same} "))
    });
    let tokens = Vec::from_iter(spaced.split_whitespace());
    let has = |any: &[&str]| tokens.iter().any(|token| any.contains(token));
    let is_unclear = has(&["i", "i'll", "my", "me"]) && has(&["you", "your", "yours"]);
    let (mut words, mut rest) = (Vec::new(), &tokens[..]);
    while let [token, ..] = rest {
        let name = |length: usize| Some((length, named(&rest.get(..length)?.join(" "), game)?));
        let found = (1..=MAX_NAME).rev().find_map(name);
        words.extend(found.map_or_else(|| meaning(token, game), |it| vec![Word::Shape(it.1)]));
        rest = &rest[found.map_or(1, |it| it.0)..];
    }
    words.extend(is_unclear.then(|| Word::Unknown(YOU.into())));
    words
}

/// By its name or initial, unless that is an English word.
fn named(text: &str, game: &Game) -> Option<Shape> {
    game.shape_named(text).filter(|&it| !["a", "i"].contains(&text) || game.shape_name(it) == text)
}

fn meaning(token: &str, game: &Game) -> Vec<Word> {
    let is_in = |list: &str| list.split_whitespace().any(|word| word == token);
    if let Some((meaning, _)) = VOCABULARY.iter().find(|(_, list)| is_in(list)) {
        return meaning.to_vec();
    }
    let without =
        |endings: &[&str]| Vec::from_iter(endings.iter().filter_map(|it| token.strip_suffix(it)));
    let shape = |name: &str| named(name, game).filter(|_| name.len() > 2).map(Word::Shape);
    let initials = token.chars().map(|letter| named(&letter.to_string(), game).map(Word::Shape));
    if let Some(place) = without(&["nd", "rd", "th", "st"]).iter().find_map(|it| it.parse().ok()) {
        vec![Word::Ordinal(place)]
    } else if token.starts_with(|c: char| c.is_ascii_digit()) || token == "half" {
        vec![Word::Number(token.replace("half", "1/2"))]
    } else if let Some(shape) =
        without(&["s"]).into_iter().find_map(shape).or(shape(&format!("{token}s")))
    {
        vec![shape]
    } else if let Some(shape) = without(&["d", "ed"]).into_iter().find_map(shape) {
        // "defected"
        vec![Word::Past, shape]
    } else {
        initials.collect::<Option<_>>().unwrap_or_else(|| vec![Word::Unknown(token.into())])
    }
}

/// Puts a space round each word, number and mark, and drops what only decorates them.
fn spaced(text: &str) -> String {
    let mut text = text.replace('’', "'").replace("'s ", " ");
    text = text.replace(" percentage", "%").replace(" percent", "%");
    for mark in ["->", "=>", "..."] {
        text = text.replace(mark, " , ");
    }
    let (letters, mut spaced) = (Vec::from_iter(text.chars()), String::from(" "));
    let has_letters = letters.iter().any(|c| c.is_alphabetic());
    for (at, &c) in letters.iter().enumerate() {
        let around = [at.wrapping_sub(1), at + 1].map(|at| letters.get(at).copied().unwrap_or(' '));
        let follows_digit = || spaced.trim_end().ends_with(|c: char| c.is_ascii_digit());
        match c {
            '\'' if around.iter().all(|c| c.is_alphabetic()) => spaced.push(c),
            '.' | ',' | '/' if around.iter().all(char::is_ascii_digit) => spaced.push(c),
            '%' if follows_digit() => spaced = format!("{}% ", spaced.trim_end()),
            _ if c.is_alphanumeric() => spaced.push(c),
            '✊' | '👊' | '🪨' if !has_letters => spaced += " rock ",
            '✋' | '🖐' | '📄' if !has_letters => spaced += " paper ",
            '✌' | '✂' if !has_letters => spaced += " scissors ",
            '\''
            | '"'
            | '“'
            | '”'
            | '‘'
            | '('
            | ')'
            | '['
            | ']'
            | '*'
            | '#'
            | '•'
            | '\u{2600}'.. => {
                spaced.push(' ');
            }
            _ => spaced.extend([' ', c, ' ']),
        }
    }
    format!(" {} ", Vec::from_iter(spaced.split_whitespace()).join(" "))
}
