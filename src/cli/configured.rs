//! A command's flags, over its config file.

use super::Console;
use crate::app::Config;
use crate::error::{Result, ensure};
use crate::options::{Combine, Relocate};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;

const CONFIG: &str = "config";

/// The flags of the options `R`, and `--config`.
#[derive(Debug)]
pub(super) struct Configured<R> {
    pub options: R,
    pub typed: ArgMatches,
}

impl<R: Args + Default + Serialize + DeserializeOwned + Combine + Relocate> Configured<R> {
    /// Also tells the console how the file wants it to print.
    pub fn resolve(self, console: &mut Console) -> Result<R> {
        let Some(path) = self.typed.get_one::<PathBuf>(CONFIG) else { return Ok(self.options) };
        let Config { request, json, quiet, keys } = Config::read(path, console)?;
        let is_typed = |id: &str| self.typed.value_source(id) == Some(ValueSource::CommandLine);
        let flags = R::augment_args(Command::new(""));
        for id in flags.get_arguments().filter(|flag| flag.is_required_set()).map(Arg::get_id) {
            ensure!(
                is_typed(id.as_str()) || keys.iter().any(|key| id == key),
                "{} has no key '{id}', and the command line does not give it either",
                path.display()
            );
        }
        let untyped = keys.iter().filter(|key| !is_typed(key));
        console.keys = untyped.map(|key| key.replace('_', "-")).collect();
        (console.json, console.quiet) = (console.json || json, console.quiet || quiet);
        Ok(self.options.combine(request))
    }
}

impl<R: Args + Default> Args for Configured<R> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new(CONFIG).long(CONFIG).value_name("FILE");
        let config = config.value_parser(value_parser!(PathBuf));
        let flags = R::augment_args(Command::new(""));
        let unnamed = flags.get_positionals().map(|flag| format!("`{}` and ", flag.get_id()));
        let config = config.help(format!(
            "A TOML file whose keys are {}the options below; the command line wins",
            unnamed.collect::<String>()
        ));
        R::augment_args(command.arg(config)).mut_args(|flag| match flag.is_required_set() {
            true => flag.required(false).required_unless_present(CONFIG),
            false => flag,
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Args + Default> FromArgMatches for Configured<R> {
    fn from_arg_matches(typed: &ArgMatches) -> Result<Self, clap::Error> {
        let mut configured = Self { options: R::default(), typed: typed.clone() };
        configured.update_from_arg_matches(typed).map(|()| configured)
    }

    fn update_from_arg_matches(&mut self, typed: &ArgMatches) -> Result<(), clap::Error> {
        self.options.update_from_arg_matches(typed)
    }
}
