//! How far luck may have moved the candidates' means.
//!
//! On common dice, a block is partly lucky for all who play it, and partly for each alone. The
//! shared part misleads only between candidates that have played different numbers of blocks, and
//! those that have played more show how large it is.

use super::Candidate;

/// The candidates that play most are alike, and so is their luck. The spread between them therefore
/// shows only about half of the variance of a candidate's own luck.
const UNDERSTATED: f64 = 2.0;

pub(super) struct Noise {
    /// The variance of a candidate's own luck in one block.
    pub own: f64,
    /// For a mean over each number of blocks, how the shared luck of the later ones would move it.
    rest: Vec<Drift>,
}

#[derive(Clone, Copy, Default)]
struct Drift {
    mean: f64,
    variance: f64,
}

/// The sums over the candidates of one block's Helmert contrast: its value less the mean of those
/// before it, scaled to the variance of one block.
#[derive(Clone, Copy, Default)]
struct Contrasts {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Noise {
    /// Each candidate must have played a block. `None` if there are no candidates.
    pub fn of(candidates: &[&Candidate]) -> Option<Self> {
        let most = candidates.iter().map(|it| it.values.len()).max()?;
        let mut blocks = vec![Contrasts::default(); most];
        for candidate in candidates {
            let mut mean = candidate.values[0];
            for (before, value) in candidate.values.iter().enumerate().skip(1) {
                let (block, before) = (&mut blocks[before], before as f64);
                let contrast = (value - mean) * (before / (before + 1.0)).sqrt();
                block.count += 1.0;
                block.sum += contrast;
                block.squares += contrast * contrast;
                mean += (value - mean) / (before + 1.0);
            }
        }
        let sum = |of: fn(&Contrasts) -> f64| blocks.iter().skip(1).map(of).sum::<f64>();
        let whole = sum(|it| it.squares) / sum(|it| it.count).max(1.0);
        let between = match sum(|it| it.count - 1.0) {
            0.0 => whole,
            freedom => sum(|it| it.squares - it.sum * it.sum / it.count).max(0.0) / freedom,
        };
        let own = (UNDERSTATED * between).min(whole);
        let shared = whole - own;

        let mut rest = vec![Drift::default(); most + 1];
        for (before, block) in blocks.iter().enumerate().skip(1).rev() {
            let trust = shared / (shared * block.count + own).max(f64::MIN_POSITIVE);
            let (later, scale) = (rest[before + 1], before as f64 * (before + 1) as f64);
            rest[before] = Drift {
                mean: later.mean + trust * block.sum / scale.sqrt(),
                variance: later.variance + trust * own / scale,
            };
        }
        Some(Self { own, rest })
    }

    /// Its mean, as if it had shared the luck of all the blocks that any has played.
    pub fn fair_mean(&self, candidate: &Candidate) -> f64 {
        candidate.mean() + self.rest[candidate.values.len()].mean
    }

    /// Of the errors in two fair means, the longer of which is over so many blocks. `alike` is the
    /// correlation of the two candidates' own luck.
    pub fn covariance(&self, blocks: usize, alike: f64) -> f64 {
        self.rest.get(blocks).map_or(0.0, |it| it.variance) + alike * self.own / blocks as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::strategy::builtin::contract::builtin;

    #[test]
    fn one_that_missed_the_lucky_blocks_is_not_judged_by_that() {
        let entrant = builtin("random", &Game::rps());
        let candidate = |lead: f64, blocks: usize| Candidate {
            point: Vec::new(),
            entrant: entrant.clone(),
            values: [0.0, 1.0, 7.0, 8.0][..blocks].iter().map(|luck| luck + lead).collect(),
            forfeits: [0; 2],
        };
        let all = [candidate(0.0, 4), candidate(0.5, 3), candidate(1.0, 1)];
        let noise = Noise::of(&Vec::from_iter(&all)).unwrap();
        assert!(noise.own < 1e-9);
        for (candidate, fair) in all.iter().zip([4.0, 4.5, 5.0]) {
            assert!((noise.fair_mean(candidate) - fair).abs() < 1e-9);
        }
    }
}
