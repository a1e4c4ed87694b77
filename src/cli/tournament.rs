//! The `tournament` command.

use super::Console;
use super::bot_options::BotOptions;
use super::options::{FormatOptions, GameOption, Seed, ThreadsOption};
use crate::error::{Error, Result};
use crate::report::Report;
use crate::tournament::spec::Scope;
use crate::tournament::{CsvStyle, Points, Role, Roster, Settings, Tournament};
use std::path::PathBuf;

/// Play a round robin, and say which strategy is best
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "SPEC", default_value = "all")]
    specs: Vec<String>,
    #[arg(long, value_name = "SPEC")]
    against: Vec<String>,
    #[arg(long, value_name = "N", default_value = "1000")]
    matches: u64,
    #[arg(long, default_value = "0")]
    seed: Seed,
    #[arg(long, default_value = "2,1,0")]
    points: Points,
    #[arg(long, default_value = "results/run-001")]
    out: PathBuf,
    #[arg(long)]
    save_matches: bool,
    #[arg(long, default_value = "plain")]
    csv_style: CsvStyle,
    #[command(flatten)]
    game: GameOption,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    bots: BotOptions,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    args.threads.apply()?;
    let settings = Settings {
        seed: args.seed.value()?,
        matches: args.matches,
        format: args.format.format(Default::default(), console)?,
        points: args.points,
        save_matches: args.save_matches,
        csv_style: args.csv_style,
        bots: args.bots.over(Default::default(), args.format.preset)?,
        game: args.game.load()?,
    };
    let mut roster = Roster::default();
    for (specs, role) in [(&args.specs, Role::Entrant), (&args.against, Role::Opponent)] {
        for spec in specs {
            roster.add_spec(&Scope::new(&settings.game, &settings.bots), spec, role)?;
        }
    }
    let results = Tournament { settings, roster }.play()?;
    let report = Report::new(&results);
    std::fs::create_dir_all(&args.out).map_err(|error| Error::cannot_write(&args.out, error))?;
    report.write(&args.out)?;
    if console.json {
        console.say_json(&report.json());
    } else {
        console.say(report.text(console.width()));
    }
    Ok(())
}
