//! The promise that a stored run opens, whole, in every later release.

use crate::common::{Sandbox, assert_has, project};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roshambo::Results;

/// A copy of what the fixture of a format version stores, without its outputs.
fn stored(sandbox: &Sandbox, version: u32) -> [String; 2] {
    ["run.json", "journal.txt"].map(|file| {
        let text =
            std::fs::read_to_string(project(&format!("tests/fixtures/run-v{version}/{file}")))
                .unwrap();
        sandbox.write(&format!("run/{file}"), &text);
        text
    })
}

#[test]
fn a_run_of_each_version_opens_whole() {
    for version in 1..=3 {
        let sandbox = Sandbox::new();
        stored(&sandbox, version);
        sandbox.ok("report run");
        for file in ["standings.csv", "pairs.csv", "faults.csv", "matches.csv"] {
            let then = project(&format!("tests/fixtures/run-v{version}/{file}"));
            sandbox.assert_same_columns(then.to_str().unwrap(), &format!("run/{file}"));
        }
    }
}

#[test]
fn a_run_from_a_newer_version_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("run/run.json", r#"{"format_version": 4, "everything": "else"}"#);
    for command in ["report run", "tournament core --out run", "merge run --out merged"] {
        assert_has(
            &sandbox.refused(command),
            "a newer roshambo wrote this run, in format version 4",
        );
    }
}

#[test]
fn damage_is_named_by_report_and_mended_by_the_tournament() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core --out whole");
    sandbox.write("run/run.json", sandbox.read("whole/run.json"));
    sandbox.write(
        "run/journal.txt",
        sandbox.read("whole/journal.txt").replacen("\"first\"", "\0\0\0", 1),
    );
    assert_has(&sandbox.refused("report run"), "damaged at line 2");
    assert_has(&sandbox.ok("tournament core --out run").stderr, "damaged at line 2");
    sandbox.ok("report run");
    sandbox.assert_same_csvs("run", "whole");
}

/// Replaces one of the text's numbers or words.
fn mutated(text: &str, place: prop::sample::Index, token: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '.';
    let starts =
        text.char_indices().filter(|&(at, c)| is_word(c) && !text[..at].ends_with(is_word));
    let (start, _) = *place.get(&starts.collect::<Vec<_>>());
    format!("{}{token}{}", &text[..start], text[start..].trim_start_matches(is_word))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_stored_run_causes_a_panic(
        in_manifest: bool,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![
            "[0-3]", "[1-9][0-9]{0,20}", Just("4294967295".to_string()), Just(u64::MAX.to_string()),
            "-1|1e308|null|true|both|opponent|entrant|start|skipped|", "\\PC{0,3}",
        ]), 1..4),
    ) {
        let sandbox = Sandbox::new();
        let [manifest, journal] = stored(&sandbox, 2);
        let edited = |text: String| edits.iter().fold(text, |text, (place, token)| mutated(&text, *place, token));
        if in_manifest {
            sandbox.write("run/run.json", edited(manifest));
        } else {
            // With true checksums, so that the edits get past them.
            let entries = edited(journal.lines().map(|line| format!("{}\n", &line[9..])).collect());
            let lines = entries.lines().map(|json| format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())));
            sandbox.write("run/journal.txt", lines.collect::<String>());
        }
        match Results::open(sandbox.path("run")) {
            Ok(results) => results.write(sandbox.path("run")).unwrap(),
            Err(error) => prop_assert!(error.to_string().contains("run"), "{error}"),
        }
    }
}
