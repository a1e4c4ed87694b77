//! `--config`: a TOML file whose keys are the options.
//!
//! The keys become arguments, so each is checked by the option's own parser and a new option
//! needs nothing here.

use super::Args;
use crate::cli::{Cli, Command, Console, one_line};
use crate::error::{Error, Result, ensure};
use crate::sheet;
use crate::text::did_you_mean;
use crate::tournament::spec::anchored;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, Parser};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use toml::{Spanned, Value};

const MAX_BYTES: u64 = 1 << 20;
const STRATEGIES: &str = "strategies";

/// The command line's arguments over the file's.
pub(in crate::cli) fn merge(path: &Path, typed: &ArgMatches) -> Result<(Args, Console)> {
    let text = read(path)?;
    let place = |offset: usize| {
        format!("{}, line {}", path.display(), text[..offset].matches('\n').count() + 1)
    };
    let table: std::collections::BTreeMap<Spanned<String>, Value> =
        toml::from_str(&text).map_err(|error| {
            Error::input(error.message().replace('\n', "; "))
                .at(place(error.span().map_or(0, |span| span.start)))
        })?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut command = Cli::command();
    command.build();
    let command = command.find_subcommand("tournament").expect("the command exists");
    let options: Vec<_> = command
        .get_arguments()
        .filter(|it| !["config", "help"].contains(&it.get_id().as_str()))
        .collect();

    let (mut words, mut keys_used) = (Vec::new(), Vec::new());
    for (key, value) in &table {
        let (option, from_file) = words_for(key.get_ref(), value, &options, folder)
            .map_err(|error| error.at(place(key.span().start)))?;
        if !is_overruled(option, typed) {
            words.extend(from_file);
            keys_used.push(key_of(option));
        }
    }
    let specs_from_file = keys_used.contains(&STRATEGIES) || keys_used.contains(&"against");
    for option in options.iter().filter(|option| was_typed(option.get_id().as_str(), typed)) {
        for value in typed.get_raw(option.get_id().as_str()).into_iter().flatten() {
            let is_spec = [STRATEGIES, "against"].contains(&key_of(option));
            words.push(word(
                option,
                if is_spec && specs_from_file {
                    anchored(&value.to_string_lossy()).into()
                } else {
                    value.into()
                },
            ));
        }
    }
    let (mut args, console) = parse(words).map_err(|error| error.at(path.display()))?;
    if specs_from_file {
        args.base = folder.into();
    }
    Ok((args, console))
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::cannot_read(path, error))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{} is over 1 MB, the limit for a config file",
        path.display()
    );
    Ok(sheet::decode(&bytes))
}

fn key_of(option: &Arg) -> &str {
    option.get_long().unwrap_or(STRATEGIES)
}

fn was_typed(id: &str, typed: &ArgMatches) -> bool {
    typed.value_source(id) == Some(ValueSource::CommandLine)
}

/// The command line wins also where it says the same thing in another way.
fn is_overruled(option: &Arg, typed: &ArgMatches) -> bool {
    let id = option.get_id().as_str();
    let rivals: &[&str] = match id {
        "rounds" => &["first_to", "max_rounds", "preset"],
        "first_to" | "max_rounds" => &["rounds", "preset"],
        "draw_margin" => &["preset"],
        _ => &[],
    };
    rivals.iter().chain([&id]).any(|id| was_typed(id, typed))
}

/// An argument, and whether it is positional.
type Word = (bool, OsString);

fn word(option: &Arg, value: OsString) -> Word {
    let Some(long) = option.get_long() else { return (true, value) };
    let mut word = OsString::from(format!("--{long}"));
    if option.get_action().takes_values() {
        word.extend(["=".into(), value]);
    }
    (false, word)
}

fn words_for<'a>(
    key: &str,
    value: &Value,
    options: &[&'a Arg],
    folder: &Path,
) -> Result<(&'a Arg, Vec<Word>)> {
    let name = key.to_lowercase().replace('_', "-");
    let Some(option) = options.iter().find(|option| key_of(option) == name) else {
        let hint = did_you_mean(&name, options.iter().map(|option| key_of(option)));
        let hint =
            if value.is_table() { "; keys go at the top, under no [heading]" } else { &hint };
        return Err(Error::input(format!("there is no key '{key}'{hint}")));
    };
    let values = match (option.get_action(), value) {
        (ArgAction::SetTrue, &Value::Boolean(on)) => on.then(String::new).into_iter().collect(),
        (ArgAction::SetTrue, _) => return Err(Error::input(format!("{key} is true or false"))),
        (ArgAction::Append, Value::Array(items)) => {
            items.iter().map(|item| scalar(key, item)).collect::<Result<_>>()?
        }
        (_, Value::Array(items)) => {
            vec![items.iter().map(|item| scalar(key, item)).collect::<Result<Vec<_>>>()?.join(",")]
        }
        _ => vec![scalar(key, value)?],
    };
    ensure!(
        name != STRATEGIES || !values.is_empty(),
        "{key} is empty; leave it out for every built-in"
    );
    let located = |value: String| {
        let path = folder.join(&value);
        let is_path = match name.as_str() {
            "out" => true,
            "game" => path.extension().is_some() || path.is_file(),
            "python" | "python2" => value.contains(std::path::is_separator),
            _ => false,
        };
        word(option, if is_path { path.into() } else { value.into() })
    };
    let words: Vec<_> = values.into_iter().map(located).collect();
    parse(words.clone()).map(|_| (*option, words))
}

fn scalar(key: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => {
            Err(Error::input(format!("{key} takes text or numbers, not this {}", other.type_str())))
        }
    }
}

fn parse(mut words: Vec<Word>) -> Result<(Args, Console)> {
    words.push((false, "--".into()));
    words.sort_by_key(|&(positional, _)| positional);
    let words = ["roshambo".into(), "tournament".into()]
        .into_iter()
        .chain(words.into_iter().map(|(_, word)| word));
    match Cli::try_parse_from::<_, OsString>(words).map_err(|error| one_line(&error))? {
        Cli { command: Some(Command::Tournament(args)), console } => Ok((*args, console)),
        _ => unreachable!("the first word is the command"),
    }
}
