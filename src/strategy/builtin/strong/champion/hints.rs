//! Hundreds of guesses at the next shape of one side or the other.

use super::counts::{COUNTS, Counts};
use super::row::{BLOCK, Row, larger};
use super::selectors::{GUESSES, Selectors};
use super::tallies::{SHORT_CONTEXTS, TALLIES};
use super::turns::Turns;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{Matcher, Stream, WIDEST_WINDOW};

const LONGEST_MATCH: usize = 24;
/// How many of the guesses each bank of selectors chooses among.
const BANKS: [usize; 3] = [6, 10, GUESSES];
/// A block for each bank, and one for a vote.
const SELECTORS: usize = BLOCK * (BANKS.len() + 1);
const SECONDS: usize = 2 * BLOCK;

// Where each kind of hint starts. First come the tallies, read as chances.
pub(super) const COMMONEST: usize = TALLIES;
pub(super) const REPLIES: usize = COMMONEST + COUNTS;
pub(super) const SELECTED: usize = REPLIES + COUNTS;
pub(super) const SELECTED_TWICE: usize = SELECTED + SELECTORS;
pub(super) const PLAIN: usize = SELECTED_TWICE + SECONDS;
pub(super) const HINTS: usize = PLAIN + BLOCK;

/// A number for each hint.
pub(super) type Each = Row<HINTS>;

pub(super) struct Hints {
    counts: Counts,
    matchers: [Matcher; 3],
    selectors: Selectors<SELECTORS>,
    /// These choose among what the first bank picks, as the strongest bots choose among their selectors.
    seconds: Selectors<SECONDS>,
    rows: Vec<Each>,
}

impl Hints {
    pub fn new(game: &Game, turns: &Turns) -> Self {
        let shapes = game.shape_count();
        Self {
            counts: Counts::new(shapes),
            matchers: Stream::ALL.map(|stream| Matcher::new(stream, LONGEST_MATCH, WIDEST_WINDOW)),
            selectors: Selectors::new(&BANKS, shapes, turns.count()),
            seconds: Selectors::new(&[GUESSES], shapes, turns.count()),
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
        self.counts.advance(game, round);
        for (row, excesses) in self.rows.iter_mut().zip(&self.counts.excesses) {
            row[..COMMONEST].copy_from_slice(&excesses[..]);
        }
        write_leaders(&self.counts.counts, &mut self.rows, COMMONEST);
        write_leaders(&self.counts.gains, &mut self.rows, REPLIES);

        let guesses = self.guesses(round);
        self.selectors.learn(game, round);
        write_leaders(self.selectors.select(guesses), &mut self.rows, SELECTED);
        self.seconds.learn(game, round);
        write_leaders(self.seconds.select(self.selectors.picks()), &mut self.rows, SELECTED_TWICE);
        self.write_plain(&guesses, round);
    }

    /// The guesses that bots commonly start from, in twos: their shape and mine after each history
    /// match, in the last round, and most often in short contexts.
    #[inline(always)]
    fn guesses(&mut self, last: Round) -> [Option<Shape>; GUESSES] {
        let mut rounds = [Some(last); GUESSES / 2];
        for (round, matcher) in rounds.iter_mut().zip(&mut self.matchers) {
            matcher.observe(last);
            *round = matcher.sequel(WIDEST_WINDOW);
        }
        for (round, context) in rounds[self.matchers.len() + 1..].iter_mut().zip(SHORT_CONTEXTS) {
            *round = Some(self.counts.commonest(context));
        }
        std::array::from_fn(|place| rounds[place / 2].map(|it| [it.theirs, it.mine][place % 2]))
    }

    /// Single shapes: the first guesses, and simple functions of the last rounds.
    #[inline(always)]
    fn write_plain(&mut self, guesses: &[Option<Shape>; GUESSES], last: Round) {
        let shapes = self.rows.len();
        let (second, third) = (self.counts.earlier(1), self.counts.earlier(2));
        let sum = |a: Shape, b: Shape| Shape::new((a.index() + b.index()) % shapes);
        // In `rps`, of two different shapes, the third.
        let neither = |a, b| Shape::new((shapes - sum(a, b).index()) % shapes);
        let functions = [
            second.theirs,
            second.mine,
            third.theirs,
            third.mine,
            Shape::new(0),
            sum(last.mine, last.theirs),
            neither(last.mine, last.theirs),
            neither(last.theirs, second.theirs),
        ];
        let mut plain = [0; BLOCK];
        let guesses = guesses[..BLOCK - functions.len()].iter().copied().chain(functions.map(Some));
        for (plain, guess) in plain.iter_mut().zip(guesses) {
            *plain = guess.map_or(-1, |shape| shape.index() as i32);
        }
        for (shape, row) in (0..).zip(&mut self.rows) {
            for (excess, guess) in row[PLAIN..].iter_mut().zip(plain) {
                *excess = f32::from(guess == shape) * shapes as f32 - f32::from(guess >= 0);
            }
        }
    }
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
