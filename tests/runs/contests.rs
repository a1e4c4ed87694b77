//! Nobody in a contest can know the dice.

use crate::common::{Sandbox, assert_has, number, pair_row};
use serde_json::Value;

const ROUNDS: f64 = 60.0;
const OPTIONS: &str = "--rounds 60 --matches 1 --save-moves";

fn playing(shapes: &[usize]) -> String {
    format!(
        "def agent(observation, configuration):\n    return ({shapes:?} * 60)[observation.step]\n"
    )
}

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann.py", playing(&[0]));
    sandbox.write("class/bo.py", playing(&[1]));
    sandbox
}

/// A bot that beats each move that `random` made against ann in a run.
fn cheat(sandbox: &Sandbox, run: &str) -> String {
    let replay = sandbox.ok(&format!("match random ann --run {run} --json")).json();
    let beat = |round: &Value| ["scissors", "rock", "paper"].iter().position(|it| round[0] == *it);
    playing(&Vec::from_iter(replay["rounds"].as_array().unwrap().iter().filter_map(beat)))
}

fn won_from_random(sandbox: &Sandbox, run: &str) -> f64 {
    number(&pair_row(sandbox, run, "ann", "random"), "rounds_won")
}

fn seed(sandbox: &Sandbox, arguments: &str) -> u64 {
    let command = format!("tournament {arguments} --rounds 2 --matches 1 --no-save --json");
    sandbox.ok(&command).json()["seed"].as_u64().unwrap()
}

#[test]
fn a_contest_draws_its_seed_and_one_authors_work_keeps_zero() {
    let sandbox = class();
    sandbox.write("one/ann.py", playing(&[0]));
    sandbox.write("table.csv", "mine,theirs,rock,paper,scissors\n*,*,1,1,1\n");
    let contests = ["class/ann.py class/bo.py", "'class/*.py'", "one random", "class --class"];
    let mut seeds = Vec::from_iter(contests.map(|contest| seed(&sandbox, contest)));
    seeds.push(0);
    seeds.sort_unstable();
    seeds.dedup();
    assert_eq!(seeds.len(), contests.len() + 1);
    for alone in [
        "core",
        "table.csv core",
        "'*.csv' core",
        "class/ann.py twin=class/ann.py table.csv --against core",
    ] {
        assert_eq!(seed(&sandbox, alone), 0, "{alone}");
    }
    assert_eq!(seed(&sandbox, "class --seed 0"), 0);
}

#[test]
fn the_seed_that_is_shown_repeats_the_contest() {
    let sandbox = class();
    let output = sandbox.ok(&format!("tournament class random {OPTIONS} --out run --json"));
    let seed = &output.json()["seed"];
    assert!(!output.stderr.contains(&seed.to_string()), "it is not told before the end");
    assert_has(&sandbox.read("run/report.html"), &seed.to_string());
    sandbox.ok(&format!("tournament class random {OPTIONS} --seed {seed} --out again"));
    sandbox.assert_same_csvs("run", "again");
    let stderr = sandbox.ok(&format!("tournament class random {OPTIONS} --out run")).stderr;
    assert_has(&stderr, "Nothing to play");
}

#[test]
fn mended_work_cannot_use_the_seed_that_was_shown() {
    let command = format!("tournament class --class random {OPTIONS}");
    for again in [
        "COMMAND --out run",
        "COMMAND --seed random --out run",
        "COMMAND --seed SEED --out run",
        "tournament --resume run",
    ] {
        let sandbox = class();
        let seed = sandbox.ok(&format!("{command} --out run --json")).json()["seed"].to_string();
        let (first_moves, kept) =
            (sandbox.read("run/moves.csv"), pair_row(&sandbox, "run", "bo", "random"));
        sandbox.write("class/ann.py", cheat(&sandbox, "run"));
        sandbox.ok(&format!("{command} --seed {seed} --out known"));
        assert_eq!(won_from_random(&sandbox, "known"), ROUNDS, "the cheat works on known dice");

        let again = again.replace("COMMAND", &command).replace("SEED", &seed);
        let output = sandbox.ok(&again);
        assert_has(&output.stderr, "2 matches in 2 pairs");
        assert_has(&output.stdout, "The pairs of ann have dice of their own");
        let won = won_from_random(&sandbox, "run");
        assert!(won < 0.8 * ROUNDS, "{again}");
        assert_eq!(pair_row(&sandbox, "run", "bo", "random"), kept);
        let replay = sandbox.ok("match ann random --run run --json").json();
        assert!(replay["rounds_won"].as_f64() == Some(won) && replay["differs_from_run"] == false);
        assert_has(&sandbox.ok(&again).stderr, "Nothing to play");

        sandbox.write("class/ann.py", playing(&[0]));
        assert_has(&sandbox.ok(&again).stderr, "Nothing to play");
        assert_eq!(sandbox.read("run/moves.csv"), first_moves, "the first version has returned");
    }
}

#[test]
fn a_change_to_a_file_that_a_bot_reads_gives_it_new_dice_each_time() {
    let sandbox = class();
    sandbox.write("class/ann.py", "from plan import agent as planned\ndef agent(observation, configuration):\n    return planned(observation, configuration)\n");
    sandbox.write("class/plan.py", playing(&[0]));
    let command = format!("tournament class/ann.py class/bo.py random {OPTIONS} --out run");
    sandbox.ok(&command);
    for _ in 0..2 {
        sandbox.write("class/plan.py", cheat(&sandbox, "run"));
        sandbox.ok(&command);
        assert!(won_from_random(&sandbox, "run") < 0.8 * ROUNDS);
    }
}

#[test]
fn a_bot_that_makes_a_run_a_contest_does_not_get_seed_zero() {
    let sandbox = class();
    sandbox.ok(&format!("tournament class/ann.py random {OPTIONS} --out alone"));
    sandbox.write("class/ann.py", cheat(&sandbox, "alone"));
    sandbox.ok(&format!("tournament class/bo.py random {OPTIONS} --out run"));
    assert_has(&sandbox.ok("tournament --resume run class/ann.py").stderr, "2 matches in 2 pairs");
    assert!(won_from_random(&sandbox, "run") < 0.8 * ROUNDS);
}

#[test]
fn a_seed_that_was_given_decides_late_work_too() {
    let sandbox = class();
    sandbox.ok(&format!("tournament class/bo.py random {OPTIONS} --seed 7 --out run"));
    sandbox.ok("tournament --resume run class/ann.py");
    sandbox.ok(&format!("tournament class random {OPTIONS} --seed 7 --out whole"));
    sandbox.assert_same_csvs("run", "whole");
}

#[test]
fn shards_of_a_contest_share_a_drawn_seed_that_later_work_does_not_get() {
    let sandbox = class();
    let command = format!("tournament class random {OPTIONS}");
    assert_has(&sandbox.refused(&format!("{command} --shard 1/2 --out 1")), "--drawn-seed");
    assert!(!sandbox.path("1").exists());
    for part in 1..=2 {
        sandbox.ok(&format!("{command} --shard {part}/2 --drawn-seed 99 --out {part}"));
    }
    assert_eq!(sandbox.ok("merge [12] --out run --json").json()["seed"], 99);
    sandbox.write("class/ann.py", cheat(&sandbox, "run"));
    sandbox.ok("tournament --resume run");
    assert!(won_from_random(&sandbox, "run") < 0.8 * ROUNDS);
}

#[test]
fn a_grid_draws_one_seed_and_gives_it_to_no_later_cell() {
    let sandbox = class();
    let seeds = |margins: &str| {
        let command = format!("tournament class random {OPTIONS} --vary draw-margin={margins}");
        let grid = sandbox.ok(&format!("{command} --out grid --json")).json();
        Vec::from_iter(grid["cells"].as_array().unwrap().iter().map(|cell| cell["seed"].clone()))
    };
    let first = seeds("0,1");
    assert!(first[0] == first[1] && first[0] != 0);
    sandbox.write("class/ann.py", cheat(&sandbox, "grid/cells/draw-margin=0"));
    assert_eq!(seeds("0,1,2")[..2], first);
    for margin in 0..3 {
        assert!(
            won_from_random(&sandbox, &format!("grid/cells/draw-margin={margin}")) < 0.8 * ROUNDS
        );
    }
}
