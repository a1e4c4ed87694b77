//! The statistics against independent libraries, and the verdict's words.

use crate::common::{Sandbox, assert_has, project, python_with, succeed};
use std::process::Command;

fn agrees_with_the_libraries(entrants: &str) -> Option<serde_json::Value> {
    let python = python_with("choix, scipy, open_spiel")?;
    let sandbox = Sandbox::new();
    let options = "--rounds 30 --draw-margin 1 --matches 150 --points 3,1,0 --save-matches --json";
    let output = sandbox.ok(&format!("tournament {entrants} {options} --out run"));
    let document = sandbox.write("run.out", &output.stdout);
    succeed(
        Command::new(python)
            .arg(project("tests/report/oracle.py"))
            .args([sandbox.path("run"), document]),
    );
    Some(output.json())
}

#[test]
fn a_round_robin_with_cycles_agrees_with_the_libraries() {
    let entrants = "rockbot biased:shape=2 biased:shape=3,share=0.7 copy predictive frequency rotatebot copybot";
    let Some(document) = agrees_with_the_libraries(entrants) else { return };
    assert!(document["cycles_of_three"].as_u64().unwrap() > 0);
}

#[test]
fn a_field_with_random_agrees_with_the_libraries() {
    agrees_with_the_libraries("basic");
}

#[test]
fn a_gauntlet_in_which_an_entrant_meets_itself_agrees_with_the_libraries() {
    agrees_with_the_libraries("clever frequency predictive --against core --against rockbot");
}

/// With line breaks undone.
fn verdict(arguments: &str) -> String {
    let text = Sandbox::new().ok(&format!("tournament {arguments}")).stdout;
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_verdict_keeps_points_apart_from_being_unbeaten() {
    let text = verdict("core");
    assert_has(&text, "The best strategy in this field is clever.");
    assert_has(&text, "Nobody is shown to beat clever or random.");

    let scissors = "s1=constant:shape=3 s2=constant:shape=3";
    let text = verdict(&format!("rock=constant:shape=1 paper=constant:shape=2 {scissors}"));
    assert_has(&text, "The best strategy in this field is rock.");
    assert_has(
        &text,
        "Every entrant is beaten by some opponent. Head to head, rock loses to paper",
    );
    assert_has(&text, "2 cycles of three are significant at 5%.");
}

#[test]
fn entrants_that_the_evidence_cannot_separate_are_shown_as_such() {
    let text = verdict("random copy");
    assert_has(&text, "The evidence shows no single best strategy.");
    assert_has(&text, "more matches a pair would settle it");
    assert_has(&verdict("a=clever b=clever copy"), "so more matches cannot help");
}
