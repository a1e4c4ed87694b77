//! The `menu` command.

use super::Console;
use crate::error::{Error, Result};

#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _console: &Console) -> Result<()> {
    Err(Error::failed("this command is not built yet"))
}
