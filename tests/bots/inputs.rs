//! A stored result depends on all that the bot really used, and on nothing else.

use crate::common::{Output, Sandbox, assert_has, copy_folder, project, succeed};
use crate::with;

/// Past the trial before a tournament, so that only a real match shows what is used.
const LATE: &str = "--rounds 112 --matches 1";

/// A bot that plays the number which this expression gives, late in a match.
fn using(expression: &str) -> String {
    format!(
        "import glob, importlib, importlib.util, io, os, pathlib, runpy, sys
HERE = os.path.dirname(__file__)
def by_path(path):
    spec = importlib.util.spec_from_file_location('it', path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
def agent(obs, conf):
    try:
        return int({expression}) % 3 if obs.step > 105 else 0
    except (OSError, ImportError):
        return 0
"
    )
}

fn changed(stderr: &str) -> Vec<&str> {
    let notes =
        stderr.lines().filter_map(|line| line.strip_prefix("note: ")?.split_once(" has changed"));
    notes.map(|(name, _)| name).collect()
}

/// A bot's name, what it plays, and a file with its text before (if it is there) and after.
const USES: [(&str, &str, &str, Option<&str>, &str); 18] = [
    ("absolute", "open('SANDBOX/b/d/' + 'a').read()", "d/a", Some("1"), "2"),
    ("by_path", "by_path(HERE + '/d/p' + '.py').N", "d/p.py", Some("N = 1"), "N = 2"),
    ("chdir", "os.chdir(HERE + '/d') or open('c').read()", "d/c", Some("1"), "2"),
    ("descriptor", "os.read(os.open(b'd/' + b'o', os.O_RDONLY), 9)", "d/o", Some("1"), "2"),
    ("exists", "os.path.exists('d/' + 'e')", "d/e", None, ""),
    ("glob", "len(glob.glob(HERE + '/g/*'))", "g/new", None, ""),
    ("import", "importlib.import_module('m' + 'od').N", "mod.py", Some("N = 1"), "N = 2"),
    ("joined", "open(os.path.join('d', 'j')).read()", "d/j", Some("1"), "2"),
    ("listing", "len(os.listdir('l'))", "l/new", None, ""),
    ("missing_file", "open('d/' + 'm').read()", "d/m", None, "2"),
    ("missing_module", "__import__('op' + 't').N", "opt.py", None, "N = 2"),
    ("new_path", "sys.path.append(HERE + '/n') or __import__('x').N", "n/x.py", None, "N = 2"),
    ("package", "importlib.import_module('pk.s').N", "pk/s.py", Some("N = 1"), "N = 2"),
    ("pathlib", "(pathlib.Path(HERE) / 'd' / 'l').read_text()", "d/l", Some("1"), "2"),
    ("program", "os.popen('cd d && cat ' + 'unseen').read()", "d/unseen", Some("1"), "2"),
    ("raw", "io.FileIO(HERE + '/d/' + 'r').read()", "d/r", Some("1"), "2"),
    ("run_path", "runpy.run_path('d/' + 'q.py')['N']", "d/q.py", Some("N = 1"), "N = 2"),
    ("size", "os.path.getsize('d/' + 's')", "d/s", Some("1"), "22"),
];

#[test]
fn a_file_counts_however_the_bot_reaches_it() {
    let sandbox = with(&[("b/g/old", ""), ("b/l/old", "")]);
    let uses = || USES.iter().filter(|it| cfg!(unix) || !["absolute", "program"].contains(&it.0));
    for (name, expression, file, before, _) in uses() {
        let expression = expression.replace("SANDBOX/", &sandbox.path("").to_string_lossy());
        sandbox.write(&format!("b/bot_{name}.py"), using(&expression));
        before.map(|text| sandbox.write(&format!("b/{file}"), text));
    }
    let tournament = format!("tournament 'b/bot_*' --against rockbot {LATE} --out");
    sandbox.ok(&format!("{tournament} run"));
    let margins = || {
        sandbox
            .rows("run/pairs.csv")
            .into_iter()
            .map(|row| row["rounds_won"].clone() + &row["rounds_lost"])
    };
    let before: Vec<_> = margins().collect();
    assert_has(&sandbox.ok(&format!("{tournament} run")).stderr, "Nothing to play");

    uses().for_each(|(.., file, _, after)| _ = sandbox.write(&format!("b/{file}"), after));
    let replay = sandbox.ok("match bot_joined rockbot --run run").stderr;
    assert_has(&replay, "b/bot_joined.py has changed since the run (in d/j)");
    let stderr = sandbox.ok(&format!("{tournament} run")).stderr;
    assert_eq!(changed(&stderr), uses().map(|it| format!("bot_{}", it.0)).collect::<Vec<_>>());
    assert!(margins().zip(before).all(|(now, then)| now != then));
    sandbox.ok(&format!("{tournament} fresh"));
    sandbox.assert_same_csvs("run", "fresh");
    assert!(!sandbox.ok("match bot_joined rockbot --run run").stderr.contains("has changed"));
}

#[test]
fn scripts_and_programs_in_python_are_watched_too() {
    let speaker = "import sys\nfor line in sys.stdin:\n    if line.startswith(('new', 'round')):\n        \
                   print(open('d/' + 'w').read())\n";
    let sandbox = with(&[
        ("opens.py", "output = file('d/' + 'w').read() if input else 'R'\nprint input\n"),
        ("imports.py", "output = __import__('h' + 'elp').M if input else 'R'\nprint input\n"),
        ("speaks.py", speaker),
        ("help.py", "M = 'P'"),
        ("d/w", "P"),
    ]);
    let tournament = "tournament opens.py imports.py speaks.py --matches 1 --out run";
    sandbox.ok(tournament);
    sandbox.write("d/w", "S");
    assert_eq!(changed(&sandbox.ok(tournament).stderr), ["opens", "speaks"]);
    sandbox.write("help.py", "M = 'S'");
    assert_eq!(changed(&sandbox.ok(tournament).stderr), ["imports"]);
}

/// So it is with a home folder on Windows, which is never copied and holds the temporary folder.
#[test]
fn scratch_space_below_a_bot_is_none_of_its_inputs() {
    let sandbox =
        with(&[("b/bot.py", "import fractions\ndef player(prev_play):\n    return 'R'\n")]);
    sandbox.write("b/temp/other.txt", "");
    (0..5000).for_each(|name| _ = sandbox.write(&format!("b/{name}"), ""));
    let mut command =
        sandbox.command("tournament b/bot.py copy --matches 2 --unconfined --out run");
    succeed(command.envs(["TMPDIR", "TMP"].map(|name| (name, sandbox.path("b/temp")))));
    assert!(!sandbox.read("run/run.json").contains("roshambo-bots-"));
}

#[test]
fn what_a_bot_never_loads_makes_no_difference() {
    let idle = "import tempfile\nif False:\n    import unused\nNAME = 'notes.txt'\n\
                open('log.txt', 'w'), open(tempfile.mkdtemp() + '/x', 'a'), tempfile.mkstemp()\n";
    let sandbox = with(&[
        ("idle.py", &(idle.to_owned() + &using("os.path.exists('flag')"))),
        ("lister.py", &using("len(os.listdir(HERE))")),
    ]);
    let others = ["unused.py", "notes.txt", "log.txt", "flag", "idle.py~", "random.py"];
    others.iter().for_each(|name| _ = sandbox.write(name, "#"));
    let tournament = format!("tournament idle.py lister.py {LATE} --out");
    sandbox.ok(&format!("{tournament} out/run"));
    sandbox.ok("tournament core");
    others.iter().for_each(|name| _ = sandbox.write(name, "# edited"));
    let stderr = sandbox.ok(&format!("{tournament} out/run")).stderr;
    assert!(stderr.contains("Nothing to play") && changed(&stderr).is_empty(), "{stderr}");
    // The journal names the working directory, which is itself a temporary folder.
    let own = sandbox.path("out").parent().unwrap().display().to_string();
    assert!(!sandbox.read("out/run/journal.txt").replace(&own, "").contains("tmp"));
}

#[test]
fn results_count_again_when_a_file_is_put_back_and_not_when_an_entrant_is() {
    let sandbox = with(&[("bot.py", &using("open('w' + '.txt').read()"))]);
    let run = |specs: &str, text: &str| {
        sandbox.write("w.txt", text);
        sandbox.ok(&format!("tournament {specs} rockbot {LATE} --save-matches --out run")).stderr
    };
    run("bot.py", "1");
    let first = sandbox.read("run/matches.csv");
    assert_has(&run("bot.py", "2"), "bot has changed (in w.txt)");
    assert_has(&run("bot.py", "1"), "Nothing to play");
    assert_eq!(sandbox.read("run/matches.csv"), first);
    run("copy", "1");
    assert_has(&run("bot.py", "0"), "Playing 1 match");
}

#[test]
fn one_source_with_two_sets_of_files_is_two_strategies() {
    let bot = format!("import helper\n{}", using("0 * helper.N"));
    let sandbox = with(&[
        ("a/bot.py", &bot),
        ("a/helper.py", "N = 1"),
        ("b/bot.py", &bot),
        ("b/helper.py", "N = 2"),
    ]);
    assert_has(&sandbox.refused("tournament a/bot.py b/bot.py"), "two different entrants");
    let standings =
        |other| sandbox.ok(&format!("tournament x=a/bot.py y={other}/bot.py --matches 1")).stdout;
    assert!(standings("a").contains("same strategy") && !standings("b").contains("same strategy"));
}

#[test]
fn shards_of_other_files_or_another_python_do_not_merge() {
    let sandbox = with(&[
        ("b/bot.py", &using("open('w' + '.txt').read()")),
        ("b/w.txt", "1"),
        ("site/sitecustomize.py", "import sys\nsys.version_info = sys.version_info[:2] + (99,)"),
    ]);
    let tournament = "tournament b/bot.py rockbot --rounds 112 --matches 4";
    let on_another_python = |arguments: &str| {
        let mut command = sandbox.command(&format!("{tournament} {arguments}"));
        Output::from(command.env("PYTHONPATH", sandbox.path("site")).output().unwrap()).expect(0)
    };
    sandbox.ok(&format!("{tournament} --shard 1/2 --out one"));
    sandbox.ok(&format!("{tournament} --shard 2/2 --out two"));
    sandbox.ok("merge one two --out whole");
    on_another_python("--shard 2/2 --out newer");
    assert_has(&sandbox.refused("merge one newer --out mixed"), ".99 there, not Python 3.");
    let stderr = on_another_python("--out whole").stderr;
    assert_has(&stderr, ".99), so its pairs are played again\nPlaying 4 matches");
    assert_has(
        &sandbox.ok("match bot rockbot --run whole").stderr,
        "since the run (from Python 3.",
    );

    sandbox.write("b/w.txt", "2");
    sandbox.ok(&format!("{tournament} --shard 2/2 --out edited"));
    assert_has(
        &sandbox.refused("merge one edited --out mixed"),
        "another version there (in w.txt)",
    );
}

#[test]
fn results_of_release_1_0_hold_until_a_file_changes() {
    let sandbox = Sandbox::new();
    copy_folder(&project("tests/fixtures/release-1.0"), &sandbox.path(""));
    let tournament =
        "tournament bots/steady.py bots/wobbly.py clever --first-to 4,5 --seed 11 --matches 6";
    for _ in 0..2 {
        assert_has(&sandbox.ok(&format!("{tournament} --out with-bots")).stderr, "Nothing to play");
    }
    sandbox.write("bots/habit.py", sandbox.read("bots/habit.py") + "# edited\n");
    let stderr = sandbox.ok(&format!("{tournament} --out with-bots")).stderr;
    assert_has(&stderr, "has changed (in habit.py)");
    assert_has(&stderr, "Playing 12 matches");
}
