use super::rate;
use crate::analysis::habits::{Behaviour, Frequency, Habits, Reaction, Situation};
use crate::game::{Game, Outcome, Round, Shape};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One match against uniform play. A side that has no wish plays uniformly too.
fn habits(rounds: usize, seed: u64, wish: impl Fn(Round) -> Option<Shape>) -> Habits {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut played: Vec<Round> = Vec::new();
    for _ in 0..rounds {
        let [any, theirs] = [(); 2].map(|()| Shape::new(dice.random_range(0..3u8).into()));
        played.push(Round {
            mine: played.last().and_then(|&last| wish(last)).unwrap_or(any),
            theirs,
        });
    }
    let mut habits = Habits::default();
    habits.add_match(&Game::rps(), &played);
    habits
}

fn findings(habits: &Habits) -> Vec<Frequency> {
    let game = Game::rps();
    let found = habits.habits(&game, &[1.0 / 3.0; 3], 1);
    found.iter().map(|habit| habit.frequency(&game)).collect()
}

#[test]
fn uniform_play_shows_a_habit_in_at_most_5_percent_of_matches() {
    for rounds in [15, 60, 1000] {
        let what = format!("a habit in {rounds} uniform rounds");
        assert!(
            rate(&what, 1000, |seed| !findings(&habits(rounds, seed, |_| None)).is_empty()) <= 0.05
        );
    }
}

#[test]
fn keeping_a_winning_shape_is_found_in_a_short_match() {
    let keeps = |last: Round| (Game::rps().outcome(last) == Outcome::Win).then_some(last.mine);
    let found = rate("win-stay found in 50 rounds", 200, |seed| {
        findings(&habits(50, seed, keeps)).iter().any(|it| {
            (it.situation, &it.choice)
                == (Situation::AfterWin, &Behaviour::Reaction(Reaction::RepeatsOwn))
        })
    });
    assert!(found > 0.95);
}

#[test]
fn nothing_is_carried_from_one_match_into_the_next() {
    let mut habits = Habits::default();
    for _ in 0..50 {
        habits.add_match(&Game::rps(), &[Round { mine: Shape::new(0), theirs: Shape::new(1) }]);
    }
    let summary = habits.summary();
    assert_eq!((summary.rounds, summary.reactions.len()), (50, 0));
    assert_eq!(findings(&habits)[0].choice, Behaviour::Shape("rock".into()));
}
