//! The `check` command.

mod examination;
mod text;

use super::Console;
use super::bot_options::BotOptions;
use super::options::{FormatOptions, GameOption, Seed, ThreadsOption};
use crate::bot;
use crate::error::{Error, Result, ensure};
use crate::game::{Format, Game};
use crate::strategy::{Entrant, Program};
use crate::text::counted;
use crate::tournament::spec::Scope;
use examination::{Examination, Findings};
use rayon::prelude::*;
use std::collections::BTreeSet;

const MAX_MATCHES: u64 = 1000;

/// Does this bot work, and what are its habits?
///
/// It plays a few built-in strategies in the format that it was written for, unless you choose
/// another. The exit status is 1 if a bot is broken.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  roshambo check bot.py
  roshambo check bots.py::abbey --rounds 200
  roshambo check submissions/ --json")]
pub(super) struct Args {
    /// A bot, or any other strategy; for several or a folder, one row each
    #[arg(value_name = "SPEC", required = true)]
    specs: Vec<String>,
    /// Matches against each opponent [default: enough for about 500 rounds]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// The seed of all chance
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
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
    ensure!(
        args.matches.is_none_or(|it| (1..=MAX_MATCHES).contains(&it)),
        "--matches is 1 to {MAX_MATCHES} for a check"
    );
    let (game, seed) = (args.game.load()?, args.seed.value()?);
    let bots = args.bots.over(bot::Settings::default(), args.format.preset)?;
    let (mut entrants, mut as_rows) = (Vec::new(), false);
    for spec in &args.specs {
        let resolved = Scope::new(&game, &bots).resolve(spec)?;
        resolved.notes.iter().for_each(|note| console.note(note));
        as_rows |= resolved.discovered;
        entrants.extend(resolved.entrants);
    }
    let bar = console.bar(entrants.len() as u64).with_style(text::bar_style());
    let examine = |entrant| examine(entrant, &args, &game, &bots, seed).inspect(|_| bar.inc(1));
    let all: Vec<_> =
        entrants.into_par_iter().with_max_len(1).map(examine).collect::<Result<_>>()?;
    bar.finish_and_clear();
    all.iter()
        .flat_map(|it| &it.notes)
        .collect::<BTreeSet<_>>()
        .iter()
        .for_each(|it| console.note(it));
    match &all[..] {
        _ if console.json => console.say_json(&serde_json::json!({ "seed": seed, "bots": all })),
        [only] if !as_rows => console.say(text::in_full(only, &game, seed)),
        _ => console.say(text::as_rows(&all, seed)),
    }
    let broken: Vec<_> = all.iter().filter(|it| !it.works).collect();
    match broken[..] {
        [] => Ok(()),
        [only] => Err(Error::failed(format!("{} is broken", only.name))),
        _ => Err(Error::failed(format!("{} broken", counted(broken.len() as u64, "is", "are")))),
    }
}

fn examine(
    entrant: Entrant,
    args: &Args,
    game: &Game,
    bots: &bot::Settings,
    seed: u64,
) -> Result<Findings> {
    let home = entrant.program().map(Program::profile).and_then(|it| it.home);
    let home = home.filter(|_| !args.format.length_was_chosen());
    let (format, overage) = home.unwrap_or((Format::default(), 0.0));
    let mut bots = bots.clone();
    if !args.bots.time_was_chosen() {
        bots.limits.overage = bots.limits.overage.max(overage);
    }
    // The same bot under these limits, with no process from before.
    let afresh = || match Scope::new(game, &bots).resolve_one(&entrant.spec) {
        Ok(again) => Entrant { name: entrant.name.clone(), ..again },
        Err(_) => entrant.clone(),
    };
    let format = args.format.over(format)?;
    Ok(Examination::new(game, format, seed, args.matches)?.of(afresh, home.is_some()))
}
