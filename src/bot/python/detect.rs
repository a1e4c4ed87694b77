//! Tells from a file's outline which convention it follows, and where play starts.

use super::outline::{Definition, Outline};
use crate::bot::Convention::{self, Freecodecamp, Kaggle, Protocol, Rpscontest, Udacity};

/// How sure it is that a file is a bot, rather than a module that helps one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It could be run as one.
    Slight,
    /// It has a bot's words, as its helpers may too.
    Some,
    /// It has a bot's entry point.
    Strong,
}

/// The conventions that fit best: one, unless the file is ambiguous or nothing fits.
pub(super) fn conventions(file: &Outline) -> (Vec<Convention>, Evidence) {
    let uses = &file.uses;
    let reads_stdin = uses.mentions("stdin") || uses.mentions("fileinput");
    let protocol_words = ["new", "round", "beats"].iter().filter(|it| uses.texts.contains(**it));
    let speaks = protocol_words.count() + usize::from(reads_stdin) >= 2;
    if speaks && (reads_stdin || uses.calls.contains("input")) {
        return (vec![Protocol], Evidence::Strong);
    }
    let agent = file.definitions.iter().rfind(|it| agent_evidence(it) == Some(Evidence::Strong));
    let player =
        file.definition("player").filter(|it| takes_one(it) && agent_evidence(it).is_none());
    let sets_output = file.variables.contains("output");
    let is_script = sets_output && uses.words.contains("input");
    let is_agent = agent.is_some() && (!is_script || uses.mentions("lastOpponentAction"));
    let strong = match (agent.filter(|_| is_agent), player) {
        // One of them may be a wrapper for the other.
        (Some(agent), Some(player)) if player.uses.mentions(&agent.name) => vec![Freecodecamp],
        (Some(agent), Some(_)) if !agent.uses.mentions("player") => vec![Kaggle, Freecodecamp],
        (Some(_), _) => vec![Kaggle],
        (None, Some(player)) if !is_script || is_given_a_move(player) && !is_run(file, player) => {
            vec![Freecodecamp]
        }
        _ if is_script && !uses.mentions("lastOpponentAction") => vec![Rpscontest],
        _ => Vec::new(),
    };
    if !strong.is_empty() {
        return (strong, Evidence::Strong);
    }
    let has = |test: fn(&Definition) -> bool| file.definitions.iter().any(test);
    let has_letters = ["R", "P", "S", "RPS"].iter().any(|it| uses.texts.contains(*it));
    let weaker = [
        (uses.mentions("lastOpponentAction"), Kaggle, Evidence::Some),
        (!entry_points(file, Udacity).is_empty(), Udacity, Evidence::Some),
        (sets_output && (has_letters || file.definitions.is_empty()), Rpscontest, Evidence::Some),
        (has(|it| agent_evidence(it).is_some()), Kaggle, Evidence::Some),
        (
            has(is_given_a_move) || file.variables.contains("player") && has_letters,
            Freecodecamp,
            Evidence::Some,
        ),
        (file.variables.contains("agent") && !file.definitions.is_empty(), Kaggle, Evidence::Some),
        (reads_stdin, Protocol, Evidence::Some),
        (sets_output, Rpscontest, Evidence::Slight),
        (
            has_letters && has(takes_one) || is_imported(file, "player"),
            Freecodecamp,
            Evidence::Slight,
        ),
        (
            !file.definitions.is_empty() || file.imports.iter().any(|it| !it.names.is_empty()),
            Kaggle,
            Evidence::Slight,
        ),
        (uses.calls.contains("input"), Protocol, Evidence::Slight),
    ];
    let best = weaker.into_iter().find(|(fits, ..)| *fits);
    best.map_or((Vec::new(), Evidence::Slight), |(_, it, evidence)| (vec![it], evidence))
}

/// The convention of a function or class that the user has named.
pub(super) fn convention_of(file: &Outline, entry: &str) -> Convention {
    let of_file = conventions(file).0.into_iter().find(|it| [Kaggle, Freecodecamp].contains(it));
    match file.definition(entry) {
        Some(class) if class.is_class && class.method("__call__").is_none() => Udacity,
        Some(function) if agent_evidence(function).is_some() || function.required > 1 => Kaggle,
        Some(function) if is_given_a_move(function) => Freecodecamp,
        _ if entry == "player" => Freecodecamp,
        Some(function) if takes_one(function) => of_file.unwrap_or(Freecodecamp),
        _ => of_file.unwrap_or(Kaggle),
    }
}

/// The names that play could start from. On Kaggle it is the last callable, whatever these are.
pub(super) fn entry_points(file: &Outline, convention: Convention) -> Vec<&str> {
    let named = |test: &dyn Fn(&Definition) -> bool| -> Vec<&str> {
        let fitting = file.definitions.iter().filter(|it| test(it)).map(|it| it.name.as_str());
        let mut seen = std::collections::BTreeSet::new();
        fitting.filter(|name| seen.insert(*name)).collect()
    };
    let or_else = |first: Vec<_>, second: Vec<_>| if first.is_empty() { second } else { first };
    match convention {
        Kaggle => named(&|it| !it.is_class && agent_evidence(it) == Some(Evidence::Strong)),
        Freecodecamp if is_defined(file, "player") => vec!["player"],
        Freecodecamp => or_else(
            named(&|it| is_given_a_move(it) && !asks_a_person(file, it)),
            named(&|it| takes_one(it) && !asks_a_person(file, it)),
        ),
        Udacity => {
            let plays = |class: &Definition| {
                let method = inherited_move(file, class);
                method.is_some_and(|it| it.required == 1 && !asks_a_person(file, it))
            };
            // The course's own `Player`, from which the others derive, is only a starting point.
            let is_outgrown = |it: &Definition| {
                it.name == "Player" && file.definitions.iter().any(|it| it.parameters == ["Player"])
            };
            or_else(named(&|it| plays(it) && !is_outgrown(it)), named(&plays))
        }
        Rpscontest | Protocol => Vec::new(),
    }
}

/// Whether the module may have this name once it is loaded.
pub(super) fn is_defined(file: &Outline, name: &str) -> bool {
    file.definition(name).is_some() || file.variables.contains(name) || is_imported(file, name)
}

pub(super) fn is_imported(file: &Outline, name: &str) -> bool {
    file.imports.iter().any(|import| import.names.iter().any(|it| it == name))
}

fn agent_evidence(definition: &Definition) -> Option<Evidence> {
    let (function, own) = match definition.method("__call__") {
        Some(method) => (method, 1),
        None if definition.is_class => return None,
        None => (definition, 0),
    };
    let parameters = function.parameters.get(own..).unwrap_or_default();
    let is = |place: usize, starts: &[&str]| {
        let name = parameters.get(place).map(|it| it.trim_matches('_').to_lowercase());
        name.is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
    };
    let is_named_agent = function.name.to_lowercase().contains("agent");
    let observes = is(0, &["obs"]) || function.uses.mentions("lastOpponentAction");
    let ignores_both =
        parameters.len() == 2 && !parameters.iter().any(|it| function.uses.mentions(it));
    let is_field =
        |word: &&str| function.uses.mentions(word) && !parameters.iter().any(|it| it == word);
    let steps = !parameters.is_empty() && ["step", "signs"].iter().any(is_field);
    if function.required > own + 2 || is_given_a_move(function) {
        None
    } else if observes && (is_named_agent || is(1, &["conf", "cfg", "c"]))
        || function.name == "agent"
    {
        Some(Evidence::Strong)
    } else {
        (observes || is_named_agent || ignores_both || steps).then_some(Evidence::Some)
    }
}

fn takes_one(function: &Definition) -> bool {
    !function.is_class && function.required <= 1 && !function.parameters.is_empty()
}

fn is_given_a_move(function: &Definition) -> bool {
    takes_one(function) && function.parameters[0].trim_start_matches('_').starts_with("prev")
}

/// Whether the file seems to call the function itself, with a script's `input`.
fn is_run(file: &Outline, function: &Definition) -> bool {
    !function.uses.mentions("input") && !file.variables.contains("input")
}

fn asks_a_person(file: &Outline, function: &Definition) -> bool {
    let asks =
        |it: &Definition| ["input", "raw_input"].iter().any(|call| it.uses.calls.contains(*call));
    let all = file.definitions.iter().flat_map(|it| it.methods.iter().chain([it]));
    let mut helpers = all.filter(|it| !it.is_class && it.name != function.name);
    asks(function) || helpers.any(|it| function.uses.calls.contains(&it.name) && asks(it))
}

fn inherited_move<'a>(file: &'a Outline, class: &'a Definition) -> Option<&'a Definition> {
    const MAX_ANCESTORS: usize = 20;
    let base = |class: &&Definition| class.parameters.iter().find_map(|it| file.definition(it));
    let lineage = std::iter::successors(Some(class).filter(|it| it.is_class), base);
    lineage.take(MAX_ANCESTORS).find_map(|class| class.method("move"))
}
