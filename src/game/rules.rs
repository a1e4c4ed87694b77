//! A game: its shapes, and which beats which.

use super::{Amount, Outcome, PayoffRange, Round, Shape};
use crate::error::{Error, Result, ensure};
use crate::sheet::fold;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) const MAX_SHAPES: usize = 101;

/// A set of shapes and what beats what. Cloning one is cheap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Definition", into = "Definition")]
pub struct Game(Arc<Lookups>);

#[derive(Debug, Clone, PartialEq)]
struct Lookups {
    definition: Arc<Definition>,
    /// Indexed by `mine * shape_count + theirs`.
    outcomes: Arc<[Outcome]>,
    /// In the same order, as [`Game::gain`] gives them.
    gains: Arc<[i32]>,
    payoff_range: PayoffRange,
    /// For each shape, those that beat it.
    winners: Arc<[Vec<Shape>]>,
    folded_names: Arc<[String]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Definition {
    name: String,
    /// The file that it was read from, as that was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    shapes: Vec<String>,
    rules: Vec<Rule>,
    /// What was assumed or left out in reading that file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    assumptions: Vec<String>,
}

/// "Rock crushes scissors."
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rule {
    pub winner: Shape,
    pub verb: String,
    pub loser: Shape,
    /// What it adds to the winner's score. Only a weighted game has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payoff: Option<Amount>,
}

pub(super) const NAMES: [&str; 5] = ["rock", "paper", "scissors", "Spock", "lizard"];

/// Winner, verb and loser, as indices into `NAMES`. The rules among the first three shapes are
/// `rps`.
const RULES: [(usize, &str, usize); 10] = [
    (0, "crushes", 2),
    (0, "crushes", 4),
    (1, "covers", 0),
    (1, "disproves", 3),
    (2, "cuts", 1),
    (2, "decapitates", 4),
    (3, "smashes", 2),
    (3, "vaporizes", 0),
    (4, "poisons", 3),
    (4, "eats", 1),
];

impl Game {
    /// Rock, paper, scissors.
    pub fn rps() -> Self {
        Self::traditional("rps", 3)
    }

    /// Rock, paper, scissors, Spock, lizard.
    pub fn rpsls() -> Self {
        Self::traditional("rpsls", 5)
    }

    /// The game of an odd number of shapes in which each beats half of the others: those an odd
    /// number of places behind it, counting round the circle. Beyond five they are `s1`, `s2`...
    pub fn balanced(count: usize) -> Result<Self> {
        ensure!(
            count % 2 == 1 && (3..=MAX_SHAPES).contains(&count),
            "a balanced game has an odd number of shapes from 3 to {MAX_SHAPES}, not {count}"
        );
        match count {
            3 => return Ok(Self::rps()),
            5 => return Ok(Self::rpsls()),
            _ => {}
        }
        let shapes = (1..=count).map(|number| format!("s{number}")).collect();
        let rules = (0..count)
            .flat_map(|winner| (0..count).map(move |loser| (winner, loser)))
            .filter(|(winner, loser)| (count + winner - loser) % count % 2 == 1)
            .map(|(winner, loser)| Rule::new(winner, "beats", loser));
        Self::new(count.to_string(), shapes, rules.collect())
    }

    /// A game of any rules. A pair of shapes that no rule mentions is a tie.
    pub(crate) fn new(name: String, shapes: Vec<String>, rules: Vec<Rule>) -> Result<Self> {
        Definition { name, file: None, shapes, rules, assumptions: Vec::new() }.try_into()
    }

    /// The same game with these payoffs, in hundredths, for its rules in turn.
    pub(crate) fn with_payoffs(&self, hundredths: &[u64]) -> Self {
        let mut definition = Definition::clone(&self.0.definition);
        for (rule, &payoff) in definition.rules.iter_mut().zip(hundredths.iter().cycle()) {
            rule.payoff = Some(Amount(payoff));
        }
        definition.try_into().expect("payoffs make no rule wrong")
    }

    fn traditional(name: &str, count: usize) -> Self {
        let shapes = NAMES[..count].iter().map(ToString::to_string).collect();
        let rules = RULES
            .into_iter()
            .filter(|&(winner, _, loser)| winner < count && loser < count)
            .map(|(winner, verb, loser)| Rule::new(winner, verb, loser));
        Self::new(name.into(), shapes, rules.collect()).expect("the built-in rules are consistent")
    }

    /// What it is called in results.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// The value of the option `game` that loads this game.
    pub(crate) fn spec(&self) -> &str {
        self.file().unwrap_or(self.name())
    }

    /// The file that it was read from, as that was given.
    pub(crate) fn file(&self) -> Option<&str> {
        self.0.definition.file.as_deref()
    }

    /// Whether every match goes as in the other game. Its name, its verbs and the order of its
    /// rules do not matter, but bots see the names of its shapes.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        // No `..`, so that a new field has to be considered here.
        let Lookups {
            gains,
            outcomes: _,
            payoff_range: _,
            definition: _,
            winners: _,
            folded_names: _,
        } = &*self.0;
        let name = |game: &Self, shape| game.shape_name(shape).to_lowercase();
        *gains == other.0.gains && self.shapes().all(|it| name(self, it) == name(other, it))
    }

    pub(crate) fn read_from(mut self, file: &str) -> Self {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0).definition).file = Some(file.into());
        self
    }

    pub(crate) fn assuming(mut self, assumptions: Vec<String>) -> Self {
        Arc::make_mut(&mut Arc::make_mut(&mut self.0).definition).assumptions = assumptions;
        self
    }

    /// What was assumed or left out in reading its file.
    pub(crate) fn assumptions(&self) -> impl Iterator<Item = String> {
        self.0.definition.assumptions.iter().cloned()
    }

    /// A clone with its own reference count, so that threads do not contend for one.
    pub(crate) fn unshared(&self) -> Self {
        Self(Arc::new(Lookups::clone(&self.0)))
    }

    /// How many shapes it has.
    #[inline]
    pub fn shape_count(&self) -> usize {
        self.0.winners.len()
    }

    /// Its shapes, in order.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = Shape> + Clone + use<> {
        (0..self.shape_count()).map(Shape::new)
    }

    /// A shape's name. Panics if the shape is not of this game.
    pub fn shape_name(&self, shape: Shape) -> &str {
        &self.0.definition.shapes[shape.index()]
    }

    /// The shape with this name, in any letter case and with `_` for a space, or the only one
    /// with this initial.
    pub fn shape_named(&self, text: &str) -> Option<Shape> {
        let wanted = fold(text);
        let names = || self.shapes().zip(self.0.folded_names.iter());
        let named = names().find(|(_, name)| **name == wanted).or_else(|| {
            let mut initialled = names().filter(|(_, name)| name.starts_with(&wanted));
            initialled.next().filter(|_| wanted.chars().count() == 1 && initialled.next().is_none())
        });
        named.map(|(shape, _)| shape)
    }

    /// How a round went for the side that played `round.mine`. Both shapes must be of this game.
    #[inline]
    pub fn outcome(&self, round: Round) -> Outcome {
        self.0.outcomes[round.mine.index() * self.shape_count() + round.theirs.index()]
    }

    /// What a round adds to the lead of the side that played `round.mine`: 1, 0 or -1, or in a
    /// weighted game the payoff. Both shapes must be of this game.
    #[inline]
    pub fn payoff(&self, round: Round) -> f64 {
        f64::from(self.gain(round)) / Amount::ONE.0 as f64
    }

    /// The [payoff](Self::payoff) in hundredths.
    #[inline]
    pub(crate) fn gain(&self, round: Round) -> i32 {
        self.0.gains[round.mine.index() * self.shape_count() + round.theirs.index()]
    }

    /// The payoff in the game's [unit](PayoffRange::unit), for work that the scale does not affect.
    pub(crate) fn gain_in_units(&self, round: Round) -> i32 {
        self.gain(round) / self.0.payoff_range.unit.0 as i32
    }

    /// Whether some ways of winning a round add more to the score than others.
    pub fn is_weighted(&self) -> bool {
        self.0.payoff_range.min != self.0.payoff_range.max
    }

    pub(crate) fn payoff_range(&self) -> PayoffRange {
        self.0.payoff_range
    }

    /// Of the shapes that beat this one, those that gain most by it.
    pub(crate) fn best_replies(&self, theirs: Shape) -> Vec<Shape> {
        let winners = self.winners_against(theirs).iter().copied();
        let gain = |mine| self.gain(Round { mine, theirs });
        let most = winners.clone().map(gain).max();
        winners.filter(|&mine| Some(gain(mine)) == most).collect()
    }

    /// The shapes that beat this one, in order. In an unbalanced game there may be none.
    #[inline]
    pub fn winners_against(&self, shape: Shape) -> &[Shape] {
        &self.0.winners[shape.index()]
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.0.definition.rules
    }

    /// "rock crushes scissors", and in a weighted game "for 2".
    pub(crate) fn sentence(&self, rule: &Rule) -> String {
        let [winner, loser] = [rule.winner, rule.loser].map(|shape| self.shape_name(shape));
        format!("{winner} {} {loser}{}", rule.verb, rule.for_payoff())
    }

    /// The rule that decides a round, unless it is a tie.
    pub(crate) fn rule_for(&self, round: Round) -> Option<&Rule> {
        let Round { mine, theirs } = match self.outcome(round) {
            Outcome::Win => round,
            Outcome::Loss => round.flipped(),
            Outcome::Draw => return None,
        };
        self.rules().iter().find(|rule| (rule.winner, rule.loser) == (mine, theirs))
    }

    /// Whether it is `rps` under any names: three shapes, each beaten by the next.
    pub(crate) fn is_rps(&self) -> bool {
        self.0.outcomes == Self::rps().0.outcomes
    }
}

impl Rule {
    pub(crate) fn new(winner: usize, verb: &str, loser: usize) -> Self {
        let [winner, loser] = [winner, loser].map(Shape::new);
        Self { winner, verb: verb.into(), loser, payoff: None }
    }

    /// " for 2", or nothing if the game is not weighted.
    pub(crate) fn for_payoff(&self) -> String {
        self.payoff.map(|payoff| format!(" for {payoff}")).unwrap_or_default()
    }
}

impl TryFrom<Definition> for Game {
    type Error = Error;

    fn try_from(mut definition: Definition) -> Result<Self> {
        let count = definition.shapes.len();
        ensure!(
            (2..=MAX_SHAPES).contains(&count),
            "a game has 2 to {MAX_SHAPES} shapes, not {count}"
        );
        let mut payoffs: Vec<_> =
            definition.rules.iter().map(|rule| rule.payoff.unwrap_or(Amount::ONE)).collect();
        // Equal payoffs make the plain game.
        let is_weighted = payoffs.iter().any(|&payoff| payoff != payoffs[0]);
        if !is_weighted {
            payoffs.fill(Amount::ONE);
        }
        let (mut outcomes, mut gains) =
            (vec![Outcome::Draw; count * count], vec![0; count * count]);
        for (rule, &payoff) in definition.rules.iter_mut().zip(&payoffs) {
            rule.payoff = is_weighted.then_some(payoff);
            let (winner, loser) = (rule.winner.index(), rule.loser.index());
            ensure!(winner < count && loser < count, "a rule names a shape that the game lacks");
            ensure!(
                winner != loser && outcomes[winner * count + loser] != Outcome::Loss,
                "the rules about {} contradict each other",
                definition.shapes[winner]
            );
            outcomes[winner * count + loser] = Outcome::Win;
            outcomes[loser * count + winner] = Outcome::Loss;
            gains[winner * count + loser] = payoff.0 as i32;
            gains[loser * count + winner] = -(payoff.0 as i32);
        }
        let winners = outcomes.chunks(count).map(|row| {
            (0..count).filter(|&other| row[other] == Outcome::Loss).map(Shape::new).collect()
        });
        Ok(Self(Arc::new(Lookups {
            winners: winners.collect(),
            outcomes: outcomes.into(),
            gains: gains.into(),
            payoff_range: PayoffRange::of(&payoffs),
            folded_names: definition.shapes.iter().map(|name| fold(name)).collect(),
            definition: definition.into(),
        })))
    }
}

impl From<Game> for Definition {
    fn from(game: Game) -> Self {
        Self::clone(&game.0.definition)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_balanced_game_each_shape_beats_those_an_odd_number_behind() {
        for count in [3, 5, 7, 101] {
            let game = Game::balanced(count).unwrap();
            for mine in game.shapes() {
                assert_eq!(game.winners_against(mine).len(), count / 2);
                for theirs in game.shapes() {
                    let odd = (count + mine.index() - theirs.index()) % count % 2 == 1;
                    assert_eq!(game.outcome(Round { mine, theirs }) == Outcome::Win, odd);
                }
            }
        }
    }

    #[test]
    fn an_initial_names_a_shape_only_where_it_is_unique() {
        assert_eq!(Game::rps().shape_named(" S "), Some(Shape::new(2)));
        assert_eq!(Game::rpsls().shape_named("s"), None);
        assert_eq!(Game::rpsls().shape_named("SPOCK"), Some(Shape::new(3)));
        assert_eq!(Game::rps().shape_named("ro"), None);
        assert_eq!(Game::rps().shape_named(""), None);
    }
}
