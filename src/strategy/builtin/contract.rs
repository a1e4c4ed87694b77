//! What every built-in promises, in every game that it claims.

use crate::dice::Dice;
use crate::game::{Amount, Format, Game, Round, Rule, Shape};
use crate::strategy::{Entrant, Form, Kind, Strategy, registry};

fn unbalanced(name: &str, shapes: usize, rules: &[(usize, usize)]) -> Game {
    let shapes = (0..shapes).map(|shape| format!("s{shape}")).collect();
    let rules = rules.iter().map(|&(winner, loser)| Rule::new(winner, "beats", loser));
    Game::new(name.into(), shapes, rules.collect()).unwrap()
}

pub(crate) fn well() -> Game {
    unbalanced("well", 4, &[(1, 0), (2, 1), (0, 2), (3, 0), (3, 2), (1, 3)])
}

/// Payoffs in hundredths, by row.
fn general(name: &str, rows: &[&[i64]]) -> Game {
    let shapes = (0..rows.len()).map(|shape| format!("s{shape}")).collect();
    let rows = rows.iter().map(|row| row.iter().copied().map(Amount).collect());
    Game::general(name.into(), shapes, Vec::new(), rows.collect()).unwrap()
}

/// With payoffs that are negative, far from 0, at their limits, and the same whatever it plays.
fn general_games() -> Vec<Game> {
    let odd = [
        general("losses", &[&[-900, -100, -500], &[-200, -800, -500], &[-700, -700, -300]]),
        general("offset", &[&[99_999, 99_997], &[99_997, 100_000]]),
        general("limits", &[&[-99_999, 100_000], &[-100_000, 1]]),
        general("helpless", &[&[0, 100], &[0, 100]]),
    ];
    let named = ["pd", "hawk-dove", "stag-hunt", "rpsls:win=9,draw=1,lose=0"];
    named.map(|name| name.parse().unwrap()).into_iter().chain(odd).collect()
}

pub(crate) fn games() -> Vec<Game> {
    let odd = [
        well(),
        Game::rpsls().with_payoffs(&[200, 100, 50, 125]),
        unbalanced("backwards", 3, &[(0, 1), (1, 2), (2, 0)]),
        unbalanced("one wins", 2, &[(1, 0)]),
        unbalanced("mostly ties", 6, &[(5, 0)]),
    ];
    [3, 5, 7, 101]
        .map(|count| Game::balanced(count).unwrap())
        .into_iter()
        .chain(odd)
        .chain(general_games())
        .collect()
}

pub(crate) fn entered(spec: &str, game: &Game) -> Vec<Entrant> {
    registry::entrants(spec, game).unwrap().unwrap()
}

pub(crate) fn builtin(spec: &str, game: &Game) -> Entrant {
    entered(spec, game).remove(0)
}

/// One match, in which a function of the round's number and the chosen shape decides each round.
struct TestMatch {
    strategy: Box<dyn Strategy>,
    dice: Dice,
    rounds: Vec<Round>,
}

impl TestMatch {
    fn new(entrant: &Entrant, game: &Game, seed: u64) -> Self {
        let strategy = entrant.form.start(game, &Format::rounds(1000)).unwrap();
        Self { strategy, dice: Dice::seeded(seed), rounds: Vec::new() }
    }

    fn play(&mut self, rounds: usize, mut outcome: impl FnMut(usize, Shape) -> Round) -> &[Round] {
        for _ in 0..rounds {
            let mine = self.strategy.choose(&mut self.dice);
            let played = outcome(self.rounds.len(), mine);
            self.strategy.observe(played);
            self.rounds.push(Round { mine, ..played });
        }
        &self.rounds
    }
}

/// An opponent with a pattern, and noise that replaces every seventh move.
fn noisy(game: &Game) -> impl Fn(usize, Shape) -> Round + Copy + use<> {
    let count = game.shape_count();
    move |round, chosen| Round {
        mine: if round % 7 == 0 { Shape::new(round % count) } else { chosen },
        theirs: Shape::new(round * round / 5 % count),
    }
}

fn margin(game: &Game, rounds: &[Round]) -> i32 {
    rounds.iter().map(|&round| game.outcome(round).margin()).sum()
}

#[test]
fn moves_are_legal_and_repeatable_and_no_match_affects_another() {
    for game in games() {
        for entrant in ["all", "freecodecamp"].iter().flat_map(|group| entered(group, &game)) {
            let place = format!("{} in {}", entrant.name, game.name());
            let first = TestMatch::new(&entrant, &game, 1).play(150, noisy(&game)).to_vec();
            assert!(first.iter().all(|round| round.mine.index() < game.shape_count()), "{place}");
            let (mut again, mut other) =
                (TestMatch::new(&entrant, &game, 1), TestMatch::new(&entrant, &game, 2));
            for _ in 0..3 {
                other.play(10, |_, mine| Round { mine, theirs: mine });
                again.play(50, noisy(&game));
            }
            assert_eq!(again.rounds, first, "{place}");
        }
    }
}

/// The format decides between whole numbers and reals, and between the three stores of contexts.
#[test]
fn a_learner_makes_the_same_moves_however_long_the_match_may_be() {
    for game in [Game::rps(), Game::rpsls().with_payoffs(&[200, 100, 50, 133])] {
        for spec in ["markov:order=4", "markov:order=3,context=both,decay=0.9", "regret", "bandit"]
        {
            let [short, long, endless] = [200, 1001, u32::MAX].map(|rounds| {
                let entrant = builtin(spec, &game);
                let strategy = entrant.form.start(&game, &Format::rounds(rounds)).unwrap();
                let mut test = TestMatch { strategy, dice: Dice::seeded(3), rounds: Vec::new() };
                test.play(200, noisy(&game)).to_vec()
            });
            assert!(short == long && long == endless, "{spec} in {}", game.name());
        }
    }
}

#[test]
fn every_parameter_works_at_its_limits() {
    for game in [Game::rps(), well(), Game::balanced(101).unwrap(), general_games().remove(6)] {
        for (builtin, parameter) in
            super::all().flat_map(|each| each.parameters.iter().map(move |p| (each, p)))
        {
            let values = match parameter.kind {
                Kind::Whole(least, most) => format!("{least},{most}"),
                Kind::Fraction => "0,1".into(),
                Kind::Shape => game.shape_count().to_string(),
                Kind::OneOf(choices) => choices.join(","),
                Kind::Strategies => "copy,iocaine+history".into(),
            };
            for entrant in entered(&format!("{}:{}={values}", builtin.name, parameter.name), &game)
            {
                let mut test = TestMatch::new(&entrant, &game, 5);
                let mut shapes = test.play(60, noisy(&game)).iter().map(|round| round.mine);
                assert!(shapes.all(|shape| shape.index() < game.shape_count()), "{}", entrant.name);
            }
        }
    }
}

#[test]
fn whatever_can_be_a_table_is_one() {
    let all = entered("all", &Game::rps());
    let tables = all.iter().filter(|it| matches!(it.form, Form::Table(_))).map(Entrant::name);
    assert_eq!(
        tables.collect::<Vec<_>>().join(" "),
        "random copy predictive nash constant biased cycle beat-last win-stay-lose-shift \
         rockbot r226bot rotatebot switchbot switchalot copybot"
    );
    let dilemma = entered("dilemma", &"pd".parse().unwrap());
    let others = dilemma.iter().filter(|it| !matches!(it.form, Form::Table(_))).map(Entrant::name);
    assert_eq!(
        others.collect::<Vec<_>>().join(" "),
        "soft-majority hard-majority gradual original-gradual shubik downing"
    );
}

/// The shapes that a strategy plays against a fixed list of them, both as digits.
fn replies(spec: &str, theirs: &str) -> String {
    let game = Game::rps();
    let mut test = TestMatch::new(&entered(spec, &game)[0], &game, 6);
    let rounds = test.play(theirs.len(), |round, mine| Round {
        mine,
        theirs: Shape::new((theirs.as_bytes()[round] - b'0').into()),
    });
    rounds.iter().map(|round| round.mine.index().to_string()).collect()
}

#[test]
fn the_families_play_as_they_say() {
    for (spec, theirs, ending) in [
        ("constant:shape=paper", "012", "111"),
        ("biased:shape=s,share=1", "012", "222"),
        ("cycle:step=2,start=paper", "0000", "1021"),
        ("de-bruijn:order=2", "00000000000", "00102112200"),
        ("beat-last", "02110", "1022"),
        ("decayed-frequency:decay=0.1", "000020", "11110"),
        ("decayed-frequency:decay=1", "000020", "11111"),
        ("markov:order=2", "00120012001", "20112"),
        ("history", "00120012001", "20112"),
        ("regret", "2222222222222222222", "000"),
        ("bandit:over=copy+beat-last,explore=0", "000011", "1112"),
    ] {
        let played = replies(spec, theirs);
        assert!(played.ends_with(ending), "{spec} played {played}");
    }
    let pi = replies("pibot", &"0".repeat(1008));
    assert_eq!([&pi[..8], &pi[1000..]], ["01112020"; 2]);
}

#[test]
fn a_de_bruijn_sequence_holds_every_run_once() {
    let played = replies("de-bruijn:order=6", &"0".repeat(729 + 5));
    let runs: std::collections::BTreeSet<_> = played.as_bytes().windows(6).collect();
    assert_eq!(runs.len(), 729);
}

#[test]
fn nash_never_plays_rock_beside_a_well() {
    let Form::Table(table) = &entered("nash", &well())[0].form else { panic!("not a table") };
    for (chance, wanted) in table.probabilities(None).iter().zip([0.0, 1.0, 1.0, 1.0]) {
        assert!((3.0 * chance - wanted).abs() < 1e-9);
    }
}

#[test]
fn the_strong_ones_learn_a_cycle_in_any_game() {
    for game in [Game::rps(), Game::rpsls(), well(), Game::balanced(21).unwrap()] {
        for entrant in entered("strong", &game) {
            let theirs = |round| Shape::new(round % game.shape_count());
            let mut test = TestMatch::new(&entrant, &game, 7);
            let rounds = test.play(300, |round, mine| Round { mine, theirs: theirs(round) });
            assert!(margin(&game, &rounds[200..]) >= 95, "{} in {}", entrant.name, game.name());
        }
    }
}

#[test]
fn in_a_general_game_every_learner_finds_the_shape_that_pays_it_most() {
    let forecasters = ["clever", "markov", "history", "iocaine", "champion", "bandit:explore=0"];
    let others = ["frequency", "decayed-frequency", "beat-last", "regret:decay=0.9"];
    for game in general_games() {
        // It plays each shape for ever, and then goes round them all.
        for fixed in game.shapes().map(Some).chain([None]) {
            let theirs = |round| fixed.unwrap_or(Shape::new(round % game.shape_count()));
            for name in forecasters.iter().chain(others.iter().filter(|_| fixed.is_some())) {
                let mut test = TestMatch::new(&builtin(name, &game), &game, 8);
                let rounds = test.play(150, |round, mine| Round { mine, theirs: theirs(round) });
                let is_best =
                    |round: &&Round| game.best_replies(round.theirs).contains(&round.mine);
                let best = rounds[100..].iter().filter(is_best).count();
                assert!(best >= 47, "{name} in {} against {fixed:?}: {best}", game.name());
            }
        }
    }
}

#[test]
fn the_zero_determinant_ones_enforce_their_relation_in_any_prisoners_dilemma() {
    for text in ["pd", "pd:t=9,r=4,p=-1,s=-1.5", "pd:t=1000,r=999,p=0,s=-1000"] {
        let game: Game = text.parse().unwrap();
        let shapes @ [cooperate, defect] = game.cooperation().unwrap();
        let [reward, punishment] = shapes.map(|mine| game.payoff(Round { mine, theirs: mine }));
        for (name, baseline, slope) in [
            ("extort-2", punishment, 0.5),
            ("extort-4", punishment, 0.25),
            ("zd-gtft-2", reward, 0.5),
            ("gen-2", reward, 0.5),
            ("set-2", (reward + punishment) / 2.0, 0.0),
        ] {
            // An opponent that cooperates twice in five rounds, and else copies.
            let (mut test, mut last) = (TestMatch::new(&builtin(name, &game), &game, 9), defect);
            let rounds = test.play(50_000, |round, mine| {
                let copied = std::mem::replace(&mut last, mine);
                Round { mine, theirs: [cooperate, cooperate, defect, copied, copied][round % 5] }
            });
            let excess = |round: &Round| {
                slope * (game.payoff(*round) - baseline) - (game.payoff(round.flipped()) - baseline)
            };
            let [least, most] = game.payoff_bounds();
            let mean = rounds.iter().map(excess).sum::<f64>() / 50_000.0 / (most - least);
            assert!(mean.abs() < 0.015, "{name} in {text}: {mean}");
        }
    }
}
