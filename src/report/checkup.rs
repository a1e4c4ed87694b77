//! What a check found.

use super::cooperation::Cooperation;
use super::failure::Failure;
use super::figures::decimals;
use super::pass_mark::{self, Mark};
use super::tables::file_text;
use super::terminal::table;
use super::{Answer, habits};
use crate::analysis::habits::Habits;
use crate::game::Format;
use crate::message::with_flags;
use crate::strategy::value_text;
use crate::text::{counted, grouped, printable, printable_line};
use serde::Serialize;
use serde_json::{Map, Value};
use std::time::Duration;

const PRINTS_SHOWN: usize = 20;
const UNREPEATABLE: &str = "not repeatable: it takes chance from elsewhere than the match's seed, \
    such as the clock or the system";
const REMEMBERS: &str =
    "not repeatable: it remembers earlier matches, and must forget all at `new`";
const WOULD_REMEMBER: &str = "it does not forget all at `new`, so it needs a new process for each \
    match: do not give [opt\0reuse-processes]";

/// What a check found out about each strategy.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Checkup {
    /// The seed of all random choices.
    pub seed: u64,
    /// In the request's order.
    pub bots: Vec<Findings>,
    /// Whether the text describes each bot in detail, or gives each a row.
    #[serde(skip)]
    pub(crate) in_full: bool,
}

/// How one strategy did in a check, which stops at the first fault.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// Its name in results.
    pub name: String,
    /// The SPEC that names it alone.
    pub spec: String,
    /// For a student of a class, the file that played.
    pub file: Option<String>,
    /// Other files that the student may as well have meant, where the download does not settle it.
    pub unsettled: Vec<String>,
    /// Whether it played every match without a fault.
    pub works: bool,
    /// How it is asked for its moves, if it is a bot.
    pub convention: Option<&'static str>,
    /// The function or class that is called.
    pub entry_point: Option<String>,
    /// Each parameter that a SPEC can set, with its value here. `None` if a program does not say.
    pub parameters: Option<Map<String, Value>>,
    /// Whether the text spells their values as Python does.
    #[serde(skip)]
    pub(crate) is_python: bool,
    /// The format that it played.
    pub format: Format,
    /// The flags that give that format, if it is the bot's own.
    pub(crate) home_options: Option<String>,
    /// The number of legal moves that it made.
    pub legal_moves: u64,
    /// By the clock, and without each match's first move, which includes loading.
    pub mean_move_seconds: Option<f64>,
    /// Measured in the same way.
    pub slowest_move_seconds: Option<f64>,
    /// Whether a match went the same way when it was played again.
    pub repeatable: Option<bool>,
    /// Whether earlier matches in the same process changed how it played.
    pub remembers_matches: Option<bool>,
    /// Whether a tournament may play several of its matches at once.
    pub self_contained: Option<bool>,
    pub(crate) results: Vec<Outcomes>,
    /// Empty where `cooperation` takes its place.
    pub(crate) habits: Habits,
    pub(crate) cooperation: Option<Cooperation>,
    pub(crate) pass_mark: Vec<Mark>,
    /// What its home platform would not accept.
    pub remarks: Vec<String>,
    /// Notes on how it is run.
    pub notes: Vec<String>,
    /// The end of what it printed.
    pub prints: String,
    /// Why it does not work.
    pub fault: Option<Failure>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Outcomes {
    pub opponent: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub rounds_won: u64,
    pub rounds_lost: u64,
    /// Only in a general game.
    #[serde(flatten)]
    pub payoffs: Option<Payoffs>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Payoffs {
    pub payoff_per_round: f64,
    pub opponent_payoff_per_round: f64,
}

impl Answer for Checkup {
    fn text(&self, _: usize) -> String {
        match &self.bots[..] {
            [only] if self.in_full => in_full(only, self.seed),
            all => as_rows(all, self.seed),
        }
    }
}

fn in_full(found: &Findings, seed: u64) -> String {
    let verdict = match &found.fault {
        Some(failure) => format!("is broken: {}", failure_line(failure)),
        None => "works.".into(),
    };
    let mut parts = vec![printable(&format!("{} {verdict}", found.name)), facts(found, seed)];
    if found.works {
        parts.push(results(&found.results));
        let habits = || habits::text(&found.habits);
        parts.push(found.cooperation.as_ref().map_or_else(habits, Cooperation::text));
    }
    parts.extend(pass_mark::text(&found.pass_mark).filter(|_| found.works));
    if !found.remarks.is_empty() {
        let remarks = found.remarks.iter().map(|remark| format!("\n  - {remark}"));
        parts.push(format!("On its home platform:{}", remarks.collect::<String>()));
    }
    match &found.fault {
        Some(failure) => parts.extend(quoted(&failure.log, usize::MAX)),
        None => parts.extend(quoted(&found.prints, PRINTS_SHOWN)),
    }
    parts.join("\n\n")
}

fn as_rows(all: &[Findings], seed: u64) -> String {
    let is_general = all.iter().flat_map(|found| &found.results).any(|it| it.payoffs.is_some());
    let header = [
        "<bot",
        "<status",
        "<convention",
        "<entry point",
        "a move",
        if is_general { "payoff/round" } else { "won-drawn-lost" },
        "<plainest habit",
        "<file",
    ];
    let columns = header.len() - usize::from(all.iter().all(|found| found.file.is_none()));
    let row = |found: &Findings| {
        let sum = |count: fn(&Outcomes) -> u64| found.results.iter().map(count).sum::<u64>();
        let payoffs = found.results.iter().filter_map(|it| Some(it.payoffs?.payoff_per_round));
        let record = match is_general {
            true => decimals(payoffs.sum::<f64>() / found.results.len() as f64, 3),
            false => {
                format!("{}-{}-{}", sum(|it| it.wins), sum(|it| it.draws), sum(|it| it.losses))
            }
        };
        let habit = || match &found.cooperation {
            Some(cooperation) => Some(cooperation.headline()),
            None => habits::headline(&found.habits),
        };
        let mut cells = vec![
            found.name.clone(),
            if found.works { "works" } else { "BROKEN" }.into(),
            found.convention.unwrap_or_default().into(),
            found.entry_point.clone().unwrap_or_default(),
            found.mean_move_seconds.map(time).unwrap_or_default(),
            if found.works { record } else { String::new() },
            found.works.then(habit).flatten().unwrap_or_default(),
            file(found).unwrap_or_default(),
        ];
        cells.truncate(columns);
        cells
    };
    let problems = all.iter().flat_map(|found| {
        let lines = found.fault.iter().map(failure_line).chain(unrepeatable(found));
        let lines = lines.chain(found.remarks.iter().cloned());
        let lines = lines.chain(pass_mark::verdict(&found.pass_mark).filter(|_| found.works));
        lines.map(|line| printable(&format!("{}: {line}", found.name)))
    });
    let ending = format!(
        "Each played four built-ins, with seed {seed}. Check one alone to see all about it."
    );
    let problems = problems.collect::<Vec<_>>().join("\n");
    let parts = [table(&header[..columns], all.iter().map(row)), problems, ending];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn facts(found: &Findings, seed: u64) -> String {
    let home = found.home_options.as_ref().map(|options| format!(" (its own: {options})"));
    let times = found.mean_move_seconds.zip(found.slowest_move_seconds);
    let times =
        times.map(|(mean, most)| format!("{} on average, {} at most", time(mean), time(most)));
    let facts = [
        ("file", file(found)),
        ("convention", found.convention.map(Into::into)),
        ("entry point", found.entry_point.clone()),
        ("parameters", parameters(found)),
        ("format", Some(format!("{}{}, seed {seed}", found.format, home.unwrap_or_default()))),
        ("legal moves", Some(grouped(found.legal_moves))),
        ("time per move", times),
        ("replayed", found.repeatable.map(|_| unrepeatable(found).unwrap_or("repeatable".into()))),
        ("self-contained", found.self_contained.map(|is| sharing(is).into())),
    ];
    let lines = facts.into_iter().filter_map(|(name, value)| Some(format!("{name:<15}{}", value?)));
    lines.collect::<Vec<_>>().join("\n")
}

fn sharing(is_self_contained: bool) -> &'static str {
    match is_self_contained {
        true => "yes, so a tournament may play several of its matches at once",
        false => "no, so it plays one match at a time",
    }
}

fn parameters(Findings { parameters, is_python, .. }: &Findings) -> Option<String> {
    let text = |value: &Value| match (value, is_python) {
        (Value::Bool(true), true) => "True".into(),
        (Value::Bool(false), true) => "False".into(),
        (Value::Null, true) => "None".into(),
        _ => value_text(value),
    };
    let values = parameters.as_ref()?;
    let pairs = values.iter().map(|(name, value)| format!("{name}={}", text(value)));
    (!values.is_empty()).then(|| printable(&Vec::from_iter(pairs).join(", ")))
}

fn file(Findings { file, unsettled, .. }: &Findings) -> Option<String> {
    Some(file_text(file.as_ref()?, unsettled))
}

fn results(results: &[Outcomes]) -> String {
    let row = |result: &Outcomes| {
        let ends = match result.payoffs {
            Some(it) => {
                [it.payoff_per_round, it.opponent_payoff_per_round].map(|it| decimals(it, 3))
            }
            None => [result.rounds_won, result.rounds_lost].map(grouped),
        };
        let counts = [result.wins, result.draws, result.losses].map(grouped);
        [result.opponent.clone()].into_iter().chain(counts).chain(ends).collect()
    };
    let [mine, theirs] = match results.iter().any(|result| result.payoffs.is_some()) {
        true => ["payoff/round", "opponent's"],
        false => ["rounds won", "rounds lost"],
    };
    table(&["<against", "wins", "draws", "losses", mine, theirs], results.iter().map(row))
}

fn failure_line(Failure { opponent, index, round, kind, detail, .. }: &Failure) -> String {
    match opponent {
        None => format!("cannot start: {detail}"),
        Some(opponent) => {
            format!("{kind} in round {round} of match {index} against {opponent}: {detail}")
        }
    }
}

fn unrepeatable(found: &Findings) -> Option<String> {
    match (found.repeatable?, found.remembers_matches?) {
        (true, false) => None,
        (true, true) => Some(with_flags(WOULD_REMEMBER)),
        (false, true) => Some(REMEMBERS.into()),
        (false, false) => Some(UNREPEATABLE.into()),
    }
}

fn quoted(prints: &str, most: usize) -> Option<String> {
    let lines: Vec<_> = prints.lines().map(printable_line).collect();
    let shown = &lines[lines.len().saturating_sub(most)..];
    let count = counted(shown.len() as u64, "line", "lines");
    (!shown.is_empty())
        .then(|| format!("The last {count} that it printed:\n  | {}", shown.join("\n  | ")))
}

fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}
