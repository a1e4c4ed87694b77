//! What each parameter of a bot is to be given. A meaning is taken only where the parameter's name,
//! its type and its use agree on one, since a wrong guess would rank a bot by moves that it did not
//! make.

use super::Syntax;
use super::choice::Method;
use super::lexer::Kind;
use super::names::{MOVE, Name};
use super::outline::{Outline, Parameter};
use super::usage::Usage;

const MINE: &str = "my mine me own self our ours us";
const THEIRS: &str = "their theirs them they opponent opponents opp opps oppo op enemy enemys rival \
    other others foe adversary his";
const YOURS: &str = "you your yours";
const MOVES: &str = "moves plays choices throws shots actions hands shapes signs gestures picks";
const MANY: &str = "history hist list sequence all";
const PAST: &str = "last prev previous past prior latest recent played of the s";
const ROUND: &str = "turn round step";
const LISTS: [&str; 8] =
    ["[]", "List", "ArrayList", "LinkedList", "Collection", "Iterable", "Array", "ReadonlyArray"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Side {
    Mine,
    Theirs,
    /// Its name says "you", which is taken as the opposite of another parameter's side.
    You,
    Unsaid,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Amount {
    Last,
    List,
    /// A string with a letter for each round.
    Letters,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    Moves(Side, Amount),
    /// Of the last round.
    Outcome,
    Won,
    /// The round's number, which starts at this.
    Round(u8),
    /// The most rounds in a match.
    Length,
    RandomNumber,
    RandomSource,
    /// JavaScript's objects: one for each round, one for the last, and one for the whole match.
    Rounds,
    LastRound,
    State,
    /// The three of `choose(history, dice, game)`.
    History,
    Dice,
    Game,
    /// The opponent's name, which no bot is told.
    Name,
    /// It is never read, or has a default.
    Nothing,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Make,
    Start,
    Learn,
    Choose,
}

impl Role {
    /// Whether it tells of the rounds that were played.
    pub fn is_about_rounds(self) -> bool {
        use Role::*;
        matches!(self, Moves(..) | Outcome | Won | Rounds | LastRound | State | History)
    }

    fn side(self) -> Option<Side> {
        if let Self::Moves(side, _) = self { Some(side) } else { None }
    }
}

pub(super) fn usage<'a>(method: &Method<'a>, parameter: &Parameter) -> Usage<'a> {
    Usage::of_variable(&parameter.name, method.file, method.function.body.clone())
}

/// The role of each parameter. `hears_elsewhere` is whether another method is told of the rounds.
pub(super) fn roles(method: &Method, job: Job, hears_elsewhere: bool) -> Vec<Role> {
    let parameters = &method.function.parameters;
    let declared =
        method.declaration.map(|it| &it.parameters).filter(|it| it.len() == parameters.len());
    let role_at = |(at, parameter): (usize, &Parameter)| {
        let own = role(method, parameter, &parameter.name, job);
        // The contest passes what its interface says, whatever a bot calls it.
        match declared.map(|declared| role(method, parameter, &declared[at].name, job)) {
            Some(given @ Role::Moves(Side::Mine | Side::Theirs, _)) => given,
            Some(given) if own == Role::Unknown => given,
            _ => own,
        }
    };
    let mut roles = Vec::from_iter(parameters.iter().enumerate().map(role_at));
    if is_seven_factors(method) {
        for (role, parameter) in roles.iter_mut().zip(parameters) {
            let is_list = usage(method, parameter).is_list() || parameter.declared.len() > 1;
            match *role {
                Role::Unknown if parameter.name == "turn" => *role = Role::Round(0),
                Role::Unknown | Role::Moves(_, Amount::List)
                    if !is_list && parameter.name.ends_with("istory") =>
                {
                    *role = Role::Moves(side_of(&Name::of(&parameter.name)), Amount::Letters);
                }
                _ => {}
            }
        }
    }
    settle_sides(&mut roles, &method.name(), hears_elsewhere);
    let mut words = method.file.words(method.function.body.clone());
    let reads_all =
        words.any(|it| it == "arguments" || it == "super" && method.file.syntax == Syntax::Ruby);
    for (role, parameter) in roles.iter_mut().zip(parameters) {
        let usage = usage(method, parameter);
        // TypeScript's constructor can keep a parameter without naming it again.
        let is_kept =
            method.file.before(parameter.at, 1).is_among("private public protected readonly");
        let is_unread = usage.is_empty() && parameter.fields.is_empty() && !reads_all && !is_kept;
        let is_own_state = usage.is_followed_by(&[". <", "push <"]);
        if *role != Role::Name
            && (is_unread
                || parameter.is_optional
                    && !parameter.is_rest
                    && (*role == Role::Unknown || is_own_state))
        {
            *role = Role::Nothing;
        }
    }
    roles
}

/// Whether it has the signature of 7Factor's contest, which counts turns from 0 and gives each
/// history as a string of letters.
fn is_seven_factors(method: &Method) -> bool {
    let names = method.function.parameters.iter().map(|it| it.name.to_lowercase().replace('_', ""));
    let has_letters = method
        .file
        .tokens
        .iter()
        .any(|it| it.kind == Kind::Text && ["R", "P", "S", "RPS"].contains(&&*it.text));
    has_letters && names.eq(["turn", "myhistory", "opponenthistory", "rng"])
}

fn role(method: &Method, parameter: &Parameter, name: &str, job: Job) -> Role {
    let (name, usage) = (Name::of(name), usage(method, parameter));
    let is_javascript = method.file.syntax == Syntax::JavaScript;
    let is_of_type =
        |names: &str| parameter.declared.iter().all(|it| names.split(' ').any(|name| name == it));
    let has_fields = is_javascript && !(usage.fields().is_empty() && parameter.fields.is_empty());
    let is_before_play = matches!(job, Job::Make | Job::Start);
    if parameter.is_rest {
        Role::Unknown
    } else if name.is_within(&["rng random rand rnd dice prng number num value generator"])
        && name.has("rng random rand rnd dice prng")
    {
        let is_source = usage.is_followed_by(&["( ."]) || parameter.declared == ["Random"];
        match is_source || name.has("rng prng generator") {
            true if method.file.syntax != Syntax::Java || is_of_type("Random RandomGenerator") => {
                Role::RandomSource
            }
            false if is_of_type("double number") && !usage.is_followed_by(&["%"]) => {
                Role::RandomNumber
            }
            _ => Role::Unknown,
        }
    } else if name.is_within(&[THEIRS, "name id player login"])
        && (name.has("name id login") || is_before_play)
    {
        if is_of_type("String string") && !has_fields { Role::Name } else { Role::Unknown }
    } else if name.is_within(&["trials rounds turns total max num number n of"])
        && name.has("trials rounds turns")
        && (is_before_play || name.has("total max"))
    {
        Role::Length
    } else if is_before_play {
        Role::Unknown
    } else if is_javascript
        && side_of(&name) == Side::Unsaid
        && let Some(role) = record(method, parameter, &name, has_fields, job)
    {
        role
    } else if has_fields {
        Role::Unknown
    } else if is_round(&name) {
        first_round(method, &usage, &name).map_or(Role::Unknown, Role::Round)
    } else {
        of_rounds(&name, &parameter.declared, &usage, method.file, job == Job::Learn)
    }
}

fn is_round(name: &Name) -> bool {
    name.has(ROUND) && name.is_within(&[ROUND, "number num no index idx current"])
}

fn side_of(name: &Name) -> Side {
    match (name.has(MINE), name.has(THEIRS), name.has(YOURS)) {
        (true, false, false) => Side::Mine,
        (false, true, _) => Side::Theirs,
        (false, false, true) => Side::You,
        _ => Side::Unsaid,
    }
}

/// The role of a parameter or a field that holds moves or an outcome.
fn of_rounds(
    name: &Name,
    declared: &[String],
    usage: &Usage,
    file: &Outline,
    is_one_round: bool,
) -> Role {
    if name.is_within(&[PAST, "did i won win"]) && name.has("won win") {
        return Role::Won;
    }
    if name.is_within(&[PAST, "result outcome round win lose or draw"])
        && name.has("result outcome draw")
    {
        return if usage.is_sequence() { Role::Unknown } else { Role::Outcome };
    }
    if !name.is_within(&[MINE, THEIRS, YOURS, MOVE, MOVES, MANY, PAST]) {
        return Role::Unknown;
    }
    let (side, says_many) = (side_of(name), name.has(MOVES) || name.has(MANY));
    let is_text = declared.iter().any(|it| it.eq_ignore_ascii_case("string"));
    let lists = declared.iter().filter(|it| LISTS.contains(&it.as_str())).count();
    let amount = if lists == 1 && declared.len() == 2 {
        Amount::List
    } else if declared.len() > 1
        || declared.len() == 1 && says_many && !is_text && file.syntax == Syntax::Java
    {
        return Role::Unknown;
    } else if says_many
        || side != Side::Unsaid
            && !name.has(MOVE)
            && (usage.is_sequence() || usage.has_length() && !name.has(PAST))
    {
        let has_runs =
            || file.tokens.iter().any(|it| it.kind == Kind::Text && is_run_of_letters(&it.text));
        let has_words = || {
            file.tokens
                .iter()
                .any(|it| it.kind != Kind::Word && it.text.eq_ignore_ascii_case("paper"))
        };
        let is_list = usage.is_list() || has_words() || file.mentions("join");
        if is_text || usage.is_string() {
            Amount::Letters
        } else if is_list || !usage.is_searched() && !has_runs() {
            Amount::List
        } else {
            return Role::Unknown;
        }
    } else if usage.is_sequence()
        || !(is_one_round || name.has(MOVE) || name.has(PAST) || declared.len() == 1 && !is_text)
    {
        return Role::Unknown;
    } else {
        Amount::Last
    };
    // A bare `history` of no declared type may as well hold pairs, or objects.
    let is_vague =
        side == Side::Unsaid && amount != Amount::Last && !name.has(MOVES) && declared.is_empty();
    let is_compound = file.syntax != Syntax::Java && usage.has_compound_items();
    if is_vague || is_compound { Role::Unknown } else { Role::Moves(side, amount) }
}

/// As `"RR"`, which a history can equal only if it is a string.
fn is_run_of_letters(text: &str) -> bool {
    let mut letters = Vec::from_iter(text.to_lowercase().chars());
    letters.sort_unstable();
    letters.len() > 1 && letters.iter().all(|it| "rps".contains(*it)) && letters != ['p', 'r', 's']
}

/// Gives a side to the moves whose name has none, or else makes them unknown.
fn settle_sides(roles: &mut [Role], function: &Name, hears_elsewhere: bool) {
    let sides = Vec::from_iter(roles.iter().filter_map(|role| role.side()));
    let has_outcome = roles.iter().any(|it| matches!(it, Role::Outcome | Role::Won));
    let has_unknown = roles.contains(&Role::Unknown);
    let settled = match sides[..] {
        [Side::Mine, _] | [_, Side::Mine] => Some(Side::Theirs),
        [Side::Theirs, _] | [_, Side::Theirs] => Some(Side::Mine),
        [Side::Unsaid] => match side_of(function) {
            side @ (Side::Mine | Side::Theirs) if !function.says_choosing() => Some(side),
            // A bot knows its own moves, so if it is told only one side's, they are its opponent's.
            _ => (!has_outcome && !has_unknown && !hears_elsewhere).then_some(Side::Theirs),
        },
        _ => None,
    };
    for role in roles {
        if let Role::Moves(Side::You | Side::Unsaid, amount) = *role {
            *role = settled.map_or(Role::Unknown, |side| Role::Moves(side, amount));
        }
    }
}

/// The number of the first round, if the code shows it.
fn first_round(method: &Method, usage: &Usage, name: &Name) -> Option<u8> {
    let parameters = Vec::from_iter(method.function.parameters.iter().map(|it| it.name.as_str()));
    let is_from_0 = usage.is_followed_by(&["== === != !== > <=", "0"])
        || usage.is_followed_by(&["< >=", "1"])
        || usage.is_followed_by(&[".", "zero?"])
        || usage.is_preceded_by("!")
        || usage.indexes(&parameters, "1")
        || name.has("step index idx");
    let is_from_1 = usage.is_followed_by(&["== ===", "1"]) || usage.indexes(&parameters, "2");
    if is_from_0 { Some(0) } else { is_from_1.then_some(1) }
}

/// The role of a parameter that holds objects, if the file reads fields of a known meaning.
fn record(
    method: &Method,
    parameter: &Parameter,
    name: &Name,
    has_fields: bool,
    job: Job,
) -> Option<Role> {
    let usage = usage(method, parameter);
    let [of_round, of_state] = [Job::Learn, Job::Choose].map(|job| fields(method, job));
    let is_known = |field: &str| of_round.iter().chain(&of_state).any(|it| it.0 == field);
    let has_side = |fields: &[(String, Role)]| fields.iter().any(|it| it.1.side().is_some());
    let is_plain = !has_fields && parameter.declared.is_empty() && name.has(MOVE)
        || is_round(name) && !has_fields;
    let has_rounds = has_fields && is_known("rounds");
    if is_plain || !(has_side(&of_round) || has_side(&of_state) || has_rounds) {
        return None;
    }
    let own = usage.fields().into_iter().chain(parameter.fields.iter().map(String::as_str));
    Some(if !own.into_iter().all(is_known) {
        Role::Unknown
    } else if !has_fields
        && (usage.is_sequence() || usage.has_length() || name.has(MANY) || name.has("rounds"))
    {
        Role::Rounds
    } else if job == Job::Learn || name.has(PAST) {
        Role::LastRound
    } else {
        Role::State
    })
}

/// The fields that the file reads and that have a known meaning: with [`Job::Learn`] those of one
/// round, and otherwise those of the match.
pub(super) fn fields(chooser: &Method, job: Job) -> Vec<(String, Role)> {
    let file = chooser.file;
    let is_field = |&at: &usize| {
        let is_taken_apart = file.before(at, 1).is_among("{ ,")
            && file.at(at + 1).is_among(", } :")
            && is_in_pattern(file, at);
        file.is_member(at) && !file.before(at, 2).is("this")
            || is_taken_apart
            || file.at(at).kind == Kind::Text && file.at(at).text.len() == 2
    };
    let names = std::collections::BTreeSet::from_iter(
        file.all().filter(is_field).map(|at| &file.at(at).text),
    );
    // In Softwire's Dynamite, a bot always sees itself as player 1.
    let is_dynamite = file.functions().any(|it| it.name == "makeMove") && file.mentions("rounds");
    let role = |field: &str| {
        let (name, usage) = (Name::of(field), Usage::of_field(field, file));
        let role = match field {
            "p1" if is_dynamite => Role::Moves(Side::Mine, Amount::Last),
            "p2" if is_dynamite => Role::Moves(Side::Theirs, Amount::Last),
            "rounds" | "history" | "previousRounds" => Role::Rounds,
            _ if !usage.fields().is_empty() => Role::Unknown,
            _ if is_round(&name) => {
                first_round(chooser, &usage, &name).map_or(Role::Unknown, Role::Round)
            }
            _ => of_rounds(&name, &[], &usage, file, true),
        };
        match role {
            Role::Moves(Side::Unsaid, _) | Role::Unknown => None,
            Role::Moves(_, Amount::Last) | Role::Outcome | Role::Won => Some(role),
            _ => (job != Job::Learn).then_some(role),
        }
    };
    let mut fields =
        Vec::from_iter(names.into_iter().filter_map(|name| Some((name.clone(), role(name)?))));
    let has = |side| fields.iter().any(|it| it.1.side() == Some(side));
    let you = match (has(Side::Mine), has(Side::Theirs)) {
        (true, false) => Some(Side::Theirs),
        (false, true) => Some(Side::Mine),
        _ => None,
    };
    fields.retain_mut(|(_, role)| match role {
        Role::Moves(side @ Side::You, _) => you.map(|you| *side = you).is_some(),
        _ => true,
    });
    fields
}

/// Whether a name lies in braces that take an object apart, as in `const { rounds } = state`.
fn is_in_pattern(file: &Outline, at: usize) -> bool {
    let open =
        (at.saturating_sub(20)..at).rfind(|&open| file.at(open).is("{") && file.after(open) > at);
    let is_parameter =
        |open| file.functions().flat_map(|it| &it.parameters).any(|it| it.at == open);
    open.is_some_and(|open| {
        let after = file.after(open);
        is_parameter(open) || file.at(after).is_among("= of") || file.at(after + 1).is("=>")
    })
}
