use crate::common::{assert_has, program, project};
use crate::{assert_all_work, checked, faults_of, moves, with};

/// A shell bot that runs these commands for each kind of line.
fn shell(new: &str, round: &str, end: &str) -> String {
    format!(
        "while read -r word rest; do case $word in new) {new};; round) {round};; end) {end};; esac; done\n"
    )
}

#[test]
fn bots_are_told_the_payoffs_of_a_weighted_game() {
    let bot = "while read -r line; do echo \"$line\" >&2; case $line in new*|round*) echo R;; esac; done\n";
    let agent = "def agent(seen, rules):\n    print(repr(seen.reward))\n    return 0\n";
    let game = "winner,loser,payoff\nrock,scissors,2.5\npaper,rock,0.5\nscissors,paper,\n";
    let sandbox = with(&[("bot.sh", bot), ("agent.py", agent), ("game.csv", game)]);
    let told = |bot: &str| {
        sandbox.ok(&format!("match {bot} cycle:start=rock --game game.csv --rounds 5")).stderr
    };
    let payoffs = "[bot] payoff rock scissors 2.5\n[bot] payoff paper rock 0.5\n\
                   [bot] payoff scissors paper 1\n[bot] new ";
    assert_has(&told("bot.sh"), payoffs);
    assert_has(&told("agent.py"), "[agent] 0\n[agent] 0\n[agent] -0.5\n[agent] 2\n[agent] 2\n");
}

#[test]
fn a_bot_is_told_the_game_the_format_and_each_round() {
    let bot = "while read -r line; do echo \"$line\" >&2; case $line in new*|round*) echo B;; esac; done\n";
    let game = "winner,loser\nBig Rock,Well\nWell,Paper\nBig Rock,Paper\n";
    let always_well = "mine,theirs,big rock,well,paper\nstart,start,0,1,0\n*,*,0,1,0\n";
    let sandbox = with(&[("bot.sh", bot), ("game.csv", game), ("well.csv", always_well)]);
    let told =
        sandbox.ok("match bot.sh well.csv --game game.csv --first-to 2,5 --max-rounds none").stderr;
    let mut lines: Vec<_> = told.lines().filter_map(|line| line.strip_prefix("[bot] ")).collect();
    let (seed, rest) = lines.remove(3).strip_prefix("new ").unwrap().split_once(' ').unwrap();
    assert!(seed.parse::<u32>().unwrap() < 1 << 31);
    assert_eq!(lines.last(), Some(&"end big_rock well"));
    assert_eq!(rest, "2 5 0 paper big_rock well");
    assert_eq!(
        lines[..4],
        ["beats paper", "beats big_rock paper well", "beats well paper", "round big_rock well"]
    );
}

#[test]
fn the_examples_play_in_every_language() {
    let sandbox = with(&[]);
    let example = |name| format!("'{}'", project("examples/bots").join(name).display());
    assert_eq!(moves(&sandbox, &example("rotate.sh")), "RPSRPS");
    assert_eq!(&moves(&sandbox, &example("beat_last.py"))[1..], "PSRPS");
    if program(&["node"]).is_some() {
        assert_all_work(
            &sandbox,
            &format!("{} --game 101 --bot-memory 200", example("win_stay.js")),
            "protocol",
            1,
        );
    }
    let Some(compiler) = program(&["cc"]) else { return };
    let mut compile = std::process::Command::new(compiler);
    compile.arg(project("examples/bots/mirror.c")).arg("-o").arg(sandbox.path("mirror"));
    assert!(compile.status().unwrap().success());
    assert_eq!(moves(&sandbox, "./mirror"), "RRPSRP");
}

#[test]
fn a_command_finds_its_files_from_its_scratch_folder() {
    let bot = shell("cat shape.txt", "echo $1", ":");
    let sandbox = with(&[("bots/bot.sh", &bot), ("shape.txt", "paper\n")]);
    assert_eq!(moves(&sandbox, "cmd:'sh bots/bot.sh S'"), "PSSSSS");
    assert_eq!(moves(&sandbox, r#"cmd:"sh -c 'sh bots/bot.sh R'""#), "PRRRRR");
}

#[test]
fn a_bot_that_exits_or_speaks_after_a_match_loses_nothing_by_it() {
    let sandbox = with(&[
        ("s/exits.sh", &shell("echo P", "echo R", "exit")),
        ("s/speaks.sh", &shell("echo P", "echo R", "echo S")),
        ("s/plain.sh", &shell("echo P", "echo R", ":")),
    ]);
    assert!(faults_of(&sandbox, "s --rounds 3 --matches 20").is_empty());
    assert!(sandbox.rows("run/pairs.csv").iter().all(|row| row["rounds_won"] == "0"));
}

#[test]
fn no_answer_hangs_the_runner() {
    for (round, kind, detail) in [
        ("echo lizard", "illegal", "answered 'lizard', which is not a shape of this game"),
        ("printf '\\377\\033\\n'", "illegal", "answered '\u{fffd}\\u{1b}'"),
        ("cat /dev/zero", "output", "a line of more than 4096 bytes"),
        ("printf rock", "timeout", "gave no move"),
        ("sleep 600 & exit 4", "crash", "exited with status 4"),
        ("echo 'TypeError: oops' >&2; exit 1", "crash", "exited with status 1: TypeError: oops"),
        ("kill -9 $$", "crash", "was killed by signal 9"),
    ] {
        let sandbox = with(&[("bot.sh", &shell("echo R", round, ":"))]);
        let fault =
            &faults_of(&sandbox, "bot.sh copy --matches 1 --rounds 99999 --move-timeout 0.2")[0];
        assert_eq!(fault["kind"], kind, "{round}");
        assert_has(&fault["detail"], detail);
    }
}

#[test]
fn a_bot_that_answers_twice_is_at_fault() {
    for (new, round) in
        [("echo R; echo P", "echo R; echo P"), ("echo R; echo R", "echo R"), ("echo R", "yes rock")]
    {
        let output = with(&[("bot.sh", &shell(new, round, ":"))]).run("check bot.sh").expect(1);
        assert_has(&output.stdout, "more than one line for a move");
    }
}

#[test]
fn check_notices_a_bot_that_does_not_forget() {
    let sandbox = with(&[("bot.sh", &shell("echo ${last:-R}", "last=P; echo R", ":"))]);
    let found = &checked(&sandbox, "bot.sh")[0];
    assert_eq!([&found["repeatable"], &found["remembers_matches"]], [true, true]);
    let found = &checked(&sandbox, "bot.sh --reuse-processes")[0];
    assert_eq!([&found["repeatable"], &found["remembers_matches"]], [false, true]);
}

#[test]
fn a_shell_script_from_windows_is_told_what_is_wrong() {
    let sandbox = with(&[("bot.sh", &shell("echo R", "echo R", ":").replace('\n', "\r\n"))]);
    assert_has(&sandbox.refused("check bot.sh"), "Windows line ends");
}
