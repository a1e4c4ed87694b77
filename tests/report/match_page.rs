//! `match --html` in real browsers, and `match --typical`.

use crate::browser::{DESKTOP, PHONE, Tab, assert_sound, browse};
use crate::common::{Sandbox, assert_has, number, wait_until};
use crate::page::{HOSTILE, hostile_bot};
use serde_json::json;

/// The two shapes and the two scores.
fn board(tab: &mut Tab) -> Vec<String> {
    [tab.texts(".shape"), tab.texts(".score")].concat()
}

#[test]
fn the_page_steps_and_plays_with_the_score_and_each_round_s_prints() {
    let sandbox = Sandbox::new();
    hostile_bot(&sandbox, "bot.py");
    sandbox.ok("match '<b>=bot.py' cycle:start=2 --rounds 9 --html pages/m.html");
    browse(&sandbox, "pages/m.html", PHONE, |tab| {
        assert_eq!(board(tab), ["rock", "paper", "0", "1"]);
        tab.press("ARROW_RIGHT");
        assert_eq!(board(tab), ["rock", "scissors", "1", "1"]);
        assert_eq!(tab.text(".printed"), format!("<b>\n2 {HOSTILE} \\u{{1b}}[31m"));
        tab.click("[data-step='-Infinity']");
        assert_eq!(board(tab), ["…", "…", "0", "0"]);
        tab.type_in(".speed", "fast\n");
        tab.click(".play");
        wait_until(|| tab.text(".play") == "Play");
        assert_eq!(board(tab), ["rock", "rock", "3", "3"]);

        tab.type_in(".search input", "7 </script");
        tab.click(".rounds tbody th");
        assert_has(&tab.text(".now"), "Round 7 of 9");
    });

    sandbox.ok("match '<b>=bot.py' p=constant:shape=2 --html lost.html");
    let texts = [HOSTILE, "p wins the match by forfeit", "in round 4", "raise KeyError('<i>paper"];
    assert_sound(&sandbox, "lost.html", &texts);
}

#[test]
fn a_long_weighted_match_ends_on_the_score_of_its_json() {
    let sandbox = Sandbox::new();
    sandbox.write("game.csv", "winner,loser,payoff\n<a>,b,2.5\nb,c,1\nc,<a>,0.1\n");
    let played = sandbox.ok("match random nash --game game.csv --rounds 1100 --html m.html --json");
    let played = played.json();
    browse(&sandbox, "m.html", DESKTOP, |tab| {
        tab.click("[data-step='Infinity']");
        let board = board(tab);
        assert_eq!(json!(board[..2]), played["rounds"][1099]);
        for (shown, key) in [(&board[2], "score"), (&board[3], "opponent_score")] {
            assert_eq!(shown.replace(',', "").parse().ok(), played[key].as_f64());
        }
        assert_eq!(tab.texts(".rounds tbody tr").len(), 100);
        let paper = tab.print();
        for round in [0, 1099] {
            let [mine, theirs] = [0, 1].map(|side| played["rounds"][round][side].as_str().unwrap());
            assert_has(
                &paper,
                &format!("{}{mine}{theirs}", if round == 0 { "Rule1" } else { "1,100" }),
            );
        }
    });
}

#[test]
fn prints_stay_in_their_round_without_a_line_end_or_after_the_move() {
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "def agent(o, c):\n    print(o.step + 1, end='')\n    return 0\n");
    let late = "n=0; while read -r word rest; do case $word in new|round)
        echo rock; n=$((n + 1)); i=0; while [ $i -lt 3000 ]; do i=$((i + 1)); done; echo $n >&2;;
        end) n=0;; esac; done";
    sandbox.write("b.sh", late);
    sandbox.ok("match a.py 'b=cmd:sh b.sh' --rounds 3 --html m.html");
    browse(&sandbox, "m.html", DESKTOP, |tab| {
        let printed = [1, 2, 3].map(|round| format!("a\n{round}\nb\n{round}"));
        assert_eq!(tab.texts(".rounds td:last-child"), printed);
    });
}

#[test]
fn a_flood_of_prints_and_a_file_that_cannot_be_written_are_named() {
    let sandbox = Sandbox::new();
    let flood =
        "def agent(o, c):\n    for _ in range(2000):\n        print('x' * 50)\n    return 0\n";
    sandbox.write("flood.py", flood);
    sandbox.ok("match flood.py copy --rounds 5 --html m.html");
    assert_has(&sandbox.read("m.html"), "Too much was printed for a page");
    assert!(sandbox.read("m.html").len() < 200_000);

    sandbox.write("file", "");
    assert_has(
        &sandbox.run("match copy clever --html file/m.html").expect(1).stderr,
        "file/m.html",
    );
}

#[test]
fn a_typical_match_has_the_commonest_result_and_the_median_margin() {
    let sandbox = Sandbox::new();
    for seed in 0..6 {
        let settings = format!("biased:share=0.4 frequency --first-to 9,10 --seed {seed}");
        sandbox.ok(&format!("tournament {settings} --matches 51 --save-matches --out run{seed}"));
        let matches = sandbox.rows(&format!("run{seed}/matches.csv"));
        // The stored rows are for the name that sorts first, which is also the first side here.
        let typical = sandbox.ok(&format!("match {settings} --typical --json")).json();
        let alike = matches.iter().filter(|it| typical["result"] == it["result"]);
        let margin = |it| (number(it, "rounds_won") - number(it, "rounds_lost")) as i64;
        let mut margins: Vec<_> = alike.map(margin).collect();
        margins.sort_unstable();
        assert!(margins.len() > 25);
        let stored = &matches[typical["match"].as_u64().unwrap() as usize];
        assert_eq!(margin(stored), margins[margins.len() / 2]);
        assert_eq!(typical["rounds_won"].to_string(), stored["rounds_won"]);
    }
    assert_has(&sandbox.refused("match copy clever --typical --index 1"), "cannot be used with");
}
