//! Bots in JavaScript, TypeScript, Java and Ruby, on the real runtimes.

use super::common::{assert_has, program};
use super::*;

/// What beats the last shape of `cycle.csv`, after a rock.
const BEATS_LAST: &str = "RPSRPS";
/// The last shape of `cycle.csv`, after a rock.
const COPIES: &str = "RRPSRP";

const MOVE: &str = "public enum Move { PAPER, SCISSOR, ROCK }";
const PLAYER: &str = "interface Player { Move shoot(); void opponentsLastPlay(Move play); }";

fn has_runtimes() -> bool {
    ["node", "tsc", "java", "ruby"].iter().all(|name| program(&[name]).is_some())
}

/// Each bot's moves in each of two matches against `cycle.csv`, which one process plays.
#[track_caller]
fn all_moves(sandbox: &Sandbox, arguments: &str) -> Vec<(String, [String; 2])> {
    let options = "--against cycle.csv --rounds 6 --matches 2 --threads 1 --save-moves";
    assert_eq!(faults_of(sandbox, &format!("{arguments} {options}")), []);
    let mut moves = std::collections::BTreeMap::<String, [String; 2]>::new();
    for row in sandbox.rows("run/moves.csv") {
        let (name, shape) = match &*row["strategy"] {
            "cycle" => (&row["opponent"], &row["opponent_move"]),
            _ => (&row["strategy"], &row["move"]),
        };
        let matches = moves.entry(name.clone()).or_default();
        matches[usize::from(matches[0].len() == 6)] += &shape[..1].to_uppercase();
    }
    moves.into_iter().collect()
}

#[track_caller]
fn assert_all_play(sandbox: &Sandbox, arguments: &str, expected: &str, names: &str) {
    let played = all_moves(sandbox, arguments);
    for (name, matches) in &played {
        assert_eq!(matches, &[expected; 2], "{name}");
    }
    assert_eq!(Vec::from_iter(played.iter().map(|it| &*it.0)).join(" "), names);
}

/// Why each bot in a folder cannot play.
#[track_caller]
fn refusals(sandbox: &Sandbox, arguments: &str) -> std::collections::BTreeMap<String, String> {
    let fault = |bot: &Value| {
        (
            bot["name"].as_str().unwrap().into(),
            bot["fault"]["detail"].as_str().unwrap_or_default().into(),
        )
    };
    checked(sandbox, arguments).iter().map(fault).collect()
}

#[test]
fn javascript_and_typescript_play_in_the_shapes_that_contests_use() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        ("bots/lib/beats.js", "module.exports = { R: 'P', P: 'S', S: 'R' };"),
        (
            "bots/letters.js",
            "const beats = require('./lib/beats')
             function chooseMove(turn, myHistory, opponentHistory, rng) {
               console.log(`turn ${turn}`)
               return turn === 0 ? 'R' : beats[opponentHistory[turn - 1]]
             }
             module.exports = { chooseMove }",
        ),
        ("bots/prev.js", "module.exports = function (prev) { return prev === null ? 'Rock' : { Rock: 'Paper', Paper: 'Scissors', Scissors: 'Rock' }[prev]; };"),
        ("bots/bare.js", "// One function.\nfunction (round, mine, theirs, random) {\n  return round == 1 ? 'r' : 'psr'['rps'.indexOf(theirs.charAt(round - 2))];\n}\n"),
        (
            "bots/dynamite.js",
            "class Bot {
               makeMove({ rounds }) { return rounds.length ? this.beat(rounds.at(-1).p2) : 'R'; }
               beat(move) { return { R: 'P', P: 'S', S: 'R' }[move]; }
             }
             module.exports = new Bot();",
        ),
        (
            "bots/script.js",
            "next = globalThis.next ?? 'rock';
             function choose() { return next; }
             function learn(theirs, mine) { next = theirs === 'rock' ? 'paper' : theirs === 'paper' ? 'scissors' : 'rock'; }",
        ),
        (
            "bots/outcomes.mjs",
            "const order = await Promise.resolve(['rock', 'paper', 'scissors']);
             export default {
               at: 0,
               async play() { await new Promise((done) => setTimeout(done, 1)); return order[this.at % 3]; },
               record(you, them, result) { if (result === 'tie') this.at++; },
             };",
        ),
        (
            "bots/compiled.js",
            "var old = (function () {
               function old() { this.beats = { R: 'P', P: 'S', S: 'R' }; }
               old.prototype.makeMove = function (state) { var last = state.rounds[state.rounds.length - 1]; return last ? this.beats[last.opponentMove] : 'R'; };
               return old;
             }());
             module.exports = new old();",
        ),
        ("bots/lib/types.ts", "export enum Shape { Paper, Rock, Scissors }\nexport interface Round { myShape: Shape; opponentShape: Shape }"),
        (
            "bots/typed.ts",
            "import { Round, Shape } from './lib/types.js';
             export default class Typed {
               private beats = new Map<Shape, Shape>([[Shape.Rock, Shape.Paper], [Shape.Paper, Shape.Scissors]]);
               async shoot(lastRound?: Round): Promise<Shape> {
                 return (lastRound && this.beats.get(lastRound.opponentShape)) ?? Shape.Rock;
               }
             }",
        ),
    ]);
    assert_all_play(
        &sandbox,
        "bots",
        BEATS_LAST,
        "bare compiled dynamite letters outcomes prev script typed",
    );
}

#[test]
fn java_is_compiled_with_its_neighbours_and_ruby_gets_its_base_class() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        ("bots/Move.java", MOVE),
        ("bots/Player.java", PLAYER),
        (
            "bots/Tournament.java",
            "class Tournament { public static void main(String[] a) { new Told().shoot(); Broken.x(); } }",
        ),
        (
            "bots/Told.java",
            "class Told implements Player {
               static Move last = Move.ROCK;
               public Move shoot() { System.out.println(\"paper\"); return getLast(); }
               public Move getLast() { return last; }
               public void opponentsLastPlay(Move play) { last = play; }
             }",
        ),
        (
            "bots/renamed (1).java",
            "import java.util.*;\npublic class Lists { Move makeMove(List<Move> previousMoves) { return previousMoves.isEmpty() ? Move.ROCK : previousMoves.remove(previousMoves.size() - 1); } }",
        ),
        (
            "bots/Chars.java",
            "package a.b; public class Chars { char next = 'R'; public char play() { return next; } public void getResult(char mine, char theirs) { next = theirs; } }",
        ),
        (
            "bots/Static.java",
            "public final class Static { private Static() {} public static String chooseMove(String[] theirMoves, String[] myMoves) { return theirMoves.length == 0 || theirMoves[theirMoves.length - 1] == \"rock\" ? \"rock\" : theirMoves[theirMoves.length - 1]; } }",
        ),
        (
            "bots/Numbers.java",
            "public class Numbers { static final int PAPER = 1, SCISSORS = 2, ROCK = 3; int last = ROCK; public int getMove() { return last; } public void update(int yourMove, int opponentMove) { last = opponentMove; } }",
        ),
        (
            "bots/contest.rb",
            "class Player\n  def self.inherited(player)\n    @last = player\n  end\n  def initialize(opponent)\n    @next = :rock\n  end\n  def choose; raise 'abstract'; end\n  def result(you, them, outcome); end\nend\nabort 'usage: contest.rb FILES'\n",
        ),
        (
            "bots/subclass.rb",
            "class Copier < Player\n  def choose\n    $seen ? @next : :rock\n  end\n\n  def result(you, them, win_lose_or_draw)\n    raise win_lose_or_draw unless win_lose_or_draw == (you == them ? :draw : :lose)\n    @next = $seen = them if %i[rock paper scissors].include?(them)\n  end\nend\n",
        ),
        (
            "bots/words.rb",
            "module Bots\n  class Words\n    def choose\n      puts 'thinking'\n      @last || 'rock'\n    end\n    def learn(mine, theirs) = @last = theirs\n  end\nend\n",
        ),
        (
            "bots/top.rb",
            "def choose_move(my_history, opponent_history)\n  return 'R' if opponent_history.empty?\n  opponent_history.pop\nend\nif __FILE__ == $0\n  puts choose_move([], [gets])\nend\n",
        ),
    ]);
    assert_all_play(
        &sandbox,
        "bots",
        COPIES,
        "Chars Numbers Static Told renamed (1) subclass top words",
    );
}

#[test]
fn chance_follows_the_seed_and_parameters_edit_the_source() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        ("a.js", "const SPREAD = 3;\nconst pick = (list) => list[Math.floor(Math.random() * SPREAD)];\nfunction play() { return pick(['rock', 'paper', 'scissors']); }"),
        ("b.rb", "class B\n  def initialize(spread = 3)\n    @spread = spread\n  end\n  def choose\n    srand\n    %i[rock paper scissors][(rand(99) + Random.new.rand(99)) % @spread]\n  end\nend"),
        (
            "C.java",
            "import java.util.*;
             public class C {
               private static final int SPREAD = 3;
               public char play() {
                 List<Integer> some = new ArrayList<>(List.of(0, 1, 2));
                 Collections.shuffle(some);
                 int sum = some.get(0) + new Random().nextInt(3) + (int) (Math.random() * 3)
                     + java.util.concurrent.ThreadLocalRandom.current().nextInt(3) + new Object().hashCode();
                 return \"RPS\".charAt(sum % SPREAD);
               }
             }",
        ),
        ("d.rb", "class D\n  def initialize(first)\n    @first = first\n  end\n  def choose = @first\nend"),
    ]);
    let [first, again] = [(); 2].map(|()| all_moves(&sandbox, "a.js b.rb C.java --seed 5"));
    assert_eq!(first, again);
    assert!(first.iter().all(|(_, [one, other])| one != other), "{first:?}");
    let set = "a.js:spread=1 b.rb:spread=1 C.java:spread=1 d.rb:first=rock";
    assert_all_play(&sandbox, set, "RRRRRR", "C:spread=1 a:spread=1 b:spread=1 d:first=rock");
    assert_has(&sandbox.run("tournament a.js:sprad=1 rockbot").stderr, "did you mean 'SPREAD'");
    let counting =
        "const STEP = 1;\nlet count = 0;\nfunction play() { count = count + STEP; return 'rock'; }";
    sandbox.write("e.js", counting);
    assert_eq!(sandbox.run("tournament e.js:count=1 rockbot --matches 1").status, Some(2));
    sandbox.ok("tournament e.js:step=2 rockbot --matches 1");
}

#[test]
fn the_playgrounds_bot_has_its_dice() {
    if !has_runtimes() {
        return;
    }
    let bot = "export function choose(past, dice, game) {
        if (game.payoffs[1][0] !== 1 || !(past instanceof Array)) throw new Error('not as promised');
        return past.length ? past.at(-1)[1] : game.shapes[dice.below(1)];
    }";
    assert_all_play(&with(&[("bot.js", bot)]), "bot.js", COPIES, "bot");
}

#[test]
fn a_fault_names_the_bots_own_file_and_line() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        (
            "bots/a.js",
            "function choose(theirs) {\n  return theirs.length > 1 ? nothing : 'rock';\n}",
        ),
        ("bots/b.mjs", "\nexport function choose(history) {\n  return 'rock' 1;\n}"),
        (
            "bots/c.ts",
            "interface A {\n  a: number;\n}\nexport function play(): string {\n  return 'rock'.repeat(-1);\n}",
        ),
        ("bots/D.java", "class D {\n  String play() {\n    return \"rock\".substring(9);\n  }\n}"),
        ("bots/E.java", "class E {\n  String play() {\n    return \"rock\"\n  }\n}"),
        ("bots/f.rb", "def choose\n  nil.upcase || :rock\nend"),
        ("bots/g.rb", "def choose\n  exit 3\n  :rock\nend"),
        ("bots/h.js", "exports.choose = () => { for (;;); return 'rock'; };"),
        (
            "bots/i.js",
            "exports.play = () => require('fs').readFileSync(`${__dirname}/../cycle.csv`) && 'rock';",
        ),
    ]);
    let faults = refusals(&sandbox, "bots --move-timeout 0.3");
    for (name, cause) in [
        ("a", "ReferenceError: nothing is not defined (a.js, line 2)"),
        ("b", "SyntaxError: Unexpected number (b.mjs, line 3)"),
        ("c", "RangeError: Invalid count value: -1 (c.ts, line 5)"),
        ("D", "(D.java, line 3)"),
        ("E", "it does not compile: ';' expected (E.java, line 3)"),
        ("f", "(f.rb, line 2)"),
        ("g", "exited with status 3"),
        ("h", "gave no move in 0.3 s"),
    ] {
        assert_has(&faults[name], cause);
    }
    if cfg!(target_os = "linux") {
        assert_has(&faults["i"], "--bot-read");
    }
}

#[test]
fn what_is_not_certain_is_refused_with_an_adapter_that_works() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        (
            "js/a.js",
            "module.exports = class { play(theirMoves) { return theirMoves.length < 1 ? 0 : theirMoves.at(-1); } }",
        ),
        (
            "js/b.js",
            "export default class Other { play(opponentMoves) { return opponentMoves.at(-1) ?? 0; } }",
        ),
        (
            "rb/a.rb",
            "class A\n  def choose\n    @last || 0\n  end\n  def learn(mine, theirs)\n    @last = theirs\n  end\nend",
        ),
        (
            "java/Player.java",
            "package p; interface Player { int getMove(); void update(int myMove, int opponentMove); }",
        ),
        (
            "java/A.java",
            "package p; class A implements Player { int last; public int getMove() { return last; } public void update(int myMove, int opponentMove) { last = opponentMove; } }",
        ),
        (
            "vague/seen.js",
            "module.exports = class { choose() { return this.last ?? 'rock'; } seen(a, b) { this.last = b; } }",
        ),
        ("vague/sides.js", "exports.choose = (a, b) => b.at(-1) ?? 'rock';"),
        ("vague/rounds.js", "exports.play = (round) => ['rock', 'paper', 'scissors'][round % 3];"),
        (
            "vague/letters.js",
            "exports.play = (theirMoves) => theirMoves.slice(-2) === 'RR' ? 'P' : 'R';",
        ),
        ("vague/fields.js", "exports.play = (state) => state.left === 'rock' ? 'paper' : 'rock';"),
        (
            "vague/unfed.rb",
            "class Unfed\n  def initialize\n    @history = []\n  end\n  def choose\n    @history.last || :rock\n  end\nend",
        ),
    ]);
    let vague = refusals(&sandbox, "vague");
    assert_eq!(vague.len(), 6);
    vague.values().for_each(|refusal| assert_has(refusal, "needs an adapter"));
    assert_has(&vague["sides"], "bot.choose(undefined, FILL_IN_b)");
    for (folder, file, adapter, names) in [
        ("js", "a.js", "adapter.js", "a b"),
        ("rb", "a.rb", "adapter.rb", "a"),
        ("java", "A.java", "Adapter.java", "A"),
    ] {
        let refusal = sandbox.run(&format!("tournament {folder}/{file} rockbot")).stderr;
        let (_, code) = refusal.split_once(&format!("--adapter {adapter}:")).expect(&refusal);
        sandbox.write(adapter, code.lines().next().unwrap());
        assert_all_play(&sandbox, &format!("{folder} --adapter {adapter}"), COPIES, names);
    }
}

#[test]
fn a_file_can_hold_several_bots_and_a_class_can_mix_languages() {
    if !has_runtimes() {
        return;
    }
    let program = std::fs::read_to_string("examples/bots/win_stay.js").unwrap();
    let sandbox = with(&[
        (
            "two.js",
            "const last = (list) => list.at(-1) ?? 'rock';\nexport const copy = (theirMoves) => last(theirMoves);\nexport const echo = (myMoves, theirMoves) => last(theirMoves);",
        ),
        (
            "adapter.js",
            "exports.adapt = (bot) => (mine, theirs) => bot(theirs, theirs)[0].toUpperCase();",
        ),
        ("class/ann/src/Move.java", MOVE),
        ("class/ann/src/Player.java", PLAYER),
        (
            "class/ann/src/Ann.java",
            "public class Ann implements Player { public Move shoot() { return Move.PAPER; } public void opponentsLastPlay(Move m) {} }",
        ),
        ("class/bo/strategy.rb", "require_relative 'moves'\ndef choose = random_move"),
        ("class/bo/moves.rb", "def random_move\n  :paper\nend"),
        ("class/cy/bot.py", &agent("return 1")),
        ("class/cy/webpack.config.js", "module.exports = { mode: 'production' };"),
        ("class/di/win_stay.js", &program),
    ]);
    assert_has(&sandbox.run("check two.js").stderr, "holds 2 bots");
    assert_all_play(&sandbox, "two.js::*", COPIES, "copy echo");
    assert_all_play(&sandbox, "two.js::* --adapter adapter.js", COPIES, "copy echo");
    let bots = checked(&sandbox, "class --class");
    let found =
        bots.iter().map(|it| json!([it["file"], it["convention"], it["works"], it["unsettled"]]));
    assert_eq!(
        Value::from_iter(found),
        json!([
            ["src/Ann.java", "java", true, []],
            ["strategy.rb", "ruby", true, []],
            ["bot.py", "kaggle", true, []],
            ["win_stay.js", "protocol", true, []],
        ])
    );
}

#[test]
fn a_missing_runtime_is_named_with_what_to_install() {
    let sandbox = with(&[
        ("a.js", "exports.play = () => 'rock';"),
        ("b.rb", "def play\n  :rock\nend"),
        ("C.java", "class C { char play() { return 'R'; } }"),
    ]);
    for (file, needs) in
        [("a.js", "install Node.js"), ("b.rb", "install Ruby"), ("C.java", "install a JDK")]
    {
        let mut command = sandbox.command(&format!("tournament {file} rockbot"));
        let output =
            Output::from(command.env("PATH", "").env_remove("JAVA_HOME").output().unwrap());
        assert_has(&output.stderr, needs);
    }
}

#[test]
fn a_python_adapter_takes_every_class_of_a_python_2_file_and_initials() {
    let sandbox = with(&[
        (
            "old.py",
            "class Base:\n    def pick(self): pass\nclass A(Base):\n    def pick(self):\n        print 'hello'\n        return 'P'\nclass B(A): pass",
        ),
        ("adapter.py", "def adapt(bot):\n    return lambda mine, theirs: bot().pick()"),
    ]);
    assert_all_play(&sandbox, "old.py::* --adapter adapter.py", "PPPPPP", "A B");
}

#[cfg(unix)]
#[test]
fn the_header_plays_a_function_in_c() {
    let Some(compiler) = program(&["cc"]) else { return };
    let sandbox = with(&[]);
    let mut compile = std::process::Command::new(compiler);
    compile.args(["-Wall", "-Wextra", "-Werror", "examples/languages/beat_last.c", "-o"]);
    common::succeed(compile.arg(sandbox.path("bot")));
    assert_eq!(moves(&sandbox, "./bot")[1..], BEATS_LAST[1..]);
}

#[test]
fn in_a_class_of_loose_files_the_contests_own_code_is_no_student() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        ("class/Move.java", MOVE),
        ("class/Player.java", PLAYER),
        (
            "class/Ann.java",
            "class Ann implements Player { public Move shoot() { return Move.PAPER; } public void opponentsLastPlay(Move m) {} }",
        ),
        ("class/Tournament.java", "class Tournament { Player first = new Ann(); }"),
        ("class/team1.py", "def move(my_history, their_history):\n    return 'p'"),
        ("class/rps_play.py", "import team1\nprint(team1.move('', ''))"),
        (
            "class/late.rb",
            "class Late\n  def choose = @last || :paper\n  def played(move)\n    @last = move && :paper\n  end\nend",
        ),
    ]);
    assert_all_play(&sandbox, "class --class", "PPPPPP", "Ann late team1");
}

#[test]
fn any_piece_of_a_source_is_read_without_a_panic() {
    let sandbox = with(&[]);
    let arrows = "export default { a: async <T>(b) => `${b}`, c: d => /e/ }";
    let examples = ["mirror.js", "Counter.java", "stubborn.rb"]
        .map(|name| (name, std::fs::read_to_string(format!("examples/languages/{name}")).unwrap()));
    for (name, text) in examples.iter().chain(&[("a.ts", arrows.into())]) {
        for (at, _) in text.match_indices(['(', '=', '{', '.']) {
            sandbox.write(&format!("bots/start{at}/{name}"), &text[..at]);
            sandbox.write(&format!("bots/end{at}/{name}"), &text[at..]);
        }
    }
    sandbox.ok("tournament bots --against rockbot --dry-run");
}

#[test]
fn each_language_has_its_adapter_which_spares_bots_that_play_as_they_are() {
    if !has_runtimes() {
        return;
    }
    let sandbox = with(&[
        (
            "c/a.js",
            "module.exports = function play(myMoves, theirMoves) { return theirMoves.at(-1) ?? 0; }",
        ),
        (
            "c/b.js",
            "function play(myMoves, theirMoves) { return theirMoves.at(-1) ?? 'rock'; }\nmodule.exports = { play };",
        ),
        ("c/c.py", "def pick(seen):\n    return seen[-1] if seen else 'rock'"),
        (
            "one.js",
            "const all = ['rock', 'paper', 'scissors'];\nexports.adapt = (bot) => (a, b) => all[bot([], b.map((it) => all.indexOf(it)))];",
        ),
        ("one.py", "def adapt(bot): return lambda a, b: bot.pick(b)"),
        ("two.py", "def adapt(bot): pass"),
    ]);
    assert_all_play(&sandbox, "c --adapter one.js --adapter one.py", COPIES, "a b c");
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
    sandbox.write("c.toml", "adapter = ['one.js', 'one.py']");
    sandbox.ok("check c --config c.toml");
    let twice = sandbox.refused("check c --adapter one.py --adapter two.py");
    assert_has(&twice, "one file for each language");
}

#[test]
fn an_interface_names_the_parameters_and_a_compile_error_comes_before_a_doubt() {
    if !has_runtimes() {
        return;
    }
    let bot = "class A implements Player { Move last = Move.ROCK; public Move nextMove() { return last; } public void recordRound(Move a, Move b) { last = b; } }";
    let sandbox = with(&[
        ("Move.java", MOVE),
        (
            "Player.java",
            "interface Player { Move nextMove(); void recordRound(Move myMove, Move opponentMove); }",
        ),
        ("A.java", bot),
        ("B.java", &bot.replace("A implements Player", "B").replace("last;", "last")),
    ]);
    assert_all_play(&sandbox, "A.java", COPIES, "A");
    assert_has(&refusals(&sandbox, "B.java")["B"], "does not compile: ';' expected");
}

#[test]
fn a_java_bot_is_made_with_the_specs_arguments_or_the_adapters_own() {
    if !has_runtimes() {
        return;
    }
    let adapter = |parameter, bot| {
        format!(
            "import java.util.List;
             class Adapter {{
               java.util.function.BiFunction<List<String>, List<String>, Object> adapt({parameter})
                   throws Exception {{
                 Player player = {bot};
                 return (mine, theirs) -> \"RPS\".charAt(player.getMove());
               }}
             }}"
        )
    };
    let by_reflection =
        "(Player) type.getDeclaredConstructors()[0].newInstance(new int[] {2, 1}, 0)";
    let sandbox = with(&[
        ("Player.java", "interface Player { int getMove(); }"),
        (
            "Loop.java",
            "class Loop implements Player {
               int[] pattern; long at;
               Loop(int[] pattern, long start) { this.pattern = pattern; at = start; }
               public int getMove() { return pattern[(int) at++ % pattern.length]; }
             }",
        ),
        ("object/Adapter.java", &adapter("Player bot", "bot")),
        ("class/Adapter.java", &adapter("Class<?> type", by_reflection)),
    ]);
    let given = "loop=Loop.java:pattern=0+0+2,start=1 --adapter object/Adapter.java";
    assert_all_play(&sandbox, given, "RSRRSR", "loop");
    assert_all_play(&sandbox, "Loop.java --adapter class/Adapter.java", "SPSPSP", "Loop");
    let lacking = sandbox.refused("tournament Loop.java random --adapter object/Adapter.java");
    assert_has(&lacking, "add :pattern=VALUE to its SPEC, or have the adapter take its Class");
}
