//! `--resume`, `--no-save` and `--fail-on-forfeit`.

use crate::common::{Sandbox, assert_has, python_with};

const TABLE: &str = "mine,theirs,rock,paper,scissors\nstart,start,1,1,1\n*,*,2,1,1\n";
const GAME: &str = "winner,loser\npaper,rock\nscissors,paper\nrock,scissors\n";
const ROCK: &str = "def agent(observation, configuration):\n    return 0\n";
const CRASH: &str =
    "def agent(observation, configuration):\n    return 1 // (observation.step < 3)\n";

#[test]
fn it_takes_every_setting_and_entrant_from_the_run_wherever_it_is_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("home/mine.csv", TABLE);
    sandbox.write("home/game.csv", GAME);
    sandbox.write("late.csv", TABLE);
    let settings = "--game game.csv --first-to 3,5 --noise 0.1 --seed 9 --points 3,1,0 \
                    --save-matches --csv-style excel --against copy --against x=clever";
    let at_home = |arguments: String| sandbox.run_in("home", &arguments).expect(0);
    at_home(format!("tournament a=mine.csv core {settings} --matches 30 --out ../run"));
    at_home(format!(
        "tournament a=mine.csv core ../late.csv {settings} --against random --matches 40 --out ../whole"
    ));
    std::fs::remove_file(sandbox.path("home/game.csv")).unwrap();

    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
    sandbox.ok("tournament --resume run late.csv --against random");
    assert!(sandbox.rows("run/pairs.csv").iter().all(|row| row["matches"] == "30"));
    sandbox.ok("tournament --resume run --matches 40");
    sandbox.assert_same_csvs("run", "whole");
    assert_has(
        &sandbox.refused("tournament --resume run --noise 0.2"),
        "run cannot be resumed with these options: --noise is 0.1 there",
    );
}

#[test]
fn a_shard_is_resumed_as_that_shard() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --shard 2/3 --out part");
    assert_eq!(sandbox.ok("tournament --resume part --json").json()["shard"], "2/3");
}

#[test]
fn a_folders_bots_stay_those_of_the_run_and_a_mended_one_plays() {
    let Some(_) = python_with("sys") else { return };
    let sandbox = Sandbox::new();
    sandbox.write("class/ann.py", ROCK);
    sandbox.write("class/bob.py", format!("import absent\n{ROCK}"));
    sandbox.write("class/cy.csv", "mine,theirs,rock,paper,scissors\n*,*,x,1,1\n");
    sandbox.ok("tournament class copy --matches 2 --seed 3 --out run");
    let broken = sandbox.read("run/standings.csv");
    sandbox.write("class/late.py", ROCK);
    assert_has(&sandbox.ok("tournament --resume run").stderr, "bob cannot start, and is left out");
    assert_eq!(sandbox.read("run/standings.csv"), broken);

    sandbox.write("class/bob.py", ROCK);
    sandbox.write("class/cy.csv", TABLE);
    sandbox.ok("tournament --resume run class");
    sandbox.ok("tournament class copy --matches 2 --seed 3 --out whole");
    sandbox.assert_same_csvs("run", "whole");
    std::fs::remove_file(sandbox.path("class/ann.py")).unwrap();
    assert_has(&sandbox.refused("tournament --resume run"), "the run's entrant ann: ");
}

#[test]
fn without_it_the_default_number_of_matches_is_announced_and_the_points_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --matches 10 --points 3,1,0 --out m");
    let output = sandbox.ok("tournament core frequency --out m --quiet --json");
    assert_has(&output.stderr, "from 10 to 1,000");
    assert_has(&output.stderr, "--resume m");
    assert_eq!(output.json()["points"]["win"], 3.0);
    assert_eq!(sandbox.ok("tournament core frequency --out m --quiet").stderr, "");
}

#[test]
fn no_save_gives_the_same_results_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let (text, json) = (
        sandbox.ok("tournament core --no-save").stdout,
        sandbox.ok("tournament core --no-save --json").json(),
    );
    assert_eq!(sandbox.names(""), [""; 0]);
    assert!(json["folder"].is_null());
    assert!(!text.contains("The files") && sandbox.ok("tournament core").stdout.starts_with(&text));
    assert_eq!(json["standings"], sandbox.ok("tournament core --json").json()["standings"]);
}

#[test]
fn options_that_contradict_are_refused_and_leave_nothing() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--resume absent", "absent is not a run"),
        ("--resume a --out b", "--resume cannot be used with --out"),
        ("--resume a --force", "--resume cannot be used with --force"),
        ("--no-save --out b", "--no-save cannot be used with --out"),
        ("--no-save --shard 1/2", "--no-save cannot be used with --shard"),
        ("--no-save --save-matches", "--no-save cannot be used with --save-matches"),
    ] {
        assert_has(&sandbox.refused(&format!("tournament {arguments}")), cause);
        assert_eq!(sandbox.names(""), [""; 0]);
    }
}

#[test]
fn fail_on_forfeit_names_those_that_failed_once_the_outputs_are_written() {
    let Some(_) = python_with("sys") else { return };
    let sandbox = Sandbox::new();
    sandbox.write("good.py", ROCK);
    sandbox.write("crash.py", CRASH);
    sandbox.write("class/dead.py", format!("import absent\n{ROCK}"));
    let tournament = |specs: &str| {
        sandbox.run(&format!(
            "tournament core {specs} --matches 2 --out run --force --fail-on-forfeit"
        ))
    };
    tournament("good.py").expect(0);
    for (specs, name) in [("good.py crash.py", "crash"), ("class", "dead")] {
        let output = tournament(specs).expect(1);
        assert_has(&output.stderr, &format!("--fail-on-forfeit: {name} forfeited or could not"));
        assert_has(&output.stdout, "The files are in run");
        assert_has(&sandbox.read("run/faults.csv"), name);
        sandbox.run("tournament --resume run --fail-on-forfeit").expect(1);
        sandbox.ok("tournament --resume run");
    }
}
