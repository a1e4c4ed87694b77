use crate::common::{Row, Sandbox, python_with};
use crate::{number, pair};

/// Mean margins over 1000 matches of 1000 rounds, from Lanctot et al. 2023, "Population-based
/// Evaluation in Repeated Rock-Paper-Scissors as a Benchmark for Multiagent Reinforcement Learning".
const PUBLISHED: &str = include_str!("classic-margins.csv");

fn published() -> impl Iterator<Item = (&'static str, &'static str, f64)> {
    PUBLISHED.lines().skip(1).map(|line| {
        let cells: Vec<_> = line.split(',').collect();
        (cells[0], cells[1], cells[2].parse().unwrap())
    })
}

fn our_name(bot: &str) -> String {
    bot.to_lowercase().replace("randbot", "random")
}

/// Whether a row is within sampling error of a published margin. A pair that involves no chance has
/// no spread, and so must match exactly.
fn agrees(row: &Row, margin: f64) -> bool {
    let error = number(row, "margin_sd") * (1.0 / number(row, "matches") + 1.0 / 1000.0).sqrt();
    (number(row, "mean_margin") - margin).abs() <= 4.5 * error
}

#[test]
fn margins_agree_with_the_published_table() {
    let sandbox = Sandbox::new();
    let play = |entrant: &str, against: &str, matches: u32| {
        let settings = format!("--rounds 1000 --matches {matches} --out run --force");
        sandbox.ok(&format!("tournament {entrant} --against {against} {settings}"));
        sandbox.rows("run/pairs.csv")
    };
    let pairs = play("classic", "classic", 100);
    assert_eq!(published().count(), 24 * 24);
    for (bot, opponent, margin) in published() {
        let (bot, opponent) = (&our_name(bot), &our_name(opponent));
        if !agrees(pair(&pairs, bot, opponent), margin) {
            // Some pairs have rare routs, which 100 matches can miss.
            let longer = play(bot, opponent, 2000);
            let row = pair(&longer, bot, opponent);
            assert!(agrees(row, margin), "{row:?} is not near {margin}");
        }
    }
}

#[test]
fn each_plays_like_its_namesake_in_openspiel() {
    if python_with("pyspiel").is_none() {
        return;
    }
    let bots: Vec<_> =
        published().filter(|it| it.0 == it.1).map(|it| it.0.to_lowercase()).collect();
    let namesakes: Vec<_> = bots.iter().map(|bot| format!("openspiel:{bot}")).collect();
    let sandbox = Sandbox::new();
    let field = "--against de-bruijn --against markov --rounds 1000";
    sandbox.ok(&format!("tournament classic {field} --matches 200 --out ours"));
    sandbox.ok(&format!("tournament {} {field} --matches 4 --out theirs", namesakes.join(" ")));
    let (ours, theirs) = (sandbox.rows("ours/pairs.csv"), sandbox.rows("theirs/pairs.csv"));
    for (bot, namesake) in bots.iter().zip(&namesakes) {
        for opponent in ["de-bruijn", "markov"] {
            let (ours, theirs) =
                (pair(&ours, &our_name(bot), opponent), pair(&theirs, namesake, opponent));
            let error = number(ours, "margin_sd") * (1.0 / 200.0 + 1.0 / 4.0_f64).sqrt();
            let gap = number(ours, "mean_margin") - number(theirs, "mean_margin");
            assert!(gap.abs() <= 4.5 * error, "{bot} against {opponent} is off by {gap}");
        }
    }
}
