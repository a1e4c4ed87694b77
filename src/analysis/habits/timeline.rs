//! When in their matches a side's rounds were won and lost.

use super::{Habits, Seen};
use crate::analysis::Interval;
use crate::analysis::significance::t_95;
use crate::game::{Amount, Game, Round};
use serde::Serialize;

/// Some consecutive rounds, over all the matches that lasted that long.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// The number of its first round, from 1.
    pub first_round: u64,
    /// The number of its last round.
    pub last_round: u64,
    /// How many rounds were played in it, over all matches.
    pub rounds: u64,
    /// The margin a round, with a 95% interval.
    pub margin: Interval,
    /// In a general game, the payoff a round, with a 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<Interval>,
    /// The same for the opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_payoff: Option<Interval>,
}

impl Habits {
    /// Phases that end with rounds 5, 10, 20, 50, 100 and so on.
    pub(crate) fn phases(&self, game: &Game) -> Vec<Phase> {
        let longest = self.matches().map(<[Seen]>::len).max().unwrap_or(0);
        let ends = (0..9).flat_map(|power| [5, 10, 20].map(|it| it * 10_usize.pow(power)));
        let starts = [0].into_iter().chain(ends.clone()).take_while(|&start| start < longest);
        starts.zip(ends).map(|(start, end)| self.phase(game, start, end.min(longest))).collect()
    }

    /// One phase of all rounds.
    pub(crate) fn whole(&self, game: &Game) -> Phase {
        self.phase(game, 0, self.matches().map(<[Seen]>::len).max().unwrap_or(0))
    }

    fn phase(&self, game: &Game, start: usize, end: usize) -> Phase {
        let widest = Amount(game.payoff_range().widest().cast_signed()).value();
        let lead = |round| {
            let [mine, theirs] = game.payoffs(round);
            Amount(mine.lead_over(theirs)).value()
        };
        let (rounds, margin) = self.mean([start, end], lead, [-widest, widest]);
        let [payoff, opponent_payoff] = [0, 1].map(|side| {
            let payoff = |round| game.payoffs(round)[side].value();
            game.is_general().then(|| self.mean([start, end], payoff, game.payoff_bounds()).1)
        });
        let (first_round, last_round) = (start as u64 + 1, end as u64);
        Phase { first_round, last_round, rounds, margin, payoff, opponent_payoff }
    }

    /// How many rounds were played between these, and their mean worth. The rounds of a match
    /// depend on each other, so the variance is that among matches.
    fn mean(
        &self,
        [start, end]: [usize; 2],
        worth: impl Fn(Round) -> f64,
        [least, most]: [f64; 2],
    ) -> (u64, Interval) {
        let payoff = |&[mine, theirs]: &Seen| Some(worth(Round { mine: mine?, theirs: theirs? }));
        let sums = |rounds: &[Seen]| {
            let payoffs = rounds.iter().take(end).skip(start).filter_map(payoff);
            payoffs.fold([0.0, 0.0], |[rounds, sum], it| [rounds + 1.0, sum + it])
        };
        let sums: Vec<_> = self.matches().map(sums).filter(|it| it[0] > 0.0).collect();
        let [rounds, sum] = [0, 1].map(|part| sums.iter().map(|it| it[part]).sum::<f64>());
        let value = sum / rounds.max(1.0);
        let squares: f64 =
            sums.iter().map(|[rounds, sum]| sum - value * rounds).map(|it| it * it).sum();
        let degrees = sums.len() as f64 - 1.0;
        let half_width = if degrees < 2.0 {
            most - least
        } else {
            t_95(degrees) * (squares * (degrees + 1.0) / degrees).sqrt() / rounds
        };
        let (low, high) = ((value - half_width).max(least), (value + half_width).min(most));
        (rounds as u64, Interval { value, low, high })
    }
}
