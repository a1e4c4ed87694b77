//! "Play paper", "stay", "what beats their move", "50% rock, 50% paper".

use super::{Side, Word};
use crate::error::{Error, Result, ensure};
use crate::game::{Game, Outcome, Round, Shape};
use crate::sheet;

/// What a rule plays. Where that is several shapes, each has the same chance.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Action {
    Among(Vec<Shape>),
    /// Each with its weight, as that was written.
    Mix(Vec<(Shape, String)>),
    /// That side's last shape.
    Same(Side),
    Beat(Side),
    LoseTo(Side),
    /// Any shape but its own last.
    Switch,
    /// Its own last shape, or at the end of a sequence the sequence again.
    Repeat,
}

impl Action {
    pub fn random(game: &Game) -> Self {
        Self::Among(game.shapes().collect())
    }

    pub fn parse(words: &[Word], game: &Game) -> Option<Self> {
        use Word::{Always, Chance, Next, Past, Pause, Play, Round, Stop, Then, What, With};
        let start = words.iter().take_while(|word| [Pause, Then].contains(word)).count();
        let words = words[start..].strip_prefix(&[Word::I]).unwrap_or(&words[start..]);
        let padding = [Play, Pause, Stop, With, Always, Next, Round, Past, What, Chance];
        let telling = words.iter().filter(|word| !padding.contains(word));
        let mut telling =
            Vec::from_iter(telling.map(|it| it.side().map_or(it.clone(), Word::Side)));
        telling.dedup_by(|a, b| a == b && (a.side().is_some() || *a == Word::Random));
        // "My move" and "Round, their move" are headings, unlike "my last move".
        let is_heading = !words.contains(&Past)
            && matches!(telling[..], [Word::Side(side)] if side == Side::Mine || words.contains(&Round));
        Self::of(&telling, game).filter(|_| !is_heading)
    }

    fn of(words: &[Word], game: &Game) -> Option<Self> {
        use Word::{Beat, Copy, Random, Repeat, Stay, Switch, To};
        const WIN: Word = Word::Outcome(Outcome::Win);
        const LOSE: Word = Word::Outcome(Outcome::Loss);
        Some(match words {
            [Random] => Self::random(game),
            [Repeat] => Self::Repeat,
            [Stay] | [Stay | Repeat, Stay | Repeat] => Self::Same(Side::Mine),
            [Copy] => Self::Same(Side::Theirs),
            [Word::Side(side)] | [Stay | Repeat | Copy, Word::Side(side)] => Self::Same(*side),
            [Word::Side(side), Repeat] => Self::Same(*side),
            [Switch] | [Switch, Random] | [Random, Switch] => Self::Switch,
            [Switch, To, rest @ ..] | [To, rest @ ..] if rest.first() == Some(&Beat) => {
                Self::of(rest, game)?
            }
            // It may mean any shape, or any other.
            [Switch, To, Random] => return None,
            [Switch | Stay, To, rest @ ..] if !rest.contains(&To) || rest[0] == LOSE => {
                Self::of(rest, game)?
            }
            [Beat, Word::Side(side)] | [WIN, To, Word::Side(side)] => Self::Beat(*side),
            [LOSE, To, Word::Side(side)] => Self::LoseTo(*side),
            [Beat, Word::Shape(shape)] => Self::Among(game.winners_against(*shape).into()),
            [Word::Side(Side::Mine), Random] => Self::random(game),
            [Word::Side(Side::Mine) | Stay, rest @ ..] | [rest @ .., Repeat] | rest => {
                return Self::among(rest).or_else(|| Self::mix(rest));
            }
        })
    }

    /// "rock", or "rock or paper at random".
    fn among(words: &[Word]) -> Option<Self> {
        let words = Vec::from_iter(words.iter().filter(|word| **word != Word::Random));
        let shape = |word: &&Word| if let Word::Shape(shape) = word { Some(*shape) } else { None };
        let mut shapes: Vec<_> =
            words.iter().filter(|it| ***it != Word::Or).map(shape).collect::<Option<_>>()?;
        let is_list =
            matches!(words[..], [Word::Shape(_)] | [Word::Shape(_), .., Word::Or, Word::Shape(_)]);
        shapes.sort();
        (is_list && shapes.windows(2).all(|pair| pair[0] != pair[1])).then_some(Self::Among(shapes))
    }

    fn mix(words: &[Word]) -> Option<Self> {
        let words = Vec::from_iter(words.iter().filter(|it| ![Word::And, Word::Or].contains(it)));
        let share = |pair: &[&Word]| match pair {
            [Word::Shape(shape), Word::Number(weight)] => Some((*shape, weight.clone())),
            // "2 rock" may be a sequence.
            [number @ Word::Number(weight), Word::Shape(shape)] if number.is_share() => {
                Some((*shape, weight.clone()))
            }
            _ => None,
        };
        words
            .chunks(2)
            .map(share)
            .collect::<Option<_>>()
            .filter(|_| !words.is_empty())
            .map(Self::Mix)
    }

    /// Whether it depends on the last round.
    pub fn looks_back(&self) -> bool {
        !matches!(self, Self::Among(_) | Self::Mix(_))
    }

    /// The weight of each shape after a round.
    pub fn weights(&self, last: Round, game: &Game) -> Result<Vec<f64>> {
        let against = |mine, side: &Side| game.outcome(Round { mine, theirs: side.shape_in(last) });
        let is_played = |shape: Shape| match self {
            Self::Among(shapes) => shapes.contains(&shape),
            Self::Same(side) => shape == side.shape_in(last),
            Self::Beat(side) => against(shape, side) == Outcome::Win,
            Self::LoseTo(side) => against(shape, side) == Outcome::Loss,
            Self::Switch => shape != last.mine,
            Self::Repeat | Self::Mix(_) => shape == last.mine,
        };
        if let Self::Mix(shares) = self {
            return mixed(shares, game);
        }
        let weights = Vec::from_iter(game.shapes().map(|shape| f64::from(is_played(shape))));
        let none =
            || Error::input(format!("{} does not always have such a shape; name one", game.name()));
        weights.contains(&1.0).then_some(weights).ok_or_else(none)
    }
}

fn mixed(shares: &[(Shape, String)], game: &Game) -> Result<Vec<f64>> {
    let mut weights = vec![None; game.shape_count()];
    for (shape, text) in shares {
        let name = game.shape_name(*shape);
        let weight =
            sheet::weight(text, false).map_err(|error| error.at(format_args!("for {name}")))?;
        ensure!(weights[shape.index()].replace(weight).is_none(), "{name} has two weights");
    }
    let is_complete = !weights.contains(&None);
    let weights = Vec::from_iter(weights.into_iter().map(Option::unwrap_or_default));
    let total: f64 = weights.iter().sum();
    let is_whole = |whole: f64| (total / whole - 1.0).abs() < 0.015;
    let is_percent = shares.iter().any(|(_, text)| text.ends_with('%'));
    // Chances that add up to less than a whole do not say what is played the rest of the time.
    let is_part =
        is_percent || !is_complete && (total < 1.0 || shares.len() == 1 && !is_whole(100.0));
    ensure!(
        !is_part || is_whole(1.0),
        "the chances add up to {:.0}%, and should to 100%{}",
        100.0 * total,
        if total > 2.0 { "; give each a % sign" } else { "" }
    );
    ensure!(total > 0.0, "no shape has a weight above 0");
    Ok(weights)
}
