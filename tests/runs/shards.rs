//! `--shard` and `merge`.

use crate::common::{Sandbox, assert_has};

fn play_shards(sandbox: &Sandbox, tournament: &str, count: u32) {
    for number in 1..=count {
        sandbox.ok(&format!(
            "tournament {tournament} --shard {number}/{count} --out {number} --force"
        ));
    }
}

#[test]
fn shards_merge_in_any_order_into_the_whole_run() {
    let sandbox = Sandbox::new();
    for tournament in [
        "random clever --matches 300001",
        "core markov --matches 301 --save-matches",
        "copy clever --matches 1",
    ] {
        play_shards(&sandbox, tournament, 3);
        sandbox.ok("merge 3 1 2 --out merged --force");
        sandbox.ok(&format!("tournament {tournament} --out whole --force"));
        sandbox.assert_same_csvs("merged", "whole");
        assert_has(
            &sandbox.ok(&format!("tournament {tournament} --out merged")).stderr,
            "Nothing to play",
        );
    }
}

#[test]
fn a_shard_that_goes_on_leaves_no_provisional_output_behind() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --shard 1/2 --out part");
    sandbox.ok("report part");
    sandbox.ok("tournament core --shard 1/2 --points 3,1,0 --out part");
    assert_eq!(sandbox.names("part"), [".lock", "journal.txt", "run.json"]);
}

#[test]
fn merge_names_every_shard_that_is_wrong() {
    let sandbox = Sandbox::new();
    play_shards(&sandbox, "core", 3);
    let refusal = |shards: &str| sandbox.refused(&format!("merge {shards} --out merged"));
    assert_has(&refusal("1"), "shards 2/3, 3/3 are missing");
    assert_has(&refusal("1 2 2 3"), "shard 2/3 is repeated");
    assert_has(&refusal("1 2 3 nowhere"), "nowhere is not a run");
    for (other, difference) in [
        ("core --seed 9 --shard 3/3", "--seed is 9 there, not 0"),
        ("core frequency --shard 3/3", "frequency is entered only there"),
        ("core --shard 3/4", "one of 4 shards"),
        ("core", "a whole run"),
    ] {
        sandbox.ok(&format!("tournament {other} --out other --force"));
        assert_has(&refusal("1 2 other"), difference);
    }
    assert_has(&sandbox.refused("merge 1 2 3 --out 3 --force"), "one of the shards");
    assert_has(
        &sandbox.refused("tournament core --matches 2000 --shard 1/3 --out 1"),
        "--matches is 1000 there",
    );

    let [second, third] = ["2/journal.txt", "3/journal.txt"].map(|journal| sandbox.read(journal));
    sandbox.write("2/journal.txt", second.replacen("\"rounds\":[", "\"rounds\":[1", 1));
    sandbox.write("3/journal.txt", &third[..third.len() - 5]);
    let message = refusal("1 2 3");
    assert_has(&message, "journal.txt is damaged at line 2");
    assert_has(&message, "journal.txt is cut short");
    assert!(!sandbox.path("merged").exists());

    for number in [2, 3] {
        sandbox.ok(&format!("tournament core --shard {number}/3 --out {number}"));
    }
    sandbox.ok("merge 1 2 3 --out merged");
    sandbox.ok("tournament core --out whole");
    sandbox.assert_same_csvs("merged", "whole");
}
