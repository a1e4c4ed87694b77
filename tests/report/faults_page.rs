//! How the report describes faults.

use crate::browser::{DESKTOP, assert_sound, browse};
use crate::common::{Sandbox, assert_has};
use crate::failing_bot;
use crate::page::{HOSTILE, hostile_bot, run_shown, square};

#[test]
fn the_report_lists_each_cause_of_a_fault_with_its_place() {
    let sandbox = Sandbox::new();
    hostile_bot(&sandbox, "bot.py");
    sandbox
        .ok("tournament '<b>=bot.py' p=constant:shape=2 s=constant:shape=3 --matches 7 --out run");
    let texts = [
        HOSTILE,
        "See the list of faults below",
        "<b>: crash, 7 times, first in round 4 of match 0 against p.\nKeyError: '<i>paper</i>'",
        "<b>: crash, 7 times, first in round 4 of match 0 against s.\nZeroDivisionError",
        "round 4 of match 4 against s; and 2 more.",
        // Seven wins in seven are not yet significant among three pairs.
        "There is too little evidence for the Nash figures",
        "no self-play",
    ];
    assert_sound(&sandbox, "run/report.html", &texts);

    std::fs::rename(sandbox.path("run"), sandbox.path("Zoë's run")).unwrap();
    sandbox.ok("report \"Zoë's run\" --out elsewhere");
    for page in ["Zoë's run/report.html", "elsewhere/report.html"] {
        browse(&sandbox, page, DESKTOP, |tab| {
            let command = &tab.texts(".fault .command")[0];
            assert_eq!(run_shown(&Sandbox::new(), command, "")["faults"][0]["round"], 4);
        });
    }
}

#[test]
fn one_fault_never_hides_another() {
    let sandbox = Sandbox::new();
    let bot = "import random
def agent(o, c):
    if o.step == 0:
        return 0
    if o.lastOpponentAction == 2:
        return 1 / 0
    if o.lastOpponentAction == 1:
        raise ValueError(''.join(random.choices('abcdefgh', k=9)))
    return {}[random.randrange(10**9)]
";
    sandbox.write("bot.py", bot);
    failing_bot(&sandbox, "quits.sh", "echo \"no answer to ${rest#* }\" >&2; exit 1");
    let field = "a=rockbot --against p=constant:shape=2 --against s=constant:shape=3";
    sandbox.ok(&format!(
        "tournament bot.py 'q=cmd:sh quits.sh' --against {field} --matches 22 --out run"
    ));
    browse(&sandbox, "run/report.html", DESKTOP, |tab| {
        let listed = tab.text("#faults");
        for text in [
            "ZeroDivisionError",
            "no answer to rock",
            "no answer to scissors",
            "Not listed: 2 faults",
        ] {
            assert_has(&listed, text);
        }
        tab.type_in("#faults input", "keyerror");
        let [only] = &tab.texts(".fault")[..] else { panic!("{listed}") };
        assert!(only.contains("22 times") && only.contains("other values"), "{only}");
    });
}

#[test]
fn a_match_that_both_sides_forfeit_is_one_drawn_match() {
    let sandbox = Sandbox::new();
    failing_bot(&sandbox, "quits.sh", "exit 1");
    let pair = "'a=cmd:sh quits.sh' 'b=cmd:sh quits.sh'";
    sandbox.ok(&format!("tournament {pair} --matches 3 --feedback --out run"));
    browse(&sandbox, "run/report.html", DESKTOP, |tab| {
        assert_has(&tab.text("header"), "a and b forfeited 3 matches. In 3, both sides failed");
        tab.click(&square(0, 1));
        assert_has(&tab.text("#pair-verdict"), "both forfeited every match");
        assert_has(&tab.text("#pair-facts"), "3 by both, and so drawn");
        assert_has(&tab.text("#faults"), "match 0 against b (a draw, as both failed)");
    });
    sandbox.ok(&format!("match {pair} --html m.html"));
    for page in ["m.html", "run/feedback/a.html"] {
        assert_has(&sandbox.read(page), "match 0 against b (a draw, as both failed)");
    }
}
