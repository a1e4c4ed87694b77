//! A bot reads its own work and nothing else of the user's. All the files are the tests' own.

use crate::common::{Output, Sandbox, assert_has, program, skip, succeed};
use crate::{agent, initials, with, zip};
use std::process::Command;

const ONE_ROUND: &str = "--rounds 1 --json";

/// `None` where the system cannot confine.
fn confining(files: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = with(files);
    sandbox.write("trial/bot.py", agent("pass"));
    let said = sandbox.ok("match trial/bot.py copy --rounds 1").stderr;
    if said.contains("no Landlock") { skip("Landlock") } else { Some(sandbox) }
}

/// A bot that prints which of these paths it can read, both from its copy and where they really are.
fn reader(sandbox: &Sandbox, folder: &str, paths: &[&str]) -> String {
    let (paths, real) = (paths.join(" "), sandbox.path(folder));
    agent(&format!(
        "def opens(path):
    try: return open(path, 'rb').read(1) is not None
    except OSError: return False
starts = os.path.dirname(__file__), {real:?}
seen = [it for it in {paths:?}.split() if any(opens(start + '/' + it) for start in starts)]
if step == 0: print('reads', seen)
if step == 110: raise ValueError('reads ' + str(seen))"
    ))
}

#[track_caller]
fn assert_reads(output: Output, expected: &[&str]) {
    let list: Vec<_> = expected.iter().map(|path| format!("'{path}'")).collect();
    assert_has(&(output.stdout + &output.stderr), &format!("reads [{}]", list.join(", ")));
}

fn run_with(sandbox: &Sandbox, arguments: &str, variables: &[(&str, &str)]) -> Output {
    sandbox.command(arguments).envs(variables.iter().copied()).output().unwrap().into()
}

/// All the text in a run, also that in its workbook.
fn outputs(sandbox: &Sandbox, run: &str) -> String {
    let files = glob::glob(&format!("{}/**/*.*", sandbox.path(run).display())).unwrap().flatten();
    let text = |path: std::path::PathBuf| match zip::ZipArchive::new(
        std::fs::File::open(&path).unwrap(),
    ) {
        Ok(mut book) => (0..book.len())
            .map(|part| std::io::read_to_string(book.by_index(part).unwrap()).unwrap_or_default())
            .collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    };
    files.map(text).collect()
}

#[test]
fn an_exception_carries_neither_an_outside_file_nor_a_variable() {
    let Some(sandbox) = confining(&[("grades.txt", "all-the-marks")]) else { return };
    let body = format!(
        "try: text = open({:?}).read()\nexcept OSError: text = 'nothing'
if step == 110: raise ValueError(text + ' and ' + os.environ.get('TOKEN', 'none'))",
        sandbox.path("grades.txt")
    );
    sandbox.write("class/ann/bot.py", agent(&body));
    sandbox.write("class/bob/bot.py", agent("pass"));
    let run = |options: &str| {
        let arguments = format!(
            "tournament class --class --rounds 112 --matches 1 --feedback --out run {options}"
        );
        let said = run_with(&sandbox, &arguments, &[("TOKEN", "open-sesame")]).expect(0).stderr;
        (said, outputs(&sandbox, "run"), sandbox.read("run/feedback/ann.html"))
    };
    let (said, all, page) = run("");
    assert_has(&page, "nothing and none");
    assert!(!all.contains("all-the-marks") && !all.contains("open-sesame"));
    assert_has(&said, "grades.txt; if it should, give --bot-read");

    let (_, all, page) = run("--unconfined");
    assert_has(&all, "all-the-marks and open-sesame");
    assert_has(&page, "the bot was not confined");
    assert!(!page.contains("all-the-marks") && !page.contains("ValueError"));
    assert_has(&run("").2, "nothing and none");
}

#[test]
fn no_form_of_spec_shows_a_bot_its_rivals_source() {
    let bob = format!("import brain, shared\n{}", agent("pass"));
    let shell = "while read -r word rest; do case $word in new|round) echo rock;; esac; done\n";
    let files = [
        ("b/bob.py", &*bob),
        ("b/bob.py.bak", ""),
        ("b/brain.py", ""),
        ("b/shared.py", ""),
        ("b/data.txt", ""),
        ("b/.env", ""),
        ("b/cy/bot.sh", shell),
        ("b/cy/notes.txt", ""),
        ("b/table.csv", crate::CYCLE),
    ];
    let Some(sandbox) = confining(&files) else { return };
    let paths = files.map(|(path, _)| &path[2..]);
    let spy = format!("import shared\n{}", reader(&sandbox, "b", &paths));
    sandbox.write("b/spy.py", &spy);
    sandbox.write("b.zip", zip(&[&files[..], &[("b/spy.py", &spy)]].concat()));
    let (own, rivals) = (["shared.py", "data.txt"], "b/bob.py b/cy/bot.sh b/table.csv");
    for specs in [
        "b",
        "b.zip",
        "'b/*'",
        &format!("b/spy.py {rivals}"),
        "spy=b/spy.py --against x=b/bob.py --against 'y=cmd:sh b/cy/bot.sh' --against z=b/table.csv",
    ] {
        sandbox.ok(&format!("tournament {specs} --rounds 112 --matches 1 --out run --force"));
        assert_has(&sandbox.read("run/faults.csv"), "reads ['shared.py', 'data.txt']");
    }
    assert_reads(sandbox.ok("match spy z --run run"), &own);
    assert_reads(sandbox.run("check b --rounds 1 --matches 1 --json"), &own);
    let without_bob = ["shared.py", "data.txt", "cy/bot.sh", "cy/notes.txt", "table.csv"];
    assert_reads(sandbox.ok("match b/spy.py b/bob.py --rounds 1"), &without_bob);

    sandbox.write("b/copycat.py", format!("import bob\n{}", agent("pass")));
    for command in [
        "compare b/copycat.py b/bob.py",
        "study b/copycat.py --against b/bob.py",
        "evolve --against b/copycat.py --against b/bob.py",
        "bench b/copycat.py b/bob.py",
    ] {
        assert_has(&sandbox.refused(command), "--bot-read");
    }
    sandbox.ok("match b/copycat.py b/bob.py --rounds 1 --bot-read b/bob.py --bot-read b/brain.py");
}

#[test]
fn a_home_or_downloads_folder_is_never_a_bots_own() {
    let Some(sandbox) = confining(&[("me/.git/HEAD", "")]) else { return };
    let home = sandbox.path("me");
    for folder in ["me", "me/Downloads"] {
        for name in ["helper.py", "weights.npy", "grades.csv", "diary.txt"] {
            sandbox.write(&format!("{folder}/{name}"), "");
        }
        let names = "import helper\nNAMED = 'weights.npy', 'grades.csv'\n";
        let lists =
            "import os\nprint(sorted(os.listdir(os.path.dirname(__file__)) + os.listdir('.')))\n";
        let reads = reader(&sandbox, folder, &["weights.npy", "grades.csv", "diary.txt"]);
        sandbox.write(&format!("{folder}/ann.py"), format!("{names}{lists}{reads}"));
        sandbox.write(&format!("{folder}/bob.py"), agent("pass"));
        let play = |opponent: &str| {
            let arguments = format!("match {folder}/ann.py {opponent} --rounds 1");
            let output = run_with(&sandbox, &arguments, &[("HOME", home.to_str().unwrap())]);
            assert!(!output.stderr.contains("'diary.txt'"), "{}", output.stderr);
            output.expect(0)
        };
        assert_reads(play("copy"), &["weights.npy", "grades.csv"]);
        assert_reads(play(&format!("{folder}/bob.py")), &["weights.npy"]);
    }
    sandbox.write("me/Downloads/cy.py", agent("open('dia' + 'ry.txt')"));
    assert_has(&sandbox.refused("match me/Downloads/cy.py copy"), "--bot-read");
    sandbox.ok("match me/Downloads/cy.py copy --rounds 1 --bot-read me/Downloads/diary.txt");
}

#[test]
fn a_bot_that_is_named_has_its_repository_but_no_hidden_file_and_no_run() {
    let files = [("p/.git/config", ""), ("p/data/w.txt", ""), ("p/data/.key", ""), ("out.txt", "")];
    let Some(sandbox) = confining(&files) else { return };
    sandbox.ok("tournament copy rockbot --matches 1 --out p/old/first");
    sandbox.write("p/league.toml", "rounds = 112");
    let paths = [
        ".git/config",
        "data/w.txt",
        "data/.key",
        "old/first/run.json",
        "league.toml",
        "../out.txt",
    ];
    let paths = paths.map(|path| format!("../{path}"));
    sandbox.write("p/bots/bot.py", reader(&sandbox, "p/bots", &paths.each_ref().map(|it| &**it)));
    let read = |arguments: &str| {
        sandbox.ok(&format!("tournament {arguments}"));
        sandbox
            .rows("run/faults.csv")
            .into_iter()
            .map(|row| row["detail"].clone())
            .next_back()
            .unwrap()
    };
    let options = "copy --config p/league.toml --matches 1 --out run --force";
    assert_has(&read(&format!("p/bots/bot.py {options}")), "reads ['../data/w.txt']");
    assert_has(&read(&format!("p/bots {options}")), "reads []");
    assert_has(&read("--resume run --matches 2"), "reads []");
    assert_has(&read("--resume run --bot-read ."), "reads ['../data/w.txt', '../../out.txt']");
    assert_has(&read("--resume run"), "reads []");
    assert_has(&sandbox.refused("match copy copy --bot-read run/run.json"), "a seed");
    assert_has(&sandbox.refused("match copy copy --bot-read absent"), "cannot find absent");

    sandbox.write("p/lib/moves.py", "BEST = 2");
    sandbox.write("p/bots/bot.py", format!("from lib.moves import BEST\n{}", agent("return BEST")));
    assert_eq!(initials(&sandbox.ok(&format!("match p/bots/bot.py copy {ONE_ROUND}"))), "S");
}

#[test]
fn a_variable_that_is_given_is_never_stored_or_shown_and_a_new_value_is_a_new_bot() {
    let body =
        "key = os.environ['API_KEY']\nprint(key)\nif step == 110: return key\nreturn len(key) % 3";
    let sandbox = with(&[("b/bot.py", &agent(body))]);
    let tournament = "tournament b/bot.py copy --rounds 112 --matches 1 --feedback --out run";
    let run = |options: &str, value: &str| {
        run_with(&sandbox, &format!("{tournament} {options}"), &[("API_KEY", value)])
    };
    let key = "0123456789abcdef".repeat(6);
    assert_has(&run("", &key).expect(2).stderr, "--bot-env");
    let said = run("--bot-env API_KEY", &key).expect(0);
    let all = outputs(&sandbox, "run") + &said.stdout + &said.stderr;
    assert_has(&all, "played '$API_KEY");
    assert!(!all.contains(&key[..8]));
    assert_has(&run("--bot-env API_KEY", &key).stderr, "Nothing to play");
    assert_has(&run("--bot-env API_KEY", "another").stderr, "bot has changed");
    let refusal = run("--bot-env API_KEY=hunter2", "").expect(2).stderr;
    assert!(refusal.contains("only a name") && !refusal.contains("hunter2"));
    assert_has(&run("--bot-env UNSET_HERE", "").expect(2).stderr, "'UNSET_HERE' is not set");
}

#[test]
fn packages_are_found_in_a_virtual_environment_and_in_the_users_site() {
    let bot = format!("import chosen\n{}", agent("return chosen.MOVE"));
    let sandbox = with(&[("b/bot.py", &bot)]);
    let python = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(sandbox.path("")).env("HOME", sandbox.path("me"));
        succeed(&mut command).stdout.trim().to_owned()
    };
    let base = python("python3", &["-c", "import sys; print(sys._base_executable)"]);
    python(&base, &["-m", "venv", "--without-pip", "me/.venv"]);
    let venv = sandbox.path("me/.venv/bin/python").to_string_lossy().into_owned();
    for (program, site) in [(&venv, "getsitepackages()[0]"), (&base, "getusersitepackages()")] {
        let site = python(program, &["-c", &format!("import site; print(site.{site})")]);
        let tournament =
            format!("tournament b/bot.py rockbot --python {program} --matches 1 --out run");
        for (shape, wins) in [(1, "1"), (2, "0")] {
            sandbox.write(&format!("{site}/chosen/__init__.py"), format!("MOVE = {shape}"));
            run_with(&sandbox, &tournament, &[("HOME", sandbox.path("me").to_str().unwrap())])
                .expect(0);
            assert_eq!(crate::common::pair_row(&sandbox, "run", "bot", "rockbot")["wins"], wins);
        }
    }
}

#[test]
fn a_script_finds_its_helpers_and_packages_and_is_told_of_what_it_may_not_read() {
    let Some(_) = program(&["node"]) else { return };
    let script = "const move = require('./helper') + require('ending');
require('readline').createInterface({input: process.stdin}).on('line', (line) => {
  if (/^(new|round)/.test(line)) console.log(move);
});";
    let files = [
        ("Downloads/bot.js", script),
        ("Downloads/helper.js", "module.exports = 'pa'"),
        ("node_modules/ending/index.js", "module.exports = 'per'"),
        ("secret.txt", "rock"),
    ];
    let Some(sandbox) = confining(&files) else { return };
    for spec in ["Downloads/bot.js", "'cmd:node Downloads/bot.js'"] {
        assert_eq!(initials(&sandbox.ok(&format!("match {spec} copy {ONE_ROUND}"))), "P");
    }
    sandbox.write("b/bot.sh", format!("cat {:?}\n", sandbox.path("secret.txt")));
    let message = sandbox.refused("match b/bot.sh copy");
    assert_has(&message, "secret.txt: Permission denied; ");
    assert_has(&message, "--bot-read");
}

#[test]
fn forgetting_what_a_bot_was_allowed_to_read_drops_nobody_from_a_run() {
    let sandbox = with(&[("words.txt", "1"), ("class/bo.py", &crate::agent("pass"))]);
    let reads = format!("return int(open({:?}).read())", sandbox.path("words.txt"));
    sandbox.write("class/di.py", crate::agent(&reads));
    let command = "tournament class copy --rounds 2 --matches 1 --out run";
    sandbox.ok(&format!("{command} --bot-read words.txt"));
    let standings = sandbox.read("run/standings.csv");
    assert_has(&sandbox.refused(command), "di played there, but is now denied a file");
    assert_eq!(sandbox.read("run/standings.csv"), standings);
}
