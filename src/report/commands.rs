//! Commands that the reader can paste into a shell.

use crate::game::Format;
use crate::text::shell_word;
use crate::tournament::{Member, Points, Results, Settings};

/// Plays one match again, round by round.
pub(super) fn replay(results: &Results, members: [usize; 2], index: u64) -> String {
    let [a, b] = members.map(|member| side(results, member));
    let [before, after] = around_sides(results, index);
    format!("{before}{a} {b}{after}")
}

/// A member as a side of [`replay`].
pub(super) fn side(results: &Results, member: usize) -> String {
    let member = &results.members[member];
    let word = if results.folder.is_some() { member.name.clone() } else { labelled(member) };
    shell_word(&word).into()
}

/// What comes before the two sides of [`replay`], and what comes after.
pub(super) fn around_sides(results: &Results, index: u64) -> [String; 2] {
    let mut options = match &results.folder {
        Some(run) => vec![option("run", run.display())],
        None => match_options(&results.settings),
    };
    options.push(option("index", index));
    around_specs(results, "match", &options)
}

/// Plays the whole tournament again.
pub(super) fn tournament(results: &Results) -> String {
    let Results { settings, members, .. } = results;
    let started = || members.iter().filter(|member| member.failure.is_none());
    let opponents = started().filter(|member| member.role.is_opponent());
    let mut options: Vec<_> = opponents.map(|it| option("against", labelled(it))).collect();
    options.push(option("matches", settings.matches));
    options.extend((settings.points != Points::default()).then(|| option("points", settings.points)));
    options.extend(match_options(settings));
    let entrants = started().filter(|member| member.role.is_entrant());
    let specs: Vec<_> = entrants.map(|member| shell_word(&labelled(member)).into_owned()).collect();
    around_specs(results, "tournament", &options).join(&specs.join(" "))
}

/// The SPEC that enters a member under its name.
fn labelled(Member { name, spec, .. }: &Member) -> String {
    if name == spec || name.contains([':', '/', '=']) {
        spec.clone()
    } else {
        format!("{name}={spec}")
    }
}

/// The options that decide a match, where they are not the defaults.
fn match_options(Settings { game, format, seed, .. }: &Settings) -> Vec<String> {
    let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
    let targets =
        format.first_to.map(|[a, b]| if a == b { a.to_string() } else { format!("{a},{b}") });
    let cap = or_none(format.max_rounds.map(|cap| cap.to_string()));
    let default = Format::default();
    let fixed = format.first_to.is_none();
    let options = [
        (game.name() != "rps", option("game", game.name())),
        (fixed, option("rounds", &cap)),
        (!fixed && format.first_to != default.first_to, option("first-to", or_none(targets))),
        (!fixed && format.max_rounds != default.max_rounds, option("max-rounds", &cap)),
        (format.draw_margin > 0, option("draw-margin", format.draw_margin)),
        (format.noise > 0.0, option("noise", format.noise)),
        (true, option("seed", seed)),
    ];
    options.into_iter().filter_map(|(needed, option)| needed.then_some(option)).collect()
}

fn option(name: &str, value: impl ToString) -> String {
    let value = value.to_string();
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(&value))
}

/// SPECs come first, unless one could be taken for an option.
fn around_specs(results: &Results, command: &str, options: &[String]) -> [String; 2] {
    let options = options.join(" ");
    if results.members.iter().any(|it| it.name.starts_with('-') || it.spec.starts_with('-')) {
        [format!("roshambo {command} {options} -- "), String::new()]
    } else {
        [format!("roshambo {command} "), format!(" {options}")]
    }
}
