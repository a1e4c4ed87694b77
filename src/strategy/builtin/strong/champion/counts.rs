//! Every set of counts that the champion keeps, side by side.

use super::row::Row;
use super::tallies::{FAMILIES, KINDS, TALLIES, Tallies};
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{first_best, payoff};
use std::collections::VecDeque;

/// Added to each count before it is read as a chance.
const SMOOTHING: f32 = 0.5;
/// The first few families are also added up as chances, which gives rare contexts an equal say.
const EVEN_FAMILIES: usize = 2;
const WINDOWS: [usize; 4] = [5, 10, 20, 50];

/// The tallies, their sums by family, and the shapes in each window. Even columns are about the
/// opponent's shapes, and odd ones about the champion's.
pub(super) const COUNTS: usize =
    TALLIES + KINDS * (FAMILIES.len() + EVEN_FAMILIES) + 2 * WINDOWS.len();

/// The public fields have a row for each shape.
pub(super) struct Counts {
    pub counts: Vec<Row<COUNTS>>,
    /// What the shape would gain against each column of counts.
    pub gains: Vec<Row<COUNTS>>,
    /// Each tally's chance of the shape over an even chance, less 1.
    pub excesses: Vec<Row<TALLIES>>,
    tallies: Tallies,
    /// The latest first.
    recent: VecDeque<Round>,
}

impl Counts {
    pub fn new(shapes: usize) -> Self {
        Self {
            counts: vec![Row::ZERO; shapes],
            gains: vec![Row::ZERO; shapes],
            excesses: vec![Row::ZERO; shapes],
            tallies: Tallies::new(shapes),
            recent: VecDeque::with_capacity(64),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, game: &Game, round: Round) {
        self.tallies.advance(round, &mut self.counts);
        self.slide_windows(round);
        self.read_as_chances();
        self.add_up_families();
        self.weigh_replies(game);
    }

    /// Each side's commonest shape in one of the tallies' contexts.
    #[inline(always)]
    pub fn commonest(&self, context: usize) -> Round {
        let leader = |side| first_best(self.counts.iter().map(|it| it[KINDS * context + side]));
        Round { theirs: Shape::new(leader(0)), mine: Shape::new(leader(1)) }
    }

    /// The round `back` before the last, or else the first.
    #[inline(always)]
    pub fn earlier(&self, back: usize) -> Round {
        self.recent[back.min(self.recent.len() - 1)]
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
    fn read_as_chances(&mut self) {
        let shapes = self.counts.len() as f32;
        let mut scales = Row::<TALLIES>::all(SMOOTHING * shapes);
        for counts in &self.counts {
            scales.update(|tally, total| total + counts[tally]);
        }
        scales.update(|_, total| shapes / total);
        for (excesses, counts) in self.excesses.iter_mut().zip(&self.counts) {
            excesses.update(|tally, _| (counts[tally] + SMOOTHING) * scales[tally] - 1.0);
        }
    }

    #[inline(always)]
    fn add_up_families(&mut self) {
        for (counts, excesses) in self.counts.iter_mut().zip(&self.excesses) {
            let (tallies, sums) = counts.split_at_mut(TALLIES);
            let sums = sums.as_chunks_mut::<KINDS>().0;
            for (place, family) in FAMILIES.into_iter().enumerate() {
                sums[place] = sum_over(family, tallies);
            }
            for (place, family) in FAMILIES[..EVEN_FAMILIES].iter().enumerate() {
                sums[FAMILIES.len() + place] = sum_over(family, &excesses[..]);
            }
        }
    }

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
}

#[inline(always)]
fn sum_over(family: &[usize], tallies: &[f32]) -> [f32; KINDS] {
    let tallies = tallies.as_chunks::<KINDS>().0;
    family.iter().fold([0.0; KINDS], |sum, &context| {
        std::array::from_fn(|kind| sum[kind] + tallies[context][kind])
    })
}
