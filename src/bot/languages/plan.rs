//! The plan: all that a host needs to know of one bot, so that the host decides nothing itself.
//!
//! It is a file with a row on each line, whose key and values have tabs between them. A literal is
//! `'text`, `:symbol`, `#3`, or `-` for nothing.
//!
//! | key | values |
//! | --- | --- |
//! | `entry` | the class or object; without it, the file's top level |
//! | `shown` | the entry point, for the reply `loaded` |
//! | `make` | the constructor's arguments, if an object is to be made |
//! | `start`, `learn`, `choose` | a method and its arguments, each a role or a literal |
//! | `spelling`, `outcomes` | a literal for each shape; and for a win, a loss and a draw |
//! | `first` | the literal for the last move before there is one |
//! | `length` | the rounds to tell of, in a match without a cap |
//! | `rearranges` | none: the bot may reorder a list that it is given, so it gets copies |
//! | `names` | what the file defines at its top level |
//! | `adapter` | Java: the adapter's class |
//! | `base`, `stand-ins`, `libraries`, `folders` | Ruby: a base class's text and file; the names of base classes; what to require once; the load path |
//! | `typescript`, `game` | Node: the compiler's folder; the JSON of `choose`'s third argument |
//! | `round-field`, `state-field` | the name and role of a field of JavaScript's objects |
//!
//! A host gets the protocol's lines, but a round's has only two bytes: 128 more than each side's
//! shape's place in `new`. It answers `new` with `loaded ENTRY`, and then each request with
//! `move TEXT`, or with `crash` or `memory` and a description.
//!
//! For several matches at once, `new` has their seeds with commas between them. A round's line then
//! has two bytes for each match, which are 255 once that is over, and the others answer in their order.

use super::Syntax;
use super::calls::{Call, Calls};
use super::outline::Outline;
use super::roles::{Amount, Job, Role, Side};
use super::spelling::Literal;
use crate::bot::dialect::ASSUMED_ROUNDS;
use crate::game::{Game, Round};
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub(super) struct Plan(String);

impl Plan {
    /// The rows that every bot has. `entry` is empty for the top level.
    pub fn new(file: &Outline, entry: &str, shown: &str, spelling: &[Literal]) -> Self {
        let mut plan = Self::default();
        match file.syntax {
            _ if entry.is_empty() => {}
            Syntax::Java => plan.add("entry", [file.package() + &entry.replace('.', "$")]),
            _ => plan.add("entry", [entry]),
        }
        plan.add("shown", [shown]);
        plan.add("length", [ASSUMED_ROUNDS.to_string()]);
        plan.add("spelling", spelling.iter().map(literal));
        plan.add("names", top_level_names(file));
        if file.mentions(
            "reverse sort shuffle rotate fill reverse! sort! sort_by! shuffle! rotate! map!",
        ) {
            plan.add("rearranges", [""; 0]);
        }
        plan
    }

    /// Adds all the calls but the constructor's, whose arguments may be parameters.
    pub fn add_calls(&mut self, calls: &Calls, game: &Game) {
        for call in &calls.calls {
            let key = match call.job {
                Job::Make => continue,
                Job::Start => "start",
                Job::Learn => "learn",
                Job::Choose => "choose",
            };
            let arguments = arguments(call).into_iter().map(|argument| argument.text);
            self.add(key, [call.method.function.name.clone()].into_iter().chain(arguments));
        }
        self.add("first", [calls.before_the_first().as_ref().map_or("-".into(), literal)]);
        self.add("outcomes", calls.outcomes.iter().flatten().map(literal));
        for (key, job) in [("round-field", Job::Learn), ("state-field", Job::Choose)] {
            calls
                .fields(job)
                .into_iter()
                .for_each(|(name, it)| self.add(key, [name, role(it).into()]));
        }
        if calls.is_ours() {
            let payoffs = |mine| {
                Value::from_iter(game.shapes().map(|theirs| game.payoff(Round { mine, theirs })))
            };
            let shapes = Value::from_iter(game.shapes().map(|shape| game.shape_name(shape)));
            let payoffs = Value::from_iter(game.shapes().map(payoffs));
            self.add("game", [json!({ "shapes": shapes, "payoffs": payoffs }).to_string()]);
        }
    }

    pub fn add(&mut self, key: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0 += key;
        for value in values {
            self.0 += &format!("\t{}", value.as_ref().replace(['\t', '\n', '\r'], " "));
        }
        self.0 += "\n";
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

#[derive(Clone)]
pub(super) struct Argument {
    pub text: String,
    /// The parameter's name, if its value has to be given.
    pub lacking: Option<String>,
}

pub(super) fn arguments(call: &Call) -> Vec<Argument> {
    let parameters = &call.method.function.parameters;
    let argument = |(at, &it): (usize, &Role)| {
        let parameter = parameters.get(at);
        if it == Role::Nothing
            && parameter.is_some_and(|it| it.is_optional)
            && call.method.file.syntax == Syntax::Ruby
        {
            // Ruby takes `nil` for a value, and not for the default.
            let is_last = call.roles[at..].iter().all(|it| *it == Role::Nothing);
            if is_last || parameter.is_some_and(|it| it.is_keyword) {
                return None;
            }
        }
        let key = parameter.filter(|it| it.is_keyword).map(|it| format!("{}=", it.name));
        let lacking = parameter.filter(|_| it == Role::Unknown).map(|it| it.name.clone());
        let value = if lacking.is_some() { "" } else { role(it) };
        Some(Argument { text: key.unwrap_or_default() + value, lacking })
    };
    call.roles.iter().enumerate().filter_map(argument).collect()
}

pub(super) fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Text(text) => format!("'{text}"),
        Literal::Symbol(text) => format!(":{text}"),
        Literal::Plain(text) => format!("#{text}"),
    }
}

fn role(role: Role) -> &'static str {
    match role {
        Role::Moves(Side::Mine, Amount::Last) => "my-last",
        Role::Moves(Side::Mine, Amount::List) => "my-moves",
        Role::Moves(Side::Mine, Amount::Letters) => "my-letters",
        Role::Moves(_, Amount::Last) => "their-last",
        Role::Moves(_, Amount::List) => "their-moves",
        Role::Moves(_, Amount::Letters) => "their-letters",
        Role::Outcome => "outcome",
        Role::Won => "won",
        Role::Round(0) => "round-from-0",
        Role::Round(_) => "round-from-1",
        Role::Length => "length",
        Role::RandomNumber => "random-number",
        Role::RandomSource => "random-source",
        Role::Rounds => "rounds",
        Role::LastRound => "last-round",
        Role::State => "state",
        Role::History => "history",
        Role::Dice => "dice",
        Role::Game => "game",
        Role::Name => "'opponent",
        Role::Nothing | Role::Unknown => "-",
    }
}

/// What a script defines without exporting it, which the host has to be told of to reach it.
fn top_level_names(file: &Outline) -> Vec<&str> {
    if file.syntax != Syntax::JavaScript {
        return file.units[0].functions.iter().map(|it| it.name.as_str()).collect();
    }
    let is_defined = |&at: &usize| {
        let is_declared = file.before(at, 1).is_among("function class enum const let var");
        let is_name = file.at(at).is_word() && !file.at(at).is_among("export enum extends void");
        is_name
            && !file.is_member(at)
            && !file.before(at, 1).is_among(": |")
            && (is_declared || file.at(at + 1).is("="))
    };
    file.outermost(file.all()).filter(is_defined).map(|at| &*file.at(at).text).collect()
}
