//! The commands and the menu: the only code that prints, prompts or exits. Their flags are the fields
//! of the [requests](crate::app).

mod bench;
mod check;
mod compare;
mod completions;
mod configured;
mod console;
mod exit;
mod menu;
mod play;
mod replay;
mod report;
mod rules;
mod tournament;

use crate::app::{
    CheckRequest, EvolveRequest, ListRequest, MergeRequest, PopulationRequest, ReportRequest,
    SolveRequest, StudyRequest, TuneRequest,
};
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::lanes::Simd;
use clap::error::ErrorKind::MissingRequiredArgument;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use configured::Configured;
use console::Console;
use std::ffi::OsString;
use std::io::IsTerminal;

const AGAINST_TAKES_ALL: &str = "--against takes every SPEC up to the next option";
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

// A command with flags besides its request has a file, with its help.
#[derive(Debug, Subcommand)]
enum Command {
    Tournament(Box<tournament::Args>),
    /// Play a match against a strategy or another person, and see your habits
    #[command(after_help = play::EXAMPLES)]
    Play(Configured<play::PlayOptions>),
    /// Play, watch or hold a tournament from a menu
    #[command(after_help = menu::EXAMPLES)]
    Menu(Configured<menu::MenuOptions>),
    Match(replay::Args),
    Compare(compare::Args),
    /// Find the best values for a bot's constants, or a built-in's parameters
    ///
    /// It races candidates against a field, and then tests the winner against the untuned strategy
    /// on fresh matches.
    #[command(after_help = "Examples:
  roshambo tune bot.py:decay=0.5..0.99,depth=1..6 --against classic    reals and whole numbers
  roshambo tune markov:order=0..5,context=mine,both --against core     a built-in, with choices
  roshambo tune bot.py:depth=1..6 --against rivals/ --time 60 --out tuned")]
    Tune(Configured<TuneRequest>),
    /// Find how far a strategy can be beaten, or the exact odds of two tables
    #[command(after_help = "Examples:
  roshambo solve bot.py                           what the best opponent that it can find scores
  roshambo solve mine.csv                         the most that any opponent can get against a table
  roshambo solve copy predictive                  exact odds, with no simulation
  roshambo solve random random --preset handicap  what needing 3 wins against 5 is worth")]
    Solve(Configured<SolveRequest>),
    /// Search for the table that scores most against some opponents
    #[command(after_help = "Examples:
  roshambo evolve --against clever --out mine.csv                a table that beats clever
  roshambo evolve --against classic --memory 3 --out mine.xlsx   against a whole field
  roshambo evolve --against bot.py --time 60 --out mine.csv      the best that a minute finds
  roshambo evolve --against markov --from mine.csv --out better.csv")]
    Evolve(Configured<EvolveRequest>),
    /// See which strategies of a run survive if the winners multiply
    #[command(after_help = "Examples:
  roshambo population results/run-001                         who survives if the winners multiply?
  roshambo population results/run-001 --model moran --size 30   in a small population, with chance
  roshambo population results/run-001 --model alpharank --out survival")]
    Population(Configured<PopulationRequest>),
    /// Find the habits in recorded rounds, or why a strategy loses
    #[command(after_help = "Examples:
  roshambo study rounds.csv.gz                     how predictable is each player, and how?
  roshambo study rounds.csv --out study            a page, and each player as a table
  roshambo study log.csv --player who --move hand  columns that are not recognised
  roshambo study bot.py --against iocaine          why does it lose?")]
    Study(Box<Configured<StudyRequest>>),
    /// Does this bot work, and what are its habits?
    ///
    /// It plays a few built-in strategies in the format that it was written for, unless you choose
    /// another. The exit status is 1 if a bot is broken.
    #[command(after_help = "Examples:
  roshambo check bot.py
  roshambo check bots.py::abbey --rounds 200
  roshambo check download.zip --class
  roshambo check submissions/ --json")]
    Check(Configured<CheckRequest>),
    /// Write a run's tables, page and workbook again, or stack those of several runs
    #[command(after_help = "Examples:
  roshambo report results/run-001                        write its files again
  roshambo report league --csv-style excel-eu --out eu   a copy for a European Excel
  roshambo report league --format latex --plots figures  tables and SVG plots for a paper
  roshambo report short long noisy --out all             stack three runs for a pivot table")]
    Report(ReportRequest),
    /// Join the shards of a tournament or a grid into one
    #[command(after_help = "Examples:
  roshambo tournament core --shard 1/2 --out part-1
  roshambo tournament core --shard 2/2 --out part-2
  roshambo merge part-1 part-2 --out whole")]
    Merge(MergeRequest),
    /// List the built-in strategies, with their parameters and groups
    #[command(after_help = "Examples:
  roshambo list                 every built-in strategy, and the groups
  roshambo list --game rpsls    those that can play rpsls
  roshambo list markov strong   parameters and credits of a strategy and a group")]
    List(ListRequest),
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

/// Takes a choice in any letter case, and refuses a value such as `-1` for what it is, and not as an
/// unknown flag.
fn lenient(argument: Arg) -> Arg {
    let has_value = !argument.is_positional() && argument.get_action().takes_values();
    argument.allow_negative_numbers(has_value).ignore_case(has_value)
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
            AGAINST_TAKES_ALL
        )),
        _ if error.use_stderr() => one_line(&error),
        // Help and the version come as errors too.
        _ => error.exit(),
    };
    let typed = Cli::command()
        .mut_subcommands(|command| command.mut_args(lenient))
        .try_get_matches_from(arguments)
        .map_err(explain)?;
    let Cli { mut command, json, quiet } =
        Cli::from_arg_matches(&typed).map_err(|error| one_line(&error))?;
    (console.json, console.quiet) = (json, quiet);
    if command.is_none() && std::io::stdin().is_terminal() {
        command = Cli::parse_from(["roshambo", "menu"]).command;
    }
    let Some(command) = command else {
        console.write(Cli::command().render_help());
        return Ok(());
    };
    match command {
        Command::Tournament(args) => tournament::run(*args, console),
        Command::Play(args) => play::run(args, console),
        Command::Menu(args) => menu::run(args, console),
        Command::Match(args) => replay::run(args, console),
        Command::Compare(args) => compare::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Report(args) => report::run(args, console),
        Command::Rules(args) => rules::run(args, console),
        Command::Bench(args) => bench::run(args, console),
        Command::Completions(args) => completions::run(args, console),
        Command::Solve(flags) => {
            let request = flags.resolve(console)?;
            console.answer(&request, &exit::cancel_on_interrupt()).map(drop)
        }
        Command::List(request) => console.answer(&request, &Cancel::new()).map(drop),
        Command::Evolve(flags) => {
            let request = flags.resolve(console)?;
            let writes = request.force || request.csv_style.is_some();
            ensure!(!writes || request.out.is_some(), "--force and --csv-style need --out");
            console.answer(&request, &exit::cancel_on_interrupt()).map(drop)
        }
        Command::Tune(flags) => {
            let request = flags.resolve(console)?;
            console.answer(&request, &exit::cancel_on_interrupt()).map(drop)
        }
        Command::Population(flags) => {
            let request = flags.resolve(console)?;
            console.answer(&request, &Cancel::new()).map(drop)
        }
        Command::Study(flags) => {
            let request = flags.resolve(console)?;
            console.answer(&request, &exit::cancel_on_interrupt()).map(drop)
        }
        Command::Merge(request) => report::merge(request, console),
    }
}

#[cfg(test)]
mod tests;
