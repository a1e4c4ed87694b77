//! Match K of a pair depends on the settings, the two names and K, and on nothing else.

use crate::BASIC;
use crate::common::{Output, Sandbox, pair_row};

#[test]
fn threads_and_instruction_sets_change_no_byte() {
    let sandbox = Sandbox::new();
    for settings in
        ["--matches 5000", "--matches 700 --game rpsls --noise 0.05 --first-to 4,9 --max-rounds 15"]
    {
        let tournament = format!("tournament {BASIC} markov {settings} --save-matches --force");
        sandbox.ok(&format!("{tournament} --threads 1 --out one"));
        for (threads, simd) in [(2, "avx512"), (7, "avx2"), (2, "portable")] {
            let mut command =
                sandbox.command(&format!("{tournament} --threads {threads} --out other"));
            Output::from(command.env("ROSHAMBO_SIMD", simd).output().unwrap()).expect(0);
            sandbox.assert_same_csvs("one", "other");
        }
    }
}

#[test]
fn a_pair_is_the_same_in_any_roster() {
    let sandbox = Sandbox::new();
    let row = |roster: &str| {
        sandbox.ok(&format!("tournament {roster} --first-to 5,7 --matches 301 --out run --force"));
        pair_row(&sandbox, "run", "random", "clever")
    };
    let alone = row("random clever");
    for roster in [
        "clever random",
        BASIC,
        "a=copy RANDOM core",
        "random --against clever",
        "core --against core",
    ] {
        assert_eq!(row(roster), alone, "{roster}");
    }
    assert_ne!(row("random clever --seed 1"), alone);
}

#[test]
fn the_first_thousand_of_two_thousand_matches_are_the_thousand() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament core markov --save-matches --matches 1000 --out short");
    sandbox.ok("tournament core markov --save-matches --matches 2000 --out long");
    let mut long = sandbox.rows("long/matches.csv");
    long.retain(|row| row["match"].parse::<u32>().unwrap() < 1000);
    assert!(long.len() >= 6000 && long == sandbox.rows("short/matches.csv"));
}

#[test]
fn a_random_seed_is_printed_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let seed =
        sandbox.ok("tournament core --seed random --json --out first").json()["seed"].to_string();
    assert!(
        sandbox
            .ok(&format!("tournament core --seed {seed} --out again"))
            .stdout
            .contains(&format!("seed {seed}"))
    );
    sandbox.assert_same_csvs("first", "again");
    assert_ne!(sandbox.ok("tournament core --seed random --json").json()["seed"].to_string(), seed);
}
