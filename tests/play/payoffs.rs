//! Games whose rounds are not all worth the same.

use crate::common::{Sandbox, assert_has, number, pair_row};
use crate::files::played;
use serde_json::json;

const HEAVY_ROCK: &str = include_str!("../../examples/games/heavy-rock.csv");

fn sandbox() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.write("heavy.csv", HEAVY_ROCK);
    sandbox.write("odd.csv", HEAVY_ROCK.replace("paper,1", "paper,0.25"));
    sandbox
}

#[test]
fn a_weighted_game_is_the_same_in_every_layout() {
    let sandbox = sandbox();
    let rules = sandbox.ok("rules heavy.csv --json");
    for (shape, chance) in [("rock", 0.25), ("paper", 0.5), ("scissors", 0.25)] {
        assert!((rules.json()["equilibrium"][shape].as_f64().unwrap() - chance).abs() < 1e-12);
    }
    let wanted = played(&sandbox, "regret nash --game heavy.csv");
    for text in [
        "winner;loser;Payoff\nrock;scissors;2,00\npaper;rock;\nscissors;paper;1\n",
        ",rock,paper,scissors\nrock,0,-1,2\npaper,1,0,-1\nscissors,-2,1,0\n",
        ",rock,paper,scissors\nrock,1,0.5,2\npaper,1.5,1,0.5\nscissors,0,1.5,1\n",
        "Rock crushes scissors for 2 points. Paper covers rock. Scissors cut paper (1).",
        r#"{"rock": {"scissors": 2}, "paper": {"rock": 1}, "scissors": {"paper": 1}}"#,
        &rules.stdout,
    ] {
        sandbox.write("it.txt", text);
        let shown = sandbox.ok("rules it.txt --out clean.csv --force").stdout;
        assert_has(&shown, " scissors for 2\n");
        for file in ["it.txt", "clean.csv"] {
            assert_eq!(played(&sandbox, &format!("regret nash --game {file}")), wanted, "{text}");
        }
    }
    for payoff in ["2.001", "1001"] {
        sandbox.write("it.csv", HEAVY_ROCK.replace('2', payoff));
        assert_has(&sandbox.refused("rules it.csv"), "line 2: a payoff is from 0.01 to 1000");
    }
}

#[test]
fn equal_payoffs_give_the_plain_game() {
    let sandbox = sandbox();
    sandbox.write("equal.csv", HEAVY_ROCK.replace('1', "2"));
    for (run, game) in [("a", "rps"), ("b", "equal.csv")] {
        sandbox.ok(&format!(
            "tournament core regret --matches 50 --save-matches --game {game} --out {run}"
        ));
    }
    sandbox.assert_same_csvs("a", "b");
}

#[test]
fn targets_and_margins_are_in_score() {
    let sandbox = sandbox();
    let outcome = |format: &str| {
        let played = sandbox
            .ok(&format!("match rock.csv cycle:start=rock --game heavy.csv {format} --json"))
            .json();
        json!(
            ["result", "rounds_won", "rounds_lost", "score", "opponent_score"]
                .map(|it| &played[it])
        )
    };
    // The rounds go 0, -1, +2 for ever.
    assert_eq!(outcome("--first-to 3"), json!(["win", 2, 2, 4, 2]));
    assert_eq!(outcome("--rounds 6 --draw-margin 1"), json!(["win", 2, 2, 4, 2]));
    assert_eq!(outcome("--rounds 6 --draw-margin 2"), json!(["draw", 2, 2, 4, 2]));
    let shown =
        sandbox.run_with_input("play cycle:start=rock --game heavy.csv --first-to 2", "r\nr\nr\n");
    assert_has(&shown.stdout, "rock crushes scissors for 2.");
    assert_has(&shown.stdout, "wins the match, 2-1 after 3 rounds");

    let compared = sandbox
        .ok("compare rock.csv constant:shape=scissors --metric margin --game heavy.csv")
        .stdout;
    assert_has(&compared, "rock is better");
    let compared = sandbox
        .ok("compare rock.csv constant:shape=scissors --metric margin --game heavy.csv --json")
        .json();
    assert_eq!(compared["a"]["mean"], 2.0, "{compared}");
}

#[cfg(unix)]
#[test]
fn a_forfeit_concedes_the_highest_payoff() {
    let sandbox = sandbox();
    sandbox.write(
        "bot.sh",
        "while read -r word rest; do case $word in new) echo rock;; round) exit;; esac; done\n",
    );
    for (format, rounds, score) in [("--first-to 5", 3, 6), ("--rounds 10", 9, 18)] {
        let played =
            sandbox.run(&format!("match rock.csv bot.sh --game heavy.csv {format} --json")).json();
        assert_eq!(json!([played["rounds_won"], played["score"]]), json!([rounds, score]));
    }
}

#[test]
fn a_stored_run_keeps_its_scores_and_its_payoffs() {
    let sandbox = sandbox();
    let run = "tournament core markov --save-matches --game odd.csv";
    sandbox.ok(&format!("{run} --matches 600 --out whole"));
    sandbox.ok(&format!("{run} --matches 100 --out parts"));
    sandbox.ok(&format!("{run} --matches 600 --out parts"));
    sandbox.ok("report parts");
    sandbox.assert_same_csvs("whole", "parts");

    let pair = pair_row(&sandbox, "parts", "clever", "random");
    let mut matches = sandbox.rows("parts/matches.csv");
    matches.retain(|row| row["strategy"] == "clever" && row["opponent"] == "random");
    let sum = |of: &dyn Fn(&crate::common::Row) -> f64| matches.iter().map(of).sum::<f64>();
    let margin = |row: &crate::common::Row| number(row, "score") - number(row, "opponent_score");
    let mean = sum(&margin) / 600.0;
    assert_eq!(number(&pair, "score"), sum(&|row| number(row, "score")));
    assert_ne!(number(&pair, "score"), number(&pair, "rounds_won"));
    assert!((number(&pair, "mean_margin") - mean).abs() < 1e-6);
    let spread = (sum(&|row| (margin(row) - mean).powi(2)) / 599.0).sqrt();
    assert!((number(&pair, "margin_sd") - spread).abs() < 1e-6);

    sandbox.ok("tournament core --matches 10 --out plain");
    sandbox.ok("report plain parts --out both");
    let stacked = sandbox.rows("both/pairs.csv");
    assert!(stacked.iter().all(|row| row["score"].is_empty() == (row["run"] == "plain")));

    sandbox.write("odd.csv", HEAVY_ROCK);
    assert_has(&sandbox.refused(&format!("{run} --matches 600 --out parts")), "game");
}

#[test]
fn nobody_gains_score_against_nash_and_the_champion_leads() {
    let sandbox = sandbox();
    sandbox.ok("tournament all --game heavy.csv --rounds 300 --matches 16 --out run");
    assert_eq!(sandbox.rows("run/standings.csv")[0]["strategy"], "champion");
    // A round against nash has a variance of at most 2, whatever came before.
    let error = (2.0 * 300.0 / 16.0_f64).sqrt();
    let pairs = sandbox.rows("run/pairs.csv");
    let against = |name: &str| {
        let rows = pairs.iter().filter(|row| row["opponent"] == name);
        rows.map(|row| number(row, "mean_margin")).fold(f64::MIN, f64::max)
    };
    assert!(against("nash") < 4.0 * error, "{}", against("nash"));
    // Even chances are no longer safe: rock gains a third of a point a round.
    assert!(against("random") > 100.0 - 4.0 * error);
}

#[test]
fn learners_reply_by_payoff() {
    let sandbox = sandbox();
    // Paper and the well both beat rock, but the well pays more.
    sandbox.write(
        "it.csv",
        "winner,loser,payoff\npaper,rock,1\nwell,rock,3\npaper,well,1\nrock,x,1\nx,paper,1\n",
    );
    for learner in ["frequency", "clever", "beat-last", "markov", "history", "iocaine", "champion"]
    {
        let rounds =
            &played(&sandbox, &format!("{learner} constant:shape=rock --game it.csv"))["rounds"];
        assert!((40..60).all(|round| rounds[round][0] == "well"), "{learner}: {rounds}");
    }
}
