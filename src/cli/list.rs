//! The `list` command.

use super::Console;
use super::options::GameOption;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::strategy::registry::{self, Builtin, GROUPS, Games, Group, Parameter};
use crate::text::{counted, did_you_mean, printable};
use comfy_table::{ColumnConstraint, ContentArrangement, Table};
use console::style;
use serde_json::{Value, json};

const EXAMPLES: &str = "\
Examples:
  roshambo list                 every built-in strategy, and the groups
  roshambo list --game rpsls    those that can play rpsls
  roshambo list markov strong   parameters and credits of a strategy and a group";

/// List the built-in strategies, with their parameters and groups
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Strategies or groups to describe in full
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    game: GameOption,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let game = args.game.load()?;
    let everything = ["all".to_string()];
    let listed = named(if args.names.is_empty() { &everything } else { &args.names }, &game)?;
    if console.json {
        let strategies: Vec<_> = listed.into_iter().map(strategy_json).collect();
        let groups: Vec<_> = GROUPS.iter().map(|group| group_json(group, &game)).collect();
        console.say_json(&json!({"game": game.name(), "strategies": strategies, "groups": groups}));
    } else if args.names.is_empty() {
        console.say(overview(&listed, &game, console.width()));
    } else {
        let all: Vec<_> = listed.iter().map(|it| in_full(it, console.width())).collect();
        console.say(all.join("\n\n"));
    }
    Ok(())
}

fn named(names: &[String], game: &Game) -> Result<Vec<&'static Builtin>> {
    let mut listed: Vec<&Builtin> = Vec::new();
    for name in names {
        let found: Vec<_> = match (registry::find(name), registry::group(name)) {
            (Some(builtin), _) => vec![builtin],
            (_, Some(group)) => group.members(game).collect(),
            _ => {
                let hint = did_you_mean(name, registry::names());
                let problem = format!("no built-in strategy or group is called '{name}'{hint}");
                return Err(Error::input(problem));
            }
        };
        for builtin in found {
            if listed.iter().all(|known| known.name != builtin.name) {
                listed.push(builtin);
            }
        }
    }
    Ok(listed)
}

fn overview(listed: &[&Builtin], game: &Game, width: usize) -> String {
    let strategies = listed.iter().map(|builtin| {
        let defaults: Vec<_> = builtin.parameters.iter().map(with_default).collect();
        let about = format!("{}\n{}", builtin.about, defaults.join(","));
        [builtin.name.into(), about.trim_end().into()]
    });
    let groups = GROUPS.iter().map(|group| {
        let members: Vec<_> = group.members(game).map(|member| member.name).collect();
        let members = if members.len() == listed.len() {
            String::new()
        } else {
            format!(": {}", members.join(", "))
        };
        [group.name.into(), format!("{}{members}", group.about)]
    });
    let count = counted(listed.len() as u64, "strategy", "strategies");
    format!(
        "{}\n{}\n\n{}\n{}\n\n\
         Set parameters as in markov:order=3,decay=0.9 and sweep them as in markov:order=1..5.\n\
         'roshambo list NAME' says what they mean.",
        style(format!("{count} for the game {}", printable(game.name()))).bold(),
        columns(strategies, width),
        style("Groups").bold(),
        columns(groups, width)
    )
}

fn in_full(builtin: &Builtin, width: usize) -> String {
    let games = match builtin.games {
        Games::Any => "any",
        Games::Rps => "rps only",
    };
    let facts = [
        ("about", builtin.about.into()),
        ("also called", builtin.alias.unwrap_or_default().into()),
        ("credit", builtin.credit.unwrap_or_default().into()),
        ("groups", builtin.groups.join(", ")),
        ("games", games.into()),
    ];
    let facts = facts.into_iter().filter(|(_, text)| !text.is_empty());
    let parameters = builtin.parameters.iter().map(|Parameter { name, about, kind, default }| {
        [format!("{name}="), format!("{about}: {} [default: {default}]", kind.describe())]
    });
    let rows = facts.map(|(label, text)| [label.into(), text]).chain(parameters);
    format!("{}\n{}", style(builtin.name).bold(), columns(rows, width))
}

fn with_default(parameter: &Parameter) -> String {
    format!("{}={}", parameter.name, parameter.default)
}

/// Labels, and beside them texts that wrap.
fn columns(rows: impl Iterator<Item = [String; 2]>, width: usize) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(width.clamp(40, 200) as u16).add_rows(rows);
    table.set_constraints([ColumnConstraint::ContentWidth]).trim_fmt()
}

fn strategy_json(builtin: &Builtin) -> Value {
    let parameters = builtin.parameters.iter().map(|Parameter { name, about, kind, default }| {
        json!({"name": name, "about": about, "values": kind.describe(), "default": default})
    });
    json!({
        "name": builtin.name,
        "alias": builtin.alias,
        "about": builtin.about,
        "credit": builtin.credit,
        "groups": builtin.groups,
        "games": if builtin.games == Games::Any { "any" } else { "rps" },
        "revision": builtin.revision,
        "parameters": parameters.collect::<Vec<_>>(),
    })
}

fn group_json(group: &Group, game: &Game) -> Value {
    let members: Vec<_> = group.members(game).map(|member| member.name).collect();
    json!({"name": group.name, "about": group.about, "members": members})
}
