use crate::common::{Sandbox, assert_has};
use crate::{checked, moves, notebook, with};
use serde_json::json;

/// Each plays `RPS[step * stride % 3]`, with a stride of 1 unless it is set.
const BOTS: [(&str, &str); 9] = [
    (
        "derived.py",
        "STRIDE = 1\nTABLE = [i * STRIDE % 3 for i in range(9)]\ndef agent(obs, conf):\n    return TABLE[obs.step]",
    ),
    (
        "default.py",
        "def player(prev_play, seen=[], stride=1):\n    seen.append(prev_play)\n    return 'RPS'[(len(seen) - 1) * stride % 3]",
    ),
    (
        "made.py",
        "class Bot:\n    def __init__(self, stride=0):\n        self.stride = stride\n    def act(self, obs):\n        return obs.step * self.stride % 3\nbot = Bot(1)\ndef agent(obs, conf):\n    return bot.act(obs)",
    ),
    (
        "fields.py",
        "import dataclasses\n@dataclasses.dataclass\nclass Bot:\n    stride: int = 0\n    def __call__(self, obs, conf):\n        return obs.step * self.stride % 3\nagent = Bot(stride=1)",
    ),
    (
        "script.py",
        "print 'Python 2'\nif input == '':\n    step, Stride = 0, 1\noutput = 'RPS'[step * Stride % 3]\nstep += 1",
    ),
    (
        "course.py",
        "STRIDE = 1\ndef move(my_history, their_history):\n    print 'Python 2'\n    return 'rps'[len(my_history) * STRIDE % 3]",
    ),
    (
        "class.py",
        "class Player:\n    def __init__(self, stride=1):\n        self.step, self.stride = 0, stride\n    def move(self):\n        return ['rock', 'paper', 'scissors'][self.step % 3]\n    def learn(self, my_move=None, their_move=None):\n        self.step += self.stride",
    ),
    (
        "lines.py",
        "import sys\nSTRIDE = 1\nfor line in sys.stdin:\n    word = line.split()[0]\n    if word in ('new', 'round'):\n        step = 0 if word == 'new' else step + STRIDE\n        print('rps'[step % 3], flush=True)",
    ),
    (
        "passed.py",
        "def shape(step, stride=0):\n    return step * stride % 3\ndef agent(obs, conf=None):\n    return shape(obs.step, stride=1)",
    ),
];

#[test]
fn a_constant_or_an_argument_is_set_in_every_convention() {
    let cells =
        ["stride = 0", "stride = 1", "def agent(obs, conf):\n    return obs.step * stride % 3"];
    let sandbox = with(&BOTS);
    sandbox.write("book.ipynb", notebook(&cells));
    for file in BOTS.map(|bot| bot.0).into_iter().chain(["book.ipynb", "class.py::Player"]) {
        assert_eq!(moves(&sandbox, &format!("{file}:sTride=2")), "RSPRSP", "{file}");
        let message = sandbox.refused(&format!("match {file}:strid=2 copy")).to_lowercase();
        assert_has(&message, "no parameter is called 'strid' (it has stride); did you mean");
    }
}

#[test]
fn values_keep_their_kinds_and_check_lists_them() {
    let source = "DEPTH, RATE, FAST, MODE = 2, 1 / 2, False, '1'\nseen = 0\nSIZE = len(MODE)\n\
        def agent(obs, conf, limit=None):\n    global seen\n    seen += 1\n    \
        print(repr([DEPTH, RATE, FAST, MODE, limit, SIZE]))\n    return obs.step % 3";
    let sandbox = with(&[("bot.py", source)]);
    let bots =
        checked(&sandbox, "bot.py bot.py:rate=1,depth=-3,fast=yes,mode=2,limit=0.5,size=9 markov");
    let defaults = json!({"DEPTH": 2, "RATE": 0.5, "FAST": false, "MODE": "1", "limit": null});
    assert_eq!(bots[0]["parameters"], defaults);
    let text = sandbox.ok("check bot.py --matches 1 --rounds 3").stdout;
    ["FAST=False", "limit=None"].iter().for_each(|value| assert_has(&text, value));
    assert_eq!(bots[1]["name"], "bot:depth=-3,fast=yes,limit=0.5,mode=2,rate=1,size=9");
    assert_has(bots[1]["prints"].as_str().unwrap(), "[-3, 1.0, True, '2', 0.5, 9]");
    assert_eq!(bots[2]["parameters"], json!({"order": 2, "context": "theirs", "decay": 1}));
}

#[test]
fn a_value_that_would_not_count_is_never_taken_in_silence() {
    let source = "import sys\nUNUSED = 1\nlimit = 1\nlimit = len(sys.argv)\nDEPTH = 1\n\
        BEATS = {}\ntry:\n    from os import F_OK\nexcept ImportError:\n    F_OK = 1\nstep = 1\n\
        def turn(step, by=1):\n    return step + by\n\
        def other(obs, conf, order=1):\n    return order\n\
        def agent(obs, conf=None):\n    return turn(obs.step, DEPTH + limit) % 3";
    let sandbox = with(&[("bot.py", source)]);
    for (spec, wanted) in [
        ("bot.py:limit=2", "limit cannot be set, as the bot works out its value (line 4)"),
        ("bot.py:beats=2", "BEATS cannot be set, as it holds several values"),
        ("bot.py:f_ok=2", "takes its value from elsewhere"),
        ("bot.py:by=2", "no parameter is called 'by' (it has DEPTH)"),
        ("bot.py:order=2", "no parameter is called 'order'"),
        ("bot.py:conf=2", "no parameter is called 'conf'"),
        ("bot.py:depth=deep", "its DEPTH is a number, not 'deep'"),
        ("bot.py:depth=1,DEPTH=2", "DEPTH is given twice"),
        ("bot.py:depth=0.5..0.9", "needs a step"),
        ("cycle.csv:depth=1", "cycle.csv takes no parameters"),
    ] {
        assert_has(&sandbox.refused(&format!("match {spec} copy")), wanted);
    }
    let notes = sandbox.ok("match bot.py:unused=2,step=2 copy --rounds 1").stderr;
    assert!(notes.contains("never reads UNUSED") && notes.contains("never reads step"), "{notes}");
}

#[cfg(unix)]
#[test]
fn a_program_gets_param_lines_and_may_declare_its_own() {
    let script = "shape=rock\nwhile read -r word name value; do case $word in\n\
        param) shape=$value ;;\nnew|round) echo $shape ;;\nesac; done";
    let declaring = format!("echo 'parameters {{\"shape\": \"rock\"}}'\n{script}");
    let sandbox = with(&[("mute.sh", script), ("bot.sh", &declaring)]);
    for spec in ["bot.sh:shape=paper", "'cmd:sh bot.sh:shape=paper'"] {
        assert_eq!(moves(&sandbox, spec), "PPPPPP");
    }
    assert_eq!(moves(&sandbox, "\"cmd:sh bot.sh 'a:shape=paper'\""), "RRRRRR");
    assert_has(&sandbox.refused("match bot.sh:shap=paper copy"), "(it has shape)");
    assert_has(&sandbox.ok("match mute.sh:shape=paper copy").stderr, "declares no parameters");
}

#[test]
fn a_sweep_is_stored_resumed_and_replayed() {
    let sandbox = Sandbox::new();
    sandbox.write("in/bot.py", BOTS[1].1);
    let config =
        "strategies = ['bot.py:stride=0..1']\nagainst = ['cycle']\nrounds = 6\nmatches = 2";
    sandbox.write("in/sweep.toml", config);
    let first = sandbox.ok("tournament --config in/sweep.toml --out run --json").json();
    assert_eq!(first["seed"], 0, "one author makes no contest");
    sandbox.ok("tournament --resume run v2=in/bot.py:stride=2");
    let rows = sandbox.rows("run/standings.csv");
    let mut rows =
        Vec::from_iter(rows.iter().map(|it| [&it["strategy"], &it["family"], &it["param_stride"]]));
    rows.sort();
    assert_eq!(
        rows,
        [["bot:stride=0", "bot", "0"], ["bot:stride=1", "bot", "1"], ["v2", "bot", "2"]]
    );
    assert_eq!(crate::initials(&sandbox.ok("match v2 cycle --run run --json")), "RSPRSP");

    sandbox.ok("tournament v2=in/bot.py:stride=1 --against cycle --rounds 6 --matches 2 --out run");
    assert_eq!(
        sandbox.rows("run/pairs.csv")[0]["rounds_won"],
        "0",
        "the old value's matches are gone"
    );
    sandbox.ok("tournament --config in/sweep.toml --vary noise=0,0.5 --out grid");
    assert_has(&sandbox.read("grid/report.html"), "bot’s stride");
}
