//! What an opponent that second-guesses would play.
//!
//! Most strong bots rotate a few guesses, score each rotation on what it would have won, and follow
//! the best. This keeps such scores under several rules, from both seats.

use super::row::{BLOCK, Row, SPECK, larger};
use crate::game::{Game, Outcome, Round, Shape};

/// The last is for the rule that drops a score to 0 on a loss.
const DECAYS: [f32; BLOCK / 2] = [0.5, 0.7, 0.82, 0.9, 0.95, 0.985, 1.0, 1.0];
/// Bots differ in their guesses, so the best is taken among the first few, and among more.
pub(super) const BANKS: [usize; 3] = [6, 10, 16];
pub(super) const GUESSES: usize = BANKS[BANKS.len() - 1];
/// One block for each bank, and one for a vote.
pub(super) const SELECTORS: usize = BLOCK * (BANKS.len() + 1);

/// A number for each rule, from each seat.
type Scores = Row<BLOCK>;

pub(super) struct Selectors {
    rotations: usize,
    guesses: [Option<Shape>; GUESSES],
    /// For each guess and rotation.
    scores: Vec<Scores>,
    /// For each shape, what a round multiplies a score by and adds to it.
    changes: Vec<[Scores; 2]>,
    /// For each shape, the best score behind it and the votes for it.
    backing: Vec<[Scores; 2]>,
}

impl Selectors {
    pub fn new(shapes: usize, rotations: usize) -> Self {
        let rotations = rotations.min(shapes);
        Self {
            rotations,
            guesses: [None; _],
            scores: vec![Row::ZERO; GUESSES * rotations],
            changes: vec![[Row::ZERO; 2]; shapes],
            backing: vec![[Row::ZERO; 2]; shapes],
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, game: &Game, round: Round) {
        for (mine, [kept, added]) in game.shapes().zip(&mut self.changes) {
            let outcomes =
                [round.theirs, round.mine].map(|theirs| game.outcome(Round { mine, theirs }));
            let gains = outcomes.map(|outcome| outcome.margin() as f32 + SPECK);
            kept.update(|lane, _| DECAYS[lane / 2]);
            added.update(|lane, _| gains[lane % 2]);
            for seat in 0..2 {
                let survives = f32::from(outcomes[seat] != Outcome::Loss);
                kept[BLOCK - 2 + seat] = survives;
                added[BLOCK - 2 + seat] *= survives;
            }
        }
        let shapes = self.changes.len();
        for (guess, scores) in self.guesses.iter().zip(self.scores.chunks_exact_mut(self.rotations))
        {
            let Some(guess) = guess else { continue };
            for (by, scores) in scores.iter_mut().enumerate() {
                let [kept, added] = self.changes[rotated(*guess, by, shapes)];
                scores.update(|lane, score| score * kept[lane] + added[lane]);
            }
        }
    }

    /// Writes how strongly each selector backs each shape.
    #[inline(always)]
    pub fn select(&mut self, guesses: [Option<Shape>; GUESSES], out: &mut [Row<SELECTORS>]) {
        self.guesses = guesses;
        self.backing.fill([Row::all(f32::MIN), Row::ZERO]);
        let shapes = self.backing.len();
        let mut bank = 0;
        for (place, scores) in self.scores.chunks_exact(self.rotations).enumerate() {
            if let Some(guess) = guesses[place] {
                for (by, &scores) in scores.iter().enumerate() {
                    let [best, votes] = &mut self.backing[rotated(guess, by, shapes)];
                    best.update(|lane, best| larger(best, scores[lane]));
                    votes.update(|lane, votes| votes + larger(scores[lane], 0.0) * scores[lane]);
                }
            }
            if place + 1 == BANKS[bank] {
                for (out, [best, votes]) in out.iter_mut().zip(&self.backing) {
                    out[bank * BLOCK..][..BLOCK].copy_from_slice(&best[..]);
                    out[SELECTORS - BLOCK..].copy_from_slice(&votes[..]);
                }
                bank += 1;
            }
        }
    }
}

#[inline(always)]
fn rotated(shape: Shape, by: usize, shapes: usize) -> usize {
    let sum = shape.index() + by;
    if sum >= shapes { sum - shapes } else { sum }
}
