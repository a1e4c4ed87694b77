//! The `completions` command.

use super::{Cli, Console};
use crate::error::Result;
use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "Examples:
  roshambo completions bash > ~/.local/share/bash-completion/completions/roshambo
  roshambo completions fish > ~/.config/fish/completions/roshambo.fish";

/// Print the script that completes roshambo's commands in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "roshambo", &mut script);
    let script = String::from_utf8_lossy(&script);
    if console.json {
        console.say_json(&serde_json::json!({ "shell": args.shell.to_string(), "script": script }));
    } else {
        console.write(script);
    }
    Ok(())
}
