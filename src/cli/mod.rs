//! One file for each command, and the menu: the only place that prints, prompts or exits.

mod bot_options;
mod check;
mod compare;
mod console;
mod exit;
mod list;
mod menu;
mod options;
mod play;
mod replay;
mod report;
mod rules;
mod solve;
mod tournament;

use crate::error::Result;
use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use std::io::IsTerminal;
use std::process::ExitCode;

/// Which rock-paper-scissors strategy is best, if any?
#[derive(Debug, Parser)]
#[command(name = "roshambo", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    console: Console,
}

// Each command's help is the documentation of its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Tournament(tournament::Args),
    Play(play::Args),
    Menu(menu::Args),
    Match(replay::Args),
    Compare(compare::Args),
    Solve(solve::Args),
    Check(check::Args),
    Report(report::Args),
    List(list::Args),
    Rules(rules::Args),
}

/// Runs the command on this process's command line.
pub fn main() -> ExitCode {
    exit::handle_interrupts();
    exit::status_of(run(Cli::parse()))
}

fn run(Cli { command, console }: Cli) -> Result<()> {
    let console = &console;
    match command {
        Some(Command::Tournament(args)) => tournament::run(args, console),
        Some(Command::Play(args)) => play::run(args, console),
        Some(Command::Menu(args)) => menu::run(args, console),
        Some(Command::Match(args)) => replay::run(args, console),
        Some(Command::Compare(args)) => compare::run(args, console),
        Some(Command::Solve(args)) => solve::run(args, console),
        Some(Command::Check(args)) => check::run(args, console),
        Some(Command::Report(args)) => report::run(args, console),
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
