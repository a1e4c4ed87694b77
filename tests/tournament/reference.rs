//! Results against figures that were found independently of this engine.

use crate::BASIC;
use crate::common::{Sandbox, number, pair_row, project};

const MATCHES: f64 = 200_000.0;
/// Wide enough for a few hundred comparisons.
const SIGMAS: f64 = 4.5;

#[track_caller]
fn assert_share(seen: f64, expected: f64, effective_matches: f64, what: &str) {
    let error = (expected * (1.0 - expected) / effective_matches).sqrt();
    assert!(
        (seen - expected).abs() <= SIGMAS * error + 2.0 / MATCHES,
        "{what}: {seen} for {expected}"
    );
}

/// A length from 1 to the cap has a standard deviation of under half the cap.
#[track_caller]
fn assert_length(seen: f64, expected: f64, cap: f64, what: &str) {
    assert!(
        (seen - expected).abs() <= SIGMAS * cap / 2.0 / MATCHES.sqrt(),
        "{what}: {seen} for {expected}"
    );
}

/// The fixture holds 4,000,000 matches a pair from a separate, naive implementation.
#[test]
fn the_basic_strategies_agree_with_a_naive_implementation() {
    let sandbox = Sandbox::new();
    let reference = sandbox.rows(project("tests/fixtures/basic-strategies.csv").to_str().unwrap());
    assert_eq!(reference.len(), 30);
    for expected in reference {
        let [game, first_to, cap] = ["game", "first_to", "max_rounds"].map(|key| &expected[key]);
        let out = format!("{game}-{first_to}");
        if !sandbox.path(&out).exists() {
            sandbox.ok(&format!(
                "tournament {BASIC} --game {game} --first-to {first_to} --max-rounds {cap} --matches {MATCHES} --out {out}"
            ));
        }
        let seen = pair_row(&sandbox, &out, &expected["strategy"], &expected["opponent"]);
        let (theirs, what) = (number(&expected, "matches"), format!("{expected:?}"));
        let per_match =
            |column| (number(&seen, column) / MATCHES, number(&expected, column) / theirs);
        for (seen, expected) in ["wins", "draws", "losses"].map(per_match) {
            assert_share(seen, expected, 1.0 / (1.0 / MATCHES + 1.0 / theirs), &what);
        }
        let (seen, expected) = per_match("rounds");
        assert_length(seen, expected, cap.parse().unwrap(), &what);
    }
}

#[test]
fn table_strategies_agree_with_exact_odds() {
    let cases = [
        ("rps", 20, 100, "random random", 0.499999999787, 4.26480898878e-10, 52.4777587412),
        ("rps", 20, 100, "copy copy", 0.333333333333, 0.333333333333, 59.3333333333),
        ("rps", 20, 100, "copy predictive", 1.0, 0.0, 21.0),
        ("rps", 20, 100, "predictive predictive", 0.5, 0.0, 20.5),
        ("rps", 3, 5, "random random", 0.395061728395, 0.20987654321, 4.7037037037),
        ("rps", 3, 5, "copy copy", 0.333333333333, 0.333333333333, 5.0),
        ("rps", 3, 5, "copy predictive", 0.979423868313, 0.0164609053498, 3.88888888889),
        ("rps", 3, 5, "predictive predictive", 0.497942386831, 0.00411522633745, 3.44444444444),
        ("rpsls", 20, 100, "random random", 0.5, 0.0, 43.731465619),
        ("rpsls", 20, 100, "copy copy", 0.4, 0.2, 51.2),
        ("rpsls", 20, 100, "copy predictive", 1.0, 0.0, 23.9722223282),
        ("rpsls", 20, 100, "predictive predictive", 0.5, 0.0, 31.9197942208),
        ("rpsls", 3, 5, "random random", 0.41024, 0.17952, 4.5136),
        ("rpsls", 3, 5, "copy copy", 0.4, 0.2, 5.0),
        ("rpsls", 3, 5, "copy predictive", 0.96104, 0.03432, 4.05),
        ("rpsls", 3, 5, "predictive predictive", 0.48404, 0.03192, 3.75),
    ];
    let sandbox = Sandbox::new();
    for (game, first_to, cap, pair, win, draw, rounds) in cases {
        let pair = pair.replace(' ', " b=");
        let what = format!("a={pair} --game {game} --first-to {first_to} --max-rounds {cap}");
        sandbox.ok(&format!("tournament {what} --matches {MATCHES} --out run --force"));
        let seen = pair_row(&sandbox, "run", "a", "b");
        assert_share(number(&seen, "wins") / MATCHES, win, MATCHES, &what);
        assert_share(number(&seen, "draws") / MATCHES, draw, MATCHES, &what);
        assert_length(number(&seen, "rounds") / MATCHES, rounds, cap.into(), &what);
    }
}

#[test]
fn noise_replaces_moves_at_the_stated_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("rock.csv", "mine,theirs,rock,paper,scissors\nstart,start,1,0,0\n*,*,1,0,0\n");
    sandbox.ok(&format!(
        "tournament a=rock.csv b=rock.csv --rounds 1 --noise 0.3 --matches {MATCHES} --out run"
    ));
    // Each side plays rock, paper and scissors with 0.8, 0.1 and 0.1.
    let seen = pair_row(&sandbox, "run", "a", "b");
    assert_share(number(&seen, "draws") / MATCHES, 0.64 + 0.01 + 0.01, MATCHES, "draws");
    assert_share(number(&seen, "wins") / MATCHES, 0.08 + 0.08 + 0.01, MATCHES, "wins");
}
