//! `study.html` in real browsers.

use crate::AWKWARD_NAMES;
use crate::browser::{PHONE, assert_sound, browse};
use crate::common::{Sandbox, assert_has};

#[test]
fn a_player_can_be_found_and_all_but_one_is_not_all() {
    let sandbox = Sandbox::new();
    let others = (0..8).map(|it| format!("{}{it},p\n", "long".repeat(40)).repeat(30));
    let rows = format!("{}Zoë,s\n{}", "Zoë,r\n".repeat(281), String::from_iter(others));
    sandbox.write("rounds.csv", format!("player,move\n{rows}"));
    let text = sandbox.ok("study rounds.csv --out recorded").stdout;
    assert_has(&text, "favours rock, playing it >99% of the time");
    browse(&sandbox, "recorded/study.html", PHONE, |tab| {
        let paper = tab.print();
        assert_has(&paper, "Mainhabit");
        assert_eq!(paper.matches("bias").count(), 9);

        tab.type_in("#players input", "zoe");
        assert_eq!(tab.texts("#players td.name"), ["Zoë"]);
        tab.type_in("#habits input", "zoe");
        assert_eq!(tab.texts("#habits h3"), ["Zoë"]);
        assert_has(&tab.text("#habits"), ">99% of the time");
        // Paper says that rows were left out.
        assert_has(&tab.print(), "1of9");
    });
}

#[test]
fn the_page_of_a_study_is_sound() {
    let sandbox = Sandbox::new();
    let rows = format!("{},r\n{},p\n", AWKWARD_NAMES[1], "long".repeat(40)).repeat(60);
    sandbox.write("rounds.csv", format!("player,move\n{rows}"));
    sandbox.ok("study rounds.csv --out recorded");
    assert_sound(&sandbox, "recorded/study.html", &["<script>", "favours rock"]);
    sandbox.ok("study '<img src>=copy' --against markov --rounds 200 --out played");
    assert_sound(&sandbox, "played/study.html", &["markov used this habit of <img src>"]);
}
