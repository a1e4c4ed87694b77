use crate::common::assert_has;
use crate::{agent, checked, with};

#[test]
fn one_bot_is_described_in_full_in_its_home_format() {
    let sandbox =
        with(&[("bot.py", &agent("assert conf.episodeSteps == 1000\nprint('step', step)"))]);
    let text = sandbox.ok("check bot.py").stdout;
    for part in [
        "bot works.",
        "convention     kaggle\nentry point    agent\n",
        "999 rounds, draw margin 19 (its own: --preset kaggle), seed 0",
        "legal moves    3,996\ntime per move ",
        "replayed       repeatable",
        "favours rock",
        "  | step 998",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn its_results_are_those_of_a_tournament() {
    let sandbox = with(&[("bot.py", &agent("import random\nreturn random.randrange(3)"))]);
    let result = &checked(&sandbox, "bot.py")[0]["results"][3];
    sandbox.ok("tournament bot.py clever --rounds 12 --matches 1 --out run");
    let pair = &sandbox.rows("run/pairs.csv")[0];
    assert_eq!(result["opponent"], "clever");
    assert!(
        ["rounds_won", "rounds_lost"]
            .iter()
            .all(|it| pair[*it].parse() == Ok(result[it].as_u64().unwrap()))
    );
}

#[test]
fn a_folder_gets_a_row_each_and_status_1_if_one_is_broken() {
    let sandbox = with(&[
        ("s/fine.py", &agent("pass")),
        ("s/late.py", &agent("assert step < 30, 'too late'")),
        ("s/wild.py", &agent("return os.urandom(1)[0] % 3")),
        ("s/table.csv", crate::CYCLE),
    ]);
    let output = sandbox.run("check s --rounds 40 --matches 1").expect(1);
    let rows = output.stdout.lines().skip(2).take(4);
    let rows: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(
        rows,
        [["fine", "works"], ["late", "BROKEN"], ["table", "works"], ["wild", "works"]]
    );
    assert_has(
        &output.stdout,
        "late: crash in round 31 of match 0 against random: AssertionError: too late",
    );
    assert_has(&output.stdout, "wild: not repeatable: it takes chance from elsewhere");
    assert_has(&sandbox.run("check s/late.py").expect(1).stdout, "  | Traceback");
}

#[test]
fn the_text_and_the_json_list_the_same_habits() {
    let sandbox = with(&[("bot.py", &agent("return [0, 0, 1, 2][step % 4]"))]);
    let command = "check bot.py --rounds 100 --matches 1";
    let text = sandbox.ok(command).stdout;
    let listed: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("  - ")).collect();
    let answer = sandbox.ok(&format!("{command} --json")).json();
    let findings = answer["bots"][0]["habits"]["findings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| &finding["text"])), listed);
    assert_has(listed[0], "100% of the time");
    for key in ["situation", "times", "out_of", "expected_share"] {
        assert!(findings.iter().all(|finding| !finding[key].is_null()), "{key}");
    }
}
