//! The vector loop against the plain loop, on every instruction set.

use super::*;
use crate::game::{Format, Game, Round, Rule, Shape};
use crate::lanes::Simd;
use crate::strategy::{Context, Counter, Entrant, Table, registry};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Every round of the matches in the first vector.
struct Moves<'a>(&'a Pair<'a>);

impl WithLanes for Moves<'_> {
    type Output = Vec<Vec<Round>>;

    fn run<V: Lanes>(self) -> Self::Output {
        let mut batch = Batch::<V>::new(self.0);
        batch.begin(0, V::all_if(true));
        let mut matches = vec![Vec::new(); V::COUNT];
        while !batch.scoreboard.is_over() {
            let live = batch.scoreboard.live;
            batch.play_round();
            for (lane, rounds) in matches.iter_mut().enumerate().filter(|(lane, _)| live.has(*lane))
            {
                let [mine, theirs] = batch.shapes.each_ref().map(|shapes| {
                    assert_eq!(shapes.iter().filter(|shape| shape.has(lane)).count(), 1);
                    Shape::new(shapes.iter().position(|shape| shape.has(lane)).unwrap())
                });
                rounds.push(Round { mine, theirs });
            }
        }
        matches
    }
}

fn assert_same_results(pair: &Pair, matches: Range<u64>) {
    assert!(can_play(pair));
    let plain = pair.play_plain(matches.clone(), true);
    for simd in Simd::available() {
        let vector = simd.run(Job { pair, matches: matches.clone(), keep_records: true });
        assert_eq!(vector, plain, "{simd:?}, {matches:?} of {pair:?}");
    }
}

fn assert_same_moves(pair: &Pair) {
    let mut sides = pair.sides();
    let plain: Vec<Vec<_>> =
        (0..512).map(|index| pair.begin(&mut sides, index).collect()).collect();
    for simd in Simd::available() {
        let vector = simd.run(Moves(pair));
        assert!(vector == plain[..vector.len()], "{simd:?}, {pair:?}");
    }
}

fn builtin(name: &str, game: &Game) -> Entrant {
    registry::entrants(name, game).unwrap().unwrap().remove(0)
}

#[test]
fn every_built_in_with_a_kernel_makes_the_same_moves() {
    for game in [Game::rps(), Game::rpsls()] {
        let clever = builtin("clever", &game);
        for entrant in registry::entrants("all", &game).unwrap().unwrap() {
            let pair = Pair {
                game: &game,
                format: Format::default(),
                seed: 1,
                entrants: [&entrant, &clever],
            };
            if can_play(&pair) {
                assert_same_moves(&pair);
            }
        }
    }
}

#[test]
fn results_agree_around_every_lane_width() {
    let game = Game::rps();
    let entrants = [&builtin("random", &game), &builtin("clever", &game)];
    let pair = Pair { game: &game, format: Format::default(), seed: 2, entrants };
    for width in [32, 128, 256, 512] {
        for edge in width - 1..=width + 1 {
            assert_same_results(&pair, 0..edge);
            assert_same_results(&pair, edge..edge + 3);
        }
    }
}

#[test]
fn results_agree_in_matches_too_long_for_a_byte_or_two() {
    let game = Game::rps();
    for names in [["copy", "clever"], ["frequency", "clever"], ["frequency", "random"]] {
        let [a, b] = names.map(|name| builtin(name, &game));
        assert_same_results(
            &Pair { game: &game, format: Format::rounds(220_000), seed: 3, entrants: [&a, &b] },
            5..7,
        );
    }
}

#[test]
fn results_agree_in_the_largest_game() {
    let game = Game::balanced(101).unwrap();
    let entrants = [&builtin("predictive", &game), &builtin("copy", &game)];
    assert_same_results(&Pair { game: &game, format: Format::default(), seed: 4, entrants }, 0..40);
}

fn any_game() -> impl Strategy<Value = Game> {
    (2..=9_usize, prop::collection::vec(0..4, 81)).prop_map(|(count, winners)| {
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let rules = pairs.filter_map(|(a, b)| match winners[9 * a + b] {
            0 => None,
            1 => Some(Rule::new(a, "beats", b)),
            _ => Some(Rule::new(b, "beats", a)),
        });
        Game::new(
            "any".into(),
            (0..count).map(|shape| format!("s{shape}")).collect(),
            rules.collect(),
        )
        .unwrap()
    })
}

fn any_format() -> impl Strategy<Value = Format> {
    let margin = prop_oneof![Just(0), 0..8_u32, Just(u32::MAX)];
    let noise = prop_oneof![3 => Just(0.0), 1 => Just(0.1), 1 => 0.0..=1.0];
    (prop::option::of([1..20_u32, 1..20_u32]), 1..40_u32, margin, noise).prop_map(
        |(first_to, cap, draw_margin, noise)| Format {
            first_to,
            max_rounds: Some(cap),
            draw_margin,
            noise,
        },
    )
}

/// A counter if there are fewer than two weights, and otherwise a table that goes round them.
fn entrant(name: &str, game: &Game, weights: &[u8]) -> Entrant {
    let mut next = weights.iter().cycle().map(|&weight| f64::from(weight.saturating_sub(2)));
    let form = match weights.len() {
        0 => Form::Counter(Counter::new(game, Context::LastRound)),
        1 => Form::Counter(Counter::new(game, Context::WholeMatch)),
        _ => Form::Table(Table::new(game, |_| {
            let mut row: Vec<_> = next.by_ref().take(game.shape_count()).collect();
            row[0] += f64::from(row.iter().all(|&weight| weight == 0.0));
            row
        })),
    };
    Entrant { name: name.into(), form, ..builtin("random", game) }
}

fn any_weights() -> impl Strategy<Value = Vec<u8>> {
    use prop::collection::vec;
    prop_oneof![vec(0..6_u8, 0..2), vec(0..6_u8, 2..30), vec(any::<u8>(), 2..30)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_pair_plays_the_same(
        game in any_game(),
        format in any_format(),
        weights in [any_weights(), any_weights()],
        seed: u64,
        start in 0..2000_u64,
        count in 0..600_u64,
    ) {
        let (a, b) = (entrant("a", &game, &weights[0]), entrant("b", &game, &weights[1]));
        let pair = Pair { game: &game, format, seed, entrants: [&a, &b] };
        assert_same_moves(&pair);
        assert_same_results(&pair, start..start + count);
        let exchanged = Pair { entrants: [&b, &a], ..pair };
        prop_assert_eq!(exchanged.play(0..50, false).tally.flipped(), pair.play(0..50, false).tally);
    }
}
