//! What a stored run does about bots.

use crate::common::{Sandbox, assert_has, copy_folder, project, python_with};

fn kinds(sandbox: &Sandbox) -> Vec<String> {
    sandbox.rows("run/faults.csv").iter().map(|row| row["kind"].clone()).collect()
}

#[test]
fn raising_a_limit_replays_the_forfeits_that_it_caused() {
    let Some(_) = python_with("sys") else { return };
    let sandbox = Sandbox::new();
    let slow = "import time\n\ndef agent(observation, configuration):\n    start = time.process_time()\n    \
                while observation.step == 2 and time.process_time() < start + 0.3:\n        pass\n    return 0\n";
    sandbox.write("slow.py", slow);
    let tournament = "tournament slow.py copy --rounds 4 --matches 5";
    sandbox.ok(&format!("{tournament} --move-timeout 0.05 --out run"));
    assert_eq!(kinds(&sandbox), ["timeout"; 5]);
    assert_has(
        &sandbox
            .ok(&format!("{tournament} --move-timeout 0.05 --bot-memory 4096 --out run"))
            .stderr,
        "Nothing to play",
    );

    assert_has(
        &sandbox.ok(&format!("{tournament} --move-timeout 9 --bot-memory 4096 --out run")).stderr,
        "Playing 5 matches",
    );
    assert_eq!(kinds(&sandbox), [""; 0]);
    sandbox.ok(&format!("{tournament} --move-timeout 9 --out fresh"));
    sandbox.assert_same_csvs("run", "fresh");
}

#[test]
fn editing_a_module_beside_a_bot_replays_that_bot_alone() {
    let Some(_) = python_with("sys") else { return };
    let sandbox = Sandbox::new();
    sandbox.write(
        "bots/a.py",
        "import habit\n\ndef agent(observation, configuration):\n    return habit.MOVE\n",
    );
    sandbox.write("bots/b.py", "def agent(observation, configuration):\n    return 1\n");
    sandbox.write("bots/habit.py", "MOVE = 0\n");
    sandbox.ok("tournament bots copy --matches 4 --seed 1 --out run");
    sandbox.write("bots/habit.py", "MOVE = 2\n");
    let stderr = sandbox.ok("tournament bots copy --matches 4 --seed 1 --out run").stderr;
    assert_has(&stderr, "a has changed");
    assert_has(&stderr, "8 matches in 2 pairs");
    sandbox.ok("tournament bots copy --matches 4 --seed 1 --out fresh");
    sandbox.assert_same_csvs("run", "fresh");
}

#[cfg(unix)]
#[test]
fn matches_that_an_older_run_skipped_count_until_it_is_extended() {
    let sandbox = Sandbox::new();
    copy_folder(&project("tests/fixtures/skipped-v2"), &sandbox.path(""));
    sandbox.ok("report run");
    assert_eq!(kinds(&sandbox), ["timeout", "timeout", "timeout", "skipped", "skipped"]);
    sandbox.ok("tournament --resume run");
    assert_eq!(kinds(&sandbox), ["timeout"; 5]);
}
