//! The partners of `examples/sparring`.

#[path = "../../examples/sparring/partners/mod.rs"]
mod partners;

use partners::{HELD_OUT, Member, TRAINING};
use roshambo::{Entrant, Format, Game, Tournament};

/// The first strategy's mean margin over 1000 rounds.
fn margin(spec: &str, family: &str, matches: u64) -> f64 {
    let family = *TRAINING.iter().chain(&HELD_OUT).find(|it| it.0 == family).unwrap();
    let partner = Entrant::new(family.0, move |_, _| Member::of(family));
    let tournament = Tournament::new(Game::rps()).format(Format::rounds(1000)).matches(matches);
    let results = tournament.enter_spec(spec).unwrap().enter(partner).unwrap().play().unwrap();
    let tally = results.tally(spec, family.0).unwrap();
    (tally.rounds_won as f64 - tally.rounds_lost as f64) / matches as f64
}

#[test]
fn every_learner_beats_a_simple_habit() {
    let learns = |name| !["anti-geometric", "table"].contains(&name);
    for family in TRAINING.iter().chain(&HELD_OUT).filter(|it| learns(it.0)) {
        let margin = margin("biased:share=0.9", family.0, 8);
        assert!(margin < -100.0, "{margin} against {}", family.0);
    }
}

#[test]
fn tables_have_habits_that_a_learner_finds() {
    let margin = margin("champion", "table", 16);
    assert!(margin > 100.0, "{margin}");
}
