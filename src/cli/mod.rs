//! One file for each command, and the menu. They turn flags into requests, and are the only code
//! that prints, prompts or exits.

mod bench;
mod check;
mod compare;
mod completions;
mod console;
mod evolve;
mod exit;
mod flags;
mod list;
mod menu;
mod merge;
mod play;
mod population;
mod replay;
mod report;
mod rules;
mod solve;
mod study;
mod tournament;

use crate::error::{Error, Result};
use crate::lanes::Simd;
use clap::error::ErrorKind::MissingRequiredArgument;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use std::ffi::OsString;
use std::io::IsTerminal;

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
    /// Print one JSON document in place of the text
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Show no progress
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,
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
    Evolve(evolve::Args),
    Population(population::Args),
    Study(Box<study::Args>),
    Check(check::Args),
    Report(report::Args),
    Merge(merge::Args),
    List(list::Args),
    Rules(rules::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

/// Runs the command on this command line, whose first word is the program, and gives the exit status.
/// It takes over Ctrl-C, and may exit the process itself.
pub fn main(arguments: Vec<OsString>) -> u8 {
    exit::handle_interrupts();
    let mut console = Console::default();
    let result = Simd::check_cap().and_then(|()| run(arguments, &mut console));
    exit::with(result.map_or_else(|error| console.fail(&error), |()| 0))
}

/// So that a value such as `-1` is refused for what it is, and not as an unknown flag.
fn take_negative_numbers(argument: Arg) -> Arg {
    let has_value = !argument.is_positional() && argument.get_action().takes_values();
    argument.allow_negative_numbers(has_value)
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

fn run(arguments: Vec<OsString>, console: &mut Console) -> Result<()> {
    let has_against = arguments.iter().any(|word| word == "--against");
    let explain = |error: clap::Error| match error.kind() {
        MissingRequiredArgument if has_against => Error::input(format!(
            "{}; {}, so name the others in front of it",
            one_line(&error),
            flags::AGAINST_TAKES_ALL
        )),
        _ if error.use_stderr() => one_line(&error),
        // Help and the version come as errors too.
        _ => error.exit(),
    };
    let typed = Cli::command()
        .mut_subcommands(|command| command.mut_args(take_negative_numbers))
        .try_get_matches_from(arguments)
        .map_err(explain)?;
    let Cli { mut command, json, quiet } =
        Cli::from_arg_matches(&typed).map_err(|error| one_line(&error))?;
    (console.json, console.quiet) = (json, quiet);
    if command.is_none() && std::io::stdin().is_terminal() {
        command = Cli::parse_from(["roshambo", "menu"]).command;
    }
    match command {
        Some(Command::Tournament(args)) => {
            let typed = typed.subcommand_matches("tournament").expect("it was parsed from these");
            tournament::run(*args, typed, console)
        }
        Some(Command::Play(args)) => play::run(args, console),
        Some(Command::Menu(args)) => menu::run(args, console),
        Some(Command::Match(args)) => replay::run(args, console),
        Some(Command::Compare(args)) => compare::run(args, console),
        Some(Command::Solve(args)) => solve::run(args, console),
        Some(Command::Evolve(args)) => evolve::run(args, console),
        Some(Command::Population(args)) => population::run(args, console),
        Some(Command::Study(args)) => study::run(*args, console),
        Some(Command::Check(args)) => check::run(args, console),
        Some(Command::Report(args)) => report::run(args, console),
        Some(Command::Merge(args)) => merge::run(args, console),
        Some(Command::Bench(args)) => bench::run(args, console),
        Some(Command::Completions(args)) => completions::run(args, console),
        Some(Command::List(args)) => list::run(args, console),
        Some(Command::Rules(args)) => rules::run(args, console),
        None => {
            console.write(Cli::command().render_help());
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;
