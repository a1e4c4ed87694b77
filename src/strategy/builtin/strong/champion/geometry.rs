//! Geometric predictors in `rps`, after superant's "RPS Geometry" in Kaggle's contest of 2020.
//!
//! Such a bot keeps a running mean of the step from a history match to my shape, and beats a draw
//! from that mean. The best reply undoes the mean, and so wins only once what it took to build it.
//! But the mean is a point in a plane, and leading it round a circle wins a little in every round.
//! Other bots keep such a mean of their own shapes, to beat a geometric one.

use super::arithmetic::{leader, max, rotate, step};

/// The weight of a round in a mean.
const RATE: f32 = 0.01;
/// The prior probability that the opponent draws from the mean, and that it plays at random.
const PRIOR: [f32; 2] = [0.07, 0.2];
/// The share of all probability that is spread out again by the prior after a round.
const RESPREAD: f32 = 0.001;
/// What the pull along the circle is worth, as a gain, against an opponent that is sure to draw so.
const PULL: f32 = 0.8;
/// With less probability than this, nothing pulls.
const DOUBT: f32 = 0.22;
/// At the centre, the pull outwards is this many times the pull along the circle...
const OUTWARDS: f32 = 0.77;
/// ...and less by this for each unit of radius. At a radius of 1 the mean is certain of my shape.
const SPRING: f32 = 3.0;

pub(super) struct Geometry {
    /// The round that followed the history match.
    guess: [usize; 2],
    /// For their shapes and mine: how much more often than by chance each step from it came.
    means: [[f32; 3]; 2],
    /// As in [`PRIOR`]. The rest of the probability is the forecast's.
    beliefs: [f32; 2],
    /// What each of my shapes is worth in later rounds.
    pub pulls: [f32; 3],
}

impl Geometry {
    pub fn new() -> Self {
        Self { guess: [0; _], means: [[0.0; _]; _], beliefs: PRIOR, pulls: [0.0; _] }
    }

    /// Updates the beliefs by their shape. `foreseen` is the probability that the forecast gave it.
    #[inline(always)]
    pub fn weigh(&mut self, theirs: usize, foreseen: f32) {
        let [geometric, random] = self.beliefs;
        let drawn = 1.0 / 3.0 + self.means[1][step(self.guess[1], step(1, theirs, 3), 3)];
        let joint = [geometric * max(drawn, 0.0), random / 3.0];
        let scale =
            (1.0 - RESPREAD) / (joint[0] + joint[1] + (1.0 - geometric - random) * foreseen);
        self.beliefs = [0, 1].map(|it| joint[it] * scale + RESPREAD * PRIOR[it]);
    }

    /// Adds a round to the means, and gives the likeliest shape by the mean of theirs.
    #[inline(always)]
    pub fn advance(&mut self, round: [usize; 2], guess: [usize; 2]) -> usize {
        for (side, means) in self.means.iter_mut().enumerate() {
            *means = means.map(|mean| (1.0 - RATE) * mean - RATE / 3.0);
            means[step(self.guess[side], round[side], 3)] += RATE;
        }
        (self.guess, self.pulls) = (guess, [0.0; _]);
        if self.beliefs[0] > DOUBT {
            self.pull();
        }
        rotate(guess[0], leader(self.means[0]), 3)
    }

    #[inline(always)]
    fn pull(&mut self) {
        let [a, b, c] = self.means[1];
        let radius = (1.5 * (a * a + b * b + c * c)).sqrt();
        let scale = 1.5 * PULL * (self.beliefs[0] - DOUBT) / (radius + 0.01);
        for (ahead, (own, along)) in [(a, b - c), (b, c - a), (c, a - b)].into_iter().enumerate() {
            self.pulls[rotate(self.guess[1], ahead, 3)] =
                scale * (along / 3.0_f32.sqrt() + (OUTWARDS - SPRING * radius) * own);
        }
    }
}
