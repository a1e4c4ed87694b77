//! One file for each command, and the menu: the only place that prints, prompts or exits.

mod bench;
mod bot_options;
mod check;
mod compare;
mod completions;
mod console;
mod exit;
mod list;
mod menu;
mod merge;
mod options;
mod play;
mod replay;
mod report;
mod rules;
mod solve;
mod tournament;

use crate::error::{Error, Result};
use crate::lanes::Simd;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use std::io::IsTerminal;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  roshambo tournament             every built-in strategy against every other
  roshambo tournament my-bots/    a folder of your own bots
  roshambo play champion          you against the strongest player
  roshambo                        the menu";

/// Which rock-paper-scissors strategy is best, if any?
#[derive(Debug, Parser)]
#[command(name = "roshambo", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    console: Console,
}

// Each command's help is the documentation of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Tournament(Box<tournament::Args>),
    Play(play::Args),
    Menu(menu::Args),
    Match(replay::Args),
    Compare(compare::Args),
    Solve(solve::Args),
    Check(check::Args),
    Report(report::Args),
    Merge(merge::Args),
    List(list::Args),
    Rules(rules::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command on this process's command line.
pub fn main() -> ExitCode {
    exit::handle_interrupts();
    exit::status_of(Simd::check_cap().and_then(|()| parse()).and_then(run))
}

fn parse() -> Result<Cli> {
    // Help and the version come as errors too.
    let typed = Cli::command()
        .try_get_matches()
        .map_err(|error| if error.use_stderr() { one_line(&error) } else { error.exit() })?;
    let cli = Cli::from_arg_matches(&typed).map_err(|error| one_line(&error))?;
    if let (Some(Command::Tournament(args)), Some((_, typed))) = (&cli.command, typed.subcommand())
        && let Some(path) = &args.config
    {
        let (args, console) = tournament::config::merge(path, typed)?;
        return Ok(Cli { command: Some(Command::Tournament(args.into())), console });
    }
    Ok(cli)
}

/// What clap has to say about bad usage, less the usage text that it ends with.
fn one_line(error: &clap::Error) -> Error {
    let text = error.render().to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let said = paragraphs.take_while(|text| {
        !text.starts_with("Usage:") && !text.starts_with("For more information")
    });
    Error::input(
        said.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join("; "),
    )
}

fn run(Cli { command, console }: Cli) -> Result<()> {
    let console = &console;
    match command {
        Some(Command::Tournament(args)) => tournament::run(*args, console),
        Some(Command::Play(args)) => play::run(args, console),
        Some(Command::Menu(args)) => menu::run(args, console),
        Some(Command::Match(args)) => replay::run(args, console),
        Some(Command::Compare(args)) => compare::run(args, console),
        Some(Command::Solve(args)) => solve::run(args, console),
        Some(Command::Check(args)) => check::run(args, console),
        Some(Command::Report(args)) => report::run(args, console),
        Some(Command::Merge(args)) => merge::run(args, console),
        Some(Command::Bench(args)) => bench::run(args, console),
        Some(Command::Completions(args)) => completions::run(args, console),
        Some(Command::List(args)) => list::run(args, console),
        Some(Command::Rules(args)) => rules::run(args, console),
        None if std::io::stdin().is_terminal() => {
            run(Cli { console: *console, ..Cli::parse_from(["roshambo", "menu"]) })
        }
        None => {
            console.write(Cli::command().render_help());
            Ok(())
        }
    }
}
