//! What an opponent that second-guesses would play.
//!
//! Most strong bots shift a few guesses by 0, 1 and 2 shapes, score each shift on what it would
//! have won, and follow the best. This keeps such scores under 16 common rules, for both sides.

use super::arithmetic::{LANES, ONE, rotate, round, step};
use super::rules::Rules;
use crate::lanes::Fixed;

pub(super) const SHIFTS: usize = 3;
const GUESSES: usize = 10;
/// Many bots have only the first guesses, which are the three usual history matches.
const COMMON_GUESSES: usize = 6;

/// Whose shape a guess is scored against.
#[derive(Clone, Copy, PartialEq)]
enum Against {
    Theirs,
    Mine,
}

/// After a win, a tie and a loss: how much of a score is kept, and what is added.
struct Rule(Against, [f32; 3], [f32; 3]);

const MARGIN: [f32; 3] = [1.0, 0.0, -1.0];
const TIES_COST: [f32; 3] = [1.0, -0.5, -1.0];
const WINS: [f32; 3] = [1.0, 0.0, 0.0];
const UNTIL_A_LOSS: [f32; 3] = [1.0, 1.0, 0.0];

const RULES: [Rule; LANES] = [
    Rule(Against::Mine, [0.9; 3], MARGIN),
    Rule(Against::Theirs, [0.9; 3], MARGIN),
    Rule(Against::Mine, UNTIL_A_LOSS, WINS),
    Rule(Against::Theirs, UNTIL_A_LOSS, WINS),
    Rule(Against::Mine, [0.72; 3], MARGIN),
    Rule(Against::Theirs, [0.7; 3], MARGIN),
    Rule(Against::Mine, [0.5; 3], MARGIN),
    Rule(Against::Mine, [0.83; 3], MARGIN),
    Rule(Against::Mine, [0.95; 3], MARGIN),
    Rule(Against::Mine, [0.985; 3], MARGIN),
    Rule(Against::Mine, [1.0; 3], MARGIN),
    Rule(Against::Mine, [0.55; 3], WINS),
    Rule(Against::Mine, [0.8; 3], WINS),
    Rule(Against::Mine, [0.88; 3], TIES_COST),
    Rule(Against::Mine, [1.0, 0.0, 0.0], WINS),
    Rule(Against::Theirs, [1.0; 3], MARGIN),
];

/// Whether a rule scores from the opponent's side, and so picks the opponent's shape.
pub(super) fn plays_against_me(rule: usize) -> bool {
    RULES[rule].0 == Against::Mine
}

/// A win adds what a score loses in a round at its limit of 1, or this if it never fades.
const LEAST_UNIT: f32 = 1.0 / 512.0;

/// What every rule keeps and adds, by the outcomes against their shape and against mine.
pub(super) struct Scoring<F>([[[F; 2]; 3]; 3]);

impl<F: Fixed> Scoring<F> {
    pub fn new() -> Self {
        let change = |outcomes: [usize; 2]| {
            let change = |lane: usize| {
                let Rule(against, kept, added) = RULES[lane];
                let unit = (1.0 - kept[0]).max(LEAST_UNIT);
                let outcome = outcomes[against as usize];
                [kept[outcome], unit * added[outcome]]
            };
            [0, 1].map(|part| F::from_fn(|lane| round(ONE * change(lane)[part])))
        };
        Self(std::array::from_fn(|theirs| std::array::from_fn(|mine| change([theirs, mine]))))
    }
}

/// A selector for each rule, over the shifts of some guesses.
pub(super) struct Selectors<F> {
    /// `None` before the first round.
    guesses: Option<[u8; GUESSES]>,
    /// After each guess's shifts comes the lowest score, which stands for all further ones.
    scores: [[F; SHIFTS + 1]; GUESSES],
    /// Scratch space for each shape, and then for the first two again, so that a shift needs no
    /// wrapping: what the last round keeps of its scores, and what it adds.
    changes: Vec<[F; 2]>,
}

impl<F: Fixed> Selectors<F> {
    pub fn new(shapes: usize) -> Self {
        let (zero, changes) = (F::zeroed(), vec![[F::zeroed(); _]; shapes + SHIFTS - 1]);
        Self { guesses: None, scores: [[zero, zero, zero, F::splat(i16::MIN)]; _], changes }
    }

    /// Scores the last guesses by a round, and takes new ones. For each shape, it writes the best
    /// score of a candidate for it: among the common guesses, and among all.
    #[inline(always)]
    pub fn advance(
        &mut self,
        rules: &Rules,
        scoring: &Scoring<F>,
        [theirs, mine]: [usize; 2],
        guesses: [u8; GUESSES],
        [of_common, of_all]: [&mut [F]; 2],
    ) {
        let (shapes, last) = (rules.shapes, self.guesses.replace(guesses));
        let changes = &mut self.changes[..shapes + SHIFTS - 1];
        for (shape, change) in changes.iter_mut().enumerate() {
            let payoffs = rules.payoffs(rotate(shape, 0, shapes));
            let outcome = |other: usize| {
                usize::from(payoffs[other] <= 0.0) + usize::from(payoffs[other] < 0.0)
            };
            *change = scoring.0[outcome(theirs)][outcome(mine)];
        }
        if let Some(last) = last {
            for (scores, guess) in self.scores.iter_mut().zip(last) {
                for (score, &[kept, added]) in
                    scores.iter_mut().zip(&changes[guess.into()..][..SHIFTS])
                {
                    *score = *score * kept + added;
                }
            }
        }
        for shape in 0..shapes {
            let mut best = F::splat(i16::MIN);
            for (guess, scores) in self.scores.iter().enumerate() {
                let shift = step(guesses[guess].into(), shape, shapes);
                best = best.max(scores[shift.min(SHIFTS)]);
                // With two shapes, the last shift comes round to the first.
                if shapes < SHIFTS {
                    best = best.max(scores[(shift + shapes).min(SHIFTS)]);
                }
                if guess + 1 == COMMON_GUESSES {
                    of_common[shape] = best;
                }
            }
            of_all[shape] = best;
        }
    }
}
