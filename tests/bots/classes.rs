use crate::common::{Sandbox, assert_has};
use crate::{agent, checked, names_of, nested, notebook, tar_gz, with, zip, zip_claiming};

const PLAYER: &str = "def player(prev_play):\n    return prev_play or 'P'\n";
const HISTORIES: &str = "def move(a, b):\n    return b[-1:] or 'p'\n";
const OPPONENTS: &str =
    "def quincy(prev_play):\n    return 'R'\ndef abbey(prev_play):\n    return 'P'\n";
const CLASSES: &str =
    "class A:\n    def move(self): return 'rock'\nclass B:\n    def move(self): return 'paper'\n";

/// A student's name, their files, and why they do not play.
type Work = (&'static str, Vec<(&'static str, Vec<u8>)>, &'static str);

fn thirty() -> Vec<Work> {
    let text = |name, text: &str| (name, text.as_bytes().to_vec());
    let tests = "from RPS import player\nfrom RPS_game import play, abbey\n";
    let course = [("p/RPS.py", PLAYER), ("p/RPS_game.py", OPPONENTS), ("p/main.py", tests)];
    let written = notebook(&[
        "%%writefile submission.py\ndef agent(o, c):\n    return 1",
        "%%writefile x.py\ndef agent(o, c):\n    1 / 0",
    ]);
    vec![
        ("Plain", vec![text("RPS.py", PLAYER)], ""),
        (
            "Zoë Ünal",
            vec![
                text("my bot (1).py", &HISTORIES.replace("move", "go")),
                text("run.sh", "# a new round"),
            ],
            "",
        ),
        ("Deep", vec![text("a/b/c/d/e/bot.py", &agent("pass"))], ""),
        ("Zipped", vec![("work.zip", zip(&course))], ""),
        ("Twice zipped", vec![("work.zip", nested(3))], ""),
        ("Tarred", vec![("submission.tar.gz", tar_gz(&[("main.py", &agent("pass"))]))], ""),
        ("Notebook", vec![text("hw.ipynb", &notebook(&[PLAYER, "play(player)"]))], ""),
        ("Writer", vec![text("hw.ipynb", &written)], ""),
        (
            "Versions",
            vec![
                text("bot_v2.py", PLAYER),
                text("bot_v1.py", &agent("1 / 0")),
                text("old/bot.py", &agent("1 / 0")),
            ],
            "",
        ),
        (
            "Mac",
            vec![(
                "a.zip",
                zip(&[("__MACOSX/._RPS.py", "\0"), ("RPS.py", PLAYER), (".DS_Store", "")]),
            )],
            "",
        ),
        (
            "Helped",
            vec![text("bot.py", &agent("import tools")), text("tools.py", "def f(x): pass")],
            "",
        ),
        ("Data", vec![text("bot.py", &agent("open('w.txt')")), text("w.txt", "1")], ""),
        ("Classes", vec![text("rps.py", CLASSES)], ""),
        ("Table", vec![text("plan.csv", crate::CYCLE)], ""),
        ("Script", vec![text("s.py", "output: str = 'R'\n")], ""),
        ("random", vec![text("random.py", PLAYER), text("report.pdf", "%PDF")], ""),
        ("Windows", vec![text("BOT.PY", &format!("\u{feff}{}", PLAYER.replace('\n', "\r\n")))], ""),
        ("Essay", vec![text("essay.docx", "PK")], "there is no bot, only essay.docx"),
        (
            "Empty",
            vec![text("RPS.py", ""), text("RPS_game.py", OPPONENTS), text("main.py", tests)],
            "RPS.py is empty",
        ),
        ("Clutter", vec![text(".DS_Store", "")], "the submission is empty"),
        ("Typo", vec![text("RPS.py", "def player(prev_play)\n  return 'R'")], "(RPS.py, line 1)"),
        (
            "Needy",
            vec![text("RPS.py", &format!("import absent\n{PLAYER}"))],
            "No module named 'absent'",
        ),
        (
            "Own way",
            vec![text("a.py", "class A:\n    def go(self): return 'rock'")],
            "no known convention",
        ),
        ("Console", vec![text("game.py", "print('You chose', input('Move? '))")], "asks a person"),
        ("Bomb", vec![("a.zip", zip_claiming(1 << 30))], "more than 200 MB"),
        ("Escape", vec![text("../../x.py", PLAYER)], "leads out of its folder"),
        ("Endless", vec![("a.zip", nested(9))], "nested more than 4 deep"),
        ("Rar", vec![text("a.rar", "Rar!")], "pack it as a .zip"),
        (
            "Link",
            vec![("a.tgz", tar_gz(&[("bot.py", "->../../Plain/RPS.py")]))],
            "links are not followed",
        ),
        ("Absent", vec![], "nothing was handed in"),
    ]
}

#[test]
fn a_download_of_thirty_gives_thirty_rows_and_resumes_and_replays() {
    let (sandbox, class) = (Sandbox::new(), thirty());
    let download = |class: &[Work]| {
        let files = class.iter().enumerate().flat_map(|(id, (name, files, _))| {
            files.iter().map(move |(file, bytes)| {
                (format!("{name}_{id}_assignsubmission_file/{file}"), bytes)
            })
        });
        sandbox.write("course.zip", zip(&Vec::from_iter(files)));
    };
    download(&class);
    sandbox.write(
        "names.csv",
        class
            .iter()
            .fold("submission,name\n".to_owned(), |all, it| format!("{all}{0},{0}\n", it.0)),
    );
    let said = sandbox
        .ok("tournament course.zip --class --names names.csv --rounds 3 --matches 1 --out run")
        .stderr;
    assert_has(&said, "Versions: took bot_v2.py, and not bot_v1.py, old/bot.py");
    assert_has(&said, "Classes: took rps.py::B, but may mean rps.py::A");
    let (standings, faults) = (sandbox.rows("run/standings.csv"), sandbox.rows("run/faults.csv"));
    assert_eq!((standings.len(), faults.len()), (30, 13), "{said}");
    for (name, _, reason) in &class {
        let row = standings.iter().find(|row| row["strategy"] == *name).unwrap();
        assert_eq!(row["matches"], if reason.is_empty() { "16" } else { "0" }, "{name}: {said}");
        faults
            .iter()
            .filter(|row| row["strategy"] == *name)
            .for_each(|row| assert_has(&row["detail"], reason));
    }

    let before = sandbox.read("run/faults.csv");
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Nothing to play");
    assert_eq!(sandbox.read("run/faults.csv"), before);
    assert!(!sandbox.ok("match 'Zoë Ünal' Zipped --run run").stderr.contains("changed"));
    let mut mended = thirty();
    mended[11].1[1].1 = b"2".to_vec();
    mended[29].1.push(("late.py", PLAYER.into()));
    download(&mended);
    assert_has(&sandbox.ok("match Data Plain --run run").stderr, "has changed since the run");
    assert_has(&sandbox.ok("tournament --resume run").stderr, "Data has changed");
    assert_eq!(sandbox.rows("run/faults.csv").len(), 12);
}

#[test]
fn each_systems_download_gives_its_students_names() {
    let helped = agent("import tools");
    type Files<'a> = &'a [(&'a str, &'a str)];
    let downloads: [(Files, &[&str]); 5] = [
        (
            &[
                ("leeann_11_501_bot-1.py", &helped),
                ("leeann_11_502_tools-1.py", ""),
                ("chenbo_LATE_12_503_a_b.py", PLAYER),
                ("index.html", ""),
            ],
            &["chenbo", "leeann"],
        ),
        (
            &[
                ("Ann Lee_1_assignsubmission_file_a.py", PLAYER),
                ("Ann Lee_1_assignsubmission_onlinetext_onlinetext.html", ""),
                ("Ann Lee_2_assignsubmission_file_a.py", PLAYER),
            ],
            &["Ann Lee (1)", "Ann Lee (2)"],
        ),
        (
            &[
                ("rps-submissions/rps-ann-lee/a.py", PLAYER),
                ("rps-submissions/rps-ann-ray/src/a.py", PLAYER),
            ],
            &["ann-lee", "ann-ray"],
        ),
        (
            &[("hw-ann/a.py", PLAYER), ("hw-ann/.git/HEAD", ""), ("hw-bo/a.py", PLAYER)],
            &["ann", "bo"],
        ),
        (
            &[
                ("team-a.py", PLAYER),
                ("team-a.pdf", ""),
                ("team-b/x/a.py", PLAYER),
                ("README.md", ""),
            ],
            &["team-a", "team-b"],
        ),
    ];
    for (files, names) in downloads {
        let sandbox = with(&[]);
        files.iter().for_each(|(name, text)| _ = sandbox.write(&format!("d/{name}"), text));
        sandbox.write("d.tar.gz", tar_gz(files));
        for download in ["d", "d.tar.gz"] {
            let bots = checked(&sandbox, &format!("{download} --class"));
            assert_eq!(names_of(&bots), names);
            assert!(bots.iter().all(|it| it["works"] == true), "{bots:#?}");
        }
    }
}

#[test]
fn a_list_of_names_is_checked_against_the_download() {
    let sandbox = with(&[("d/ann.py", PLAYER), ("d/bo.py", PLAYER), ("e/cy.py", PLAYER)]);
    sandbox.write("n.csv", "Name;Submission\n\"McLee, Ann Jr.\";ANN.py\nCy;cy\nDi;\n");
    assert_eq!(
        names_of(&checked(&sandbox, "d e --class --names n.csv")),
        ["McLee, Ann Jr.", "bo", "Di", "Cy"]
    );
    assert_has(
        &sandbox.ok("tournament d e --class --names n.csv --matches 1 --out run").stderr,
        "not in --names",
    );
    assert_eq!(sandbox.rows("run/standings.csv").len(), 4);
    for (text, cause) in [
        ("submission,name\n,A\n,A\n", "line 3: A is also the name in line 2"),
        ("submission,name\nann,A\nann.py,B\n", "already that of A"),
        ("who,what\nann,A\n", "needs the columns submission and name"),
    ] {
        sandbox.write("n.csv", text);
        assert_has(&sandbox.refused("check d --class --names n.csv"), cause);
    }
    assert_has(&sandbox.refused("check d --names n.csv"), "--names needs --class");
}

#[cfg(target_os = "linux")]
#[test]
fn no_student_can_read_anothers_files() {
    let sandbox = with(&[("d/ann/bot.py", PLAYER), ("d.zip", "the download")]);
    let body = format!(
        "import glob\nothers = glob.glob(os.path.dirname(__file__) + '/../*/bot.py') + {:?}
for path in others:\n    try: open(path).read()\n    except OSError: continue\n    return 1",
        [sandbox.path("d/ann/bot.py"), sandbox.path("d.zip")]
    );
    sandbox.write("d/spy.py", agent(&body));
    let (confined, free) =
        ("match d::spy copy --rounds 1 --json", "match d::spy copy --rounds 1 --json --unconfined");
    let output = sandbox.ok(confined);
    if !output.stderr.contains("no Landlock") {
        assert_eq!([crate::initials(&output), crate::initials(&sandbox.ok(free))], ["R", "P"]);
    }
}

#[test]
fn a_plain_folder_names_what_only_a_class_enters() {
    let files = [
        ("d/ann.py", PLAYER),
        ("d/bob/project/RPS.py", PLAYER),
        ("d/cy.py", HISTORIES),
        ("d/di.ipynb", &notebook(&[PLAYER])),
        ("d/ed.py", CLASSES),
    ];
    let sandbox = with(&files);
    assert_eq!(names_of(&checked(&sandbox, "d")), ["ann", "cy", "ed::A", "ed::B"]);
    let said = sandbox.ok("tournament d --matches 1 --out run").stderr;
    assert_has(&said, "--class would look at, or enter one by name: bob/project/RPS.py, di.ipynb");
    sandbox.ok("match ed::A ed::B --run run");
    assert_eq!(names_of(&checked(&sandbox, "d --class")), ["ann", "bob", "cy", "di", "ed"]);
}

#[test]
fn a_row_of_the_class_list_with_no_name_is_not_dropped_in_silence() {
    let list = "name,email\nAnn,ann@example.org\nBob,bob@example.org\n,cy@example.org\n";
    let sandbox = with(&[("d/ann/RPS.py", PLAYER), ("d/bob/RPS.py", PLAYER), ("list.csv", list)]);
    let said = sandbox.ok("tournament d --class --names list.csv --matches 1 --rounds 3").stderr;
    assert_has(&said, "line 4: skipped, as it has no name");
}
