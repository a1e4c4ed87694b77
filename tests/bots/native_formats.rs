//! With no format option, bots play the format that they were written for.

use crate::common::{Sandbox, assert_has};
use crate::{agent, with};
use serde_json::{Value, json};

const PLAYER: &str = "def player(prev_play):\n    return 'R'\n";
const FREECODECAMP: &str = "1,000 rounds (as the bots were written for freeCodeCamp)";

/// The target, the cap and the draw margin in a JSON answer.
fn length(answer: &Value) -> Value {
    let format = &answer["format"];
    json!([format["first_to"][0], format["max_rounds"], format["draw_margin"]])
}

fn overage(sandbox: &Sandbox, run: &str) -> Value {
    let stored: Value = serde_json::from_str(&sandbox.read(&format!("{run}/run.json"))).unwrap();
    stored["bots"]["limits"]["overage"].clone()
}

#[test]
fn a_learner_in_a_freecodecamp_class_has_its_thousand_rounds() {
    let learner = "def player(prev_play, seen=[]):\n    seen.append(prev_play)
    return 'S' if len(seen) < 100 else 'P'\n";
    let sandbox = with(&[
        ("d/learner/RPS.py", learner),
        ("d/ann/RPS.py", PLAYER),
        ("d/bo/RPS.py", &format!("{PLAYER}# bo")),
        ("d/cy/RPS.py", &format!("{PLAYER}# cy")),
    ]);
    let output = sandbox.ok("tournament d --class --matches 1 --out run");
    let first = &sandbox.rows("run/standings.csv")[0];
    assert_eq!([&first["strategy"], &first["wins"]], ["learner", "3"]);
    assert_has(&output.stdout, FREECODECAMP);
    assert!(!output.stderr.contains("written for"), "{}", output.stderr);
    let stored = sandbox.ok("report run --json").json();
    assert_eq!(stored["format_reason"], "the bots were written for freeCodeCamp");
    assert_has(&sandbox.read("run/report.html"), FREECODECAMP);
}

#[test]
fn every_command_plays_the_bots_own_format_and_says_why() {
    let sandbox = with(&[("RPS.py", PLAYER)]);
    for command in [
        "match RPS.py copy",
        "compare RPS.py copy --matches 1",
        "study copy --against RPS.py --matches 1",
        "evolve --against RPS.py --budget 20",
    ] {
        assert_has(&sandbox.ok(command).stdout.replace('\n', " "), FREECODECAMP);
    }
    let noisy = sandbox.ok("match RPS.py copy --noise 0.5 --json").json();
    assert_eq!((length(&noisy), &noisy["format"]["noise"]), (json!([null, 1000, 0]), &json!(0.5)));
    assert!(noisy["format_reason"].is_string());
    let chosen = sandbox.ok("match RPS.py copy --first-to 3 --json").json();
    assert_eq!((length(&chosen), &chosen["format_reason"]), (json!([3, 100, 0]), &Value::Null));
}

#[test]
fn a_mixed_field_plays_the_format_of_most_and_keeps_kaggles_overage() {
    let slow = agent("if step == 5: time.sleep(1.2)");
    let udacity = "class Mine:\n    def move(self): return 'rock'\n";
    let sandbox =
        with(&[("k.py", &agent("pass")), ("slow.py", &slow), ("f.py", PLAYER), ("u.py", udacity)]);
    for (field, format, seconds) in [
        ("u.py copy", json!([20, 100, 0]), 0.0),
        ("slow.py u.py", json!([null, 999, 19]), 60.0),
        ("k.py twin=k.py f.py", json!([null, 999, 19]), 60.0),
        ("k.py f.py", json!([null, 1000, 0]), 60.0),
        ("k.py copy --move-timeout 9", json!([null, 999, 19]), 0.0),
    ] {
        let command = format!("tournament {field} --matches 1 --fail-on-forfeit");
        let results = sandbox.ok(&format!("{command} --out run --force --json")).json();
        assert_eq!(
            (length(&results), overage(&sandbox, "run")),
            (format, json!(seconds)),
            "{field}"
        );
    }
}

#[test]
fn a_stored_run_keeps_its_format_when_late_work_changes_the_mix() {
    let sandbox = with(&[("d/ann.py", PLAYER), ("d/bo.py", PLAYER)]);
    let play = |more: &str| sandbox.ok(&format!("tournament d --class --matches 1 --json {more}"));
    play("--out run");
    // Release 1.1 stored this for a command with no format option.
    play("--out old --first-to 20");
    let page = sandbox.read("old/report.html");
    assert_has(&page, "roshambo tournament d --matches 1 --first-to 20");
    for late in ["cy", "di", "ed"] {
        sandbox.write(&format!("d/{late}.py"), agent("pass"));
    }
    for (run, format) in [("run", json!([null, 1000, 0])), ("old", json!([20, 100, 0]))] {
        let again = play(&format!("--out {run}"));
        assert_has(&again.stderr, "1 match is already stored");
        assert_eq!((length(&again.json()), overage(&sandbox, run)), (format.clone(), json!(0.0)));
        let resumed = sandbox.ok(&format!("tournament --resume {run} --json")).json();
        assert_eq!(length(&resumed), format);
        assert_has(&resumed["format_reason"].to_string(), "with --force its bots play 999 rounds");
    }
}

#[test]
fn all_cells_of_a_grid_have_one_format_also_those_that_are_added() {
    let sandbox = with(&[("d/f.py", PLAYER)]);
    let grid = |vary| {
        let grid =
            sandbox.ok(&format!("tournament d copy clever {vary} --matches 1 --json")).json();
        Vec::from_iter(grid["cells"].as_array().unwrap().iter().map(length))
    };
    let thousand = json!([null, 1000, 0]);
    assert_eq!(grid("--vary game=rpsls,rps --out games"), vec![thousand.clone(); 2]);
    assert_eq!(grid("--vary noise=0 --out noise"), vec![thousand.clone(); 1]);
    sandbox.write("d/f.py", agent("pass"));
    assert_eq!(grid("--vary noise=0,0.1 --out noise"), vec![thousand; 2]);
    assert_has(&sandbox.read("noise/report.html"), "the run began so");
}
