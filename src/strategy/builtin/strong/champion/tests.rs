use super::*;
use crate::game::Format;
use crate::strategy::builtin::contract::{builtin, well};

/// Some size their memory by the format, so it is as long as any test's match.
fn built_in(spec: &str, game: &Game) -> Box<dyn Strategy> {
    builtin(spec, game).form.start(game, &Format::rounds(20_000)).unwrap()
}

/// Its margin over some rounds.
fn play(game: &Game, champion: &mut dyn Strategy, opponent: &mut dyn Strategy, rounds: u64) -> i32 {
    let (mut dice, mut margin) = (Dice::seeded(rounds), 0);
    for _ in 0..rounds {
        let round = Round { mine: champion.choose(&mut dice), theirs: opponent.choose(&mut dice) };
        champion.observe(round);
        opponent.observe(round.flipped());
        margin += game.outcome(round).margin();
    }
    margin
}

/// The last forecast of a match against `bandit`.
struct LastForecast<'a>(&'a Game);

impl WithFixed for LastForecast<'_> {
    type Output = Vec<f32>;

    fn run<F: Fixed>(self) -> Vec<f32> {
        let mut champion = Champion::new(Arc::new(Plan::<F>::new(self.0)));
        play(self.0, &mut champion, built_in("bandit", self.0).as_mut(), 300);
        champion.forecast.probabilities().to_vec()
    }
}

#[test]
fn every_instruction_set_forecasts_the_same_bits() {
    for game in [3, 5, 7].map(|count| Game::balanced(count).unwrap()) {
        let forecasts =
            Vec::from_iter(Simd::available().map(|it| it.run_fixed(LastForecast(&game))));
        assert!(forecasts.iter().all(|it| *it == forecasts[0]), "{forecasts:?}");
    }
}

#[test]
fn only_rps_has_the_constant_rules() {
    let is_constant = |game: Game| Rules::new(&game, &game.equilibrium()) == RPS;
    assert!(is_constant(Game::rps()) && !is_constant(Game::rpsls()));
}

/// Plays an opponent that beats every reply, and then `cycle`.
struct Foreseen;

impl WithFixed for Foreseen {
    type Output = ();

    fn run<F: Fixed>(self) {
        let (game, mut dice, mut margin) = (Game::rps(), Dice::seeded(1), 0);
        let mut champion = Champion::new(Arc::new(Plan::<F>::new(&game)));
        for _ in 0..3000 {
            let mine = champion.choose(&mut dice);
            let theirs = game.winners_against(champion.reply.map_or(mine, Shape::new))[0];
            champion.observe(Round { mine, theirs });
            margin += game.outcome(Round { mine, theirs }).margin();
        }
        // It expects to lose about 25, give or take 45.
        assert!(margin > -250, "{margin}");
        assert!(champion.credit.trust() < 0.1);
        assert!(play(&game, &mut champion, built_in("cycle", &game).as_mut(), 400) > 200);
    }
}

#[test]
fn it_loses_little_to_an_opponent_that_knows_its_replies() {
    Simd::best().run_fixed(Foreseen);
}

#[test]
fn it_beats_learners_in_games_that_are_not_circles() {
    for game in [well(), Game::balanced(9).unwrap()] {
        for spec in ["beat-last", "frequency", "markov:order=1", "history"] {
            let mut champion = built_in("champion", &game);
            let margin = play(&game, champion.as_mut(), built_in(spec, &game).as_mut(), 400);
            assert!(margin > 150, "{margin} against {spec} in {}", game.name());
        }
    }
}

#[test]
fn it_outplays_a_selector_and_a_bot_that_adds_up_counts() {
    let game = Game::rps();
    for (spec, least) in [("iocaine", 100), ("marble", 1400), ("flatbot3", 650)] {
        let mut champion = built_in("champion", &game);
        let margin = play(&game, champion.as_mut(), built_in(spec, &game).as_mut(), 2000);
        assert!(margin > least, "{margin} against {spec}");
    }
}

#[test]
fn it_still_learns_after_a_long_match_of_one_shape() {
    let game = Game::rps();
    let mut champion = built_in("champion", &game);
    assert!(play(&game, champion.as_mut(), built_in("constant", &game).as_mut(), 20_000) > 19_900);
    assert!(play(&game, champion.as_mut(), built_in("beat-last", &game).as_mut(), 200) > 150);
}

#[test]
fn history_matches_agree_with_a_plain_search_also_after_the_window_moves() {
    let (mut dice, mut history, mut rounds) = (Dice::seeded(1), History::new(), Vec::new());
    for count in 1..2200_usize {
        // Their shapes mostly repeat, so that some matches pass the longest length.
        let [theirs, mine] = [dice.below(20) / 19, dice.below(3)];
        rounds.push([theirs, mine]);
        history.push(Round { mine: Shape::new(mine), theirs: Shape::new(theirs) });
        let continuations = [0..2, 0..1, 1..2].map(|sides| {
            let length = |&end: &usize| {
                let part = |round: usize| &rounds[round][sides.clone()];
                (1..=end.min(15)).take_while(|back| part(end - back) == part(count - back)).count()
            };
            rounds[(count.saturating_sub(1024)..count).max_by_key(length).unwrap()]
        });
        assert_eq!(history.continuations()[..3], continuations, "after {count} rounds");
    }
}

#[test]
fn the_quick_arithmetic_is_right() {
    use arithmetic::{round, soft_log};
    for ratio in [0.5_f32, 0.8, 1.0, 1.3, 2.0] {
        assert!((soft_log(ratio) - ratio.ln()).abs() < 0.03, "{ratio}");
    }
    assert_eq!([-1e9, -2.6, 0.4, 700.7, 1e9].map(round), [-32_767, -3, 0, 701, 32_767]);
}
