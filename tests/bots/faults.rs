use crate::common::assert_has;
use crate::{agent, faults_of, with};

#[test]
fn a_fault_forfeits_that_match_alone_and_is_told_in_the_same_words_each_time() {
    let cases = [
        ("1 / 0", "crash", "ZeroDivisionError: division by zero (bot.py, line 6)"),
        (
            "raise KeyError(object(), os.getcwd())",
            "crash",
            "KeyError: (<object object>, '.') (bot.py, line 6)",
        ),
        ("sys.exit(3)", "crash", "SystemExit: 3 (bot.py, line 6)"),
        #[cfg(unix)]
        ("os._exit(0)", "crash", "exited with status 0"),
        #[cfg(unix)]
        ("os.abort()", "crash", "was killed by signal 6"),
        ("return 3", "illegal", "played 3, which is not a whole number from 0 to 2"),
        ("return 1.0", "illegal", "played 1.0, which is not a whole number from 0 to 2"),
        ("while True: print('x' * 99999)", "output", "printed more than 8 MB for one move"),
        #[cfg(any(target_os = "linux", windows))]
        (
            "hog = b'x' * (300 << 20); time.sleep(9)",
            "memory",
            "used more than 100 MB (--bot-memory)",
        ),
    ];
    for (line, kind, detail) in cases {
        // It fails in some matches, and later than the trial before the tournament.
        let bot =
            agent(&format!("import random\nif step == 150 and random.random() < 0.3:\n    {line}"));
        let sandbox = with(&[("bot.py", &bot)]);
        let faults = faults_of(
            &sandbox,
            "bot.py cycle.csv --rounds 160 --matches 5 --bot-memory 100 --move-timeout 20",
        );
        assert!((1..5).contains(&faults.len()), "{faults:?}");
        for row in &faults {
            assert_eq!(["round", "kind", "detail"].map(|it| &*row[it]), ["151", kind, detail]);
        }
    }
}

#[test]
fn a_bot_times_out_whether_it_computes_or_sleeps() {
    for line in ["while step: pass", "time.sleep(600 * step)"] {
        let sandbox = with(&[("bot.py", &agent(line))]);
        let faults = faults_of(&sandbox, "bot.py copy --matches 2 --move-timeout 0.15");
        let kinds: Vec<_> = faults.iter().map(|row| &*row["kind"]).collect();
        assert_eq!(kinds, ["timeout"; 2]);
        assert_eq!(faults[0]["detail"], "gave no move in 0.15 s (--move-timeout)");
    }
}

#[test]
fn loading_has_its_own_limit_and_overage_covers_slow_moves_until_it_runs_out() {
    let slow_start = format!("import time\ntime.sleep(0.4)\n{}", agent("pass"));
    let slow_moves = agent("time.sleep(0.4 * (step > 0))");
    let stuck = format!("while True: pass\n{}", agent("pass"));
    let sandbox =
        with(&[("start.py", &slow_start), ("moves.py", &slow_moves), ("stuck.py", &stuck)]);
    let options = "copy --matches 1 --move-timeout 0.1";
    assert!(faults_of(&sandbox, &format!("start.py {options}")).is_empty());
    let fault = &faults_of(&sandbox, &format!("moves.py {options} --overage 0.8 --rounds 60"))[0];
    assert!(fault["kind"] == "timeout" && fault["round"].parse::<u32>().unwrap() > 2, "{fault:?}");
    let message = sandbox.refused("tournament stuck.py copy --start-timeout 0.3");
    assert_has(&message, "stuck cannot start: gave no first move in 0.3 s (--start-timeout)");
}

#[test]
fn one_that_cannot_start_stops_the_run_if_named_and_is_left_out_if_found() {
    let sandbox = with(&[
        ("s/good.py", &agent("pass")),
        ("s/module.py", &format!("import absent\n{}", agent("pass"))),
        ("s/syntax.py", "def broken(:\n    pass\n"),
        ("s/table.csv", "mine,theirs,rock,paper,scissors\nstart,start,1,1,1\n"),
        ("s/two.py", "def a(prev_play): return 'R'\ndef b(prev_play): return 1 / 0\n"),
    ]);
    let faults = faults_of(&sandbox, "s copy --matches 2");
    let causes = [
        "No module named 'absent' (module.py, line 1)",
        "SyntaxError",
        "s/table.csv",
        "ZeroDivisionError",
    ];
    assert_eq!(faults.len(), causes.len());
    for (row, cause) in faults.iter().zip(causes) {
        assert_eq!(row["kind"], "start");
        assert_has(&row["detail"], cause);
    }
    let matches: Vec<_> =
        sandbox.rows("run/standings.csv").into_iter().map(|row| row["matches"].clone()).collect();
    assert_eq!(matches, ["4", "4", "4", "0", "0", "0", "0"]);
    for (arguments, cause) in [
        ("s/module.py", causes[0]),
        ("s/absent.py", "no strategy, group or file is called 's/absent.py'"),
        ("s/good.py --python absent", "--python absent does not run Python 3"),
        ("cmd:absent", "there is no program 'absent'"),
        ("s/good.py --move-timeout nan", "--move-timeout is 0.001 to 86,400 seconds"),
    ] {
        assert_has(&sandbox.refused(&format!("tournament copy {arguments}")), cause);
    }
}

#[test]
fn a_match_shows_prints_as_text_and_the_whole_traceback_once() {
    let bot = format!(
        "def inner():\n    raise ValueError('deep')\n{}",
        agent("print('at', step, '\\x1b[2J')\nif step == 2: inner()")
    );
    let sandbox = with(&[("bot.py", &bot)]);
    let output = sandbox.run("match bot.py copy");
    let all = output.stdout + &output.stderr;
    for part in ["[bot] at 0 \\u{1b}[2J", "at 2", "in agent", "in inner", "Traceback"] {
        assert_eq!(all.matches(part).count(), 1, "{part} in {all}");
    }
    assert!(!all.contains("roshambo_host") && !all.contains('\x1b'));
}

#[test]
fn a_start_timeout_that_was_given_holds_beside_an_overage_also_in_a_stored_run() {
    let sandbox = with(&[]);
    let tournament = "tournament copy rockbot --matches 1 --overage 60";
    sandbox.ok(&format!("{tournament} --start-timeout 30 --out given"));
    assert_has(&sandbox.read("given/report.html"), "--start-timeout 30");
    let lower = "--start-timeout 29";
    assert_has(&sandbox.refused(&format!("tournament --resume given {lower}")), "is 30 there");

    sandbox.ok(&format!("{tournament} --out usual"));
    let message = sandbox.refused("tournament --resume usual --start-timeout 30");
    assert_has(&message, "--start-timeout is 61 there, and cannot be lowered to 30");
}

#[test]
fn a_refusal_that_suggests_an_adapter_names_the_option() {
    let sandbox = with(&[("odd.py", "raise ValueError\ndef go(a, b, c, d):\n    return 1\n")]);
    for command in ["check odd.py", "check odd.py --json"] {
        let text = sandbox.run(command).stdout;
        assert_has(&text, "--adapter");
        assert!(!text.contains("[opt"), "{text}");
    }
}

#[test]
fn users_text_that_looks_like_our_markup_stays_text() {
    let sandbox = with(&[("bot.py", &agent("if step: raise ValueError('see [opt:rounds]')"))]);
    sandbox.ok("tournament bot.py copy random --matches 1 --out run");
    assert_has(&sandbox.rows("run/faults.csv")[0]["detail"], "see [opt:rounds]");
    assert_has(&sandbox.refused("tournament copy '[opt:force]'"), "[opt:force]");
    assert_has(&sandbox.refused("report 'week [opt:out]'"), "week [opt:out]");

    // Release 1.1 stored this one with the markup.
    let mut manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read("run/run.json")).unwrap();
    let fault =
        serde_json::json!({ "kind": "start", "detail": "(see [opt:convention])", "log": "" });
    manifest["entrants"][0]["failure"] = fault;
    sandbox.write("run/run.json", manifest.to_string());
    sandbox.ok("report run");
    assert_has(&sandbox.read("run/faults.csv"), "(see --convention)");
}
