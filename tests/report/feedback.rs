//! `--feedback`.

use crate::browser::{DESKTOP, assert_sound, browse};
use crate::common::{Sandbox, assert_has};
use crate::page::{HOSTILE, hostile_bot};

const SEED: &str = "918273645546";

/// A folder of bots, in a place whose name must not come out.
fn league() -> Sandbox {
    let sandbox = Sandbox::new();
    hostile_bot(&sandbox, "top secret/ann.py");
    sandbox
        .write("top secret/broken.py", "import no_such_package\ndef agent(o, c):\n    return 0\n");
    let bob = "def helper():\n    return 1 / 0  # bobs_code\ndef agent(o, c):\n    print('bobs_print')\n    return helper() if o.step == 9 else 1\n";
    sandbox.write("top secret/bob.py", bob);
    sandbox.write(
        "top secret/cheat.py",
        "import bob\ndef agent(o, c):\n    return bob.helper() if o.step == 5 else 2\n",
    );
    sandbox.write(
        "hideout/rock.sh",
        "while read -r a b; do case $a in new|round) echo rock;; esac; done\n",
    );
    let field =
        "'top secret' 'cmd:sh hideout/rock.sh' '<b>=beat-last' --bot-read 'top secret/bob.py'";
    sandbox.ok(&format!("tournament {field} --matches 6 --seed {SEED} --feedback --out run"));
    sandbox
}

#[test]
fn a_page_tells_its_author_what_went_wrong_and_nothing_of_anybody_else() {
    let sandbox = league();
    let pages = sandbox.names("run/feedback");
    assert_eq!(pages.len(), 6);
    let place = sandbox.path("").file_name().unwrap().to_string_lossy().into_owned();
    for page in &pages {
        let text = sandbox.read(&format!("run/feedback/{page}"));
        let owners = [
            ("bobs_code", "bob."),
            ("bobs_print", "bob."),
            ("onerror", "ann."),
            ("hideout", "sh "),
        ];
        for (secret, owner) in owners {
            assert_eq!(text.contains(secret), page.starts_with(owner), "{secret} in {page}");
        }
        assert!(![SEED, &place, "top secret"].iter().any(|it| text.contains(it)), "{page}");
    }
    let standings = sandbox.rows("run/standings.csv");
    let rank = &standings.iter().find(|row| row["strategy"] == "ann").unwrap()["rank"];
    let texts = [
        &format!("rank {rank} of 6."),
        HOSTILE,
        "File \"ann.py\", line 4",
        "raise KeyError('<i>paper</i>')",
        "favours rock",
        "forfeited",
        "by a forfeit in round 4",
    ];
    assert_sound(&sandbox, "run/feedback/ann.html", &texts);
    assert_sound(&sandbox, "run/feedback/broken.html", &["could not start", "no_such_package"]);
}

#[test]
fn the_lost_match_is_one_of_the_run_s_against_the_worst_opponent() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("tournament copy clever random rockbot --matches 40 --save-moves --feedback --out run");
    let mut moves = sandbox.rows("run/moves.csv");
    moves.retain(|row| row["strategy"] == "clever" && row["opponent"] == "copy");
    browse(&sandbox, "run/feedback/copy.html", DESKTOP, |tab| {
        assert_eq!(tab.text(".side1 bdi:first-child"), "clever");
        assert_has(&tab.text("#habits"), "plays the opponent's last shape 100% of the time");
        let shown = [3, 2].map(|column| tab.texts(&format!(".rounds td:nth-child({column})")));
        let mut matches = moves.chunk_by(|a, b| a["match"] == b["match"]).map(|rounds| {
            ["move", "opponent_move"]
                .map(|side| Vec::from_iter(rounds.iter().map(|row| row[side].clone())))
        });
        assert!(matches.any(|rounds| rounds == shown));
    });
}

#[test]
fn a_bot_that_forfeits_is_told_so_first_and_given_no_option_of_the_teacher_s() {
    let sandbox = Sandbox::new();
    sandbox.write("class/crash.py", "def agent(o, c):\n    return 1 / 0 if o.step == 2 else 0\n");
    sandbox.write("class/slow.py", "def agent(o, c):\n    while o.step == 1: pass\n    return 0\n");
    sandbox.write("class/needy.py", "import no_such_package\ndef agent(o, c):\n    return 0\n");
    sandbox.write("class/nosy.py", "def agent(o, c):\n    open('/usr/x', 'w')\n");
    sandbox.write("class/odd.py", "def choose_wisely(a, b, c):\n    return a\n");
    let options = "--class --against rockbot --against copy --move-timeout 0.1 --matches 2";
    sandbox.ok(&format!("tournament class {options} --feedback --out run"));
    browse(&sandbox, "run/feedback/crash.html", DESKTOP, |tab| {
        assert_has(&tab.text("h1"), "crash forfeited every match");
        assert_eq!(tab.texts("header dt"), ["FAULTS", "RESULT", "FILE"]);
        assert_has(&tab.texts("header dd")[0], "ZeroDivisionError");
    });
    let causes = [
        ("slow", "no move in 0.1 s"),
        ("needy", "no_such_package"),
        ("nosy", "Error"),
        ("odd", "choose_wisely"),
    ];
    for (name, cause) in causes {
        let page = sandbox.read(&format!("run/feedback/{name}.html"));
        let body = page.split("<body>").nth(1).unwrap().split("<script>").next().unwrap();
        assert!(body.contains(cause) && !body.contains("--") && !body.contains("[opt:"), "{body}");
    }
}

#[test]
fn the_lost_match_of_a_slow_bot_is_one_that_it_played() {
    let sandbox = Sandbox::new();
    crate::failing_bot(&sandbox, "slow.sh", "sleep 9");
    sandbox.ok("tournament 'slow=cmd:sh slow.sh' --against rockbot --move-timeout 0.05 --matches 7 --feedback --out run");
    assert_has(&sandbox.read("run/feedback/slow.html"), "by a forfeit in round 2");
}

#[test]
fn files_have_safe_and_distinct_names() {
    let sandbox = Sandbox::new();
    let long = "é".repeat(200);
    let names = ["Ann Lee", "ann lee", "a*b", "a?b", "a_b", "..", "NUL", ".hid", &long];
    let specs = names.map(|name| format!("'{name}=random'")).join(" ");
    sandbox.ok(&format!("tournament {specs} --matches 2 --feedback --out run"));
    let stems = [
        "Ann Lee",
        "ann lee-2",
        "a_b-2",
        "a_b-3",
        "a_b",
        "player",
        "player-NUL",
        "hid",
        &long[..200],
    ];
    for (name, stem) in names.into_iter().zip(stems) {
        assert_has(&sandbox.read(&format!("run/feedback/{stem}.html")), &format!("for {name}<"));
    }
}

#[test]
fn pages_follow_their_run_and_spare_other_files() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament copy --against clever --matches 9 --out run");
    sandbox.ok("tournament --resume run --feedback --threads 1");
    assert_eq!(sandbox.names("run/feedback"), ["copy.html"]);
    let first = sandbox.read("run/feedback/copy.html");
    sandbox.ok("tournament --resume run --threads 3");
    assert_eq!(sandbox.read("run/feedback/copy.html"), first);
    sandbox.ok("tournament --resume run random");
    assert_has(&sandbox.read("run/feedback/copy.html"), "rank 2 of 2");

    sandbox.write("run/feedback/notes.html", "mine");
    sandbox.ok("tournament core --matches 9 --out run --force");
    assert_eq!(sandbox.names("run/feedback"), ["notes.html"]);

    sandbox.ok("tournament core --matches 9 --vary noise=0,0.1 --feedback --out grid");
    assert_eq!(sandbox.names("grid/cells/noise=0.1/feedback").len(), 3);
    for option in ["--no-save", "--shard 1/2"] {
        assert_has(&sandbox.refused(&format!("tournament core --feedback {option}")), "--feedback");
    }
}

#[test]
fn a_rare_fault_after_many_common_ones_has_its_traceback() {
    let sandbox = Sandbox::new();
    let bot = "import random\ndef agent(o, c):\n    if o.step < 9:\n        return 0\n    if random.random() < 0.03:\n        return {}['rare']\n    return 1 / 0\n";
    sandbox.write("bot.py", bot);
    sandbox.ok("tournament bot.py rockbot --first-to 20 --matches 150 --feedback --out run");
    let faults = sandbox.rows("run/faults.csv");
    assert!(faults.iter().position(|it| it["detail"].contains("rare")) > Some(3));
    assert_has(&sandbox.read("run/feedback/bot.html"), "return {}[");
}

#[test]
fn each_student_of_a_class_has_a_page_with_no_path_of_the_download() {
    let sandbox = Sandbox::new();
    hostile_bot(&sandbox, "handed in/ann/deep/bot.py");
    sandbox
        .write("handed in/bob/bot.py", "def agent(o, c):\n    print('bobs_print')\n    return 1\n");
    sandbox.write("handed in/cat/essay.txt", "No bot.");
    sandbox
        .write("names.csv", "submission,name\nann,\"Lee, Ann\"\nbob,Bob A/B\ncat,Cat\ndan,Dan\n");
    sandbox.ok("tournament 'handed in' --class --names names.csv --matches 4 --feedback --out run");
    let pages = sandbox.names("run/feedback");
    assert_eq!(pages, ["Bob A_B.html", "Cat.html", "Dan.html", "Lee, Ann.html"]);
    let [bob, cat, dan, ann] =
        [0, 1, 2, 3].map(|it| sandbox.read(&format!("run/feedback/{}", pages[it])));
    assert_has(&ann, "against Bob A/B");
    assert_has(&ann, "raise KeyError");
    assert_has(&bob, "It lost no match");
    assert_has(&cat, "could not start");
    assert_has(&dan, "nothing was handed in");
    assert!(!bob.contains("KeyError") && !ann.contains("bobs_print") && !ann.contains("handed in"));
}

#[cfg(unix)]
#[test]
fn a_path_with_spaces_is_cut_like_any_other() {
    let sandbox = Sandbox::new();
    let bot = "def agent(o, c):\n    if o.step == 9:\n        print('in', __file__, 'or <' + __file__ + '>')\n        raise ValueError(__file__)\n    return 0\n";
    sandbox.write("Ms Okafor/year 9 resits/ann.py", bot);
    sandbox.write("marking/notes.txt", "");
    let arguments = "'../Ms Okafor/year 9 resits/ann.py' copy --matches 1 --feedback --out run";
    sandbox.run_in("marking", &format!("tournament {arguments}")).expect(0);
    let page = sandbox.read("marking/run/feedback/ann.html");
    assert_has(&page, "in ann.py or ");
    assert!(!page.contains("Okafor") && !page.contains("resits"), "{page}");
}
