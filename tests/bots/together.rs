//! Several matches of a bot in one process are the matches that it plays alone.

use super::common::program;
use super::*;

/// Each uses all the chance that its language has, and keeps state wherever it can.
const PYTHON: &str = "import random
from random import random as unit
from collections import Counter
def agent(obs, conf, seen=Counter(), own=random.Random()):
    seen[obs.get('lastOpponentAction')] += 1
    agent.sum = getattr(agent, 'sum', 0) + random.gauss(0, 9)
    if obs.step == 3: random.seed()
    order = [0, 1, 2]
    random.shuffle(order)
    return order[(seen[1] + int(agent.sum + 3 * unit()) + own.randrange(3) + random.randint(0, 2)) % 3]
";
const WITH_DICE: &str = "def choose(history, dice):
    return (sum(dice.below(3) for _ in range(14)) + len(history)) % 3
";
const SCRIPT: &str = "import random
if input == '': seen = 0
seen += input == 'R'
output = 'RPS'[(seen + random.randint(0, 2) + int(3 * random.random())) % 3]
";
const PASSING: &str = "def player(prev_play, seen=[]):
    seen.append(prev_play)
    return None if len(seen) % 2 else prev_play
";
const JAVASCRIPT: &str = "let calls = 0;
exports.chooseMove = (theirMoves, rng) => {
  console.calls = calls = (console.calls ?? 0) + 1;
  Array.prototype.count = (Array.prototype.count ?? 0) + theirMoves.length;
  return 'RPS'[(calls++ + [].count + Math.floor(Math.random() * 3 + rng() * 3)) % 3];
};
";
const JAVA: &str = "import java.util.*;
class Bot {
    static int calls;
    char choose(List<String> theirMoves) {
        List<Character> order = new ArrayList<>(List.of('R', 'P', 'S'));
        Collections.shuffle(order);
        return order.get((calls++ + new Random().nextInt(3) + (int) (Math.random() * 3)) % 3);
    }
}
";
const RUBY: &str = "SEEN = []
class Mood
  @@calls = 0
  def self.next; @@calls += 1; end
end
def choose(their_moves)
  SEEN << their_moves.last
  @own ||= Random.new
  sum = SEEN.count('R') + Mood.next + rand(3) + rand(1..3) + (rand * 3).to_i + Random.rand(3)
  %w[R P S].shuffle[(sum + @own.rand(3) + [0, 1, 2].sample) % 3]
end
";

/// Plays the folder `name`, and gives how many moves were timed. Only those of a match alone are.
fn timed_moves(sandbox: &Sandbox, name: &str, options: &str) -> u64 {
    let run = format!("--seed 3 --threads 1 --save-moves --out {name}-run --force");
    sandbox.ok(&format!("tournament {name}/ {options} {run}"));
    let journal = sandbox.read(&format!("{name}-run/journal.txt"));
    let lines = journal.lines().map(|line| serde_json::from_str::<Value>(&line[9..]).unwrap());
    let moves = |line: Value| [0, 1].map(|side| line["timed"][side][0].as_u64().unwrap_or(0));
    lines.flat_map(moves).sum()
}

/// `apart` is a harmless line that keeps its matches from sharing a process.
#[track_caller]
fn assert_plays_as_alone(file: &str, code: &str, apart: &str) {
    let alone = format!("{code}\n{apart}\n");
    let sandbox = with(&[(&format!("shared/{file}"), code), (&format!("alone/{file}"), &alone)]);
    let options = "--against markov --matches 120 --first-to 12,16 --noise 0.1";
    let [shared, alone] = ["shared", "alone"].map(|name| timed_moves(&sandbox, name, options));
    assert!(4 * shared < 3 * alone, "{file}: {shared} moves were timed, and {alone} alone");
    assert_eq!(sandbox.rows("shared-run/faults.csv"), []);
    sandbox.assert_same_csvs("shared-run", "alone-run");
}

#[test]
fn python_keeps_each_matchs_state_and_chance() {
    for code in [PYTHON, WITH_DICE, SCRIPT, PASSING] {
        assert_plays_as_alone("bot.py", code, "import time");
    }
}

#[test]
fn the_other_languages_do_so_too() {
    if ["node", "java", "ruby"].iter().all(|name| program(&[name]).is_some()) {
        assert_plays_as_alone("bot.js", JAVASCRIPT, "Date");
        assert_plays_as_alone("Bot.java", JAVA, "class Unused { Thread thread; }");
        assert_plays_as_alone("bot.rb", RUBY, "$unused = 1");
    }
}

#[test]
fn state_outside_the_bots_own_file_reaches_no_other_match() {
    let leaks = [
        ("math", "import math"),
        ("Counter", "from collections import Counter"),
        ("type(obs)", ""),
        // Only the repeated match shows this one up.
        ("self", "import math as self"),
    ];
    let sandbox = with(&[]);
    for (number, (owner, import)) in leaks.into_iter().enumerate() {
        let code = format!(
            "{import}\ndef agent(obs, conf):
    {owner}.calls = getattr({owner}, 'calls', 0) + 1
    return int({owner}.calls != obs.step + 1)\n"
        );
        sandbox.write(&format!("leaky/bot{number}.py"), code);
    }
    timed_moves(&sandbox, "leaky", "--against rockbot --matches 10 --rounds 5");
    let moves = sandbox.rows("leaky-run/moves.csv");
    assert_eq!(moves.len(), 4 * 10 * 5);
    assert!(moves.iter().all(|row| row["move"] == "rock" && row["opponent_move"] == "rock"));
}

#[test]
fn check_tells_which_bots_are_self_contained() {
    let bot = |start: &str| format!("{start}\ndef agent(obs, conf):\n    return 0\n");
    let sandbox = with(&[
        ("bots/a.py", &bot("import random, statistics")),
        ("bots/b.py", &bot("import time")),
        ("bots/c.py", &bot("class Late:\n    def __del__(self): pass")),
        ("bots/d.py", &bot("try: pass\nexcept RecursionError: pass")),
    ]);
    let found =
        Vec::from_iter(checked(&sandbox, "bots/").iter().map(|it| it["self_contained"].clone()));
    assert_eq!(found, [true, false, false, false]);
}

#[test]
fn a_fault_among_several_matches_forfeits_only_its_own() {
    let code = "import random
def agent(obs, conf):
    return 1 // random.randrange(300) + (7 if random.random() < 0.002 else 0)\n";
    let alone = format!("{code}import time\n");
    let sandbox = with(&[
        ("shared/a.py", code),
        ("shared/b.py", PYTHON),
        ("alone/a.py", &alone),
        ("alone/b.py", PYTHON),
    ]);
    for name in ["shared", "alone"] {
        timed_moves(&sandbox, name, "--matches 40 --rounds 40");
    }
    assert!((2..20).contains(&sandbox.rows("shared-run/faults.csv").len()));
    sandbox.assert_same_csvs("shared-run", "alone-run");
}
