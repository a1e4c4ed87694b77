//! A config file: a tournament's request in TOML.
//!
//! Its keys are the request's fields, so a new option needs nothing here.

use super::TournamentRequest;
use super::grid::{is_range, setting_named};
use crate::error::{Error, Result, ensure};
use crate::files::read_start;
use crate::observer::Observer;
use crate::sheet::{self, Origin};
use crate::text::did_you_mean;
use crate::tournament::Setting;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

use std::path::{Path, PathBuf};
use toml::{Spanned, Table, Value};

const MAX_BYTES: usize = 1 << 20;
/// The field that is no key, as the file's own place decides it.
const BASE: &str = "base";
/// The keys that say how the command prints, and are no part of the request.
const PRINTING: [&str; 2] = ["json", "quiet"];

#[derive(Debug)]
pub(crate) struct Config {
    pub request: TournamentRequest,
    pub json: bool,
    pub quiet: bool,
    /// Those that the file has, spelt as fields.
    pub keys: Vec<String>,
}

impl TournamentRequest {
    /// The request in a TOML file, whose keys are the options, with `-` or `_`. Paths in it are
    /// relative to it, and bots cannot read it. The keys `json` and `quiet` are the command's own.
    pub fn from_config(path: impl AsRef<Path>) -> Result<Self> {
        Config::read(path.as_ref(), &()).map(|config| config.request)
    }
}

impl Config {
    pub(crate) fn read(path: &Path, observer: &dyn Observer) -> Result<Self> {
        let text = read_text(path, observer)?;
        let place = |offset: usize| {
            format!("{}, line {}", path.display(), text[..offset].matches('\n').count() + 1)
        };
        let written: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            Error::input(error.message().replace('\n', "; "))
                .at(place(error.span().map_or(0, |span| span.start)))
        })?;
        let mut table = Table::new();
        // Each key is checked alone, so that a mistake has its line.
        for (key, value) in written {
            add(&mut table, key.get_ref(), value)
                .map_err(|error| error.at(place(key.span().start)))?;
        }
        let keys = table.keys().cloned().collect();
        let [json, quiet] = PRINTING.map(|key| table.remove(key) == Some(true.into()));
        let mut request = deserialise(table).map_err(|error| error.at(path.display()))?;
        locate(&mut request, path);
        Ok(Self { request, json, quiet, keys })
    }
}

fn read_text(path: &Path, observer: &dyn Observer) -> Result<String> {
    let bytes = read_start(path, MAX_BYTES + 1).map_err(|error| Error::cannot_read(path, error))?;
    ensure!(
        bytes.len() <= MAX_BYTES,
        "{} is over 1 MB, the limit for a config file",
        path.display()
    );
    Ok(sheet::decode(&bytes, &Origin::new(path.display(), observer)))
}

/// Every key as a field, and whether it is a switch.
fn fields() -> BTreeMap<String, bool> {
    let defaults = serde_json::json!(TournamentRequest::default());
    let defaults = defaults.as_object().expect("a request is a map").iter();
    (defaults.filter(|(field, _)| *field != BASE))
        .map(|(field, default)| (field.clone(), default.is_boolean()))
        .chain(PRINTING.map(|key| (key.into(), true)))
        .collect()
}

fn add(table: &mut Table, key: &str, value: Value) -> Result<()> {
    let (field, fields) = (key.to_lowercase().replace('-', "_"), fields());
    let Some(&is_switch) = fields.get(&field) else {
        let hint = did_you_mean(&field, fields.keys().map(String::as_str)).replace('_', "-");
        let hint =
            if value.is_table() { "; keys go at the top, under no [heading]" } else { &hint };
        return Err(Error::input(format!("there is no key '{key}'{hint}")));
    };
    if field == "vary" {
        let varied = value.as_table().ok_or_else(|| Error::input("vary is a table: [vary]"))?;
        for key in varied.keys().filter(|key| setting_named(key).is_err()) {
            ensure!(
                !fields.contains_key(&key.to_lowercase().replace('-', "_")),
                "{key} cannot be varied, so it belongs above [vary]"
            );
        }
    }
    if is_switch {
        ensure!(value.is_bool(), "{key} is true or false");
    } else {
        let alone = Table::from_iter([(field.clone(), value.clone())]);
        let alone: TournamentRequest = deserialise(alone).map_err(|error| error.at(key))?;
        ensure!(
            field != "strategies" || !alone.strategies.is_empty(),
            "{key} is empty; leave it out for every built-in"
        );
        if !alone.vary.is_empty() {
            alone.axes(&[])?;
        }
    }
    ensure!(table.insert(field, value).is_none(), "{key} is given twice, in different spellings");
    Ok(())
}

fn deserialise<T: DeserializeOwned>(table: Table) -> Result<T> {
    table.try_into().map_err(|error| Error::input(error.message()))
}

/// Makes the paths in the request relative to the file.
fn locate(request: &mut TournamentRequest, file: &Path) {
    let folder = file.parent().unwrap_or(Path::new(""));
    relocate(request, folder);
    request.base = folder.into();
    // The file may hold the seed, so bots must not read it.
    request.bots.hide.push(file.into());
}

/// Takes the paths in a request, but for its SPECs, as relative to a folder.
pub(super) fn relocate(request: &mut TournamentRequest, folder: &Path) {
    let is_path = |program: &&mut PathBuf| program.components().count() > 1;
    let pythons = request.bots.python.iter_mut().chain(&mut request.bots.python2).filter(is_path);
    let runs = request.out.iter_mut().chain(&mut request.resume);
    let files = request.bots.adapter.iter_mut().chain(&mut request.bots.names);
    let bounds = request.bots.hide.iter_mut().chain(&mut request.bots.bot_read);
    for path in pythons.chain(runs).chain(files).chain(bounds) {
        *path = folder.join(&path);
    }
    let is_game = |key: &str| setting_named(key).is_ok_and(|it| it == Setting::Game);
    let varied = request.vary.iter_mut().filter(|(key, _)| is_game(key)).flat_map(|(_, it)| it);
    for game in varied.filter(|it| !is_range(Setting::Game, it)).chain(&mut request.game) {
        let path = folder.join(game.trim());
        if path.extension().is_some() || path.is_file() {
            *game = path.to_string_lossy().into();
        }
    }
}
