//! Hundreds of guesses at the next shape of one side or the other.

use super::row::{BLOCK, Row, larger};
use super::selectors::{GUESSES, SELECTORS, Selectors};
use super::tallies::{FAMILIES, KINDS, TALLIES, Tallies};
use super::turns::Turns;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{Matcher, Stream, WIDEST_WINDOW, first_best, payoff};
use std::collections::VecDeque;

/// Added to each count before it is read as a chance.
const SMOOTHING: f32 = 0.5;
const LONGEST_MATCH: usize = 24;
const WINDOWS: [usize; 4] = [5, 10, 20, 50];

/// The tallies, then their sums by family, two sums of chances, and each side's latest shapes.
const COUNTS: usize = TALLIES + KINDS * (FAMILIES.len() + 2) + 2 * WINDOWS.len();

/// Where each kind of hint starts. First come the tallies, read as chances.
const COMMONEST: usize = TALLIES;
const REPLIES: usize = COMMONEST + COUNTS;
const SELECTED: usize = REPLIES + COUNTS;
const PLAIN: usize = SELECTED + SELECTORS;
pub(super) const HINTS: usize = PLAIN + BLOCK;

/// A number for each hint.
pub(super) type Each = Row<HINTS>;

const P_SH: f32 = 1.0;
const P_CO: f32 = 1.0;
const P_RE: f32 = 1.0;
const P_SE: f32 = 2.0;
const P_PL: f32 = 4.0;
const P_FAST: f32 = 1.0;
const P_MINE: f32 = 1.0;
const P_DEEP: f32 = 1.0;
const P_BLEND: f32 = 2.0;

/// How likely each hint is to be the one, before any round.
pub(super) fn prior() -> Each {
    let mut prior = Each::ZERO;
    let lane = |at: usize| {
        (if at % 4 >= 2 { P_FAST } else { 1.0 })
            * (if at % 2 == 1 { P_MINE } else { 1.0 })
            * if at >= TALLIES {
                P_BLEND
            } else if [3, 6, 8, 9, 10, 11, 18, 20, 22, 23].contains(&(at / 4)) {
                P_DEEP
            } else {
                1.0
            }
    };
    prior.update(|hint, _| match hint {
        ..COMMONEST => P_SH * lane(hint),
        COMMONEST..REPLIES => P_CO * lane(hint - COMMONEST),
        REPLIES..SELECTED => P_RE * lane(hint - REPLIES),
        SELECTED..PLAIN => P_SE,
        _ => P_PL,
    });
    let total = prior.sum();
    prior.update(|_, weight| weight / total);
    prior
}

pub(super) struct Hints {
    tallies: Tallies,
    matchers: [Matcher; 3],
    selectors: Selectors,
    /// The latest first.
    recent: VecDeque<Round>,
    // These have a row for each shape.
    counts: Vec<Row<COUNTS>>,
    gains: Vec<Row<COUNTS>>,
    backing: Vec<Row<SELECTORS>>,
    rows: Vec<Each>,
}

impl Hints {
    pub fn new(game: &Game, turns: &Turns) -> Self {
        let shapes = game.shape_count();
        Self {
            tallies: Tallies::new(shapes),
            matchers: Stream::ALL.map(|stream| Matcher::new(stream, LONGEST_MATCH, WIDEST_WINDOW)),
            selectors: Selectors::new(shapes, turns.count()),
            recent: VecDeque::with_capacity(64),
            counts: vec![Row::ZERO; shapes],
            gains: vec![Row::ZERO; shapes],
            backing: vec![Row::ZERO; shapes],
            rows: vec![Row::ZERO; shapes],
        }
    }

    /// For each shape, each hint's excess: the chance that it gives the shape over an even chance,
    /// less 1. A hint with nothing to say is 0 throughout.
    pub fn rows(&self) -> &[Each] {
        &self.rows
    }

    #[inline(always)]
    pub fn advance(&mut self, game: &Game, round: Round) {
        self.tallies.advance(round, &mut self.counts);
        self.slide_windows(round);
        self.write_chances();
        self.add_up_families();
        write_leaders(&self.counts, &mut self.rows, COMMONEST);
        self.weigh_replies(game);
        write_leaders(&self.gains, &mut self.rows, REPLIES);

        let mut sequels = [None; 3];
        for (sequel, matcher) in sequels.iter_mut().zip(&mut self.matchers) {
            matcher.observe(round);
            *sequel = matcher.sequel(WIDEST_WINDOW).map(|it| it.0);
        }
        let guesses = self.guesses(sequels, round);
        self.selectors.learn(game, round);
        self.selectors.select(guesses, &mut self.backing);
        write_leaders(&self.backing, &mut self.rows, SELECTED);
        self.write_plain(&guesses, round);
    }

    #[inline(always)]
    fn slide_windows(&mut self, round: Round) {
        self.recent.truncate(WINDOWS[WINDOWS.len() - 1]);
        self.recent.push_front(round);
        for (window, width) in WINDOWS.into_iter().enumerate() {
            let place = COUNTS - 2 * (window + 1);
            for (round, change) in [(Some(&round), 1.0), (self.recent.get(width), -1.0)] {
                if let Some(round) = round {
                    self.counts[round.theirs.index()][place] += change;
                    self.counts[round.mine.index()][place + 1] += change;
                }
            }
        }
    }

    #[inline(always)]
    fn write_chances(&mut self) {
        let shapes = self.rows.len() as f32;
        let mut scales = Row::<TALLIES>::all(SMOOTHING * shapes);
        for counts in &self.counts {
            scales.update(|tally, total| total + counts[tally]);
        }
        scales.update(|_, total| shapes / total);
        for (row, counts) in self.rows.iter_mut().zip(&self.counts) {
            for tally in 0..TALLIES {
                row[tally] = (counts[tally] + SMOOTHING) * scales[tally] - 1.0;
            }
        }
    }

    #[inline(always)]
    fn add_up_families(&mut self) {
        for (counts, chances) in self.counts.iter_mut().zip(&self.rows) {
            let (tallies, sums) = counts.split_at_mut(TALLIES);
            let sums = sums.as_chunks_mut::<KINDS>().0;
            for (place, family) in FAMILIES.into_iter().enumerate() {
                sums[place] = sum_over(family, tallies);
            }
            for (place, family) in FAMILIES[..2].iter().enumerate() {
                sums[FAMILIES.len() + place] = sum_over(family, &chances[..]);
            }
        }
    }

    /// What each shape would gain against each set of counts.
    #[inline(always)]
    fn weigh_replies(&mut self, game: &Game) {
        for (mine, out) in game.shapes().zip(&mut self.gains) {
            let mut gains = Row::ZERO;
            for (theirs, counts) in game.shapes().zip(&self.counts) {
                let payoff = payoff(game, mine, theirs) as f32;
                gains.update(|place, gain| gain + payoff * counts[place]);
            }
            *out = gains;
        }
    }

    /// The guesses that bots commonly start from, the commonest first.
    #[inline(always)]
    fn guesses(&self, sequels: [Option<Round>; 3], last: Round) -> [Option<Shape>; GUESSES] {
        let commonest = |context: usize| {
            let leader = |side| {
                Shape::new(first_best(self.counts.iter().map(|it| it[KINDS * context + side])))
            };
            Some(Round { theirs: leader(0), mine: leader(1) })
        };
        let [first, second, third] = sequels;
        let rounds = [
            first,
            second,
            third,
            Some(last),
            commonest(12),
            commonest(1),
            commonest(4),
            commonest(7),
        ];
        std::array::from_fn(|place| rounds[place / 2].map(|it| [it.theirs, it.mine][place % 2]))
    }

    /// Single shapes: the history matches, and simple functions of the last rounds.
    #[inline(always)]
    fn write_plain(&mut self, guesses: &[Option<Shape>; GUESSES], Round { mine, theirs }: Round) {
        let shapes = self.rows.len();
        let before = self.recent.get(1).unwrap_or(&self.recent[0]);
        let earlier = self.recent.get(2).unwrap_or(before);
        let sum = |a: Shape, b: Shape| Shape::new((a.index() + b.index()) % shapes);
        let opposite = |a: Shape| Shape::new((shapes - a.index()) % shapes);
        let mut plain = [None; BLOCK];
        plain[..8].copy_from_slice(&guesses[..8]);
        let both = sum(mine, theirs);
        plain[8..].copy_from_slice(
            &[
                Shape::new(0),
                before.theirs,
                before.mine,
                earlier.theirs,
                earlier.mine,
                both,
                opposite(both),
                opposite(sum(theirs, before.theirs)),
            ]
            .map(Some),
        );
        for (shape, row) in self.rows.iter_mut().enumerate() {
            for (excess, guess) in row[PLAIN..].iter_mut().zip(plain) {
                *excess =
                    guess.map_or(0.0, |it| f32::from(it.index() == shape) * shapes as f32 - 1.0);
            }
        }
    }
}

#[inline(always)]
fn sum_over(family: &[usize], tallies: &[f32]) -> [f32; KINDS] {
    let tallies = tallies.as_chunks::<KINDS>().0;
    family.iter().fold([0.0; KINDS], |sum, &context| {
        std::array::from_fn(|kind| sum[kind] + tallies[context][kind])
    })
}

/// Makes each column a hint of the shapes that lead it.
#[inline(always)]
fn write_leaders<const WIDTH: usize>(columns: &[Row<WIDTH>], rows: &mut [Each], start: usize) {
    let mut most = Row::<WIDTH>::all(f32::MIN);
    for values in columns {
        most.update(|column, most| larger(most, values[column]));
    }
    let mut shares = Row::<WIDTH>::ZERO;
    for values in columns {
        shares.update(|column, leaders| {
            leaders + if values[column] == most[column] { 1.0 } else { 0.0 }
        });
    }
    let shapes = rows.len() as f32;
    shares.update(|_, leaders| shapes / leaders);
    for (row, values) in rows.iter_mut().zip(columns) {
        for (column, excess) in row[start..][..WIDTH].iter_mut().enumerate() {
            *excess = if values[column] == most[column] { shares[column] } else { 0.0 } - 1.0;
        }
    }
}
