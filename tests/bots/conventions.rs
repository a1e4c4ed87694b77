//! Two histories, every bot in a file, and files of no known convention.

use crate::common::{assert_has, copy_folder, project};
use crate::{agent, assert_all_work, checked, moves, names_of, with};

const OWN_WAY: &str =
    "class Stubborn:\n    last = 'paper'\n    def make_choice(self):\n        return self.last
    def update_history(self, mine, theirs):\n        self.last = theirs\n";

#[test]
fn two_histories_are_recognised_by_their_answers() {
    let sandbox = with(&[
        (
            "named.py",
            "def move(my_history, their_history):\n    return their_history[-1] if their_history else 'p'\n",
        ),
        (
            "terse.py",
            "def go(a, b):\n    assert len(a) == len(b) and a[:1] in 'p'\n    return b[-1:] or 'p'\n",
        ),
        (
            "later.py",
            "def move(x, y):\n    return same(y[-1:] or 'p')\ndef same(prev):\n    return prev\n",
        ),
        ("hidden.py", "def move(x, y):\n    return y[-1:] or chr(112)\n"),
        ("old.py", "def move(x, y):\n    print 'old'\n    return y[-1:] or 'rps'[3 / 2]\n"),
        ("number.py", "def move(x, y):\n    return 'rps'.index('s')\n"),
    ]);
    for bot in ["named.py", "terse.py", "later.py", "hidden.py", "old.py"] {
        assert_eq!(moves(&sandbox, bot), "PRPSRP", "{bot}");
        assert_all_work(&sandbox, bot, "histories", 1);
    }
    assert_all_work(&sandbox, "number.py", "kaggle", 1);
}

#[test]
fn a_star_enters_every_bot_in_a_file() {
    let bots = "def beat(prev):\n    return 'P'\ndef one(prev_play):\n    return beat(prev_play)
def two(obs, conf):\n    return 2\nclass Three:\n    def move(self):\n        return 'rock'
def human(prev_play):\n    return input()\n";
    let sandbox = with(&[("bots.py", bots)]);
    let found = checked(&sandbox, "'bots.py::*'");
    assert_eq!(names_of(&found), ["one", "two", "Three"]);
    assert!(found.iter().all(|it| it["works"] == true), "{found:#?}");
}

#[test]
fn a_file_of_no_known_convention_is_given_an_adapter_that_works() {
    let function = "def pick(history):\n    return history[-1] if history else 'paper'\n";
    for (source, listed, played) in [
        (OWN_WAY, "class Stubborn with make_choice() and update_history(mine, theirs)", "PRPSRP"),
        (
            &OWN_WAY.replace("make_choice", "play").replace("update_history", "handle_moves"),
            "play()",
            "PRPSRP",
        ),
        (function, "It has pick(history).", "PRPSRP"),
    ] {
        let sandbox = with(&[("bot.py", source)]);
        let message = sandbox.refused("tournament bot.py copy");
        assert_has(&message, "bot.py follows no known convention");
        assert_has(&message, listed);
        assert!(!message.contains("Error"), "{message}");
        sandbox.write("adapter.py", &message[message.find("def adapt").unwrap()..]);
        assert_eq!(moves(&sandbox, "bot.py --adapter adapter.py"), played);
    }
}

#[test]
fn one_adapter_serves_a_folder_and_is_part_of_each_bot() {
    let sandbox = with(&[
        ("c/own.py", OWN_WAY),
        ("c/kaggle.py", &agent("pass")),
        ("c/wrong.py", "def f(): pass"),
    ]);
    copy_folder(&project("examples/contest"), &sandbox.path("c"));
    let adapter = std::fs::read_to_string(project("examples/adapter.py")).unwrap();
    sandbox.write("c/adapter.py", &adapter);
    for class in ["", "--class"] {
        let found = checked(&sandbox, &format!("c --adapter c/adapter.py {class}"));
        assert_eq!(names_of(&found), ["echo", "kaggle", "own", "restless", "wrong"]);
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it["works"] == true)),
            [true, true, true, true, false]
        );
    }
    assert_eq!(moves(&sandbox, "c/echo.py --adapter c/adapter.py"), "PRPSRP");
    sandbox.ok("tournament c --adapter c/adapter.py --matches 1 --out run");
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
    sandbox.write("c/adapter.py", adapter + "# edited\n");
    assert_has(&sandbox.ok("match echo kaggle --run run").stderr, "echo.py has changed");
    assert_has(&sandbox.refused("check c --adapter c/own.py"), "defines no adapt(bot)");
}

#[test]
fn a_folder_enters_an_imported_agent_once_and_no_helper_of_two_letters() {
    let sandbox = with(&[
        ("d/ann/main.py", "from brain import agent\n"),
        ("d/ann/brain.py", &agent("pass")),
        ("d/bob/main.py", "from brain import think as agent\n"),
        ("d/bob/brain.py", "def think(o, c):\n    return o.step % 3\n"),
        ("d/cy.py", "from rules import reply\ndef move(a, b):\n    return reply(a, b) or 'r'\n"),
        ("d/rules.py", "def reply(a, b):\n    return b[-1:] or 'p'\n"),
    ]);
    let found = checked(&sandbox, "d");
    assert_eq!(names_of(&found), ["ann/brain", "bob/main", "cy"]);
    assert!(found.iter().all(|bot| bot["works"] == true), "{found:#?}");
}

#[test]
fn the_python_package_s_own_functions_and_classes_play_from_a_file() {
    let script = "import roshambo as rs

def mirror(history, dice):
    return history[-1][1] if history else 'paper'

results = rs.tournament(['core', mirror], matches=1000)
print(results.best)
";
    let class = "from roshambo import Strategy

class Counter(Strategy):
    def __init__(self, first=2):
        self.next = first

    def choose(self, dice):
        return self.next

    def observe(self, mine, theirs):
        self.next = self.game.winners_against(theirs)[0]
";
    let chance = "def choose(h, d):\n    return d.below(3)\n";
    let sandbox =
        with(&[("own/script.py", script), ("own/class.py", class), ("own/chance.py", chance)]);
    assert_eq!(moves(&sandbox, "own/script.py"), "PRPSRP");
    assert_eq!(moves(&sandbox, "own/class.py:first=0"), "RPSRPS");
    crate::assert_all_work(&sandbox, "own --game rpsls", "roshambo", 3);
}

#[test]
fn two_histories_are_spelt_as_the_bot_spells_moves() {
    let bot = |[rock, paper, scissors]: [&str; 3]| {
        format!(
            "def play(my_history, their_history):\n    if not their_history: return '{rock}'
    if their_history[-1] == '{rock}': return '{paper}'
    return '{scissors}' if their_history[-1] == '{paper}' else '{rock}'\n"
        )
    };
    let sandbox = with(&[("adapter.py", "def adapt(bot): return lambda a, b: bot.play([], [])")]);
    for spelling in [["R", "P", "S"], ["rock", "paper", "scissors"], ["Rock", "Paper", "Scissor"]] {
        sandbox.write("bot.py", bot(spelling));
        assert_eq!(moves(&sandbox, "bot.py"), "RPSRPS", "{spelling:?}");
    }
    assert_eq!(moves(&sandbox, "bot.py --adapter adapter.py"), "RPSRPS");
    sandbox.write("bot.py", bot(["rock", "paper", "scissors"]).replace("n 'paper'", "n 'p'"));
    assert_eq!(moves(&sandbox, "bot.py"), "RPSRPS");
    sandbox.write("bot.py", bot(["R", "paper", "S"]));
    assert_has(&sandbox.run("check bot.py").stdout, "spells moves as R/P/S and as rock/paper");
}

#[test]
fn a_history_of_letters_equals_a_list_of_them_as_well_as_a_string() {
    let sandbox = with(&[]);
    for test in [
        "theirs[-2:] == ['R', 'P']",
        "not theirs[-2:] != list('RP')",
        "theirs[-2:] in PAIRS",
        "theirs[-2:] in {'RP'} and theirs[-2:] == 'RP' != PAIRS",
    ] {
        let bot = format!(
            "PAIRS = [['R', 'P']]\ndef play(my_history, their_history):
    theirs = their_history\n    return 'S' if {test} else 'R'\n"
        );
        sandbox.write("bot.py", bot);
        assert_eq!(moves(&sandbox, "bot.py"), "RRSRRS", "{test}");
    }
}
