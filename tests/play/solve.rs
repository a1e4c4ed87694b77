//! The `solve` and `rules` commands.

use crate::common::assert_has;
use crate::sandbox;

#[test]
fn the_side_that_needs_three_wins_against_five_wins_99_in_128() {
    let sandbox = sandbox();
    let exact = sandbox.ok("solve random random --preset handicap --json").json();
    assert!((exact["p_win"].as_f64().unwrap() - 99.0 / 128.0).abs() < 1e-12);

    let options = "--preset handicap --max-rounds none --matches 100000 --save-matches --out run";
    sandbox.ok(&format!("tournament a=random b=random {options}"));
    let rows: Vec<_> =
        sandbox.rows("run/matches.csv").into_iter().filter(|row| row["strategy"] == "a").collect();
    // The name that sorts first needs three in the even matches.
    let favourites =
        rows.iter().zip(["win", "loss"].iter().cycle()).filter(|(row, won)| row["result"] == **won);
    let share = favourites.count() as f64 / 100_000.0;
    assert!((share - 99.0 / 128.0).abs() < 4.0 * 0.00133, "{share}");
}

#[test]
fn one_table_meets_its_best_opponent() {
    let odds = sandbox().ok("solve rock.csv --json").json();
    assert_eq!((odds["p_loss"].as_f64(), odds["mean_rounds"].as_f64()), (Some(1.0), Some(20.0)));
    assert_has(&sandbox().ok("solve nash --game well.csv").stdout, "more than 1.000000 points");
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("clever copy", "clever depends on more than the last round"),
        ("copy markov", "roshambo tournament"),
        ("copy copy --max-rounds none", "--max-rounds"),
        ("copy copy --rounds 10000000", "too large"),
        ("copy --first-to 1000000 --max-rounds 10000000", "too large"),
        ("copy copy --game 101 --noise 0.1", "too large"),
    ] {
        assert_has(&sandbox().refused(&format!("solve {arguments}")), reason);
    }
}

#[test]
fn with_the_well_nash_never_plays_rock() {
    let sandbox = sandbox();
    let rules = sandbox.ok("rules --game well.csv --json").json();
    assert_eq!(rules["equilibrium"]["rock"], 0.0);
    for shape in ["paper", "scissors", "well"] {
        assert!((rules["equilibrium"][shape].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-14);
    }
    let played = sandbox.ok("match nash random --game well.csv --rounds 500 --json").json();
    assert!(played["rounds"].as_array().unwrap().iter().all(|round| round[0] != "rock"));
    assert_has(&sandbox.ok("rules rpsls").stdout, "Spock smashes scissors and vaporizes rock");
}
