//! One table in training, by natural policy gradient (Kakade, 2001) on the rounds that it plays.
//!
//! Each shape's logit rises with its advantage: how much better the match went after it than after
//! the other shapes in the same case. The immediate payoff is known for every shape, so only the
//! later return is sampled. A weight decay that falls to 0 makes a learner explore at first.

use super::arena::{Arena, MatchRange};
use super::rounded;
use super::view::View;
use crate::dice::Dice;
use crate::engine::{Detail, Played, Tally};
use crate::game::{Game, Round, Shape};
use crate::strategy::table::Recent;
use crate::strategy::{Form, Table};

/// Sums are in fixed point, so that the order in which threads add them cannot matter.
const FIXED_POINT: f64 = (1_u64 << 32) as f64;
/// The binary places of a discount.
const DISCOUNT_BITS: u32 = 10;
/// In training, chances are rounded to multiples of 1 / `PARTS`, and none is 0.
const PARTS: usize = 64;
const LOWEST_LOGIT: f64 = -8.0;
/// The change in a logit for an advantage of one standard deviation.
const LEARNING_RATE: f64 = 8.0;
/// Shrinks noisy advantages: one that is estimated from this many rounds counts half.
const PRIOR_ROUNDS: f64 = 50.0;
/// The fraction of each logit that the first step removes.
const WEIGHT_DECAY: f64 = 0.03;
const INITIAL_NOISE: f64 = 1.5;

#[derive(Clone)]
pub(super) struct Learner {
    pub view: View,
    /// The discount on later rounds. At 1 the gradient is that of the match's worth. Less is biased
    /// toward the next few rounds, but needs far fewer matches.
    pub discount: f64,
    /// For each case and shape.
    logits: Vec<f64>,
    /// Against each opponent, in the last step.
    pub tallies: Vec<Tally>,
}

/// The sums from which the gradient is estimated.
#[derive(Default)]
pub(super) struct Sums {
    /// For each case and shape: how often the learner played it, the sum of the returns after that,
    /// and the sum of [`Baseline::slope`] over the rounds in which the opponent played it.
    pub cells: Vec<[i64; 3]>,
    squares: i128,
    tallies: Vec<(usize, Tally)>,
}

impl Learner {
    /// Starts near the table `start`, or else near uniform, with noise to set it apart from others.
    pub fn new(
        arena: &Arena,
        view: View,
        discount: f64,
        start: Option<&Table>,
        dice: &mut Dice,
    ) -> Self {
        let (mut logits, uniform) = (Vec::new(), vec![1.0; arena.game.shape_count()]);
        for case in &view.cases {
            let chances = start.map_or(&uniform[..], |table| table.probabilities(Recent::of(case)));
            logits.extend(
                chances.iter().map(|it| libm::log(it + 0.05) + INITIAL_NOISE * dice.unit()),
            );
        }
        Self { view, discount, logits, tallies: vec![Tally::default(); arena.field.len()] }
    }

    /// The chance of each shape in each case.
    pub fn probabilities(&self, game: &Game) -> Vec<Vec<f64>> {
        let softmax = |logits: &[f64]| {
            let odds: Vec<_> = logits.iter().map(|&logit| libm::exp(logit)).collect();
            let total: f64 = odds.iter().sum();
            odds.into_iter().map(|odds| odds / total).collect()
        };
        self.logits.chunks(game.shape_count()).map(softmax).collect()
    }

    /// Plays some matches and takes a gradient step. `progress` runs from 0 to 1 over all steps.
    pub fn step(&mut self, arena: &Arena, range: &MatchRange, progress: f64) {
        let shapes = arena.game.shape_count();
        let parts = PARTS.max(4 * shapes).next_power_of_two();
        let weights =
            |row: Vec<f64>| rounded(&row, parts - shapes).iter().map(|n| n + 1.0).collect();
        let table =
            self.view.table(arena.game, self.probabilities(arena.game).into_iter().map(weights));
        let sums = self.observe(arena, table, range);
        if range.cancel.is_cancelled() {
            return;
        }
        self.tallies.fill(Tally::default());
        sums.tallies.iter().for_each(|&(index, tally)| self.tallies[index] += tally);
        let rounds: i64 = sums.cells.iter().map(|cell| cell[0]).sum();
        let spread = (sums.squares as f64 / rounds.max(1) as f64).sqrt().max(1.0);
        let kept = 1.0 - WEIGHT_DECAY * (1.0 - progress);
        for (logits, cells) in self.logits.chunks_mut(shapes).zip(sums.cells.chunks(shapes)) {
            let [count, sum] = [0, 1].map(|i| cells.iter().map(|cell| cell[i]).sum::<i64>() as f64);
            for ((logit, &[plays, returns, _]), mine) in
                logits.iter_mut().zip(cells).zip(arena.game.shapes())
            {
                let gain = |(cell, theirs): (&[i64; 3], _)| {
                    cell[2] as f64 * f64::from(arena.game.gain(Round { mine, theirs }))
                };
                let now = cells.iter().zip(arena.game.shapes()).map(gain).sum::<f64>()
                    / (count + PRIOR_ROUNDS);
                let later = (returns as f64 - plays as f64 * sum / count.max(1.0))
                    / (plays as f64 + PRIOR_ROUNDS);
                *logit = *logit * kept + LEARNING_RATE * (now + later) / spread;
            }
            let top = logits.iter().copied().fold(f64::MIN, f64::max);
            logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(LOWEST_LOGIT));
        }
    }

    /// Plays some matches with any table, and collects their sums.
    pub fn observe(&self, arena: &Arena, table: Table, range: &MatchRange) -> Sums {
        let read = |index, played| self.sums(arena, index, &played);
        arena.play(&Form::Table(table), range, Detail::Moves, read, Sums::join)
    }

    fn sums(&self, arena: &Arena, index: usize, played: &Played) -> Sums {
        let (game, before) = (arena.game, &self.tallies[index]);
        let baseline = Baseline::new(arena, before);
        let (shapes, slope) = (game.shape_count(), baseline.slope as i64);
        // What each round adds to the return.
        let reward =
            |round| (baseline.slope * (f64::from(game.gain(round)) - baseline.gain)) as i64;
        let with = |mine| game.shapes().map(move |theirs| reward(Round { mine, theirs }));
        let rewards = Vec::from_iter(game.shapes().flat_map(with));
        let discount = (self.discount * f64::from(1 << DISCOUNT_BITS)).round() as i64;
        let (mut cells, mut squares) = (vec![[0; 3]; self.logits.len()], 0);
        let cases = self.view.cases_in(&played.moves);
        let mut cases = &cases[..];
        for (record, rounds) in played.records.iter().zip(played.moves.matches()) {
            let mut returns = 0;
            if self.discount == 1.0 {
                let worth = [1.0, arena.draw, 0.0][record.outcome as usize];
                let lead = record.margin() as f64 - baseline.gain * f64::from(record.rounds);
                returns = (FIXED_POINT * (worth - baseline.worth) - baseline.slope * lead) as i64;
            }
            let own = cases.split_off(..rounds.len()).expect("each round has a case");
            for (&case, Round { mine, theirs }) in own.iter().zip(rounds).rev() {
                let (first, mine, theirs) =
                    (usize::from(case) * shapes, mine.index(), theirs.index());
                returns = (returns * discount) >> DISCOUNT_BITS;
                cells[first + mine][0] += 1;
                cells[first + mine][1] += returns;
                cells[first + theirs][2] += slope;
                returns += rewards[mine * shapes + theirs];
                squares += i128::from(returns) * i128::from(returns);
            }
        }
        Sums { cells, squares, tallies: vec![(index, played.tally)] }
    }
}

/// The expected results against one opponent, which are subtracted to reduce variance.
struct Baseline {
    worth: f64,
    /// The mean [gain](Game::gain) of a round.
    gain: f64,
    /// The worth of one more hundredth of margin, in fixed point. It is small against an opponent
    /// that is beaten anyway, so the learner concentrates on the others.
    slope: f64,
}

impl Baseline {
    fn new(arena: &Arena, tally: &Tally) -> Self {
        if arena.game.is_general() {
            let [least, most] = arena.game.payoff_bounds().map(|payoff| 100.0 * payoff);
            let mean = tally.totals[0].0 as f64 / tally.rounds.max(1) as f64;
            let gain = if tally.rounds == 0 { (least + most) / 2.0 } else { mean };
            // Every payoff counts the same, against any opponent.
            return Self {
                worth: 0.0,
                gain,
                slope: (FIXED_POINT / 1024.0 / (most - least)).round(),
            };
        }
        let (stake, matches) =
            (100.0 * arena.game.payoff_range().mean, tally.matches().max(1) as f64);
        let margin = tally.totals[0].lead_over(tally.totals[1]) as f64;
        let rounds = match tally.rounds {
            0 => arena.format.usual_match().into(),
            rounds => rounds as f64 / matches,
        };
        let spread = stake * (rounds * 2.0 / 3.0).sqrt();
        let lead = margin / matches / spread;
        Self {
            worth: if tally.rounds == 0 { 0.5 } else { arena.worth(tally) },
            gain: margin / tally.rounds.max(1) as f64,
            slope: FIXED_POINT * 0.4 / spread / (1.0 + lead * lead),
        }
    }
}

impl Sums {
    /// For each case, a multiple of what these chances gain against the opponent's moves there.
    pub fn gains(&self, game: &Game, chances: &[Vec<f64>]) -> Vec<f64> {
        let of_case = |(cells, chances): (&[[i64; 3]], &Vec<f64>)| {
            let of_shape = |(mine, chance): (Shape, &f64)| {
                let against = |(theirs, cell): (Shape, &[i64; 3])| {
                    cell[2] as f64 * f64::from(game.gain(Round { mine, theirs }))
                };
                chance * game.shapes().zip(cells).map(against).sum::<f64>()
            };
            game.shapes().zip(chances).map(of_shape).sum()
        };
        self.cells.chunks(game.shape_count()).zip(chances).map(of_case).collect()
    }

    fn join(mut self, other: Self) -> Self {
        self.cells.resize(self.cells.len().max(other.cells.len()), [0; 3]);
        for (cell, more) in self.cells.iter_mut().zip(other.cells) {
            *cell = [0, 1, 2].map(|i| cell[i] + more[i]);
        }
        self.squares += other.squares;
        self.tallies.extend(other.tallies);
        self
    }
}
