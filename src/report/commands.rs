//! Commands that the reader can paste into a shell.

use crate::game::Format;
use crate::text::shell_word;
use crate::tournament::{Member, Results, Settings};

/// Plays one match again, round by round.
pub(super) fn replay(results: &Results, members: [usize; 2], index: u64) -> String {
    let members = members.map(|member| &results.members[member]);
    let (mut options, sides) = match &results.folder {
        Some(run) => (vec![option("run", run.display())], members.map(|it| it.name.clone())),
        None => (match_options(&results.settings), members.map(labelled)),
    };
    options.push(option("index", index));
    command("match", &sides, &options)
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

fn command(name: &str, arguments: &[String], options: &[String]) -> String {
    let words: Vec<_> = arguments.iter().map(|argument| shell_word(argument)).collect();
    let (words, options) = (words.join(" "), options.join(" "));
    if arguments.iter().any(|argument| argument.starts_with('-')) {
        format!("roshambo {name} {options} -- {words}")
    } else {
        format!("roshambo {name} {words} {options}")
    }
}
