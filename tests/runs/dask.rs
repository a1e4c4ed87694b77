//! The Dask driver, on real local clusters.

use crate::common::{BINARY, Output, Sandbox, assert_has, project, python_with};
use std::process::Command;

/// Runs the driver, under one of this folder's scripts if it is to have a cluster of its own.
fn drive(sandbox: &Sandbox, cluster: Option<&str>, arguments: &str) -> Option<Output> {
    let mut command = Command::new(python_with("distributed")?);
    command.args(cluster.map(|script| project(&format!("tests/runs/{script}"))));
    command.arg(project("scripts/dask-tournament")).args(["--roshambo", BINARY]);
    command.args(arguments.split(' ')).current_dir(sandbox.path(""));
    Some(command.output().unwrap().into())
}

#[test]
fn a_cluster_that_loses_a_worker_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bots/a.py",
        "import random\nimport habit\n\ndef agent(o, c):\n    return random.choice(habit.MOVES)\n",
    );
    sandbox.write("bots/habit.py", "MOVES = [0, 0, 2]\n");
    sandbox.write(
        "plans/league.toml",
        "strategies = ['core', '../bots/a.py']\nmatches = 60\nsave-matches = true\n",
    );
    let arguments = "--shards 6 --out cluster --config plans/league.toml";
    let Some(output) = drive(&sandbox, Some("lose_a_worker.py"), arguments) else { return };
    assert_has(&output.expect(0).stdout, "killed a worker");

    sandbox.ok("tournament --config plans/league.toml --out whole");
    sandbox.assert_same_csvs("cluster", "whole");
    assert_eq!(sandbox.names(""), ["bots", "cluster", "plans", "whole"]);
    sandbox.ok("match a clever --run cluster --index 7");
}

#[test]
fn a_grid_travels_with_its_games_and_resumes_here() {
    let sandbox = Sandbox::new();
    sandbox.write("games/well.csv", include_str!("../../examples/games/well.csv"));
    let grid = "core --matches 40 --vary game=rps,games/well.csv --vary noise=0,0.1";
    let arguments = format!("{grid} --shards 2 --workers 1 --out cluster");
    let Some(output) = drive(&sandbox, None, &arguments) else { return };
    output.expect(0);
    sandbox.ok(&format!("tournament {grid} --out whole"));
    sandbox.assert_same_csvs("cluster", "whole");
    assert_has(&sandbox.ok("tournament --resume cluster --vary noise=1").stderr, "in 2 cells");
}

#[test]
fn failing_on_a_forfeit_waits_for_the_merged_run() {
    let sandbox = Sandbox::new();
    sandbox.write("bots/a.py", "def agent(o, c):\n    return 7 if o.step == 150 else 0\n");
    let arguments =
        "bots copy --rounds 160 --matches 2 --shards 2 --workers 1 --out cluster --fail-on-forfeit";
    let Some(output) = drive(&sandbox, None, arguments) else { return };
    assert_has(&output.expect(1).stderr, "an entrant forfeited");
    assert_eq!(sandbox.rows("cluster/faults.csv").len(), 2);
}

#[test]
fn with_no_workers_it_says_so_and_gives_up() {
    let sandbox = Sandbox::new();
    let arguments = "core --out cluster --wait 0.2";
    let Some(output) = drive(&sandbox, Some("empty_cluster.py"), arguments) else { return };
    assert_has(&output.expect(1).stderr, "has no workers: start some");
    assert_eq!(sandbox.names(""), [""; 0]);
}

#[test]
fn with_workers_on_another_python_it_says_so_and_gives_up() {
    let sandbox = Sandbox::new();
    let Some(output) = drive(&sandbox, Some("other_python.py"), "core --out cluster") else {
        return;
    };
    assert_has(&output.expect(1).stderr, "has Python 3.9, and this driver has 3.");
}

#[cfg(target_os = "linux")]
#[test]
fn a_random_seed_is_hidden_from_local_bots() {
    let sandbox = Sandbox::new();
    let bot = format!(
        "import glob
try:
    SEEN = [open(it).read() for it in glob.glob({:?})]
except OSError:
    SEEN = []

def agent(o, c):
    return 1 if SEEN else 0
",
        sandbox.path("cluster.shards-*/seed")
    );
    sandbox.write("bots/curious.py", bot);
    if sandbox.ok("tournament bots copy --matches 1").stderr.contains("this system cannot") {
        return crate::common::skip("Landlock").unwrap_or_default();
    }
    let wins = |options: &str| {
        let arguments = format!(
            "bots/curious.py rockbot --matches 2 --seed random --shards 2 --workers 1 --out cluster --force --bot-read {}{options}",
            sandbox.path("").display()
        );
        drive(&sandbox, None, &arguments)?.expect(0);
        Some(crate::common::pair_row(&sandbox, "cluster", "curious", "rockbot")["wins"].clone())
    };
    let Some(confined) = wins("") else { return };
    assert_eq!([confined, wins(" --unconfined").unwrap()], ["0", "2"]);
}
