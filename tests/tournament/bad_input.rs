//! Bad input gets one clear line and status 2, before anything is played or written.

use crate::common::{Output, Sandbox, assert_has};
use std::process::Stdio;

#[test]
fn each_mistake_is_named_in_one_line() {
    for (arguments, cause) in [
        ("clevr copy", "did you mean 'clever'?"),
        ("core --matches 0", "not 0"),
        ("core --matches -1", "--matches"),
        ("core --matches 99999999999999999999999", "too large"),
        ("core --matches 10000000001", "10,000,000,000"),
        ("all --matches 10000000000 --rounds 10000000", "the limit for a tournament"),
        ("clever", "at least two entrants"),
        ("clever CLEVER", "at least two entrants"),
        ("clever:order=3 copy", "clever"),
        ("x=clever x=copy", "give them labels"),
        ("x=core", "a label names one strategy"),
        ("=clever copy", "empty label"),
        ("'a\u{1b}[2J=clever' copy", "\\u{1b}"),
        ("core --rounds 0", "not 0"),
        ("core --rounds 4294967295", "10,000,000"),
        ("core --rounds 5 --first-to 3", "cannot be used with"),
        ("core --first-to 0", "not 0"),
        ("core --first-to 4294967295,4294967295", "1,000,000"),
        ("core --first-to none --max-rounds none", "needs an end"),
        ("core --noise 1.5", "from 0 to 1"),
        ("core --noise NaN", "from 0 to 1"),
        ("core --points 1,2", "such as 2,1,0"),
        ("core --points 0,1,2", "a win must earn more"),
        ("core --points inf,1,0", "1,000,000"),
        ("core --threads 0", "--threads"),
        ("core --threads -1", "--threads"),
        ("core --rounds -1", "--rounds"),
        ("core --seed x", "--seed"),
        ("core --game 4", "odd number"),
        ("core --game 103", "101"),
        ("core --preset kagle", "'kaggle'"),
        ("core --matchs 5", "'--matches'"),
        ("core --shard 0/2", "I from 1 to N"),
        ("core --shard 1/2 --seed random", "--seed random"),
        ("core --out file", "it is a file"),
        ("core --out file/below", "file/below"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("file", "");
        let message = sandbox.refused(&format!("tournament {arguments}"));
        assert_has(&message, cause);
        assert_eq!(message.lines().count(), 1, "{message}");
        assert_eq!(sandbox.names(""), ["file"], "{arguments}");
    }
}

#[test]
fn an_unknown_instruction_set_is_refused() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("tournament core").env("ROSHAMBO_SIMD", "avx3").output().unwrap();
    assert_has(&Output::from(output).expect(2).stderr, "portable, avx2 or avx512");
}

#[test]
fn nothing_is_overwritten_by_accident() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core");
    sandbox.ok("tournament core --seed 1");
    assert_eq!(sandbox.names("results"), ["run-001", "run-002"]);

    sandbox.write("mine/standings.csv", "my own");
    sandbox.write("mine/notes.txt", "kept");
    assert_has(&sandbox.refused("tournament core --out mine"), "--force");
    assert_eq!((sandbox.names("mine").len(), &*sandbox.read("mine/standings.csv")), (2, "my own"));
    sandbox.ok("tournament core --out mine --force");
    sandbox.assert_same_csvs("mine", "results/run-001");
    assert_eq!(sandbox.read("mine/notes.txt"), "kept");
}

#[test]
fn a_closed_pipe_changes_neither_the_files_nor_the_status() {
    let sandbox = Sandbox::new();
    let unread = |arguments: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(arguments);
        Output::from(command.stdout(writer).stderr(Stdio::piped()).output().unwrap())
    };
    assert_eq!(
        unread("tournament core --matches 2 --feedback --quiet --out run").expect(0).stderr,
        ""
    );
    assert_eq!(sandbox.rows("run/standings.csv").len(), 3);
    assert_eq!(sandbox.names("run/feedback").len(), 3);
    unread("match copy clever --rounds 4 --save m.csv").expect(0);
    assert_eq!(sandbox.rows("m.csv").len(), 4);
    unread("compare rockbot frequency --require better").expect(1);
}

#[test]
fn against_takes_every_spec_up_to_the_next_option() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament rockbot --against copy clever --matches 2 --out run");
    assert_eq!(sandbox.rows("run/standings.csv").len(), 1);
    assert_eq!(sandbox.rows("run/standings.csv")[0]["matches"], "4");
    let compared = sandbox.ok("compare rockbot cycle --against copy clever --matches 2 --json");
    assert_eq!(compared.json()["opponents"].as_array().unwrap().len(), 2);
    // Release 1.1 took the second for the entrant, so nobody gets a gauntlet of every built-in by accident.
    assert_has(&sandbox.refused("tournament --against copy clever"), "in front of it");
    assert_has(&sandbox.refused("compare --against copy rockbot cycle"), "in front of it");
}
