//! The `check` command.

use super::{Configured, Console};
use crate::app::CheckRequest;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::text::counted;

/// Does this bot work, and what are its habits?
///
/// It plays a few built-in strategies in the format that it was written for, unless you choose
/// another. The exit status is 1 if a bot is broken.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  roshambo check bot.py
  roshambo check bots.py::abbey --rounds 200
  roshambo check download.zip --class
  roshambo check submissions/ --json")]
pub(super) struct Args {
    #[command(flatten)]
    request: Configured<CheckRequest>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<()> {
    let request = args.request.resolve(console)?;
    let checkup = console.answer(&request, &Cancel::new())?;
    let broken: Vec<_> = checkup.bots.iter().filter(|it| !it.works).collect();
    match broken[..] {
        [] => Ok(()),
        [only] => Err(Error::failed(format!("{} is broken", only.name))),
        _ => Err(Error::failed(format!("{} broken", counted(broken.len() as u64, "is", "are")))),
    }
}
