//! The form of `bench`'s figures. Their size is no business of a test.

use crate::common::{Sandbox, assert_has, number, python_with};
use std::collections::BTreeSet;

const HEADER: &str = "date,version,cpu,simd,threads,benchmark,rounds_per_second";

#[test]
fn figures_are_appended_under_one_header_with_the_keys_of_the_json() {
    let sandbox = Sandbox::new();
    let figures = sandbox.ok("bench --seconds 0 --json --append history.csv").json();
    let keys: Vec<_> = figures[0].as_object().unwrap().keys().cloned().collect();
    assert_eq!(keys.join(","), HEADER);

    sandbox.write("history.csv", sandbox.read("history.csv").trim_end());
    assert_has(&sandbox.ok("bench --seconds 0 --append history.csv").stdout, "rounds a second");
    assert!(sandbox.read("history.csv").starts_with(HEADER));
    let rows = sandbox.rows("history.csv");
    assert_eq!(rows.len(), 2 * figures.as_array().unwrap().len());
    assert!(rows.iter().all(|row| number(row, "rounds_per_second") > 0.0));
}

#[test]
fn another_kind_of_file_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("marks.csv", "name,mark\n");
    assert_has(&sandbox.refused("bench --append marks.csv"), "its first line is not");
    assert_eq!(sandbox.read("marks.csv"), "name,mark\n");
}

#[test]
fn a_benchmark_that_fails_makes_no_history() {
    let sandbox = Sandbox::new();
    sandbox.refused("bench nobody --append history.csv");
    assert_has(&sandbox.refused("bench --append missing/history.csv"), "cannot append");
    assert_eq!(sandbox.names(""), [""; 0]);
}

/// Nobody's machine is so uneven as to reach this threshold.
const NEVER: &str = "--threshold 1e15";

fn with_a_bot() -> Option<Sandbox> {
    python_with("sys")?;
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", "def agent(obs, conf):\n    return obs.step % conf.signs\n");
    sandbox.write("table.csv", "mine,theirs,rock,paper,scissors\n*,*,1,2,3\n");
    Some(sandbox)
}

#[test]
fn a_strategy_has_an_interval_and_a_bot_also_its_times() {
    let Some(sandbox) = with_a_bot() else { return };
    let bench = format!("bench bot.py markov @x=table.csv --versus bot.py {NEVER} --seconds 0");
    let figures = sandbox.ok(&format!("{bench} --rounds 9 --seed 3 --json --append h.csv")).json();
    let names = ["@x", "bot", "markov", "bot (baseline)"];
    assert_eq!(figures.as_array().unwrap().len(), names.len());
    for (figure, name) in figures.as_array().unwrap().iter().zip(names) {
        assert_eq!(figure["benchmark"], name);
        let round = &figure["round_seconds"];
        let ordered = [&round["interval"][0], &round["value"], &round["interval"][1]];
        assert!(ordered.map(|it| it.as_f64().unwrap()).is_sorted(), "{round}");
        for key in ["start_seconds", "median_move_seconds", "worst_move_seconds"] {
            assert_eq!(figure.get(key).is_some(), name.starts_with("bot"), "{name}: {key}");
        }
        assert_eq!(figure["versus"]["baseline"] == names[3], name != names[3]);
    }
    let rows = sandbox.rows("h.csv");
    assert_eq!((rows.len(), rows[0]["benchmark"].as_str()), (4, "'@x"));
    let text =
        sandbox.ok(&format!("bench bot.py --versus copy --game 5 {NEVER}% --seconds 0")).stdout;
    ["worst move", "bot takes", "than copy"].iter().for_each(|it| assert_has(&text, it));
}

#[test]
fn exports_have_the_shapes_that_their_services_read() {
    let Some(sandbox) = with_a_bot() else { return };
    let export = |arguments: &str| sandbox.ok(&format!("bench --seconds 0 {arguments}")).json();
    for specs in ["bot.py copy", "--gate", "--threads 2"] {
        let entries = export(&format!("{specs} --export github"));
        let entries = entries.as_array().unwrap();
        assert!(entries.iter().all(|it| it["unit"] == "ns" && it["value"].as_f64() > Some(0.0)));
        let names: BTreeSet<_> = entries.iter().map(|it| it["name"].as_str().unwrap()).collect();
        assert_eq!(names.len(), entries.len(), "a name is repeated");
    }
    let [new, old] = ["bencher", "bencher-v0"].map(|it| export(&format!("bot.py --export {it}")));
    let keys = |it: &serde_json::Value| it.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&new), ["bot: round", "bot: start", "bot: median move", "bot: worst move"]);
    for latency in [&new["bot: round"][0]["measures"]["latency"], &old["bot: round"]["latency"]] {
        assert_eq!(keys(latency), ["value", "lower_value", "upper_value"]);
    }
}

#[test]
fn what_cannot_be_timed_is_named() {
    let Some(sandbox) = with_a_bot() else { return };
    sandbox.write("late.py", "def agent(obs, conf):\n    return 1 // (150 - obs.step)\n");
    let failed = sandbox.run("bench late.py --rounds 200 --seconds 0").expect(1);
    assert_has(&failed.stderr, "late forfeited a match, so it cannot be timed: ZeroDivisionError");
    for (arguments, cause) in [
        ("bot.py --rounds 1", "matches of one round"),
        ("copy --threshold 5", "--threshold needs --versus"),
        ("copy --versus copy --threshold -1", "--threshold is 0 or more"),
        ("copy --versus basic", "where one is needed"),
        ("--versus copy", "--versus needs a SPEC"),
        ("--rounds 5", "--rounds needs a SPEC"),
    ] {
        assert_has(&sandbox.refused(&format!("bench {arguments} --seconds 0")), cause);
    }
}
