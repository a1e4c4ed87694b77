//! A stored result is played again when anything changes that its bot may have read.

use crate::common::{Output, Sandbox, assert_has, pair_row, program};
use crate::{agent, with};

/// The wins of each of these bots against `rockbot`, in a run that is kept from call to call.
fn wins(sandbox: &Sandbox, arguments: &str, names: &[&str]) -> Vec<String> {
    let tournament =
        format!("tournament {arguments} --against rockbot --rounds 3 --matches 2 --out run");
    let mut command = sandbox.command(&tournament);
    Output::from(command.env("PYTHONPATH", sandbox.path("site")).output().unwrap()).expect(0);
    names.iter().map(|name| pair_row(sandbox, "run", name, "rockbot")["wins"].clone()).collect()
}

fn speaking(answer: &str) -> String {
    format!("while read -r word rest; do case $word in new|round) {answer};; esac; done\n")
}

#[test]
fn what_a_bot_reads_outside_its_folder_counts_or_is_refused() {
    let imports =
        "sys.path.insert(0, os.path.dirname(__file__) + '/../lib')\nimport common\nreturn common.N";
    let sandbox = with(&[
        ("bots/above.py", &agent(imports)),
        (
            "bots/data.py",
            &agent("return int(open(os.path.dirname(__file__) + '/../data/w.txt').read())"),
        ),
        ("bots/path.py", &agent("import kit.inner\nreturn kit.inner.N")),
        ("site/kit/__init__.py", ""),
    ]);
    let write = |shape: u32| {
        sandbox.write("data/w.txt", shape.to_string());
        for module in ["lib/common.py", "site/kit/inner.py"] {
            sandbox.write(module, format!("N = {shape}"));
        }
    };
    write(1);
    assert_eq!(wins(&sandbox, "bots", &["path"]), ["2"]);
    for fault in sandbox.rows("run/faults.csv") {
        assert_has(&fault["detail"], "--bot-read");
    }
    let (given, all) = ("bots --bot-read lib --bot-read data", ["above", "data", "path"]);
    assert_eq!(wins(&sandbox, given, &all), ["2"; 3]);
    write(2);
    assert_eq!(wins(&sandbox, given, &all), ["0"; 3]);
    sandbox.write(".git/HEAD", "");
    write(1);
    assert_eq!(wins(&sandbox, "bots/above.py bots/data.py bots/path.py", &all), ["2"; 3]);
}

#[test]
fn everything_in_a_programs_folder_counts_but_its_rivals() {
    let sandbox = with(&[
        ("b/cat.sh", &speaking("cat mo*.txt")),
        (
            "b/dot.sh",
            &format!("for part in con*.sh; do . \"./$part\"; done\n{}", speaking("echo $MOVE")),
        ),
        ("b/other.sh", &speaking("echo rock")),
        ("b/runs.py", &agent("return 'rps'.index(os.popen('cat mo*.txt').read()[0])")),
    ]);
    let mut names = vec!["cat", "dot", "runs"];
    if program(&["node"]).is_some() {
        let script = "const file = require('path').join(__dirname, 'mo' + 've.txt');
require('readline').createInterface({input: process.stdin}).on('line', (line) => {
  if (/^(new|round)/.test(line)) process.stdout.write(require('fs').readFileSync(file));
});";
        sandbox.write("b/joins.js", script);
        names.push("joins");
    }
    for (shape, won) in [("paper", "2"), ("scissors", "0")] {
        sandbox.write("b/move.txt", format!("{shape}\n"));
        sandbox.write("b/conf.sh", format!("MOVE={shape}\n"));
        assert_eq!(wins(&sandbox, "b", &names), vec![won; names.len()]);
    }
    sandbox.write("b/other.sh", speaking("echo paper"));
    let mut command = sandbox.command("tournament --resume run");
    let said =
        Output::from(command.env("PYTHONPATH", sandbox.path("site")).output().unwrap()).stderr;
    assert_has(&said, "other has changed");
    assert_eq!(said.matches("has changed").count(), 1, "{said}");
}

#[test]
fn two_scripts_with_one_name_and_other_data_are_two_bots() {
    let script = speaking("cat move.txt");
    let files = [
        ("a/bot.sh", &*script),
        ("a/move.txt", "rock\n"),
        ("b/bot.sh", &script),
        ("b/move.txt", "paper\n"),
    ];
    assert_has(
        &with(&files).refused("tournament a/bot.sh b/bot.sh copy"),
        "two different entrants",
    );
}

#[test]
fn a_bot_cannot_stop_a_run_by_looking_at_a_file_that_is_not_its_own() {
    let sandbox = with(&[]);
    let record = format!("missed find:{}\\0", sandbox.path("cycle.csv").display());
    let body = format!("open(os.environ['ROSHAMBO_INPUTS'], 'a').write('{record}')");
    sandbox.write("b/bot.py", agent(&body));
    assert_eq!(wins(&sandbox, "b", &["bot"]), ["0"]);
    assert_has(&sandbox.read("run/run.json"), "cycle.csv");
}

#[test]
#[cfg(unix)]
fn a_program_plays_again_when_its_interpreter_is_upgraded() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = with(&[]);
    let interpreter = sandbox.path("tools/run");
    sandbox.write("b/bot", format!("#!{}\n{}", interpreter.display(), speaking("echo $MOVE")));
    for (shape, won) in [("paper", "2"), ("scissors", "0")] {
        sandbox.write("tools/run", format!("#!/bin/sh\nMOVE={shape} exec sh \"$@\"\n"));
        std::fs::set_permissions(&interpreter, PermissionsExt::from_mode(0o755)).unwrap();
        assert_eq!(wins(&sandbox, "b/bot", &["bot"]), [won]);
    }
    // The same build, installed again.
    sandbox.write("tools/run", std::fs::read(&interpreter).unwrap());
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
}
