//! What an opponent that second-guesses would play.
//!
//! Most strong bots rotate a few guesses, score each rotation on what it would have won, and follow
//! the best. This keeps such scores under several rules, from both seats.

use super::row::{BLOCK, Row, SPECK, larger};
use crate::game::{Game, Round, Shape};
use std::sync::LazyLock;

/// Whose shape a guess is scored against.
#[derive(Clone, Copy)]
enum Against {
    Theirs,
    Mine,
}

/// After a win, a tie and a loss: how much of a score is kept, and what is added.
struct Rule(Against, [f32; 3], [f32; 3]);

const MARGIN: [f32; 3] = [1.0, 0.0, -1.0];
const WARY: [f32; 3] = [1.0, -0.5, -1.0];
const WINS: [f32; 3] = [1.0, 0.0, 0.0];

const RULES: [Rule; BLOCK] = [
    Rule(Against::Mine, [0.5; 3], MARGIN),
    Rule(Against::Mine, [0.72; 3], MARGIN),
    Rule(Against::Mine, [0.83; 3], MARGIN),
    Rule(Against::Mine, [0.9; 3], MARGIN),
    Rule(Against::Mine, [0.95; 3], MARGIN),
    Rule(Against::Mine, [0.985; 3], MARGIN),
    Rule(Against::Mine, [1.0; 3], MARGIN),
    Rule(Against::Mine, [0.55; 3], WINS),
    Rule(Against::Mine, [0.8; 3], WINS),
    Rule(Against::Mine, [0.88; 3], WARY),
    Rule(Against::Mine, [1.0, 1.0, 0.0], WINS),
    Rule(Against::Mine, [1.0, 0.0, 0.0], WINS),
    Rule(Against::Theirs, [0.7; 3], MARGIN),
    Rule(Against::Theirs, [0.9; 3], MARGIN),
    Rule(Against::Theirs, [1.0; 3], MARGIN),
    Rule(Against::Theirs, [1.0, 1.0, 0.0], WINS),
];

/// What is kept and added under every rule, by the outcomes against their shape and against mine.
static CHANGES: LazyLock<[[[Scores; 2]; 3]; 3]> = LazyLock::new(|| {
    let change = |outcomes: [usize; 2]| {
        let [mut kept, mut added] = [Row::ZERO; 2];
        for (lane, Rule(against, keeps, adds)) in RULES.into_iter().enumerate() {
            let outcome = outcomes[against as usize];
            (kept[lane], added[lane]) = (keeps[outcome], adds[outcome] + SPECK);
        }
        [kept, added]
    };
    std::array::from_fn(|theirs| std::array::from_fn(|mine| change([theirs, mine])))
});

/// Whether a selector sits in the opponent's seat, and so gives the opponent's shape.
pub(super) fn plays_against_me(selector: usize) -> bool {
    matches!(RULES[selector % BLOCK], Rule(Against::Mine, ..))
}

pub(super) const GUESSES: usize = BLOCK;

/// A number for each rule.
type Scores = Row<BLOCK>;

/// `WIDTH` is a block for each bank, and one for a vote of all guesses.
pub(super) struct Selectors<const WIDTH: usize> {
    /// Bots differ in their guesses, so the best is taken among the first so many for each of these.
    banks: &'static [usize],
    rotations: usize,
    guesses: [Option<Shape>; GUESSES],
    /// For each guess and rotation.
    scores: Vec<Scores>,
    /// For each shape, the best score behind it and the votes for it.
    backing: Vec<[Scores; 2]>,
    /// For each shape, how strongly each selector backs it.
    rows: Vec<Row<WIDTH>>,
}

impl<const WIDTH: usize> Selectors<WIDTH> {
    pub fn new(banks: &'static [usize], shapes: usize, rotations: usize) -> Self {
        let rotations = rotations.min(shapes);
        Self {
            banks,
            rotations,
            guesses: [None; _],
            scores: vec![Row::ZERO; GUESSES * rotations],
            backing: vec![[Row::ZERO; 2]; shapes],
            rows: vec![Row::ZERO; shapes],
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, game: &Game, round: Round) {
        let (shapes, changes) = (game.shape_count(), &*CHANGES);
        for (guess, scores) in self.guesses.iter().zip(self.scores.chunks_exact_mut(self.rotations))
        {
            let Some(guess) = guess else { continue };
            for (by, scores) in scores.iter_mut().enumerate() {
                let mine = Shape::new(rotated(*guess, by, shapes));
                let outcome = |theirs| game.outcome(Round { mine, theirs }) as usize;
                let [kept, added] = changes[outcome(round.theirs)][outcome(round.mine)];
                scores.update(|lane, score| score * kept[lane] + added[lane]);
            }
        }
    }

    /// For each shape, how strongly each selector backs it.
    #[inline(always)]
    pub fn select(&mut self, guesses: [Option<Shape>; GUESSES]) -> &[Row<WIDTH>] {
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
            if place + 1 == self.banks[bank] {
                for (out, [best, votes]) in self.rows.iter_mut().zip(&self.backing) {
                    out[bank * BLOCK..][..BLOCK].copy_from_slice(&best[..]);
                    out[WIDTH - BLOCK..].copy_from_slice(&votes[..]);
                }
                bank += 1;
            }
        }
        &self.rows
    }

    /// The shape that each rule picks in the first bank.
    #[inline(always)]
    pub fn picks(&self) -> [Option<Shape>; BLOCK] {
        let (mut picks, mut best) = ([0; BLOCK], Scores::all(f32::MIN));
        for (shape, scores) in (0_u32..).zip(&self.rows) {
            for rule in 0..BLOCK {
                picks[rule] = if scores[rule] > best[rule] { shape } else { picks[rule] };
            }
            best.update(|rule, best| larger(best, scores[rule]));
        }
        picks.map(|shape| Some(Shape::new(shape as usize)))
    }
}

#[inline(always)]
fn rotated(shape: Shape, by: usize, shapes: usize) -> usize {
    let sum = shape.index() + by;
    if sum >= shapes { sum - shapes } else { sum }
}
