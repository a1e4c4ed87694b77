//! Commands that the reader can paste into a shell.

use crate::bot_settings::Limits;
use crate::engine::Pair;
use crate::fields::{as_typed, differing_fields};
use crate::game::{Format, Game};
use crate::text::shell_word;
use crate::tournament::spec::{is_command, rebased};
use crate::tournament::{Conditions, Member, Points, Ranking, Results, Role, Settings};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Plays one match again, round by round.
pub(super) fn replay(results: &Results, members: [usize; 2], index: u64) -> String {
    let sides = members.map(|member| side(results, member));
    let mut options = match &results.folder {
        Some(run) => vec![option("run", run.display())],
        None => match_options(&results.settings),
    };
    options.push(option("index", index));
    command_line("match", &sides.join(" "), &options, has_dashes(results))
}

/// Like [`replay`], for a match that is in no run.
pub(super) fn replay_unstored(settings: &Settings, pair: &Pair, index: u64) -> String {
    let specs = [0, 1].map(|side| labelled(pair.names()[side], &pair.entrants[side].spec));
    let options = [match_options(settings), vec![option("index", index)]].concat();
    command("match", &specs, &options)
}

/// The shell word that names a member in [`replay`].
pub(super) fn side(results: &Results, member: usize) -> String {
    let Member { name, spec, .. } = &results.members[member];
    let word = if results.folder.is_some() { name.clone() } else { labelled(name, spec) };
    shell_word(&word).into()
}

/// The start of a replay command, to which a page's script adds the two sides. `which` is the
/// options that choose the match. A page in its run's folder says `--run .`, and the script fills
/// in the path, so the folder can be moved.
pub(super) fn before_sides(results: &Results, is_in_run: bool, which: &str) -> String {
    let mut words = match &results.folder {
        Some(_) if is_in_run => vec![option("run", ".")],
        Some(run) => vec![option("run", std::path::absolute(run).unwrap_or(run.clone()).display())],
        None => match_options(&results.settings),
    };
    words.push(which.into());
    words.extend(has_dashes(results).then(|| "--".into()));
    format!("roshambo match {} ", words.join(" "))
}

fn has_dashes(results: &Results) -> bool {
    results.members.iter().any(|member| member.name.starts_with('-'))
}

/// Plays the whole tournament again, from the working directory.
pub(super) fn tournament(results: &Results) -> String {
    let specs = |wanted: fn(Role) -> bool| {
        let members = results.members.iter().filter(|it| wanted(it.role) && it.failure.is_none());
        members.map(|it| labelled(&it.name, &it.spec)).collect()
    };
    let specs: [Vec<_>; 2] = match &results.settings.output.typed {
        Some(typed) => [typed.strategies.clone(), typed.against.clone()],
        None => [specs(Role::is_entrant), specs(Role::is_opponent)],
    };
    let here = std::env::current_dir().unwrap_or_default();
    let base: PathBuf = results.base.strip_prefix(&here).unwrap_or(&results.base).iter().collect();
    if base.as_os_str().is_empty() || !specs.iter().flatten().any(|spec| is_command(spec)) {
        let specs = specs.map(|specs| specs.iter().map(|spec| rebased(spec, &base)).collect());
        return tournament_of(specs, &results.settings);
    }
    // A command bot is named by its command, and names key the dice, so its paths cannot be
    // rewritten.
    let mut settings = results.settings.clone();
    let Settings { conditions: Conditions { game, .. }, bots, .. } = &mut settings;
    let pythons = bots.python.iter_mut().chain(&mut bots.python2);
    pythons.filter(|path| path.is_file()).for_each(|path| *path = here.join(&path));
    if Path::new(game.spec()).is_file() {
        *game = game.clone().read_from(&here.join(game.spec()).to_string_lossy());
    }
    // In `cmd`, `cd` stays on its drive.
    let cd = if cfg!(windows) { "pushd" } else { "cd" };
    format!("({cd} {} && {})", shell_word(&base.to_string_lossy()), tournament_of(specs, &settings))
}

fn tournament_of([strategies, opponents]: [Vec<String>; 2], settings: &Settings) -> String {
    let mut options: Vec<_> = opponents.iter().map(|spec| option("against", spec)).collect();
    options.push(option("matches", settings.matches));
    options
        .extend((settings.points != Points::default()).then(|| option("points", settings.points)));
    let is_usual = settings.rank_by == Ranking::usual_in(&settings.conditions.game);
    options.extend((!is_usual).then(|| option("rank-by", settings.rank_by)));
    options.extend(settings.self_play.then(|| "--self-play".into()));
    options.extend(match_options(settings));
    command("tournament", &strategies, &options)
}

/// The SPEC that enters a strategy under its name.
fn labelled(name: &str, spec: &str) -> String {
    if name == spec || name.contains([':', '/', MAIN_SEPARATOR, '=']) {
        spec.into()
    } else {
        format!("{name}={spec}")
    }
}

/// The seed, and the other options that decide a match where they are not the defaults.
fn match_options(
    Settings { conditions: Conditions { game, format, seed }, bots, .. }: &Settings,
) -> Vec<String> {
    let rounds = format.max_rounds.filter(|_| format.first_to.is_none());
    let mut usual = rounds.map_or(Format::default(), Format::rounds);
    if format.is_hidden() && rounds.is_none() {
        (usual.first_to, usual.max_rounds) = (None, None);
    }
    let is_plain = Format { draw_margin: 0, noise: 0.0, ..*format } == Format::default();
    let unusual = differing_fields(&usual, format)
        .chain(differing_fields(&Limits::default(), &bots.limits))
        .map(|(name, _, value)| Some(option(&name, as_typed(&value))));
    let first = [
        (*game != Game::rps()).then(|| option("game", game.spec())),
        rounds.map(|rounds| option("rounds", rounds)),
        // With no length, bots would play their own format.
        is_plain.then(|| option("first-to", 20)),
    ];
    let adapters = bots.adapters.iter().map(|path| Some(option("adapter", path.display())));
    let calling = [bots.convention.map(|it| option("convention", it))].into_iter().chain(adapters);
    let last = [
        bots.class.then(|| "--class".into()),
        bots.names.as_ref().map(|path| option("names", path.display())),
        bots.python.as_ref().map(|path| option("python", path.display())),
        bots.python2.as_ref().map(|path| option("python2", path.display())),
        bots.reuse_processes.then(|| "--reuse-processes".into()),
        Some(option("seed", seed)),
    ];
    first.into_iter().chain(unusual).chain(calling).chain(last).flatten().collect()
}

fn option(name: &str, value: impl ToString) -> String {
    let value = value.to_string();
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(&value))
}

fn command(name: &str, specs: &[String], options: &[String]) -> String {
    let words: Vec<_> = specs.iter().map(|spec| shell_word(spec)).collect();
    command_line(name, &words.join(" "), options, specs.iter().any(|spec| spec.starts_with('-')))
}

/// SPECs come first, unless they start with dashes and could be taken for options.
fn command_line(name: &str, specs: &str, options: &[String], dashes: bool) -> String {
    let options = options.join(" ");
    if dashes {
        format!("roshambo {name} {options} -- {specs}")
    } else {
        format!("roshambo {name} {specs} {options}")
    }
}
