use super::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn payoffs(count: usize, mut above: impl FnMut(usize, usize) -> f64) -> Vec<Vec<f64>> {
    let mut payoffs = vec![vec![0.0; count]; count];
    for (i, j) in (0..count).flat_map(|i| (i + 1..count).map(move |j| (i, j))) {
        payoffs[i][j] = above(i, j);
        payoffs[j][i] = -payoffs[i][j];
    }
    payoffs
}

#[track_caller]
fn assert_mix(wins: &[(usize, usize, f64)], weights: &[f64]) {
    let gain = |i, j| wins.iter().find(|win| (win.0, win.1) == (i, j)).map_or(0.0, |win| win.2);
    let mix = max_entropy_equilibrium(&payoffs(weights.len(), |i, j| gain(i, j) - gain(j, i)));
    let total: f64 = weights.iter().sum();
    for (found, weight) in mix.iter().zip(weights) {
        assert!((found - weight / total).abs() <= 1e-14 * weight, "{mix:?}");
    }
}

const CYCLE: [(usize, usize, f64); 3] = [(1, 0, 1.0), (2, 1, 1.0), (0, 2, 1.0)];

#[test]
fn known_games_have_their_known_mixes() {
    let cycle_and = |more: &[_]| [&CYCLE, more].concat();
    assert_mix(&[], &[]);
    assert_mix(&[], &[1.0; 4]);
    assert_mix(&[(1, 0, 1e-9)], &[0.0, 1.0]);
    assert_mix(&[(1, 0, 1.0), (2, 1, 2.0), (0, 2, 3.0)], &[2.0, 3.0, 1.0]);
    // The well swallows rock and scissors, and paper covers it.
    assert_mix(&cycle_and(&[(3, 0, 1.0), (3, 2, 1.0), (1, 3, 1.0)]), &[0.0, 1.0, 1.0, 1.0]);
    // A second rock shares the first one's weight.
    assert_mix(&cycle_and(&[(1, 3, 1.0), (3, 2, 1.0)]), &[1.0, 2.0, 2.0, 1.0]);
    // Two that nobody beats, and a reply that holds one of them down.
    assert_mix(&[(2, 0, 3.0), (1, 2, 1.0)], &[1.0, 3.0, 0.0]);
    assert_mix(&[(2, 0, 1.0), (1, 2, 1.0)], &[1.0, 1.0, 0.0]);
    assert_mix(&[(2, 0, 1.0), (1, 2, 3.0)], &[1.0, 1.0, 0.0]);
    assert_eq!(Game::balanced(101).unwrap().equilibrium(), [1.0 / 101.0; 101]);
}

/// Sparse or dense, with whole or fractional payoffs, and with or without twins.
fn random_game(seed: u64, count: usize) -> Vec<Vec<f64>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut unit = || f64::from(rng.next_u32()) / f64::from(u32::MAX);
    let (density, tilt) = (unit() * 1.3, unit() * (seed % 3) as f64 / 2.0);
    let kinds = if seed.is_multiple_of(5) { count.div_ceil(2) } else { count };
    let distinct = payoffs(kinds, |_, _| match 2.0 * unit() - 1.0 + tilt {
        _ if unit() > density => 0.0,
        gain if seed.is_multiple_of(2) => gain.signum(),
        gain => gain,
    });
    payoffs(count, |i, j| distinct[i % kinds][j % kinds])
}

#[test]
fn no_reply_gains_against_the_mix_of_a_random_game() {
    for (seed, count) in (0..300).map(|seed| (seed, 2 + seed as usize % 23)).chain([(6, 101)]) {
        let payoffs = random_game(seed, count);
        let mix = max_entropy_equilibrium(&payoffs);
        assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-14);
        for row in &payoffs {
            let gain: f64 = row.iter().zip(&mix).map(|(payoff, weight)| payoff * weight).sum();
            assert!(gain < 1e-13, "seed {seed}: {gain} against {mix:?}");
        }
    }
}
