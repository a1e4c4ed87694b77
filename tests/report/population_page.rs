//! `population.html` in real browsers.

use crate::browser::{DESKTOP, assert_sound, browse};
use crate::common::{Sandbox, assert_has, number};
use crate::{AWKWARD_NAMES, awkward_run};

#[test]
fn the_map_keeps_the_largest_shares_however_small_and_prints_whole() {
    let sandbox = Sandbox::new();
    // The more rock, the sooner it dies out, and the alphabet has those first.
    let field = (0..33).map(|it| format!("n{it:02}=biased:share={}", f64::from(90 - it) / 100.0));
    let field = Vec::from_iter(field).join(" ");
    sandbox.ok(&format!(
        "tournament {field} paper=constant:shape=2 --rounds 1 --matches 3000 --out run"
    ));
    sandbox.ok("population run --out fate");
    browse(&sandbox, "fate/population.html", DESKTOP, |tab| {
        let mapped = tab.texts(".map tbody th");
        let has = |name: &str| mapped.iter().any(|shown| shown == name);
        assert!(mapped.len() == 30 && has("n32") && has("n29") && !has("n00"), "{mapped:?}");
        let shares = tab.texts("#shares-table td:nth-child(2)");
        assert_eq!([&shares[0], &shares[33]], [">99.9%", "<0.1%"]);
        let paper = tab.print();
        for row in tab.texts(".map tbody tr") {
            assert_has(&paper, &row.split_whitespace().collect::<String>());
        }
        tab.type_in("#invasions input", "n32");
        assert_eq!(tab.texts(".map tbody th"), ["n32"]);
    });
}

#[test]
fn no_chance_of_an_invasion_is_rounded_to_nothing() {
    let sandbox = awkward_run("");
    let answer = sandbox.ok("population run --model moran --size 400 --json --out fate").json();
    browse(&sandbox, "fate/population.html", DESKTOP, |tab| {
        let names = tab.texts(".map tbody th");
        for (place, text) in tab.texts(".map tbody td").iter().enumerate() {
            let (mutant, resident) = (&names[place / 4], &names[place % 4]);
            let chance = 100.0 * answer["fixation"][resident][mutant].as_f64().unwrap();
            match text.parse::<f64>() {
                Ok(shown) => assert!((0.6..1.4).contains(&(shown / chance)), "{text} for {chance}"),
                Err(_) if text == ">99" => assert!(chance > 99.0),
                Err(_) => assert!(mutant == resident || text == "<1e-99" && chance < 1e-99),
            }
        }
    });
    let rows = sandbox.rows("fate/invasions.csv");
    assert!(rows.iter().any(|row| number(row, "log10_fixation_probability") < -7.0));
    assert_sound(&sandbox, "fate/population.html", &AWKWARD_NAMES);
}
