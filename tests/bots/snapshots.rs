//! A run plays one version of each bot, whatever happens to the files.

use crate::common::{Output, Sandbox, assert_has};
use crate::{agent, with};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

const TOURNAMENT: &str =
    "tournament b/bot.py rockbot copy --rounds 130 --matches 3 --move-timeout 100 --out";
/// It waits at a round for as long as the sandbox has a file of that number. It looks through `posix`,
/// which is not watched, so that the file is none of its inputs.
const BOT: &str = "import importlib, os, posix, random, time
def text(*steps):
    try:
        return open(os.path.join(*steps)).read()
    except OSError:
        return 'none'
def module(name):
    try:
        return str(importlib.import_module(name).N)
    except ImportError:
        return 'none'
known = [module('hel' + 'per'), text('data', 'early')]
def agent(obs, conf):
    while posix.access(os.path.dirname(__file__) + '/../gates/' + str(obs.step), os.F_OK):
        time.sleep(0.001)
    if obs.step == 115:
        here = os.path.dirname(__file__)
        known.extend([module('la' + 'te'), text(here, 'data', 'late'), sorted(os.listdir('book'))])
    return random.Random(repr([N, known, obs.step])).randrange(3)
";
const FILES: [&str; 9] = [
    "helper.py",
    "late.py",
    "data/early",
    "data/late",
    "book/a",
    "book/b",
    "other.py",
    "bot.py~",
    "bot.py",
];

/// The number in each of the bot's files.
type Version = BTreeMap<&'static str, u32>;

fn write(sandbox: &Sandbox, name: &str, number: u32) {
    sandbox.write(
        &format!("b/{name}"),
        format!("N = {number}\n{}", if name == "bot.py" { BOT } else { "" }),
    );
}

fn sandbox_with(version: &Version) -> Sandbox {
    let sandbox = with(&[("b/book/cover", ""), ("b/data/readme", ""), ("gates/none", "")]);
    version.iter().for_each(|(name, &number)| write(&sandbox, name, number));
    sandbox
}

/// Adds, edits, renames or removes a file.
fn change(sandbox: &Sandbox, version: &mut Version, dice: &mut ChaCha8Rng) {
    let path = |name| sandbox.path(&format!("b/{name}"));
    let [name, other] =
        [FILES.len(), FILES.len() - 1].map(|count| FILES[dice.random_range(..count)]);
    match (version.remove(name).filter(|_| name != "bot.py"), dice.random_range(0..3)) {
        (Some(_), 0) => fs::remove_file(path(name)).unwrap(),
        (Some(number), 1) => {
            fs::rename(path(name), path(other)).unwrap();
            version.insert(other, number);
        }
        _ => {
            version.insert(name, dice.random_range(0..3));
            write(sandbox, name, version[name]);
        }
    }
}

/// Does something after the run has begun, and before any match can pass this round.
fn run_during(sandbox: &Sandbox, arguments: &str, round: u32, meanwhile: impl FnOnce()) -> Output {
    let gate = sandbox.write(&format!("gates/{round}"), "");
    let mut command = sandbox.command(arguments);
    let mut runner = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut reader, mut stderr) = (BufReader::new(runner.stderr.take().unwrap()), String::new());
    while !stderr.contains("Playing") && reader.read_line(&mut stderr).unwrap() > 0 {}
    meanwhile();
    fs::remove_file(gate).unwrap();
    reader.read_to_string(&mut stderr).unwrap();
    Output { status: runner.wait().unwrap().code(), stdout: String::new(), stderr }
}

fn fresh_run_of(version: &Version) -> Sandbox {
    let fresh = sandbox_with(version);
    fresh.ok(&format!("{TOURNAMENT} run"));
    fresh
}

/// Gives how many runs stopped because a file changed.
fn change_files_between_and_during_runs(seed: u64, other_files: usize) -> usize {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut version: Version = FILES.iter().step_by(2).map(|&name| (name, 0)).collect();
    let (sandbox, mut stopped) = (sandbox_with(&version), 0);
    (0..other_files).for_each(|number| _ = sandbox.write(&format!("b/download-{number}"), ""));
    for _ in 0..16 {
        (0..dice.random_range(0..3)).for_each(|_| change(&sandbox, &mut version, &mut dice));
        let mut played = version.clone();
        let output =
            run_during(&sandbox, &format!("{TOURNAMENT} run"), dice.random_range(101..130), || {
                (0..dice.random_range(0..4))
                    .for_each(|_| change(&sandbox, &mut version, &mut dice));
            });
        if output.status != Some(0) {
            assert_has(&output.expect(1).stderr, "changed during the run");
            sandbox.ok(&format!("{TOURNAMENT} run"));
            (played, stopped) = (version.clone(), stopped + 1);
        }
        let mut fresh = fresh_run_of(&played);
        // Without a copy, a change that came before the bot first looked may count.
        if other_files > 0 && sandbox.read("run/pairs.csv") != fresh.read("run/pairs.csv") {
            fresh = fresh_run_of(&version);
        }
        sandbox.assert_same_csvs("run", fresh.path("run").to_str().unwrap());
    }
    stopped
}

#[test]
fn the_outputs_are_those_of_the_version_with_which_the_run_began() {
    assert_eq!(change_files_between_and_during_runs(1, 0), 0);
}

#[test]
fn in_a_folder_too_large_to_copy_a_change_stops_the_run_and_spoils_nothing() {
    assert!(change_files_between_and_during_runs(2, 5001) > 0);
}

#[test]
fn a_file_too_large_to_copy_is_checked_even_if_it_is_put_back() {
    let version = Version::from([("bot.py", 0)]);
    let sandbox = sandbox_with(&version);
    let large = "0".repeat(33 << 20);
    sandbox.write("b/bot.py", sandbox.read("b/bot.py") + "open('weights').read(1)\n");
    let run = |name: &str| {
        sandbox.write(name, &large);
        run_during(&sandbox, &format!("{TOURNAMENT} run --force"), 110, || {
            _ = sandbox.write(name, &large)
        })
    };
    assert_has(&run("b/weights").expect(1).stderr, "b/weights changed during the run");
    assert!(!sandbox.read("run/journal.txt").contains("\"results\""));
    run("b/film").expect(0);
}

#[test]
fn other_programs_run_from_the_snapshot_too() {
    let script = "count=0\nwhile read -r word rest; do case $word in new|round)\n\
                  count=$((count + 1)); while [ $count = 120 ] && [ -e GATE ]; do sleep 0.01; done\n\
                  cat shape;; esac; done\n";
    for spec in ["b/bot.sh", "'x=cmd:sh b/bot.sh'"] {
        let sandbox = with(&[("b/shape", "paper\n")]);
        let script = script.replace("GATE", &sandbox.path("gates/0").to_string_lossy());
        sandbox.write("b/bot.sh", script.replace("shape", "\"$(dirname \"$0\")/shape\""));
        let arguments = format!(
            "tournament {spec} rockbot --rounds 150 --matches 2 --threads 1 --move-timeout 100 --out run"
        );
        let spoil =
            || ["b/bot.sh", "b/shape"].iter().for_each(|name| _ = sandbox.write(name, "rock\n"));
        run_during(&sandbox, &arguments, 0, spoil).expect(0);
        assert_eq!(
            sandbox.rows("run/pairs.csv").iter().map(|row| &row["rounds_won"]).max().unwrap(),
            "300"
        );
    }
}

#[test]
fn a_bot_reaches_what_it_is_given_above_its_folder_and_its_faults_name_the_users_files() {
    let above = "sys.path.append(os.path.dirname(__file__) + '/../../shared')\nimport tools\nprint(__file__)\n";
    let sandbox = with(&[
        ("class/ann/bot.py", &agent(&format!("{above}if step == 110: open(__file__ + '.txt')"))),
        ("class/bob/bot.py", &agent(above)),
        ("class/cat.py", &agent("pass")),
        ("shared/tools.py", ""),
    ]);
    sandbox.ok("tournament class --bot-read shared --rounds 112 --matches 1 --out run");
    let (log, file) = (sandbox.read("run/faults.log"), sandbox.path("class/ann/bot.py"));
    assert_eq!(sandbox.rows("run/faults.csv").len(), 2);
    assert_has(&log, &format!("File \"{}\", line", file.display()));
    assert_has(&log, &format!("directory: '{}.txt'", file.display()));
    let shown = sandbox.ok("match class/ann/bot.py copy --rounds 2 --bot-read shared").stderr;
    assert_has(&shown, &format!("[bot] {}\n", file.display()));
}

#[test]
fn the_bots_of_a_folder_share_one_copy_without_the_run_or_what_links_lead_to() {
    let tells = agent(
        "here = os.path.dirname(__file__)
seen = os.stat('data').st_ino, sorted(os.listdir(here)), os.path.islink(here + '/link')
if step == 110: raise ValueError(*seen)",
    );
    let sandbox = with(&[
        ("b/x.py", &tells),
        ("b/y.py", &tells),
        ("b/data", ""),
        ("b/seed.toml", "seed = 7\nrounds = 112"),
    ]);
    std::os::unix::fs::symlink("seed.toml", sandbox.path("b/link")).unwrap();
    sandbox.ok("tournament b/x.py b/y.py --config b/seed.toml --matches 1 --out b/run");
    let details: Vec<_> =
        sandbox.rows("b/run/faults.csv").iter().map(|row| row["detail"].clone()).collect();
    assert_has(&details[0], "['data', 'link', 'x.py', 'y.py'], True)");
    assert_eq!(details[0].replace("x.py, line", "y.py, line"), details[1]);
}

#[test]
fn an_unconfined_bot_writes_to_the_users_folder_and_reads_that_back() {
    let path = "path = os.path.dirname(__file__) + '/out/state'\n";
    let body = "os.makedirs(os.path.dirname(path), exist_ok=True)\nopen(path + '.new', 'w').write('1')\n\
                os.replace(path + '.new', path)\nassert open(path).read() == '1'";
    let sandbox = with(&[("b/bot.py", &agent(&format!("{path}{body}")))]);
    sandbox
        .ok("tournament b/bot.py copy --rounds 3 --matches 2 --threads 1 --unconfined --out run");
    assert!(sandbox.rows("run/faults.csv").is_empty(), "{}", sandbox.read("run/faults.log"));
    assert_eq!(sandbox.read("b/out/state"), "1");
}
