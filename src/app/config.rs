//! A config file: a request in TOML.
//!
//! Its keys are the request's fields, so a new option needs nothing here.

use super::TournamentRequest;
use crate::error::{Error, Result, ensure};
use crate::files::read_start;
use crate::observer::Observer;
use crate::options::Relocate;
use crate::sheet::{self, Origin};
use crate::text::did_you_mean;
use crate::tournament::Setting;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Spanned, Table, Value};

const MAX_BYTES: usize = 1 << 20;
/// The field that is no key, as the file's own place decides it.
const BASE: &str = "base";
/// The keys that say how the command prints, and are no part of the request.
const PRINTING: [&str; 2] = ["json", "quiet"];

#[derive(Debug)]
pub(crate) struct Config<R> {
    pub request: R,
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

impl<R: Default + Serialize + DeserializeOwned + Relocate> Config<R> {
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
            add::<R>(&mut table, key.get_ref(), value)
                .map_err(|error| error.at(place(key.span().start)))?;
        }
        let keys = table.keys().cloned().collect();
        let [json, quiet] = PRINTING.map(|key| table.remove(key) == Some(true.into()));
        // The file may hold the seed, so bots must not read it.
        let mut hidden = match table.remove("hide") {
            Some(Value::Array(paths)) => paths,
            one => Vec::from_iter(one),
        };
        let name = path.file_name().and_then(|name| name.to_str());
        hidden
            .push(name.ok_or_else(|| Error::cannot_read(path, "its name is not Unicode"))?.into());
        table.insert("hide".into(), hidden.into());
        let mut request: R = deserialise(table).map_err(|error| error.at(path.display()))?;
        request.relocate(path.parent().unwrap_or(Path::new("")));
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
fn fields<R: Default + Serialize>() -> BTreeMap<String, bool> {
    let defaults = serde_json::json!(R::default());
    let defaults = defaults.as_object().expect("a request is a map").iter();
    (defaults.filter(|(field, _)| *field != BASE))
        .map(|(field, default)| (field.clone(), default.is_boolean()))
        .chain(PRINTING.map(|key| (key.into(), true)))
        .collect()
}

fn add<R: Default + Serialize + DeserializeOwned>(
    table: &mut Table,
    key: &str,
    value: Value,
) -> Result<()> {
    let (field, fields) = (key.to_lowercase().replace('-', "_"), fields::<R>());
    let Some(&is_switch) = fields.get(&field) else {
        let hint = did_you_mean(&field, fields.keys().map(String::as_str)).replace('_', "-");
        let hint =
            if value.is_table() { "; keys go at the top, under no [heading]" } else { &hint };
        return Err(Error::input(format!("there is no key '{key}'{hint}")));
    };
    if field == "vary" {
        let varied = value.as_table().ok_or_else(|| Error::input("vary is a table: [vary]"))?;
        for key in varied.keys().filter(|key| Setting::of_key(key).is_err()) {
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
        deserialise::<R>(alone.clone()).map_err(|error| error.at(key))?;
        ensure!(
            field != "strategies" || value.as_array().is_none_or(|specs| !specs.is_empty()),
            "{key} is empty; leave it out for every built-in"
        );
        if value.as_table().is_some_and(|varied| !varied.is_empty()) {
            deserialise::<TournamentRequest>(alone)?.axes(&[])?;
        }
    }
    ensure!(table.insert(field, value).is_none(), "{key} is given twice, in different spellings");
    Ok(())
}

fn deserialise<T: DeserializeOwned>(table: Table) -> Result<T> {
    table.try_into().map_err(|error| Error::input(error.message()))
}
