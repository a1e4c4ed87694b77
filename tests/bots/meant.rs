//! Of all that is handed in, the work that was meant is graded, under its own author's name.

use crate::common::{Row, Sandbox, assert_has};
use crate::{checked, moves, notebook, with, zip};
use std::collections::BTreeMap;

const SHORT: &str = "--rounds 3 --matches 1";
const PAPER: &str = "def player(prev_play):\n    return 'P'\n";
const ROCK: &str = "def player(prev_play):\n    return 'R'\n";

/// The standings against `rockbot`, whom only paper beats, by name.
fn graded(sandbox: &Sandbox, arguments: &str) -> BTreeMap<String, Row> {
    sandbox.ok(&format!("tournament {arguments} --class --against rockbot {SHORT} --out run"));
    let rows = sandbox.rows("run/standings.csv").into_iter();
    rows.map(|row| (row["strategy"].clone(), row)).collect()
}

fn outcome(row: &Row) -> [&str; 3] {
    ["wins", "file", "unsettled"].map(|column| row[column].as_str())
}

#[test]
fn of_two_bots_the_one_that_was_meant_plays_or_the_student_is_marked() {
    // The one that plays, the other, and whether the download settles it.
    let layouts = [
        ("RPS_new.py", "RPS.py", true),
        ("resubmit/RPS.py", "RPS.py", true),
        ("bot_fixed.py", "bot.py", true),
        ("RPS.py", "my_first_try.py", true),
        ("rps_01-05-2026.py", "rps_12-30-2025.py", true),
        ("rps_20260105.py", "rps_20251230.py", true),
        ("attempt10/bot.py", "attempt9/bot.py", true),
        ("MyBotFinal.py", "markov.py", true),
        ("RPS.py", "old/RPS_final.py", true),
        ("RPS.py", "RPS_not_final.py", true),
        ("RPS.py", "New folder/RPS.py", false),
        ("RPS.py", "final_project/rock.py", false),
        ("RPS.py", "RPS.ipynb", false),
        ("RPS.py", "RPS - Copy.py", false),
        ("RPS.py", "markov.py", false),
        ("bot_final.py", "bot_v2.py", false),
        ("bot.py", "bot_v1.py", false),
        ("rps_02-01-2026.py", "rps_01-02-2026.py", false),
    ];
    let sandbox = Sandbox::new();
    for (student, (meant, other, _)) in layouts.iter().enumerate() {
        let [paper, rock] = [PAPER, ROCK].map(|bot| format!("{bot}STUDENT = {student}\n"));
        let rock = if other.ends_with("ipynb") { notebook(&[&rock]) } else { rock };
        sandbox.write(&format!("d/{student}/{meant}"), paper);
        sandbox.write(&format!("d/{student}/{other}"), rock);
    }
    let rows = graded(&sandbox, "d");
    for (student, (meant, other, is_settled)) in layouts.into_iter().enumerate() {
        let row = &rows[&student.to_string()];
        assert!(!is_settled || row["wins"] == "1", "{other} played, and not {meant}");
        let mut files = [row["file"].as_str(), &row["unsettled"]];
        if meant.contains("02-01") {
            files.sort_by_key(|file| *file != meant);
        }
        assert_eq!(files, [meant, if is_settled { "" } else { other }]);
    }
}

#[test]
fn functions_copies_and_broken_resubmissions_are_weighed_too() {
    let function = |name, bot: &str| bot.replace("player", name);
    let agent = |name, shape| format!("def {name}(obs, conf):\n    return {shape}\n");
    let sandbox = with(&[
        ("d/functions/a.py", &(function("my_bot", PAPER) + &function("sparring", ROCK))),
        ("d/agents/a.py", &(agent("my_bot", 1) + &agent("sparring", 0))),
        ("d/helper/a.py", &(agent("agent", 1) + "def other(x):\n    return 0\n")),
        ("d/revised/a.py", &(PAPER.to_owned() + &function("player_new", ROCK))),
        ("d/exported/RPS.py", &format!("# exported\n\n{PAPER}")),
        ("d/exported/RPS.ipynb", &notebook(&[PAPER])),
        ("d/damaged/RPS.py", PAPER),
        ("d/damaged/late.zip", "PK"),
        ("d/emptied/RPS.py", &format!("{PAPER}# first\n")),
        ("d/emptied/RPS_fixed.py", ""),
    ]);
    let rows = graded(&sandbox, "d");
    for (student, file, unsettled) in [
        ("functions", "a.py::my_bot", ""),
        ("agents", "a.py::my_bot", ""),
        ("helper", "a.py::agent", "a.py::other"),
        ("revised", "a.py", "a.py::player_new"),
        ("exported", "RPS.py", ""),
        ("damaged", "RPS.py", "late.zip"),
        ("emptied", "RPS.py", "RPS_fixed.py"),
    ] {
        assert_eq!(rows[student]["wins"], "1", "{student}");
        assert_eq!(outcome(&rows[student]), ["1", file, unsettled], "{student}");
    }
}

#[test]
fn canvas_tells_the_later_upload() {
    let sandbox = with(&[
        ("d/leeann_1_101_final.py", ROCK),
        ("d/leeann_1_300_RPS.py", PAPER),
        ("d/chenbo_2_102_markov.py", ROCK),
        ("d/chenbo_2_301_bot.py", PAPER),
    ]);
    let rows = graded(&sandbox, "d");
    assert_eq!(rows["leeann"]["wins"], "1");
    assert_eq!(outcome(&rows["leeann"]), ["1", "RPS.py", "final.py"]);
    assert_eq!(outcome(&rows["chenbo"]), ["1", "bot.py", ""]);
    sandbox.write("n.csv", "submission,file\n1,leeann_1_101_final.py\n");
    assert_eq!(outcome(&graded(&sandbox, "d --names n.csv")["leeann"]), ["0", "final.py", ""]);
}

#[test]
fn every_output_names_the_file_and_the_list_of_names_settles_it() {
    let sandbox = with(&[("d/ann/RPS.py", ROCK), ("d/bo/bot.py", ROCK)]);
    sandbox.write("d/ann/work.zip", zip(&[("p/markov.py", PAPER)]));
    let (other, play) = ("work.zip/p/markov.py", format!("tournament d --class {SHORT} --seed 1"));
    for shard in 1..=2 {
        sandbox.ok(&format!("{play} --shard {shard}/2 --out {shard}"));
    }
    let merged = sandbox.ok("merge 1 2 --out run").stdout;
    assert_has(&merged, "RPS.py (unsettled)");
    assert_has(&merged, &format!("ann played RPS.py, but may have meant {other}"));
    let ann = &sandbox.ok("report run --json").json()["standings"][0];
    assert_eq!([&ann["file"], &ann["unsettled"]], ["RPS.py", other]);
    assert_has(&sandbox.read("run/report.html"), &format!("RPS.py (unsettled: or {other})"));
    let mut workbook: calamine::Xlsx<_> =
        calamine::open_workbook(sandbox.path("run/tournament.xlsx")).unwrap();
    let standings = calamine::Reader::worksheet_range(&mut workbook, "standings").unwrap();
    assert_eq!(standings.rows().nth(1).unwrap()[14..], ["RPS.py", other]);
    sandbox.ok("tournament --resume run --feedback");
    assert_has(&sandbox.read("run/feedback/ann.html"), &format!("if you meant {other}"));
    assert_has(&sandbox.read("run/feedback/bo.html"), "bot.py was entered.");
    let found = &checked(&sandbox, "d --class")[0];
    assert_eq!([&found["file"], &found["unsettled"][0]], ["RPS.py", other]);
    assert_has(&sandbox.ok(&format!("check d::bo {SHORT}")).stdout, "file           bot.py");

    sandbox.write("n.csv", "submission,name,file\nann,ann,markov.py\nbo,bo,\n");
    let text = sandbox.ok(&format!("{play} --names n.csv --out run")).stdout;
    assert!(!text.to_lowercase().contains("unsettled"), "{text}");
    assert_eq!(outcome(&sandbox.rows("run/standings.csv")[0]), ["1", other, ""]);
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
    assert_eq!(sandbox.ok("match ann bo --run run --json").json()["result"], "win");
    sandbox.write("n.csv", "submission,name,file\nann,ann,markow.py\n");
    let refusal = sandbox.refused(&format!("{play} --names n.csv --out run"));
    assert_has(&refusal, &format!("line 2: ann handed in no markow.py, only RPS.py, {other}"));
}

#[test]
fn moodles_groups_are_matched_by_the_worksheets_group_and_not_by_number() {
    let sandbox = with(&[
        ("d/Red team_2_assignsubmission_file/RPS.py", PAPER),
        ("d/1_3_assignsubmission_file/RPS.py", ROCK),
        ("d/Blue_1_assignsubmission_file/RPS.py", ROCK),
    ]);
    let worksheet = "Identifier,Full name,Status,Group,Grade
Participant 1,Ann Lee,Submitted,Red_team,
Participant 2,Bo Chen,Submitted,Blue,
Participant 3,Cy Diaz,No submission,2,
Participant 4,Di Evans,Submitted,1,
Participant 5,Ed Fox,Submitted,1.,
";
    sandbox.write("n.csv", worksheet);
    let rows = graded(&sandbox, "d --names n.csv");
    let results = rows.iter().map(|(name, row)| [name, &row["matches"], &row["wins"]]);
    assert_eq!(
        Vec::from_iter(results),
        [
            ["1 (Di Evans, Ed Fox)", "1", "0"],
            ["Ann Lee", "1", "1"],
            ["Bo Chen", "1", "0"],
            ["Cy Diaz", "0", "0"]
        ]
    );
}

#[test]
fn a_list_never_gives_one_students_work_to_another() {
    let sandbox = with(&[
        ("d/Ann Lee_1_assignsubmission_file/RPS.py", PAPER),
        ("d/Bo Chen_2_assignsubmission_file/RPS.py", ROCK),
        ("e/leeann_1_7_a.py", PAPER),
        ("e/leeann_2_8_a.py", ROCK),
    ]);
    let worksheet = |rows| sandbox.write("n.csv", format!("Identifier,Full name\n{rows}"));
    worksheet("Participant 2,Ann Lee\nParticipant 1,Bo Chen\n");
    let refusal = sandbox.refused(&format!("check d --class --names n.csv {SHORT}"));
    assert_has(&refusal, "line 2: number 2 is Bo Chen in the download, and not Ann Lee");
    worksheet("Participant 9,Ann Lee\nParticipant 1,Ann Lee\n");
    let rows = graded(&sandbox, "d --names n.csv");
    assert_eq!([&rows["Ann Lee (1)"]["wins"], &rows["Ann Lee (9)"]["matches"]], ["1", "0"]);
    sandbox.write("n.csv", "name\nAnn Lee\n");
    let refusal = sandbox.refused(&format!("check e --class --names n.csv {SHORT}"));
    assert_has(&refusal, "'Ann Lee' could be leeann_1 or leeann_2");
}

#[test]
fn a_file_in_a_folder_that_helps_nobody_is_somebodys_unfinished_bot() {
    let sandbox = with(&[
        ("d/ann.py", &format!("import shapes\n{PAPER}")),
        ("d/shapes.py", ""),
        ("d/__init__.py", ""),
        ("d/bo.py", ""),
        ("d/cy.py", "def choose():\n    return 'rock'\n"),
        ("d/di/RPS.py", "# to do\n"),
        ("d/di/main.py", "from RPS import player\nfrom RPS_game import play\n"),
        ("d/ed/RPS.py", ROCK),
        ("d/ed/scratch.py", ""),
        ("one/ann.py", PAPER),
        ("one/notes.py", ""),
    ]);
    let output = sandbox.run(&format!("tournament d {SHORT} --fail-on-forfeit")).expect(1);
    assert_has(&output.stderr, "bo, cy, di/RPS forfeited or could not start");
    assert_has(&output.stderr, "bo.py is empty");
    assert_eq!(moves(&sandbox, "one"), "PPPPPP");
}

#[test]
fn a_function_of_other_arguments_is_not_run_as_a_kaggle_agent() {
    let sandbox = with(&[
        ("two.py", "def pick(turn, their_last):\n    return 1 if turn == 0 else 2\n"),
        ("named.py", "def agent(step, last):\n    return 1 if step == 0 else 2\n"),
        ("real.py", "import brain\ndef go(a, b):\n    return brain.think(a)\n"),
        ("brain.py", "def think(seen):\n    return 1 if seen['step'] == 0 else 2\n"),
        ("one.py", "def pick(turn):\n    return 1 if turn == 0 else 2\n"),
    ]);
    for bot in ["two.py", "two.py::pick", "named.py", "one.py"] {
        let output = sandbox.run(&format!("check {bot}"));
        assert_ne!(output.status, Some(0), "{bot}");
        assert_has(&(output.stdout + &output.stderr), "follows no known convention");
    }
    assert_eq!(moves(&sandbox, "real.py"), "PSSSSS");
    assert_eq!(moves(&sandbox, "two.py --convention kaggle"), "SSSSSS");
}
