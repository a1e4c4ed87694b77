//! What the computer expects of a person, in a sentence.

use super::habits::claim;
use crate::analysis::habits::{Habits, baseline};
use crate::analysis::readiness::Readiness;
use crate::game::{Game, Round, Shape};
use crate::strategy::{Context, Form};
use crate::text::{counted, joined, printable};
use serde::Serialize;

/// More shapes than this are counted, and not named.
const SHAPES_NAMED: usize = 4;
/// Copies that toss a coin seldom agree this much.
const LIKELY: f64 = 0.75;

/// What a strategy is ready for in the next round. It is found by trying the strategy on the same
/// rounds with other dice, so it does not tell which shape has been committed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// The opponent's shapes that it is set to beat. There are none if it expects nothing, or
    /// if the game is not about beating them: the text then says what it is likely to play.
    pub shapes: Vec<Shape>,
    /// For each of its own shapes, the share of 32 tries in which it played that next.
    pub chances: Vec<f64>,
    /// One sentence, to the opponent. It says "because" only where the strategy's rule is known.
    pub text: String,
}

impl Expectation {
    /// The rounds are the strategy's, and `readiness` has caught up with them.
    pub(crate) fn new(game: &Game, form: &Form, readiness: &Readiness, rounds: &[Round]) -> Self {
        let (chances, mut shapes) = (readiness.chances(), readiness.ready_for());
        if game.is_general() && game.shapes().any(|shape| game.winners_against(shape).is_empty()) {
            let text = intention(game, form, readiness, rounds);
            return Self { shapes: Vec::new(), chances, text };
        }
        let nothing = match () {
            () if rounds.is_empty() => Some("it has not seen you play yet"),
            () if !readiness.heeds_opponent() => {
                Some("this time, its move does not depend on yours")
            }
            () if shapes.is_empty() => Some("its next move is mostly left to chance"),
            () => None,
        };
        if let Some(reason) = nothing {
            let text = format!("It expects nothing: {reason}.");
            return Self { shapes: Vec::new(), chances, text };
        }
        let reason = known_rule(game, form, rounds, &mut shapes)
            .or_else(|| fitting_habit(game, rounds, &mut shapes))
            .or_else(|| favourite(game, rounds, &mut shapes))
            .unwrap_or_else(|| "going by how you have played so far".into());
        let names = Vec::from_iter(shapes.iter().map(|&shape| game.shape_name(shape)));
        let what = match names.len() {
            ..=SHAPES_NAMED => joined(&names, "or"),
            many => format!("any of {many} shapes"),
        };
        Self { text: printable(&format!("It is ready for {what}, {reason}.")), shapes, chances }
    }
}

/// For a game such as the prisoner's dilemma, in which a move is seldom a bet on the other's.
fn intention(game: &Game, form: &Form, readiness: &Readiness, rounds: &[Round]) -> String {
    let mut chances = game.shapes().zip(readiness.chances());
    let Some((shape, _)) = chances.find(|&(_, chance)| chance >= LIKELY) else {
        return "Its next move is mostly left to chance.".into();
    };
    let reason = match form {
        _ if rounds.is_empty() => Some("as its opening move".into()),
        Form::Table(table) if table.has_states() || table.memory() > 0 => {
            known_rule(game, form, rounds, &mut Vec::new())
        }
        _ => readiness.heeds_opponent().then(|| "going by how you have played so far".into()),
    };
    let reason = reason.map(|reason| format!(", {reason}")).unwrap_or_default();
    printable(&format!("It is likely to play {}{reason}.", game.shape_name(shape)))
}

// Each reason narrows the shapes to those that it is about.

fn known_rule(
    game: &Game,
    form: &Form,
    rounds: &[Round],
    shapes: &mut Vec<Shape>,
) -> Option<String> {
    let last = *rounds.last()?;
    let [yours, its] = [last.theirs, last.mine].map(|shape| game.shape_name(shape));
    match form {
        Form::Table(table) if table.has_states() => {
            Some("because of the state that the rounds so far have left it in".into())
        }
        Form::Table(table) if table.memory() <= 1 => Some(format!(
            "because it goes by the last round, in which you played {yours} against its {its}"
        )),
        Form::Table(table) => {
            Some(format!("because of its rule for the last {} rounds", table.memory()))
        }
        Form::Counter(counter) if counter.context() == Context::WholeMatch => {
            let times = commonest(game, rounds.iter().map(|round| round.theirs), shapes)?;
            Some(format!("because you play that most often ({times})"))
        }
        Form::Counter(_) => {
            let sequels = rounds.windows(2).filter(|two| two[0] == last).map(|two| two[1].theirs);
            let times = commonest(game, sequels, shapes)?;
            Some(format!(
                "because you play that most often after your {yours} meets its {its} ({times})"
            ))
        }
        _ => None,
    }
}

fn fitting_habit(game: &Game, rounds: &[Round], shapes: &mut Vec<Shape>) -> Option<String> {
    let mut record = Habits::default();
    record.add_match(game, &Vec::from_iter(rounds.iter().map(|round| round.flipped())));
    let habits = record.habits(game, &baseline(game), 1);
    let habit = habits.iter().find(|habit| narrow(shapes, &record.foretold_by(game, habit)))?;
    Some(format!("which fits a habit of yours: \"{}\"", claim(habit, game)))
}

fn favourite(game: &Game, rounds: &[Round], shapes: &mut Vec<Shape>) -> Option<String> {
    let times = commonest(game, rounds.iter().map(|round| round.theirs), shapes)?;
    Some(format!("which you play most often ({times})"))
}

/// "3 of 5 rounds", if any of the shapes is among the commonest moves.
fn commonest(
    game: &Game,
    moves: impl Iterator<Item = Shape>,
    shapes: &mut Vec<Shape>,
) -> Option<String> {
    let mut times = vec![0; game.shape_count()];
    moves.for_each(|shape| times[shape.index()] += 1);
    let most = *times.iter().max().filter(|&&most| most > 0)?;
    let commonest = Vec::from_iter(game.shapes().filter(|shape| times[shape.index()] == most));
    let rounds = counted(times.iter().sum(), "round", "rounds");
    narrow(shapes, &commonest).then(|| format!("{most} of {rounds}"))
}

/// Keeps the shapes that are also among `others`, and tells whether any is. If none is, all stay.
fn narrow(shapes: &mut Vec<Shape>, others: &[Shape]) -> bool {
    let overlaps = shapes.iter().any(|shape| others.contains(shape));
    shapes.retain(|shape| !overlaps || others.contains(shape));
    overlaps
}
