//! The calls that play a bot: what makes it, starts it, tells it of a round and asks for its move.

use super::Syntax;
use super::choice::{Bot, Method, is_exported};
use super::lexer::Kind;
use super::names::Name;
use super::outline::{Form, Outline, Parameter};
use super::roles::{self, Amount, Job, Role, Side};
use super::sources::Sources;
use super::spelling::{self, Literal};
use crate::game::Game;
use crate::text::joined;

pub(super) struct Call<'a> {
    pub job: Job,
    pub method: Method<'a>,
    pub roles: Vec<Role>,
}

pub(super) struct Calls<'a> {
    pub bot: &'a Bot<'a>,
    /// Whether an object has to be made of its class.
    pub is_made: bool,
    /// In the order in which they are first made. The last is the one that chooses.
    pub calls: Vec<Call<'a>>,
    /// Each shape as the bot spells it, or why that is not certain.
    pub spelling: Result<Vec<Literal>, String>,
    pub outcomes: Option<Vec<Literal>>,
}

impl<'a> Call<'a> {
    fn new(job: Job, method: Method<'a>, hears_elsewhere: bool) -> Self {
        Self { job, method, roles: roles::roles(&method, job, hears_elsewhere) }
    }

    pub fn arguments(&self) -> impl Iterator<Item = (&'a Parameter, Role)> + Clone {
        self.method.function.parameters.iter().zip(self.roles.iter().copied())
    }

    fn is_about_rounds(&self) -> bool {
        self.roles.iter().any(|role| role.is_about_rounds())
    }
}

impl<'a> Calls<'a> {
    pub fn of(bot: &'a Bot<'a>, sources: &Sources, game: &Game) -> Self {
        let (chooser, file) = (bot.chooser(), sources.main());
        let is_made = bot.unit.form == Form::Class && !chooser.function.is_static;
        let made =
            bot.constructor().filter(|_| is_made && !exports_an_object_of(file, &bot.unit.name));
        let mut calls = Vec::from_iter(made.map(|it| Call::new(Job::Make, it, false)));
        let mut others = Vec::from_iter(bot.methods.iter().filter_map(|it| other_call(bot, *it)));
        others.sort_by_key(|call| call.job == Job::Learn);
        calls.extend(others);
        let mut choice = Call::new(Job::Choose, chooser, calls.iter().any(Call::is_about_rounds));
        if is_ours(bot, &choice) {
            choice.roles = vec![Role::History, Role::Dice, Role::Game];
        }
        calls.push(choice);
        let types_of = |fits: fn(Role) -> bool| {
            let arguments = calls.iter().flat_map(Call::arguments).filter(|it| fits(it.1));
            Vec::from_iter(arguments.filter_map(|it| item_type(&it.0.declared)))
        };
        let mut declared = types_of(|role| matches!(role, Role::Moves(..)));
        if declared.is_empty() {
            declared.extend(item_type(&chooser.function.returns));
        }
        let spelling = spelling::of_moves(sources, &declared, game);
        let outcomes = spelling::of_outcomes(sources, &types_of(|role| role == Role::Outcome));
        Self { bot, is_made, calls, spelling, outcomes }
    }

    pub fn choice(&self) -> &Call<'a> {
        self.calls.last().expect("one chooses")
    }

    /// Whether it is `choose(history, dice, game)`.
    pub fn is_ours(&self) -> bool {
        self.choice().roles.contains(&Role::History)
    }

    fn roles(&self) -> impl Iterator<Item = Role> {
        self.calls.iter().flat_map(|call| call.roles.iter().copied())
    }

    /// The fields of JavaScript's objects, if it is given any.
    pub fn fields(&self, job: Job) -> Vec<(String, Role)> {
        let has_objects =
            self.roles().any(|it| matches!(it, Role::Rounds | Role::LastRound | Role::State));
        if has_objects { roles::fields(&self.bot.chooser(), job) } else { Vec::new() }
    }

    /// Whether any parameter or field has such a role.
    pub fn takes(&self, fits: impl Fn(Role) -> bool) -> bool {
        self.roles().chain(self.fields(Job::Choose).into_iter().map(|it| it.1)).any(fits)
    }

    /// What stands for the last move before there is one, unless it is the language's own nothing.
    pub fn before_the_first(&self) -> Option<Literal> {
        let Call { method, .. } = self.choice();
        let is_last =
            |it: &(_, Role)| matches!(it.1, Role::Moves(_, Amount::Last) | Role::LastRound);
        let Some((parameter, _)) = self.choice().arguments().find(is_last) else {
            return Some(Literal::Plain("null".into()));
        };
        let usage = roles::usage(method, parameter);
        if method.function.name == "getNextMove"
            && method.function.parameters.len() == 1
            && method.file.mentions("RoShamBot")
        {
            // That course's runner opens by reporting rock.
            self.spelling.as_ref().ok()?.first().cloned()
        } else if usage.is_compared_with(|it| it.is_among("null nil"))
            || usage.is_followed_by(&[".", "nil?"])
        {
            Some(Literal::Plain("null".into()))
        } else if usage.is_compared_with(|it| it.kind == Kind::Text && it.text.is_empty())
            || usage.is_followed_by(&[".", "empty? length"])
            || parameter.declared == ["String"]
        {
            Some(Literal::Text(String::new()))
        } else {
            None
        }
    }

    /// Why it cannot be played without an adapter, if so.
    pub fn doubt(&self) -> Option<String> {
        if let [_, _, ..] = self.bot.choosers[..] {
            let names =
                Vec::from_iter(self.bot.choosers.iter().take(6).map(|it| it.function.signature()));
            return Some(format!("the move could come from {}", joined(&names, "or")));
        }
        // A constructor's arguments can be given as parameters.
        for call in self.calls.iter().filter(|call| call.job != Job::Make) {
            let is_unclear = |&(parameter, role): &(&Parameter, Role)| match role {
                Role::Outcome => self.outcomes.is_none(),
                Role::Moves(_, Amount::Last) => {
                    call.job == Job::Choose && parameter.declared == ["int"]
                }
                role => role == Role::Unknown,
            };
            let unclear = call.arguments().filter(is_unclear).map(|it| format!("'{}'", it.0.name));
            let (unclear, signature) = (Vec::from_iter(unclear), call.method.function.signature());
            if !unclear.is_empty() {
                return Some(format!(
                    "nothing shows what {signature} should get as {}",
                    joined(&unclear, "and")
                ));
            } else if call.job == Job::Learn && call.roles.is_empty() {
                return Some(format!("nothing shows when to call {signature}"));
            }
        }
        let takes_letters = self.takes(|role| matches!(role, Role::Moves(_, Amount::Letters)));
        match &self.spelling {
            Err(doubt) if self.takes(|role| matches!(role, Role::Moves(..))) => Some(doubt.clone()),
            Ok(spelling) if takes_letters && spelling.iter().any(|it| it.text().len() > 1) => {
                Some("it takes a history as one string, but does not spell moves as letters".into())
            }
            _ if self.takes(|role| role == Role::Outcome) && self.outcomes.is_none() => {
                Some("nothing shows how it spells a round's outcome".into())
            }
            _ => self
                .unfed_state()
                .map(|name| format!("it reads '{name}', which its contest's runner would fill")),
        }
    }

    /// In a bot that is told nothing, a variable that seems to hold the opponent's moves.
    fn unfed_state(&self) -> Option<&str> {
        let Method { file, function, .. } = self.bot.chooser();
        let range = if self.bot.unit.form == Form::TopLevel {
            function.body.clone()
        } else {
            self.bot.unit.tokens.clone()
        };
        let is_parameter = |word: &str| {
            file.functions()
                .flat_map(|it| &it.parameters)
                .any(|it| it.name == word.trim_start_matches('@'))
        };
        let is_state = |word: &&str| {
            let name = Name::of(word);
            name.has("opponent opponents enemy their history")
                && !name.has("my own name")
                && !is_parameter(word)
        };
        let is_told =
            self.calls.iter().any(|call| call.job == Job::Learn || call.is_about_rounds());
        let is_called_with_more = !function.parameters.is_empty()
            || self
                .bot
                .methods
                .iter()
                .any(|it| it.is_empty() && !it.function.parameters.is_empty());
        file.words(range).find(is_state).filter(|_| !is_told && !is_called_with_more)
    }
}

/// The type of one move: the last word of a declared type, as in `List<Move>` or `Move[]`.
fn item_type(declared: &[String]) -> Option<&String> {
    declared.iter().rfind(|it| *it != "[]")
}

/// The call of a method that its contest would call besides the one that chooses.
fn other_call<'a>(bot: &Bot<'a>, method: Method<'a>) -> Option<Call<'a>> {
    let (function, name, chooser) = (method.function, method.name(), bot.chooser());
    let is_internal = !method.is_in_contract
        && bot.methods.iter().any(|it| it.calls(&method) && !it.name().says_running());
    // Where the contest's interface or the file's exports are known, they list all that is called.
    let is_listed = method.is_in_contract
        || !chooser.is_in_contract
        || method.file.syntax == Syntax::Ruby
        || bot.unit.form != Form::TopLevel && method.file.syntax != Syntax::Java;
    if function.is_private
        || function.is_constructor
        || method.is_empty()
        || is_internal
        || !is_listed
        || function.name == chooser.function.name
    {
        return None;
    } else if name.says_starting() {
        let is_hook = bot.unit.form != Form::TopLevel
            || method.is_in_contract
            || !name.has("start begin new");
        return is_hook.then(|| Call::new(Job::Start, method, false));
    }
    Some(Call::new(Job::Learn, method, false)).filter(|call| may_learn(bot, call))
}

/// Whether a method may be the way in which a bot is told of a round. It is better to doubt one too
/// many, since a bot that is never told plays on in silence.
fn may_learn(bot: &Bot, call: &Call) -> bool {
    let Method { file, function, is_in_contract, .. } = call.method;
    let name = call.method.name();
    let is_about_matches = !name.has("round turn")
        && (name.has("end over final")
            || name.has("game match training tournament") && !name.says_learning());
    let has_side = |it: &Parameter| Name::of(&it.name).has("opponent opponents their theirs them");
    let is_told_moves = call.is_about_rounds() || function.parameters.iter().any(has_side);
    let is_stored =
        |at: usize| file.at(at).text.starts_with('@') && file.at(at + 1).is_among("= += ||= < [ .");
    let is_of_object = bot.unit.form != Form::TopLevel;
    let listens = match file.syntax {
        Syntax::Ruby => {
            function.body.clone().any(is_stored) || function.parameters.iter().any(has_side)
        }
        _ => !call.method.returns_something(),
    } || is_in_contract && is_of_object;
    if is_about_matches {
        listens && call.roles.iter().any(|role| matches!(role, Role::Moves(_, Amount::Last)))
    } else if function.parameters.is_empty() {
        name.is_within(&["on i you win won lose lost draw tie round"])
            && name.has("win won lose lost draw tie")
    } else if name.says_learning() {
        call.roles.iter().any(|role| *role != Role::Nothing)
    } else {
        // A hook of the class itself, such as Ruby's `inherited`, is none of an object's.
        let is_on_the_bot = (is_in_contract || is_of_object)
            && function.is_static == bot.chooser().function.is_static;
        let is_unexplained =
            call.roles.contains(&Role::Unknown) && is_on_the_bot && !name.has("set");
        listens && (is_told_moves || is_unexplained)
    }
}

/// As in `module.exports = new Bot(3)`.
pub(super) fn exports_an_object_of(file: &Outline, class: &str) -> bool {
    let is_exported = |at: usize| {
        file.before(at, 1).is("default")
            || file.before(at, 2).is_among("export exports")
            || is_exported(file, &file.before(at, 2).text)
    };
    file.syntax == Syntax::JavaScript
        && file
            .outermost(file.all())
            .any(|at| file.at(at).is("new") && file.at(at + 1).is(class) && is_exported(at))
}

/// Whether it is a bot of the playground's, which may name its parameters as it likes.
fn is_ours(bot: &Bot, choice: &Call) -> bool {
    let Method { file, function, is_in_contract, .. } = choice.method;
    let is_pair = |at: usize| {
        file.at(at).is("[")
            && (file.at(at + 1).text == "1" || file.before(at, 1).is_among("( const let"))
    };
    let has_other_meaning = choice.roles.iter().any(|role| match role {
        Role::Moves(side, amount) => {
            *side == Side::Mine || *amount == Amount::Last || !file.all().any(is_pair)
        }
        Role::Rounds | Role::LastRound | Role::State => !file.all().any(is_pair),
        role => matches!(role, Role::Round(_) | Role::Outcome),
    });
    let name = |at: usize| function.parameters.get(at).map_or("", |it| &it.name);
    file.syntax == Syntax::JavaScript
        && bot.unit.form == Form::TopLevel
        && function.name == "choose"
        && (name(1) == "dice"
            || !has_other_meaning
                && (name(0) == "history"
                    || is_in_contract
                        && file.mentions("export")
                        && !Name::of(name(1)).has("b moves history")))
}
