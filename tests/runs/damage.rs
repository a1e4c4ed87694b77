//! Each file of a stored run, damaged in each way, under every command that reads it.

use crate::common::{Sandbox, assert_has, copy_folder};
use std::collections::BTreeMap;
use std::fs;

const TOURNAMENT: &str = "tournament core --matches 30 --save-matches";
const STORED: [&str; 2] = ["run.json", "journal.txt"];

#[derive(Debug, Clone, Copy)]
enum Damage {
    Missing,
    Empty,
    CutInHalf,
    /// What is left looks like the file of an unfinished run.
    CutAfterALine,
}

const DAMAGES: [Damage; 4] =
    [Damage::Missing, Damage::Empty, Damage::CutInHalf, Damage::CutAfterALine];

/// Makes `run` a copy of a folder in which one file is damaged.
fn damaged(sandbox: &Sandbox, original: &str, file: &str, damage: Damage) {
    let _ = fs::remove_dir_all(sandbox.path("run"));
    copy_folder(&sandbox.path(original), &sandbox.path("run"));
    let path = sandbox.path("run").join(file);
    let bytes = fs::read(&path).unwrap();
    let length = match damage {
        Damage::Missing => return fs::remove_file(path).unwrap(),
        Damage::Empty => 0,
        Damage::CutInHalf => bytes.len() / 2,
        Damage::CutAfterALine => bytes.iter().position(|&it| it == b'\n').map_or(0, |at| at + 1),
    };
    fs::write(path, &bytes[..length]).unwrap();
}

fn contents(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), fs::read(sandbox.path(folder).join(name)).unwrap());
    sandbox.names(folder).into_iter().map(read).collect()
}

#[test]
fn damage_to_the_journal_is_named_and_touches_no_output() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOURNAMENT} --out whole"));
    sandbox.ok("report whole --out copy");
    let copy = contents(&sandbox, "copy");
    for (file, damage) in DAMAGES.map(|damage| ("journal.txt", damage)) {
        damaged(&sandbox, "whole", file, damage);
        let before = contents(&sandbox, "run");
        for command in [
            "report run",
            "report run --csv-style excel",
            "report run --out copy",
            "report whole run",
            "report whole run --out copy",
            "match copy clever --run run",
        ] {
            assert_has(&sandbox.refused(command), file);
            assert!(contents(&sandbox, "run") == before, "{command} after {damage:?} {file}");
            assert!(contents(&sandbox, "copy") == copy, "{command} after {damage:?} {file}");
        }
        let error = roshambo::Results::open(sandbox.path("run")).unwrap_err();
        assert_has(&error.to_string(), file);
    }
}

#[test]
fn the_tournament_mends_a_journal_and_a_manifest() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOURNAMENT} --out whole"));
    for command in [format!("{TOURNAMENT} --out run"), "tournament --resume run".into()] {
        for damage in DAMAGES {
            damaged(&sandbox, "whole", "run.json", damage);
            let stderr = sandbox.ok(&command).stderr;
            assert!(
                stderr.contains("run.json is missing or") && stderr.contains("Nothing to play")
            );
            sandbox.assert_same_csvs("run", "whole");
            assert_eq!(sandbox.ok("report run").stderr, "", "it has been written again");

            damaged(&sandbox, "whole", "journal.txt", damage);
            assert_has(&sandbox.ok(&command).stderr, "journal.txt");
            sandbox.assert_same_csvs("run", "whole");
            sandbox.ok("report run");
        }
    }
}

#[test]
fn a_journal_alone_gives_the_run_as_it_last_was() {
    let sandbox = Sandbox::new();
    for number in [1, 2] {
        sandbox.ok(&format!("{TOURNAMENT} --shard {number}/2 --out {number}"));
    }
    fs::write(sandbox.path("2/run.json"), "").unwrap();
    sandbox.ok("merge 1 2 --out whole");
    for then in ["report whole", "tournament --resume whole --points 3,1,0"] {
        sandbox.ok(then);
        let _ = fs::remove_dir_all(sandbox.path("run"));
        sandbox.write("run/journal.txt", sandbox.read("whole/journal.txt"));
        assert_has(&sandbox.ok("report run").stderr, "the copy in journal.txt is used");
        sandbox.assert_same_csvs("run", "whole");
        sandbox.ok("match copy clever --run run");
    }
}

#[test]
fn an_older_journal_without_its_manifest_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    copy_folder(&crate::common::project("tests/fixtures/run-v2"), &sandbox.path("old"));
    for damage in DAMAGES {
        damaged(&sandbox, "old", "run.json", damage);
        let before = contents(&sandbox, "run");
        for command in ["report run", "tournament core --out run", "tournament --resume run"] {
            assert_has(&sandbox.refused(command), "run.json");
            assert!(contents(&sandbox, "run") == before, "{command} after {damage:?}");
        }
    }
}

#[test]
fn damage_to_a_shard_is_named_before_a_merge_replaces_anything() {
    let sandbox = Sandbox::new();
    for number in [1, 2] {
        sandbox.ok(&format!("{TOURNAMENT} --shard {number}/2 --out {number}"));
    }
    sandbox.ok("merge 1 2 --out merged");
    let before = contents(&sandbox, "merged");
    for (file, damage) in DAMAGES.map(|damage| ("journal.txt", damage)) {
        damaged(&sandbox, "2", file, damage);
        assert_has(&sandbox.refused("merge 1 run --out merged --force"), file);
        assert!(contents(&sandbox, "merged") == before, "{damage:?} {file}");
    }
    damaged(&sandbox, "merged", "journal.txt", Damage::CutAfterALine);
    assert_has(&sandbox.refused("report run"), "journal.txt is cut short");
}

#[test]
fn any_other_file_is_simply_written_again() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOURNAMENT} --out run"));
    let whole = contents(&sandbox, "run");
    copy_folder(&sandbox.path("run"), &sandbox.path("whole"));
    for file in whole.keys().filter(|file| !STORED.contains(&file.as_str())) {
        for damage in DAMAGES {
            for command in ["report run".into(), format!("{TOURNAMENT} --out run")] {
                damaged(&sandbox, "whole", file, damage);
                sandbox.ok(&command);
                assert!(contents(&sandbox, "run") == whole, "{command} after {damage:?} {file}");
            }
        }
    }
}
