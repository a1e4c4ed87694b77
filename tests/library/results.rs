//! `results/` is what the program gives today.

use crate::common::{Row, Sandbox, project};
use crate::{number, pair};

const REMEDY: &str = "results/ is stale: run scripts/reference-results";

fn stored(tournament: &str, file: &str) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(project(&format!("results/{tournament}/{file}"))).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// A pair's row does not depend on who else entered, so one opponent for every built-in is a fair
/// sample. This one is random enough to draw out all of a strategy's play, and answers that play.
fn replay_a_pair_of_each(tournament: &str) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("tournament all --against regret --game {tournament} --out run"));
    let pairs = stored(tournament, "pairs.csv");
    for row in sandbox.rows("run/pairs.csv").iter().filter(|row| row["strategy"] != row["opponent"])
    {
        assert_eq!(pair(&pairs, &row["strategy"], &row["opponent"]), row, "{REMEDY}");
    }
    for file in ["standings.csv", "ratings.csv"] {
        let (now, then) = (sandbox.rows(&format!("run/{file}")), stored(tournament, file));
        assert!(now.len() == then.len() && now[0].keys().eq(then[0].keys()), "{REMEDY}");
    }
}

#[test]
fn rps_is_current() {
    replay_a_pair_of_each("rps");
}

#[test]
fn rpsls_is_current() {
    replay_a_pair_of_each("rpsls");
}

#[test]
fn the_champion_wins_every_tournament() {
    for tournament in ["rps", "rpsls", "competition", "benchmark"] {
        assert_eq!(stored(tournament, "standings.csv")[0]["strategy"], "champion", "{tournament}");
    }
}

#[test]
fn the_champion_beats_greenberg_in_the_benchmark() {
    let ratings = stored("benchmark", "ratings.csv");
    let score = |name| {
        number(ratings.iter().find(|row| row["strategy"] == name).unwrap(), "aggregate_score")
    };
    assert!(score("champion") >= score("openspiel:greenberg") + 10.0);
    let pairs = stored("benchmark", "pairs.csv");
    assert!(number(pair(&pairs, "champion", "openspiel:greenberg"), "mean_margin") > 0.0);
}
