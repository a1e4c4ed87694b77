use super::*;
use crate::game::{Format, Rule};
use crate::strategy::registry;

fn champion(game: &Game, simd: Simd) -> Champion {
    Champion::new(game, Arc::new(Plan::new(game, simd)))
}

fn built_in(spec: &str, game: &Game) -> Box<dyn Strategy> {
    let entrants = registry::entrants(spec, game).unwrap().unwrap();
    entrants[0].form.start(game, &Format::default()).unwrap()
}

/// Its margin over some rounds.
fn play(champion: &mut Champion, opponent: &mut dyn Strategy, rounds: u64) -> i32 {
    let (mut dice, mut margin) = (Dice::seeded(rounds), 0);
    for _ in 0..rounds {
        let round = Round { mine: champion.choose(&mut dice), theirs: opponent.choose(&mut dice) };
        champion.observe(round);
        opponent.observe(round.flipped());
        margin += champion.game.outcome(round).margin();
    }
    margin
}

#[test]
fn every_instruction_set_forecasts_the_same_bits() {
    for game in [3, 5, 7].map(|count| Game::balanced(count).unwrap()) {
        let forecast = |simd| {
            let mut champion = champion(&game, simd);
            play(&mut champion, built_in("bandit", &game).as_mut(), 300);
            champion.forecast.chances().unwrap().to_vec()
        };
        let forecasts: Vec<_> = Simd::available().map(forecast).collect();
        assert!(forecasts.iter().all(|it| *it == forecasts[0]), "{forecasts:?}");
    }
}

#[test]
fn it_loses_little_to_an_opponent_that_knows_its_replies() {
    let game = Game::rps();
    let (mut champion, mut dice, mut margin) = (champion(&game, Simd::best()), Dice::seeded(1), 0);
    for _ in 0..3000 {
        let mine = champion.choose(&mut dice);
        let theirs = game.winners_against(champion.reply.unwrap_or(mine))[0];
        champion.observe(Round { mine, theirs });
        margin += game.outcome(Round { mine, theirs }).margin();
    }
    // It expects to lose 40 + 2% of the rounds, give or take 45.
    assert!(margin > -250, "{margin}");
    assert!(champion.trust() < 0.1);
    assert!(play(&mut champion, built_in("cycle", &game).as_mut(), 400) > 200);
}

#[test]
fn it_beats_learners_in_games_that_are_not_circles() {
    let rules =
        [(1, 0), (2, 1), (0, 2), (3, 0), (3, 2), (1, 3)].map(|(a, b)| Rule::new(a, "beats", b));
    let shapes = ["rock", "paper", "scissors", "well"].map(String::from);
    let well = Game::new("well".into(), shapes.into(), rules.into()).unwrap();
    for game in [well, Game::balanced(9).unwrap()] {
        for spec in ["beat-last", "frequency", "markov:order=1", "history"] {
            let margin =
                play(&mut champion(&game, Simd::best()), built_in(spec, &game).as_mut(), 400);
            assert!(margin > 150, "{margin} against {spec} in {}", game.name());
        }
    }
}
