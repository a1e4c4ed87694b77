//! Where candidates meet the field. They all play under one name, and so meet the same dice.

use crate::cancel::Cancel;
use crate::engine::{Detail, Pair, Played, Tally};
use crate::game::{Format, Game};
use crate::strategy::{Entrant, Form};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const NAME: &str = "candidate";
/// The most that one thread plays at a time: matches, matches against a bot, and rounds.
const CHUNK: u64 = 1024;
const BOT_CHUNK: u64 = 8;
const CHUNK_ROUNDS: u64 = 1 << 20;

pub(crate) struct Arena<'a> {
    pub game: &'a Game,
    pub format: Format,
    /// What a draw is worth, where a win is 1 and a loss 0.
    pub draw: f64,
    pub field: Vec<Opponent<'a>>,
    /// Is told each number of matches that has been played.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

pub(crate) struct Opponent<'a> {
    pub entrant: &'a Entrant,
    pub matches: AtomicU64,
    pub forfeits: AtomicU64,
}

impl<'a> Opponent<'a> {
    pub(crate) fn new(entrant: &'a Entrant) -> Self {
        Self { entrant, matches: 0.into(), forfeits: 0.into() }
    }
}

/// The same matches against each opponent.
#[derive(Clone)]
pub(crate) struct Leg<'a> {
    pub seed: u64,
    pub matches: Range<u64>,
    pub cancel: &'a Cancel,
}

impl Leg<'_> {
    /// Splits off the next few matches.
    pub(crate) fn take(&mut self, count: u64) -> Self {
        let matches = self.matches.start..self.matches.start + count;
        self.matches.start = matches.end;
        Self { matches, ..self.clone() }
    }
}

impl Arena<'_> {
    /// Plays in parallel. `read` takes the place of an opponent and some matches against it, and
    /// `join` must not depend on how they were grouped. Once cancelled, some matches are missing.
    pub(super) fn play<T: Default + Send>(
        &self,
        form: &Form,
        leg: &Leg,
        detail: Detail,
        read: impl Fn(usize, Played) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        let candidate = Entrant::of(NAME, "", String::new(), form.clone());
        let most = (CHUNK_ROUNDS / u64::from(self.format.usual_match())).clamp(1, CHUNK);
        let Range { start, end } = leg.matches;
        let chunks = self.field.iter().enumerate().flat_map(|(place, opponent)| {
            let size =
                if opponent.entrant.program().is_some() { BOT_CHUNK.min(most) } else { most };
            (start..end)
                .step_by(size as usize)
                .map(move |first| (place, first..end.min(first + size)))
        });
        let play = |(place, matches): (usize, Range<u64>)| {
            let (game, format, opponent) = (self.game, self.format, &self.field[place]);
            let pair =
                Pair { game, format, seed: leg.seed, entrants: [&candidate, opponent.entrant] };
            let played = pair.play(matches, detail, leg.cancel);
            opponent.matches.fetch_add(played.tally.matches(), Relaxed);
            opponent.forfeits.fetch_add(played.tally.forfeits[1], Relaxed);
            (self.progress)(played.tally.matches());
            read(place, played)
        };
        Vec::from_iter(chunks).into_par_iter().with_max_len(1).map(play).reduce(T::default, join)
    }

    /// All that have been played.
    pub(crate) fn matches(&self) -> u64 {
        self.field.iter().map(|opponent| opponent.matches.load(Relaxed)).sum()
    }

    /// One for each opponent.
    pub(crate) fn tallies(&self, form: &Form, leg: &Leg) -> Vec<Tally> {
        let read = |place, played: Played| vec![(place, played.tally)];
        let mut tallies = vec![Tally::default(); self.field.len()];
        for (place, tally) in self.play(form, leg, Detail::Tally, read, |a, b| [a, b].concat()) {
            tallies[place] += tally;
        }
        tallies
    }

    /// From 0 for all matches lost to 1 for all won.
    pub(super) fn worth(&self, tally: &Tally) -> f64 {
        (tally.wins as f64 + self.draw * tally.draws as f64) / tally.matches().max(1) as f64
    }

    /// The mean worth over the field. The margin parts those that win every match, and is the
    /// better guide while there are few.
    pub(super) fn score(&self, tallies: &[Tally]) -> f64 {
        let stake = self.game.stakes().most.value();
        let score = |it: &Tally| {
            let margin = (it.score() - it.opponent_score()) / stake / it.rounds.max(1) as f64;
            self.worth(it)
                + (0.01 + 20.0 / (it.matches() * tallies.len() as u64).max(1) as f64) * margin
        };
        tallies.iter().map(score).sum::<f64>() / tallies.len() as f64
    }

    /// Successive halving (Karnin, Koren and Somekh, 2013): the worse half drops out after each
    /// stage, and the stages share the budget equally. `stage` is given those that are left and
    /// the matches for each of them against each opponent, and scores them.
    pub(super) fn race<T>(
        &self,
        mut runners: Vec<T>,
        keep: usize,
        budget: u64,
        cancel: &Cancel,
        mut stage: impl FnMut(&mut [T], u64) -> Vec<f64>,
    ) -> Vec<T> {
        let stages = runners.len().div_ceil(keep).next_power_of_two().ilog2().max(1);
        for _ in 0..stages {
            let each = budget / u64::from(stages) / (runners.len() * self.field.len()) as u64;
            let mut ranked: Vec<_> = stage(&mut runners, each).into_iter().zip(runners).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            ranked.truncate(ranked.len().div_ceil(2).max(keep));
            runners = ranked.into_iter().map(|(_, runner)| runner).collect();
            if cancel.is_cancelled() {
                break;
            }
        }
        runners.truncate(keep);
        runners
    }

    /// The place of the best of these, as far as the budget shows. If it is too small for them
    /// all, the last ones are left out.
    pub(crate) fn best_of(&self, forms: &[Form], budget: u64, leg: &mut Leg) -> usize {
        let stages = u64::from(forms.len().next_power_of_two().ilog2().max(1));
        let room = (budget / stages / self.field.len() as u64) as usize;
        if room.min(forms.len()) < 2 {
            return 0;
        }
        let runner = |place| (place, vec![Tally::default(); self.field.len()]);
        let runners = (0..forms.len().min(room)).map(runner).collect();
        let best = self.race(runners, 1, budget, leg.cancel, |runners, each| {
            let leg = leg.take(each);
            let run = |(place, tallies): &mut (usize, Vec<Tally>)| {
                let more = self.tallies(&forms[*place], &leg);
                tallies.iter_mut().zip(more).for_each(|(tally, more)| *tally += more);
                self.score(tallies)
            };
            runners.par_iter_mut().map(run).collect()
        });
        best[0].0
    }
}
