//! The `tournament` command.

use super::flags::{AGAINST_TAKES_ALL, BotFlags, FormatFlags, GameFlag, ThreadsFlag, choice};
use super::{Console, exit};
use crate::app::{
    Config, CsvStyle, GridRequest, Points, Seed, Shard, TournamentRequest, setting_named,
};
use crate::error::{Error, Result, ensure};
use crate::report::main_files;
use crate::text::{counted, printable};
use crate::tournament::Setting;
use clap::ArgMatches;
use clap::parser::ValueSource;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  roshambo tournament                                   every built-in strategy
  roshambo tournament core frequency --game rpsls       a group and a strategy, in another game
  roshambo tournament submissions/ --out league         a folder of bots
  roshambo tournament --resume league late.py           go on with that run, and add a bot
  roshambo tournament core --vary noise=0..0.2..0.1     a grid: one run for each value
  roshambo tournament v1=old.py v2=new.py --against classic --preset competition";

/// Play a round robin, and say which strategy is best
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Built-ins, groups, tables, bots or folders of them; LABEL=SPEC renames one [default: all]
    #[arg(value_name = "SPEC")]
    strategies: Vec<String>,
    /// Play a gauntlet: each entrant plays each of these, and not the other entrants
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    against: Vec<String>,
    #[command(flatten)]
    game: GameFlag,
    /// Matches for each pair [default: 1000, or 100 if a bot is entered]
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Points for a win, a draw and a loss [default: 2,1,0]
    #[arg(long, value_name = "W,D,L", allow_hyphen_values = true)]
    points: Option<Points>,
    /// With the settings and the names, this decides every match [default: drawn for two or more
    /// bots, a folder, an archive or a class; otherwise 0]
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    /// Play a grid, with a run for each combination of such values: first-to=5,20 or
    /// noise=0..0.2..0.05 or points=2/1/0,3/1/0. KEY is also game, max-rounds, rounds,
    /// draw-margin, preset or seed
    #[arg(long, value_name = "KEY=VALUES", value_parser = key_and_values)]
    vary: Vec<(Setting, Vec<String>)>,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// A TOML file with these options as keys, and `strategies`; the command line wins
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// End with status 1 if any entrant forfeited or could not start
    #[arg(long)]
    fail_on_forfeit: bool,

    /// The run's folder; one with the same run is resumed or extended [default: results/run-NNN]
    #[arg(long, value_name = "DIR", help_heading = "The run")]
    out: Option<PathBuf>,
    /// Start afresh in --out, replacing only roshambo's own files
    #[arg(long, help_heading = "The run")]
    force: bool,
    /// Go on with this run or grid, under its own settings; SPECs are added to its entrants
    #[arg(long, value_name = "DIR", help_heading = "The run")]
    resume: Option<PathBuf>,
    /// Write no folder
    #[arg(long, help_heading = "The run")]
    no_save: bool,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N", help_heading = "The run")]
    shard: Option<Shard>,
    /// A secret number to take wherever a seed would be drawn, so that shards agree
    #[arg(long, value_name = "N", help_heading = "The run")]
    drawn_seed: Option<u64>,
    /// Also write matches.csv, with a row for each match
    #[arg(long, help_heading = "The run")]
    save_matches: bool,
    /// Also write moves.csv, with a row for each round
    #[arg(long, help_heading = "The run")]
    save_moves: bool,
    /// Also write feedback/NAME.html for each entrant, to hand to its author
    #[arg(long, help_heading = "The run")]
    feedback: bool,
    /// How the CSVs are spelt [default: plain]
    #[arg(long, value_name = "STYLE", help_heading = "The run")]
    #[arg(ignore_case = true, value_parser = choice::<CsvStyle>())]
    csv_style: Option<CsvStyle>,

    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: Args, typed: &ArgMatches, console: &mut Console) -> Result<()> {
    let mut file = TournamentRequest::default();
    if let Some(path) = &args.config {
        let Config { request, json, quiet, keys } = Config::read(path, console)?;
        let keys =
            keys.iter().filter(|key| typed.value_source(key) != Some(ValueSource::CommandLine));
        console.keys = keys.map(|key| key.replace('_', "-")).collect();
        (file, console.json, console.quiet) =
            (request, console.json || json, console.quiet || quiet);
    }
    let (request, cancel) = (args.request().over(file)?, exit::cancel_on_interrupt());
    let mut lists = typed.get_raw_occurrences("against").into_iter().flatten();
    ensure!(
        !request.strategies.is_empty()
            || request.resume.is_some()
            || lists.all(|list| list.len() == 1),
        "{AGAINST_TAKES_ALL}, so name the entrants in front of it: `all` is every built-in"
    );
    if request.is_grid() {
        let request = GridRequest(request);
        let (grid, shard) = request.play(console, console, &cancel)?;
        point_to(grid.folder(), shard, grid.format_and_total().1.matches(), None, console);
        return request.0.check_forfeits(grid.faulty());
    }
    let (results, shard) = request.play(console, console, &cancel)?;
    let seed = results.settings.conditions.seed;
    point_to(results.folder(), shard, results.total().matches(), Some(seed), console);
    request.check_forfeits(results.faulty())
}

fn key_and_values(text: &str) -> Result<(Setting, Vec<String>)> {
    let form = || Error::input("expected KEY=VALUES, as in noise=0,0.1");
    let (key, values) = text.split_once('=').ok_or_else(form)?;
    Ok((setting_named(key)?, values.split(',').map(Into::into).collect()))
}

impl Args {
    fn request(self) -> TournamentRequest {
        let mut vary = BTreeMap::<_, Vec<_>>::new();
        for (setting, values) in self.vary {
            vary.entry(setting.to_string()).or_default().extend(values);
        }
        TournamentRequest {
            strategies: self.strategies,
            against: self.against,
            base: PathBuf::new(),
            game: self.game.game,
            matches: self.matches,
            points: self.points,
            seed: self.seed,
            drawn_seed: self.drawn_seed,
            vary,
            threads: self.threads.threads,
            out: self.out,
            force: self.force,
            resume: self.resume,
            no_save: self.no_save,
            shard: self.shard,
            save_matches: self.save_matches,
            save_moves: self.save_moves,
            feedback: self.feedback,
            csv_style: self.csv_style,
            fail_on_forfeit: self.fail_on_forfeit,
            format: self.format.options(),
            bots: self.bots.options(),
        }
    }
}

pub(super) fn point_to_files(is_complete: bool, folder: &Path, console: &Console) {
    if !console.json {
        let folder = printable(&folder.to_string_lossy());
        console.say(format_args!("\nThe files are in {folder}: open {}.", main_files(is_complete)));
    }
}

/// Says where the files or the shard are, if anything was saved. A grid may have several seeds.
fn point_to(
    folder: Option<&Path>,
    shard: Option<Shard>,
    matches: u64,
    seed: Option<u64>,
    console: &Console,
) {
    let Some(folder) = folder else { return };
    let Some(shard) = shard else { return point_to_files(true, folder, console) };
    let folder = folder.to_string_lossy();
    if console.json {
        return console.say_json(
            &serde_json::json!({ "shard": shard, "matches": matches, "seed": seed, "folder": folder }),
        );
    }
    console.say(format_args!(
        "Shard {shard} is in {}, with {}{}.\n\
         Once all are done, join them: roshambo merge SHARD... --out DIR",
        printable(&folder),
        counted(matches, "match", "matches"),
        seed.map(|seed| format!(" of seed {seed}")).unwrap_or_default()
    ));
}
