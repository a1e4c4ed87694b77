//! The `rules` command.

use super::Console;
use super::options::GameOption;
use crate::error::Result;
use crate::game::{Game, Rule, Shape};
use crate::report::terminal::{table, wrapped};
use crate::text::printable;
use serde_json::{Value, json};

const EXAMPLES: &str = "Examples:
  roshambo rules                     rock, paper, scissors
  roshambo rules --game rpsls        with Spock and the lizard
  roshambo rules --game well.csv     check a game file of your own";

/// Show a game's rules, and the mix of shapes that nobody can gain against
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameOption,
    /// The same as --game
    #[arg(value_name = "GAME", conflicts_with = "game")]
    named: Option<String>,
}

pub(super) fn run(mut args: Args, console: &Console) -> Result<()> {
    args.game.game = args.game.game.or(args.named);
    let game = args.game.load()?;
    if console.json {
        console.say_json(&json(&game));
    } else {
        let width = console.width();
        console.say(format_args!(
            "{}\n\n{}",
            what_beats_what(&game, width),
            equilibrium(&game, width)
        ));
    }
    Ok(())
}

/// A title, and a sentence for each shape that beats any.
pub(super) fn what_beats_what(game: &Game, width: usize) -> String {
    let count = game.shape_count();
    let mut lines = vec![format!("The game {} has {count} shapes.\n", game.name())];
    for rules in game.rules().chunk_by(|a, b| a.winner == b.winner) {
        let clause = |rules: &[Rule]| {
            format!(
                "{} {}",
                rules[0].verb,
                listed(rules.iter().map(|it| game.shape_name(it.loser)))
            )
        };
        let clauses: Vec<_> = rules.chunk_by(|a, b| a.verb == b.verb).map(clause).collect();
        let sentence = format!(
            "{} {}",
            game.shape_name(rules[0].winner),
            listed(clauses.iter().map(String::as_str))
        );
        lines.push(format!(
            "  {}",
            wrapped(&printable(&sentence), width.saturating_sub(4)).replace('\n', "\n    ")
        ));
    }
    let decides_all = game.rules().len() == count * (count - 1) / 2;
    lines.push(if decides_all { "\nEqual shapes tie." } else { "\nEvery other pair ties." }.into());
    lines.join("\n")
}

/// "a, b and c".
fn listed<'a>(items: impl Iterator<Item = &'a str>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

fn equilibrium(game: &Game, width: usize) -> String {
    let rows = game.shapes().zip(game.equilibrium()).map(|(shape, chance)| {
        let [beats, beaten] = record(game, shape).map(|count| count.to_string());
        let name = game.shape_name(shape).into();
        vec![
            name,
            beats,
            beaten,
            format!("{:.2}%", 100.0 * chance),
            exactly(chance).unwrap_or_default(),
        ]
    });
    let meaning = "Nobody can expect to win more rounds than they lose against the equilibrium, \
                   which the strategy nash plays.";
    let header = ["<shape", "beats", "loses to", "equilibrium", "exactly"];
    format!("{}\n\n{}", table(&header, rows), wrapped(meaning, width))
}

/// How many shapes it beats, and how many beat it.
fn record(game: &Game, shape: Shape) -> [usize; 2] {
    let beaten = game.shapes().filter(|&other| game.winners_against(other).contains(&shape));
    [beaten.count(), game.winners_against(shape).len()]
}

fn exactly(chance: f64) -> Option<String> {
    (1..=1000).map(f64::from).find_map(|below| {
        let above = (chance * below).round();
        ((chance - above / below).abs() < 1e-12).then(|| match (above, below) {
            (0.0, _) => "never".into(),
            (_, 1.0) => "always".into(),
            _ => format!("{above}/{below}"),
        })
    })
}

fn json(game: &Game) -> Value {
    let name = |shape| game.shape_name(shape);
    let rule =
        |it: &Rule| json!({ "winner": name(it.winner), "verb": it.verb, "loser": name(it.loser) });
    json!({
        "game": game.name(),
        "shapes": game.shapes().map(name).collect::<Vec<_>>(),
        "rules": game.rules().iter().map(rule).collect::<Vec<_>>(),
        "equilibrium": game.shapes().map(name).zip(game.equilibrium()).collect::<Value>(),
    })
}
