//! The `solve` command.

use super::Console;
use super::options::{FormatOptions, GameOption};
use crate::analysis::exact::{self, Odds, Opponent};
use crate::bot;
use crate::error::{Error, Result};
use crate::game::Format;
use crate::report::terminal::{table, wrapped};
use crate::strategy::{Entrant, Form, Table};
use crate::text::printable;
use crate::tournament::Points;
use crate::tournament::spec::Scope;
use serde_json::json;

const EXAMPLES: &str = "Examples:
  roshambo solve copy predictive                  exact odds, with no simulation
  roshambo solve mine.csv                         the most that any opponent can get against it
  roshambo solve random random --preset handicap  what needing 3 wins against 5 is worth
  roshambo solve copy mine.xlsx --rounds 1000 --noise 0.05";

const BEST: &str = "the best opponent";

/// Work out the exact odds of two table strategies, or of one against its best opponent
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A table file, or a built-in strategy that the last round decides, such as copy
    #[arg(value_name = "A")]
    first: String,
    /// Another [default: the opponent that expects most points from A]
    #[arg(value_name = "B")]
    second: Option<String>,
    #[command(flatten)]
    game: GameOption,
    /// The points for a match that is won, drawn and lost
    #[arg(long, value_name = "W,D,L", default_value = "2,1,0", allow_hyphen_values = true)]
    points: Points,
    #[command(flatten)]
    format: FormatOptions,
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    let game = args.game.load()?;
    let format = args.format.format(Format::default(), console)?;
    let bots = bot::Settings::default();
    let scope = Scope::new(&game, &bots);
    let first = scope.resolve_one(&args.first)?;
    let second = args.second.map(|spec| scope.resolve_one(&spec)).transpose()?;
    let (mine, theirs) = (table_of(&first)?, second.as_ref().map(table_of).transpose()?);
    let opponent = theirs.map_or(Opponent::Best(args.points), Opponent::Table);
    let odds = exact::solve(&game, &format, mine, opponent)?;
    let points = odds.points(&args.points);

    if console.json {
        console.say_json(&json!({
            "strategy": first.name(),
            "opponent": second.as_ref().map(Entrant::name),
            "game": game.name(),
            "format": format,
            "p_win": odds.p_win,
            "p_draw": odds.p_draw,
            "p_loss": odds.p_loss,
            "mean_rounds": odds.mean_rounds,
            "points_per_match": points[0],
            "opponent_points_per_match": points[1],
        }));
        return Ok(());
    }
    let names @ [a, b] = [first.name(), second.as_ref().map_or(BEST, Entrant::name)];
    console.say(printable(&format!("{a} against {b}: game {}, {format}", game.name())));
    console.say(format_args!("\n{}\n", odds_table(names, &odds, points)));
    console.say(format_args!("A match lasts {:.6} rounds on average.", odds.mean_rounds));
    if second.is_none() {
        let meaning = format!(
            "No opponent can expect more than {:.6} points a match from {a}. The best one knows \
             its table, the score and the round, but not what the dice will say.",
            points[1]
        );
        console.say(wrapped(&printable(&meaning), console.width()));
    }
    Ok(())
}

fn table_of(entrant: &Entrant) -> Result<&Table> {
    let reason = match &entrant.form {
        Form::Table(table) => return Ok(table),
        Form::Program(_) => "is a program, whose moves cannot be worked out in advance",
        Form::Counter(_) | Form::Code(_) => "depends on more than the last round",
    };
    Err(Error::input(format!(
        "only table strategies can be solved exactly, and {} {reason}; \
         estimate its odds with `roshambo tournament`",
        entrant.name()
    )))
}

fn odds_table(names: [&str; 2], odds: &Odds, points: [f64; 2]) -> String {
    let chances = [[odds.p_win, odds.p_draw, odds.p_loss], [odds.p_loss, odds.p_draw, odds.p_win]];
    let rows = [0, 1].map(|side| {
        let [win, draw, loss] = chances[side].map(probability);
        vec![names[side].into(), win, draw, loss, format!("{:.6}", points[side])]
    });
    table(&["<strategy", "P(win)", "P(draw)", "P(loss)", "points per match"], rows)
}

/// Nine decimals, but a tiny chance is not shown as none.
fn probability(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-6 { format!("{chance:.3e}") } else { format!("{chance:.9}") }
}
