//! The `report` command.

use crate::common::{Sandbox, assert_has};
use std::fs;

const OUTPUTS: [&str; 8] = [
    "faults.csv",
    "faults.log",
    "pairs.csv",
    "ratings.csv",
    "report.html",
    "standings.csv",
    "tournament.xlsx",
    "win_probability.csv",
];

/// All that is in a folder besides the stored run, in order.
fn outputs(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let mut names = sandbox.names(folder);
    let stored = [".lock", ".roshambo-written", "journal.txt", "run.json"];
    names.retain(|name| !stored.contains(&name.as_str()));
    names
}

#[test]
fn every_file_is_written_again_with_the_same_bytes() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("tournament basic --out run").stdout;
    let take = |name| {
        let path = sandbox.path("run").join(name);
        let bytes = fs::read(&path).unwrap();
        fs::remove_file(path).map(|()| bytes).unwrap()
    };
    let before = OUTPUTS.map(take);
    sandbox.write("run/.moves.csv.tmp", "left by a kill");
    assert_eq!(sandbox.ok("report run").stdout, text);
    assert_eq!(outputs(&sandbox, "run"), OUTPUTS);
    assert!(OUTPUTS.map(take) == before);
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --out run");
    for name in OUTPUTS {
        fs::remove_file(sandbox.path("run").join(name)).unwrap();
    }
    sandbox.write("run/pairs.csv/in the way", "");
    let output = sandbox.run("report run").expect(1);
    assert_has(&output.stderr, "cannot write pairs.csv in run");
    assert_has(&output.stderr, "`roshambo report run` finishes the job");
    assert_has(&output.stdout, "The best strategy");
    assert_eq!(outputs(&sandbox, "run"), OUTPUTS);
}

#[test]
fn an_unfinished_run_leaves_nothing_that_looks_finished() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament basic --shard 1/2 --out half");
    assert_has(&sandbox.ok("report half").stdout, "Provisional");
    assert_eq!(outputs(&sandbox, "half"), OUTPUTS.map(|name| format!("provisional-{name}")));
    assert_has(&sandbox.read("half/provisional-report.html"), "<h1>Provisional");
    let document = sandbox.ok("report half --json").json();
    assert!(document["provisional"] == true && document["best"].is_null());
}

#[test]
fn a_report_leaves_no_stale_output_and_never_trades_finished_ones_for_provisional() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --save-matches --out a");
    sandbox.ok("tournament basic --out b");
    sandbox.ok("tournament core --save-matches --shard 1/2 --out half");
    sandbox.ok("report a --out copy");
    sandbox.ok("report half --out copy");
    assert_eq!(sandbox.read("copy/matches.csv"), sandbox.read("a/matches.csv"));
    assert_eq!(outputs(&sandbox, "copy").len(), 2 * (OUTPUTS.len() + 1));
    sandbox.ok("report b --out copy");
    assert_eq!(outputs(&sandbox, "copy"), OUTPUTS);
}

#[test]
fn a_run_with_hardly_any_matches_can_be_reported() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament basic --matches 1 --shard 1/10 --out part");
    sandbox.ok("report part");
    let rows = sandbox.rows("part/provisional-standings.csv");
    assert_eq!((rows.len(), rows[4]["points_per_match"].as_str()), (5, ""));
    sandbox.ok("tournament copy clever --matches 1 --shard 1/2 --out none");
    assert_has(&sandbox.ok("report none").stdout, "0 of 1 match played");
}

#[test]
fn several_runs_stack_behind_their_settings() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --out a");
    sandbox.ok("tournament basic --game rpsls --rounds 10 --noise 0.1 --seed 7 --out b");
    sandbox.ok("report a --out all");
    sandbox.ok("report a b --out all");
    let stacked = ["faults.csv", "pairs.csv", "ratings.csv", "standings.csv", "tournament.xlsx"];
    assert_eq!(outputs(&sandbox, "all"), stacked);
    for file in ["standings.csv", "pairs.csv", "ratings.csv"] {
        let lines = |run: &str, settings: &str| -> Vec<_> {
            let text = sandbox.read(&format!("{run}/{file}"));
            text.lines().skip(1).map(|line| format!("{settings}{line}")).collect()
        };
        let a = lines("a", "a,rps,20,100,0,0.000000,2,1,0,1000,0,no,");
        let b = lines("b", "b,rpsls,,10,0,0.100000,2,1,0,1000,7,no,");
        assert_eq!(lines("all", ""), [a, b].concat());
    }
}

#[test]
fn nothing_of_the_users_is_overwritten_by_accident() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --out a");
    sandbox.ok("tournament basic --out b");
    sandbox.write("mine/notes.txt", "");
    assert_has(&sandbox.refused("report a --out b --force"), "b holds a run");
    assert_has(&sandbox.refused("report a b --out a"), "a holds a run");
    assert_has(&sandbox.refused("report a --out mine"), "notes.txt");
    assert_has(&sandbox.refused("report a ./a --out all"), "given twice");
    assert_has(&sandbox.refused("report mine"), "not a run");
    assert_eq!(sandbox.names("mine"), ["notes.txt"]);
    sandbox.ok("report a --out mine --force");
    assert_eq!(sandbox.read("mine/pairs.csv"), sandbox.read("a/pairs.csv"));
}

#[test]
fn a_run_in_use_is_refused_but_can_be_reported_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --out run");
    let lock = fs::File::options().append(true).open(sandbox.path("run/.lock")).unwrap();
    lock.lock().unwrap();
    assert_has(&sandbox.refused("report run"), "in use");
    sandbox.ok("report run --out copy");
}
