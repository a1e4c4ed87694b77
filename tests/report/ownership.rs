//! No writer overwrites or deletes a file of the user's, and none leaves a stale one of its own.

use crate::common::{Sandbox, assert_has, copy_folder, project};
use roshambo::Results;
use std::fs;

const RUN: &str = "tournament core --matches 2 --rounds 5";
const HEADER: &str = "strategy,opponent,match,round,move,opponent_move";

/// Adds a line to a file, and gives all its text.
fn edit(sandbox: &Sandbox, file: &str) -> String {
    let text = sandbox.read(file) + "my marks\n";
    sandbox.write(file, &text);
    text
}

/// Makes a folder as releases 1.0 and 1.1 left it, with these pages.
fn age(sandbox: &Sandbox, folder: &str, pages: &[&str]) {
    let _ = fs::remove_file(sandbox.path(folder).join(".roshambo-written"));
    for page in pages.iter().map(|page| format!("{folder}/{page}")) {
        let version = concat!("content=\"roshambo ", env!("CARGO_PKG_VERSION"));
        sandbox.write(&page, sandbox.read(&page).replace(version, "content=\"roshambo"));
    }
}

#[test]
fn each_persons_rounds_are_added_to_the_file() {
    let sandbox = Sandbox::new();
    let play = |options: &str, moves| {
        sandbox.run_with_input(&format!("play rockbot --rounds 2 {options}"), moves)
    };
    play("--name Ann --save me.csv", "p\np\n").expect(0);
    // As an editor may leave it.
    sandbox.write("me.csv", sandbox.read("me.csv").trim_end());
    play("--name Bo --save me.csv", "s\nq\n").expect(0);
    play("--name Ann --save me.csv", "r\nq\n").expect(0);
    let rounds = format!(
        "{HEADER}\nAnn,rockbot,0,1,paper,rock\nAnn,rockbot,0,2,paper,rock\n\
         Bo,rockbot,1,1,scissors,rock\nAnn,rockbot,2,1,rock,rock\n"
    );
    assert_eq!(sandbox.read("me.csv"), rounds);
    assert_has(&sandbox.ok("study me.csv").stdout, "Bo");

    assert_has(&sandbox.refused("play copy --game rpsls --save me.csv"), "rounds of rps");
    assert_has(&sandbox.refused("match copy clever --save me.csv"), "not replaced");
    assert_eq!(sandbox.read("me.csv"), rounds);
}

#[test]
fn a_match_replaces_only_what_a_match_left() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --save-moves --feedback --out run"));
    for pair in ["copy clever", "random clever"] {
        sandbox.ok(&format!("match {pair} --rounds 3 --save m.csv --html m.html"));
    }
    assert_has(&sandbox.read("m.csv"), "random");
    sandbox.write("notes.csv", format!("{HEADER},notes\nAnn,Bo,0,1,rock,paper,a bluff\n"));
    sandbox.write("typed.csv", format!("{HEADER}\nAnn,Bo,0,1,rock,paper\n"));
    sandbox.write("copy.csv", sandbox.read("m.csv"));
    sandbox.write("copy.html", sandbox.read("m.html"));
    edit(&sandbox, "m.csv");
    edit(&sandbox, "m.html");
    let refuses = |command: &str, files: &[&str]| {
        for file in files {
            let before = sandbox.read(file);
            assert_has(&sandbox.refused(&format!("{command} {file}")), "not replaced");
            assert_eq!(sandbox.read(file), before);
        }
    };
    refuses(
        "match copy clever --save",
        &["notes.csv", "typed.csv", "copy.csv", "m.csv", "run/moves.csv"],
    );
    refuses("play --save", &["notes.csv", "run/moves.csv"]);
    let pages = ["run/report.html", "run/feedback/copy.html"];
    refuses("match copy clever --html", &[pages[0], pages[1], "copy.html", "m.html"]);

    age(&sandbox, "run", &["report.html", "feedback/copy.html"]);
    refuses("match copy clever --html", &pages);
    refuses("play --save", &["run/moves.csv"]);
}

#[test]
fn a_run_spares_files_that_only_look_like_its_own() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --feedback --out run"));
    let page = sandbox.read("run/feedback/copy.html");
    let mine = [
        "matches.csv",
        "moves.csv",
        "ranks.csv",
        "provisional-pairs.csv",
        "report.tmp",
        "feedback/week-1.html",
    ];
    mine.iter().for_each(|file| _ = sandbox.write(&format!("run/{file}"), &page));
    for command in
        ["tournament --resume run cycle", "report run", &format!("{RUN} --out run --force")]
    {
        sandbox.ok(command);
        mine.iter().for_each(|file| assert!(sandbox.read(&format!("run/{file}")) == page));
    }
    assert_eq!(sandbox.names("run/feedback"), ["week-1.html"]);
    assert!(!sandbox.path("run/kept").exists());
}

#[test]
fn an_output_with_the_users_changes_is_kept_and_never_left_stale() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --feedback --save-matches --out run"));
    let files = ["standings.csv", "feedback/copy.html"];
    let edited = files.map(|file| edit(&sandbox, &format!("run/{file}")));
    assert_has(&sandbox.ok("tournament --resume run cycle").stderr, "standings.csv");
    assert_eq!(files.map(|file| sandbox.read(&format!("run/kept/{file}"))), edited);
    assert_eq!(sandbox.rows("run/standings.csv").len(), 4);
    assert_has(&sandbox.read("run/feedback/copy.html"), " of 4");

    let again = ["standings.csv", "matches.csv"].map(|file| edit(&sandbox, &format!("run/{file}")));
    sandbox.ok(&format!("{RUN} --out run --force"));
    assert_eq!(sandbox.read("run/kept/standings.csv"), edited[0]);
    assert_eq!(
        ["standings-2.csv", "matches.csv"].map(|it| sandbox.read(&format!("run/kept/{it}"))),
        again
    );
    assert!(!sandbox.path("run/matches.csv").exists());
}

#[test]
fn force_keeps_the_users_files_that_are_in_the_way() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out run"));
    sandbox.ok(&format!("{RUN} --shard 1/1 --out shard"));
    let stored = ["standings.csv", "journal.txt", "run.json"];
    let commands = [
        (format!("{RUN} --out DIR"), &stored[..]),
        (format!("{RUN} --vary noise=0,1 --out DIR"), &["ranks.csv", "grid.json"]),
        ("merge shard --out DIR".into(), &stored),
        ("report run --out DIR".into(), &["standings.csv"]),
        ("rules --out DIR/game.csv".into(), &["game.csv"]),
        ("evolve --against copy --budget 300 --out DIR/table.csv".into(), &["table.csv"]),
    ];
    for (folder, (command, files)) in commands.iter().enumerate() {
        files.iter().for_each(|file| _ = sandbox.write(&format!("{folder}/{file}"), "mine"));
        let command = command.replace("DIR", &folder.to_string());
        sandbox.refused(&command);
        // The second time, all that is in the way is its own.
        (0..2).for_each(|_| _ = sandbox.ok(&format!("{command} --force")));
        assert_eq!(sandbox.names(&format!("{folder}/kept")).len(), files.len(), "{command}");
        files
            .iter()
            .for_each(|file| assert_eq!(sandbox.read(&format!("{folder}/kept/{file}")), "mine"));
    }
    copy_folder(&sandbox.path("1/cells/noise=0"), &sandbox.path("1/cells/noise=0-before"));
    sandbox.ok(&format!("{RUN} --vary game=rps --out 1 --force"));
    sandbox.ok(&format!("{RUN} --vary seed=1 --out 1 --force"));
    assert_eq!(sandbox.names("1/cells"), ["noise=0-before", "seed=1"]);
}

#[test]
fn studies_populations_and_copies_of_reports_keep_the_users_changes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --save-moves --out run"));
    for (command, folder, file, page) in [
        ("study run", "study", "tables/copy.csv", "study.html"),
        ("population run", "population", "shares.csv", "population.html"),
        ("report run", "report", "standings.csv", "report.html"),
    ] {
        let command = format!("{command} --out {folder}");
        (0..2).for_each(|_| _ = sandbox.ok(&command));
        assert!(!sandbox.path(folder).join("kept").exists());
        let path = format!("{folder}/{file}");
        let written = sandbox.read(&path);
        for (is_old, kept) in [(false, file.into()), (true, file.replace('.', "-2."))] {
            let edited = edit(&sandbox, &path);
            if is_old {
                age(&sandbox, folder, &[page]);
            }
            sandbox.ok(&command);
            assert_eq!(sandbox.read(&format!("{folder}/kept/{kept}")), edited);
            assert_eq!(sandbox.read(&path), written);
        }
    }
    sandbox.write("mine/standings.csv", sandbox.read("run/standings.csv"));
    assert_has(&sandbox.refused("report run --out mine"), "standings.csv");
}

#[test]
fn a_folder_of_an_earlier_release_is_written_again_with_nothing_lost_or_stale() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --feedback --save-matches --out run"));
    age(&sandbox, "run", &["report.html", "feedback/copy.html"]);
    let marks = edit(&sandbox, "run/standings.csv");
    sandbox.write("run/moves.csv", "mine");
    sandbox.write("run/feedback/week-1.html", sandbox.read("run/feedback/copy.html"));
    sandbox.ok("tournament copy clever --matches 2 --rounds 5 --out run");
    assert_eq!(sandbox.names("run/feedback"), ["clever.html", "copy.html", "week-1.html"]);
    assert_eq!(sandbox.read("run/kept/standings.csv"), marks);
    assert_eq!(sandbox.read("run/moves.csv"), "mine");

    copy_folder(&project("tests/fixtures/release-1.0/with-bots"), &sandbox.path("old"));
    sandbox.ok(&format!("{RUN} --out old --force"));
    assert!(!sandbox.path("old/matches.csv").exists());

    let command = "match copy clever --rounds 3 --save m.csv --html m.html";
    sandbox.ok(command);
    age(&sandbox, ".", &["m.html"]);
    sandbox.ok(command);
    assert_eq!(sandbox.names("kept"), ["m.html"]);
}

#[test]
fn a_report_leaves_no_cell_of_an_earlier_grid() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --vary seed=1,2 --out a"));
    sandbox.ok(&format!("{RUN} --vary seed=2,3 --out b"));
    sandbox.ok("report a --out copy");
    sandbox.ok("report b --out copy");
    assert_eq!(sandbox.names("copy/cells"), ["seed=2", "seed=3"]);
    sandbox.ok("report a/cells/seed=1 --out copy");
    assert!(!sandbox.path("copy/cells").exists());
}

#[test]
fn the_library_refuses_the_users_files_and_other_runs() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out run"));
    sandbox.ok(&format!("{RUN} cycle --out other"));
    sandbox.write("mine/standings.csv", "mine");
    let results = Results::open(sandbox.path("run")).unwrap();
    for refusal in [results.write(sandbox.path("mine")), results.store(sandbox.path("mine"), false)]
    {
        assert_has(&refusal.unwrap_err().to_string(), "standings.csv");
    }
    assert_eq!(sandbox.names("mine"), ["standings.csv"]);
    assert_has(&results.write(sandbox.path("other")).unwrap_err().to_string(), "other results");
    results.store(sandbox.path("mine"), true).unwrap();
    assert_eq!(sandbox.read("mine/kept/standings.csv"), "mine");
}

#[test]
fn a_record_cannot_reach_outside_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out run"));
    sandbox.write("mine.csv", sandbox.read("run/pairs.csv"));
    let record = sandbox.read("run/.roshambo-written");
    sandbox.write("run/.roshambo-written", record.replace("pairs.csv", "../mine.csv"));
    sandbox.ok("report run");
    assert_eq!(sandbox.read("mine.csv"), sandbox.read("run/pairs.csv"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_feedback_leaves_no_page_of_the_earlier_standings() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    sandbox.ok("tournament copy rockbot --matches 1 --rounds 20 --feedback --out run");
    let slow =
        "while read -r word rest; do case $word in new|round) sleep 0.05; echo paper;; esac; done";
    sandbox.write("slow.sh", slow);
    let mut command = sandbox.command("tournament --resume run slow.sh");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    crate::common::wait_until(|| sandbox.read("run/standings.csv").contains("slow"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait().unwrap();
    let page = fs::read_to_string(sandbox.path("run/feedback/copy.html"));
    assert!(!page.unwrap_or_default().contains(" of 2"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_loses_none_of_a_persons_rounds() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play rockbot --name Ann --save me.csv");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    keys.write_all(b"p\n").unwrap();
    let mut lines = BufReader::new(screen).lines();
    assert!(lines.any(|line| line.unwrap().contains("paper covers rock")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.read("me.csv"), format!("{HEADER}\nAnn,rockbot,0,1,paper,rock\n"));
}
