//! 208 predictors of one side's next shape, in blocks of 16.

use super::arithmetic::{LANES, ONE, fraction, independent, rotate, step};
use super::counts::{Counts, Layout, MINE, MINE_LATELY, THEIRS, THEIRS_LATELY, unit};
use super::geometry::Geometry;
use super::history::History;
use super::learners::{Learners, Rates};
use super::mirror::Mirror;
use super::perceptron::Perceptron;
use super::rules::{BEATS, ROTATIONS, Rules, SAME};
use super::selectors::{Scoring, Selectors, plays_against_me};
use crate::lanes::{Fixed, Floats};

// These blocks have a predictor for each context:
pub(super) const THEIR_FREQUENCIES: usize = 0;
pub(super) const THEIR_RAREST: usize = 1;
pub(super) const THEIR_RAREST_LATELY: usize = 2;
pub(super) const THEIR_COMMONEST_LATELY: usize = 3;
pub(super) const MY_FREQUENCIES: usize = 4;
pub(super) const MY_COMMONEST: usize = 5;
pub(super) const REPLY_TO_ME_LATELY: usize = 6;
// These for each learner:
pub(super) const LEARNERS: usize = 7;
pub(super) const REPLY_TO_LEARNERS: usize = 8;
// These have single shapes, in pairs of theirs and mine:
pub(super) const GUESSES: usize = 9;
pub(super) const OTHER_GUESSES: usize = 10;
// And these have a predictor for each scoring rule:
pub(super) const SELECTED: usize = 11;
pub(super) const SELECTED_FROM_ALL: usize = 12;
const BLOCKS: usize = 13;

/// The mirror and the imitator start after this many rounds. Before, they would only cost time.
pub(super) const WARM_UP: usize = 32;
/// Added to each count before it is read as a frequency.
const SMOOTHING: f32 = 1.4;

/// Every predictor's *excess* for a shape: its probability minus the uniform one, so that 0 means no
/// information.
pub(super) type PerPredictor<F> = [F; BLOCKS];
/// The same under each rotation.
pub(super) type Rotated<'a, F> = [&'a PerPredictor<F>; ROTATIONS];

/// A block of predictors, a rotation, and how much a model makes of them.
#[derive(Clone, Copy)]
pub(super) struct Experts(pub usize, pub usize, pub f32);

impl Experts {
    pub const fn every_rotation<const N: usize>(blocks: &[usize]) -> [Self; N] {
        let (mut all, mut index) = ([Self(0, 0, 0.0); N], 0);
        while index < N {
            all[index] = Self(blocks[index / ROTATIONS], index % ROTATIONS, 1.0);
            index += 1;
        }
        all
    }

    #[inline(always)]
    pub fn read<F: Fixed>(self, rows: Rotated<F>) -> F {
        rows[self.1][self.0]
    }

    /// How much a model makes of each, if `unusual` is the factor for an unlikely rotation. An
    /// opponent most likely plays a prediction of its own shape, and beats one of mine.
    pub fn by_lane(self, unusual: f32) -> [f32; LANES] {
        let Self(block, rotation, weight) = self;
        std::array::from_fn(|lane| {
            let predicts_me = match block {
                MY_FREQUENCIES | MY_COMMONEST | LEARNERS => true,
                GUESSES | OTHER_GUESSES => lane % 2 == 1,
                SELECTED | SELECTED_FROM_ALL => !plays_against_me(lane),
                _ => false,
            };
            if rotation == if predicts_me { BEATS } else { SAME } {
                weight
            } else {
                weight * unusual
            }
        })
    }
}

/// What the predictors of all matches share.
pub(super) struct Tables<F> {
    layout: Layout<F>,
    rates: Rates<F>,
    scoring: Scoring<F>,
    /// As it starts a match.
    mirror: Mirror<F>,
}

impl<F: Fixed> Tables<F> {
    pub fn new(shapes: usize) -> Self {
        Self {
            layout: Layout::new(shapes),
            rates: Rates::new(),
            scoring: Scoring::new(),
            mirror: Mirror::new(shapes),
        }
    }
}

pub(super) struct Predictors<F: Fixed> {
    counts: Counts<F>,
    learners: Learners<F>,
    mirror: Mirror<F>,
    perceptron: Perceptron<F>,
    pub geometry: Geometry,
    selectors: Selectors<F>,
    /// The shapes of the block [`GUESSES`].
    pub guesses: F,
    /// A row for each shape, and then those that [`Rules::blend`] fills.
    rows: Vec<PerPredictor<F>>,
    /// Scratch space, twice for each shape.
    values: Vec<F>,
}

impl<F: Fixed> Predictors<F> {
    pub fn new(rules: &Rules, tables: &Tables<F>) -> Self {
        Self {
            counts: Counts::new(rules.shapes, &tables.layout),
            learners: Learners::new(rules.shapes),
            mirror: tables.mirror.clone(),
            perceptron: Perceptron::new(rules.shapes),
            geometry: Geometry::new(),
            selectors: Selectors::new(rules.shapes),
            guesses: F::zeroed(),
            rows: vec![[F::zeroed(); _]; rules.row_count()],
            values: vec![F::zeroed(); 2 * rules.shapes],
        }
    }

    #[inline(always)]
    pub fn rotated(&self, rules: &Rules, shape: usize) -> Rotated<'_, F> {
        rules.rotated(&self.rows[..rules.row_count()], shape)
    }

    /// Updates every predictor with the last round of the history.
    #[inline(always)]
    pub fn advance<const IS_RPS: bool>(
        &mut self,
        rules: &Rules,
        tables: &Tables<F>,
        history: &History,
    ) {
        let Self { counts, learners, mirror, perceptron, geometry, selectors, .. } = self;
        let (shapes, round @ [theirs, mine]) = (rules.shapes, history.round(0));
        let rows = &mut self.rows[..rules.row_count()];
        let (values, more_values) = self.values[..2 * shapes].split_at_mut(shapes);
        counts.advance(shapes, &tables.layout, history);
        perceptron.learn(rules, theirs);

        let is_warm = history.rounds() >= WARM_UP;
        if is_warm {
            mirror.learn(rules, rows, mine);
            write_frequencies(shapes, counts, MINE, rows, MY_FREQUENCIES);
        }
        write_frequencies(shapes, counts, THEIRS, rows, THEIR_FREQUENCIES);
        let present = &counts.present[..shapes];
        write_leaders(shapes, |shape| F::zeroed() - present[shape][THEIRS], rows, THEIR_RAREST);
        write_leaders(
            shapes,
            |shape| F::zeroed() - present[shape][THEIRS_LATELY],
            rows,
            THEIR_RAREST_LATELY,
        );
        write_leaders(shapes, |shape| present[shape][THEIRS_LATELY], rows, THEIR_COMMONEST_LATELY);
        write_leaders(shapes, |shape| present[shape][MINE], rows, MY_COMMONEST);
        rules.gains(counts.mean(shapes, MINE_LATELY), |shape| present[shape][MINE_LATELY], values);
        write_leaders(shapes, |shape| values[shape], rows, REPLY_TO_ME_LATELY);

        learners.advance(shapes, &tables.rates, round);
        let excesses = &learners.excesses[..shapes];
        rows.iter_mut().zip(excesses).for_each(|(row, &excess)| row[LEARNERS] = excess);
        rules.gains(fraction(1.0 / shapes as f32), |shape| excesses[shape], values);
        write_leaders(shapes, |shape| values[shape], rows, REPLY_TO_LEARNERS);
        rules.blend(rows, 0..GUESSES);

        let [both @ [a, b], [c, d], [e, f], [g, h], [i, j]] = history.continuations();
        let guesses = [a, b, c, d, e, f, i, j, theirs, mine].map(|shape| shape as u8);
        selectors.advance(rules, &tables.scoring, round, guesses, [values, more_values]);
        write_leaders(shapes, |shape| values[shape], rows, SELECTED);
        write_leaders(shapes, |shape| more_values[shape], rows, SELECTED_FROM_ALL);

        let [[t1, m1], [t2, m2], [t3, m3]] = [round, history.round(1), history.round(2)];
        // In `rps`, of two different shapes, the third.
        let neither = |a, b| step(rotate(a, b, shapes), 0, shapes);
        #[rustfmt::skip]
        let guesses = [
            a, b, c, d, e, f, g, h, t1, m1, t2, m2,
            neither(t1, m1), rotate(t1, m1, shapes), neither(t1, t2), neither(m1, m2),
        ];
        self.guesses = write_guesses(shapes, guesses, rows, GUESSES);

        let [reply, mirrored] = if is_warm { mirror.predict(rules, rows) } else { [a, b] };
        let summed = perceptron.predict(shapes, counts);
        let circled = if IS_RPS { geometry.advance(round, both) } else { a };
        // One that is listed twice has twice the prior.
        #[rustfmt::skip]
        let others = [
            reply, mirrored, reply, mirrored, circled, summed, 0, summed,
            i, j, t3, m3, reply, summed, 0, summed,
        ];
        write_guesses(shapes, others, rows, OTHER_GUESSES);
        rules.blend(rows, GUESSES..BLOCKS);
    }
}

#[inline(always)]
fn write_frequencies<F: Fixed>(
    shapes: usize,
    counts: &Counts<F>,
    kind: usize,
    rows: &mut [PerPredictor<F>],
    block: usize,
) {
    let means = counts.mean(shapes, kind).to_floats();
    let smoothing = SMOOTHING * f32::from(unit(shapes, kind));
    let uniform = F::Floats::splat(ONE / shapes as f32);
    let scales = [uniform / means[0].plus(smoothing), uniform / means[1].plus(smoothing)];
    let (rows, others) = rows[..shapes].split_at_mut(independent(shapes));
    let mut remainder = F::zeroed();
    for (row, counts) in rows.iter_mut().zip(&counts.present[..shapes]) {
        let counts = counts[kind].to_floats();
        row[block] = F::from_floats([counts[0] * scales[0], counts[1] * scales[1]]);
        remainder = remainder - row[block];
    }
    others.iter_mut().for_each(|row| row[block] = remainder);
}

#[inline(always)]
fn write_guesses<F: Fixed>(
    shapes: usize,
    guesses: [usize; LANES],
    rows: &mut [PerPredictor<F>],
    block: usize,
) -> F {
    let guesses = F::from_fn(|lane| guesses[lane] as i16);
    for (shape, row) in (0..).zip(&mut rows[..shapes]) {
        row[block] =
            (guesses.equal(F::splat(shape)) & fraction(1.0)) - fraction(1.0 / shapes as f32);
    }
    guesses
}

/// Makes each lane predict the one or two shapes with its largest value. If more tie, it abstains.
#[inline(always)]
fn write_leaders<F: Fixed>(
    shapes: usize,
    value: impl Fn(usize) -> F,
    rows: &mut [PerPredictor<F>],
    block: usize,
) {
    let (mut most, mut leaders) = (value(0), F::zeroed());
    for shape in 1..shapes {
        most = most.max(value(shape));
    }
    for shape in 0..shapes {
        leaders = leaders - value(shape).equal(most);
    }
    let (one, two) = (leaders.equal(F::splat(1)), leaders.equal(F::splat(2)));
    let share = (one & fraction(1.0)) ^ (two & fraction(0.5));
    let uniform = (one ^ two) & fraction(1.0 / shapes as f32);
    for (shape, row) in rows[..shapes].iter_mut().enumerate() {
        row[block] = (value(shape).equal(most) & share) - uniform;
    }
}
