//! A game: its shapes, which beats which, and what each round pays.
//!
//! In a **competitive** game only a round's winner scores, and a side plays for its lead. In a
//! **general** game each side gets a payoff from a matrix, and plays for its own.

use super::{Amount, Outcome, PayoffRange, Round, Shape};
use crate::error::{Error, Result, ensure};
use crate::sheet::fold;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) const MAX_SHAPES: usize = 101;

/// A set of shapes, what beats what, and what that pays. Cloning one is cheap.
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
    /// In the same order, what each side scores.
    payoffs: Arc<[[Amount; 2]]>,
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
    /// Only a general game has these: for each shape, its own payoff against each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    payoffs: Vec<Vec<Amount>>,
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

impl Game {
    /// A game of any rules. A pair of shapes that no rule mentions is a tie.
    pub(crate) fn new(name: String, shapes: Vec<String>, rules: Vec<Rule>) -> Result<Self> {
        Self::general(name, shapes, rules, Vec::new())
    }

    /// A game with a matrix of the row's own payoffs. A round goes to the side that gets more, and
    /// `rules` only lend their verbs.
    pub(crate) fn general(
        name: String,
        shapes: Vec<String>,
        rules: Vec<Rule>,
        payoffs: Vec<Vec<Amount>>,
    ) -> Result<Self> {
        Definition { name, file: None, shapes, rules, payoffs, assumptions: Vec::new() }.try_into()
    }

    /// The same game with these payoffs, in hundredths, for its rules in turn.
    pub(crate) fn with_payoffs(&self, hundredths: &[i64]) -> Self {
        let mut definition = Definition::clone(&self.0.definition);
        for (rule, &payoff) in definition.rules.iter_mut().zip(hundredths.iter().cycle()) {
            rule.payoff = Some(Amount(payoff));
        }
        definition.try_into().expect("payoffs make no rule wrong")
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
            payoffs,
            gains,
            outcomes: _,
            payoff_range: _,
            definition: _,
            winners: _,
            folded_names: _,
        } = &*self.0;
        let name = |game: &Self, shape| game.shape_name(shape).to_lowercase();
        (gains, payoffs) == (&other.0.gains, &other.0.payoffs)
            && self.shapes().all(|it| name(self, it) == name(other, it))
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

    /// What a round is worth to the side that played `round.mine`. In a general game that is its own
    /// payoff, and in any other what the round adds to its lead. Both shapes must be of this game.
    #[inline]
    pub fn payoff(&self, round: Round) -> f64 {
        f64::from(self.gain(round)) / Amount::ONE.0 as f64
    }

    /// The [payoff](Self::payoff) in hundredths.
    #[inline]
    pub(crate) fn gain(&self, round: Round) -> i32 {
        self.0.gains[round.mine.index() * self.shape_count() + round.theirs.index()]
    }

    /// What a round adds to each side's score.
    #[inline]
    pub(crate) fn payoffs(&self, round: Round) -> [Amount; 2] {
        self.0.payoffs[round.mine.index() * self.shape_count() + round.theirs.index()]
    }

    /// [`Self::payoffs`] of each shape against each, row by row.
    pub(crate) fn all_payoffs(&self) -> &[[Amount; 2]] {
        &self.0.payoffs
    }

    /// The most that two sides can each earn a round, by taking turns if need be.
    pub(crate) fn best_shared_payoff(&self) -> Amount {
        let shared =
            self.0.payoffs.iter().map(|&[mine, theirs]| Amount((mine + theirs).0.div_euclid(2)));
        shared.max().unwrap_or_default()
    }

    /// The least and the most that a [payoff](Self::payoff) can be.
    pub fn payoff_bounds(&self) -> [f64; 2] {
        let PayoffRange { min, max, .. } = self.0.payoff_range;
        [if self.is_general() { min.value() } else { -max.value() }, max.value()]
    }

    /// The payoff in the game's [unit](PayoffRange::unit), for work that the scale does not affect.
    pub(crate) fn gain_in_units(&self, round: Round) -> i32 {
        self.gain(round) / self.0.payoff_range.unit.0 as i32
    }

    /// Whether a score is more than a count of the rounds won, as it is in every general game.
    pub fn is_weighted(&self) -> bool {
        self.0.payoff_range.min != self.0.payoff_range.max
    }

    /// Whether each side plays for its own payoff, and not for its lead.
    pub fn is_general(&self) -> bool {
        !self.0.definition.payoffs.is_empty()
    }

    /// Refuses a general game. `why` is what has no meaning in one.
    pub(crate) fn check_competitive(&self, why: &str) -> Result<()> {
        ensure!(
            !self.is_general(),
            "in {} each side plays for its own payoff, so {why}",
            self.name()
        );
        Ok(())
    }

    /// In a general game of two shapes, the one that cooperates and the one that defects. Unless
    /// they have those names, cooperating is what pays more when both do it.
    pub fn cooperation(&self) -> Option<[Shape; 2]> {
        let shapes @ [first, second] = [0, 1].map(Shape::new);
        let [with_first, with_second] = shapes.map(|mine| self.gain(Round { mine, theirs: mine }));
        let is_named = shapes.map(|shape| self.shape_name(shape)) == ["cooperate", "defect"];
        match with_first.cmp(&with_second) {
            _ if !self.is_general() || self.shape_count() != 2 => None,
            _ if is_named => Some(shapes),
            Ordering::Greater => Some(shapes),
            Ordering::Less => Some([second, first]),
            Ordering::Equal => None,
        }
    }

    /// Whether defecting pays more against either shape, although both do better if both cooperate.
    pub fn is_prisoners_dilemma(&self) -> bool {
        self.cooperation().is_some_and(|[cooperate, defect]| {
            let ascending = [
                [cooperate, defect],
                [defect, defect],
                [cooperate, cooperate],
                [defect, cooperate],
            ];
            ascending
                .map(|[mine, theirs]| self.gain(Round { mine, theirs }))
                .is_sorted_by(|a, b| a < b)
        })
    }

    pub(crate) fn payoff_range(&self) -> PayoffRange {
        self.0.payoff_range
    }

    /// The range of the leads by which a round can be won.
    pub(crate) fn lead_range(&self) -> PayoffRange {
        let leads = self.0.payoffs.iter().map(|[mine, theirs]| Amount(mine.lead_over(*theirs)));
        PayoffRange::of(&Vec::from_iter(leads.filter(|lead| lead.0 > 0)))
    }

    /// The shapes that gain most against this one. In a competitive game they must beat it.
    pub(crate) fn best_replies(&self, theirs: Shape) -> Vec<Shape> {
        let gain = |mine| self.gain(Round { mine, theirs });
        let replies = self.shapes().filter(|&mine| self.is_general() || gain(mine) > 0);
        let most = replies.clone().map(gain).max();
        replies.filter(|&mine| Some(gain(mine)) == most).collect()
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

    /// What happened in a round, in a few words.
    pub(crate) fn describe(&self, round: Round) -> String {
        let [mine, theirs] = self.payoffs(round);
        match self.rule_for(round) {
            _ if self.is_general() && mine == theirs => format!("{mine} each"),
            _ if self.is_general() => format!("{mine} against {theirs}"),
            Some(rule) => self.sentence(rule),
            None => "a tie".into(),
        }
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

    /// Whether it is `rps` under any names and payoffs: three shapes, each beaten by the next.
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
        let (payoffs, payoff_range) = match definition.payoffs.is_empty() {
            true => definition.payoffs_of_rules()?,
            false => definition.payoffs_of_matrix()?,
        };
        let outcome = |[mine, theirs]: &[Amount; 2]| match mine.cmp(theirs) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        };
        let gain = |&[mine, theirs]: &[Amount; 2]| match definition.payoffs.is_empty() {
            true => mine.lead_over(theirs) as i32,
            false => mine.0 as i32,
        };
        let outcomes = Vec::from_iter(payoffs.iter().map(outcome));
        let winners = outcomes.chunks(count).map(|row| {
            (0..count).filter(|&other| row[other] == Outcome::Loss).map(Shape::new).collect()
        });
        Ok(Self(Arc::new(Lookups {
            winners: winners.collect(),
            outcomes: outcomes.into(),
            gains: payoffs.iter().map(gain).collect(),
            payoffs: payoffs.into(),
            payoff_range,
            folded_names: definition.shapes.iter().map(|name| fold(name)).collect(),
            definition: definition.into(),
        })))
    }
}

/// Both sides' payoffs in each round, in the order of [`Lookups`], and their range.
type Payoffs = (Vec<[Amount; 2]>, PayoffRange);

impl Definition {
    fn payoffs_of_rules(&mut self) -> Result<Payoffs> {
        let count = self.shapes.len();
        let stated = |rule: &Rule| Amount::of_win(rule.payoff.unwrap_or(Amount::ONE).value());
        let mut wins = self.rules.iter().map(stated).collect::<Result<Vec<_>>>()?;
        // Equal payoffs make the plain game.
        let is_weighted = wins.iter().any(|&payoff| payoff != wins[0]);
        if !is_weighted {
            wins.fill(Amount::ONE);
        }
        let mut payoffs = vec![[Amount(0); 2]; count * count];
        for (rule, &payoff) in self.rules.iter_mut().zip(&wins) {
            rule.payoff = is_weighted.then_some(payoff);
            let (winner, loser) = (rule.winner.index(), rule.loser.index());
            ensure!(winner < count && loser < count, "a rule names a shape that the game lacks");
            ensure!(
                winner != loser && payoffs[winner * count + loser][1] == Amount(0),
                "the rules about {} contradict each other",
                self.shapes[winner]
            );
            payoffs[winner * count + loser][0] = payoff;
            payoffs[loser * count + winner][1] = payoff;
        }
        Ok((payoffs, PayoffRange::of(&wins)))
    }

    /// Also makes the rules agree with the matrix.
    fn payoffs_of_matrix(&mut self) -> Result<Payoffs> {
        let (count, matrix) = (self.shapes.len(), &self.payoffs);
        ensure!(
            matrix.len() == count && matrix.iter().all(|row| row.len() == count),
            "the payoffs need a row and a column for each shape"
        );
        let range = PayoffRange::of(&matrix.concat());
        ensure!(
            range.min < range.max,
            "every payoff is {}, so there is nothing to play for",
            range.min
        );
        let verbs = BTreeMap::from_iter(
            self.rules.iter().map(|rule| ((rule.winner.index(), rule.loser.index()), &*rule.verb)),
        );
        let rounds = (0..count).flat_map(|mine| (0..count).map(move |theirs| (mine, theirs)));
        let wins =
            rounds.clone().filter(|&(mine, theirs)| matrix[mine][theirs] > matrix[theirs][mine]);
        let rule =
            |win: (usize, usize)| Rule::new(win.0, verbs.get(&win).unwrap_or(&"outscores"), win.1);
        self.rules = wins.map(rule).collect();
        Ok((
            rounds.map(|(mine, theirs)| [matrix[mine][theirs], matrix[theirs][mine]]).collect(),
            range,
        ))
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
