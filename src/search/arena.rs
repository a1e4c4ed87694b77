//! Plays candidates against the field, on common dice.

use crate::cancel::Cancel;
use crate::dice::{MATCHES_PER_BLOCK, seed_from};
use crate::engine::{Detail, Pair, Played, Tally};
use crate::game::{Format, Game};
use crate::strategy::{Entrant, Form};
use crate::tournament::{Ranking, Settings};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most that one thread plays at a time: matches, matches against a bot, and rounds.
const CHUNK: u64 = 1024;
const BOT_CHUNK: u64 = 8;
const CHUNK_ROUNDS: u64 = 1 << 20;
/// A candidate that runs bots starts their processes for each chunk, and they take memory. So it
/// plays longer chunks, and few at once.
const PROCESS_CHUNK: u64 = 32;
const PROCESS_CHUNKS_AT_ONCE: usize = 4;

pub(crate) struct Arena<'a> {
    pub game: &'a Game,
    pub format: Format,
    /// Whether the candidate always has the first of unequal targets.
    pub keeps_targets: bool,
    /// What the candidates play for.
    pub ranking: Ranking,
    /// What a draw is worth, where a win is 1 and a loss 0.
    pub draw: f64,
    pub field: Vec<Opponent<'a>>,
    /// Called with the number of matches just played.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

pub(crate) struct Opponent<'a> {
    pub entrant: &'a Entrant,
    pub matches: AtomicU64,
    pub forfeits: AtomicU64,
}

/// A range of matches, to be played against each opponent.
#[derive(Clone)]
pub(crate) struct MatchRange<'a> {
    pub seed: u64,
    pub matches: Range<u64>,
    pub cancel: &'a Cancel,
}

impl<'a> MatchRange<'a> {
    /// Matches that are played for no other purpose.
    pub(crate) fn fresh(seed: u64, purpose: &str, cancel: &'a Cancel) -> Self {
        let seed = seed_from([&seed.to_le_bytes()[..], purpose.as_bytes()]);
        Self { seed, matches: 0..0, cancel }
    }

    /// Splits off the next few matches.
    pub(crate) fn take(&mut self, count: u64) -> Self {
        let matches = self.matches.start..self.matches.start + count;
        self.matches.start = matches.end;
        Self { matches, ..self.clone() }
    }
}

impl<'a> Arena<'a> {
    pub(crate) fn new(
        Settings { conditions, points, rank_by, .. }: &'a Settings,
        field: &[&'a Entrant],
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Self {
        let opponent = |&entrant| Opponent { entrant, matches: 0.into(), forfeits: 0.into() };
        Self {
            game: &conditions.game,
            format: conditions.format,
            keeps_targets: false,
            ranking: *rank_by,
            draw: points.draw_share(),
            field: field.iter().map(opponent).collect(),
            progress,
        }
    }

    /// Plays in parallel, as a map-reduce: `read` gets an opponent's index and some matches against
    /// it, and `join` must be associative. After a cancellation, some matches are missing.
    pub(super) fn play<T: Default + Send>(
        &self,
        form: &Form,
        range: &MatchRange,
        detail: Detail,
        read: impl Fn(usize, Played) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        let candidate = Entrant::of("", "", String::new(), form.clone());
        let most = (CHUNK_ROUNDS / u64::from(self.format.usual_match())).clamp(1, CHUNK);
        let Range { start, end } = range.matches;
        let has_process = candidate.program().is_some_and(|it| it.has_process());
        let at_once = if has_process { PROCESS_CHUNKS_AT_ONCE } else { usize::MAX };
        let chunks = self.field.iter().enumerate().flat_map(|(index, opponent)| {
            let size = match (candidate.program(), opponent.entrant.program()) {
                (Some(_), _) => {
                    let threads = rayon::current_num_threads().min(at_once) as u64;
                    (end - start).div_ceil(threads).clamp(1, PROCESS_CHUNK.min(most))
                }
                (None, Some(_)) => BOT_CHUNK.min(most),
                (None, None) => most,
            };
            // A vector of matches begins with a block of dice. A large chunk that began within one
            // would spill into one more vector.
            let skipped = if size == CHUNK { start % MATCHES_PER_BLOCK as u64 } else { 0 };
            let firsts = (start - skipped..end).step_by(size as usize);
            firsts.map(move |first| (index, first.max(start)..end.min(first + size)))
        });
        let play = |(index, matches): (usize, Range<u64>)| {
            let (game, format, opponent) = (self.game, self.format, &self.field[index]);
            let pair = Pair {
                counts_earnings: self.ranking == Ranking::Payoff,
                is_candidate: true,
                keeps_targets: self.keeps_targets,
                ..Pair::new(game, format, range.seed, [&candidate, opponent.entrant])
            };
            let played = pair.play(matches, detail, range.cancel);
            opponent.matches.fetch_add(played.tally.matches(), Relaxed);
            opponent.forfeits.fetch_add(played.tally.forfeits[1], Relaxed);
            (self.progress)(played.tally.matches());
            read(index, played)
        };
        let chunks = Vec::from_iter(chunks);
        let each = chunks.len().div_ceil(at_once).max(1);
        chunks
            .into_par_iter()
            .with_min_len(each)
            .with_max_len(each)
            .map(play)
            .reduce(T::default, join)
    }

    pub(crate) fn matches(&self) -> u64 {
        self.field.iter().map(|opponent| opponent.matches.load(Relaxed)).sum()
    }

    /// Plays the matches, and returns their sums for each opponent.
    pub(crate) fn sums(&self, form: &Form, range: &MatchRange) -> Vec<Played> {
        let read = |index, played| vec![(index, Played { forfeits: Vec::new(), ..played })];
        let join = |a: Vec<_>, b| a.into_iter().chain(b).collect();
        let mut sums = vec![Played::default(); self.field.len()];
        for (index, played) in self.play(form, range, Detail::Tally, read, join) {
            sums[index].append(played);
        }
        sums
    }

    /// Gives each form up to `budget` matches, and returns its sums for each opponent. It plays in
    /// batches that double in size, so that a stop leaves every pair with the same number of
    /// matches. `None` if that is none.
    pub(crate) fn measure(
        &self,
        forms: &[Form],
        budget: u64,
        range: MatchRange,
    ) -> Option<Vec<Vec<Played>>> {
        self.measure_until(forms, budget, range, &|_| false)
    }

    /// Ends early once the sums of every form are `enough`.
    pub(crate) fn measure_until(
        &self,
        forms: &[Form],
        budget: u64,
        mut range: MatchRange,
        enough: &dyn Fn(&[Played]) -> bool,
    ) -> Option<Vec<Vec<Played>>> {
        let (each, mut all) = (budget / self.field.len() as u64, None::<Vec<Vec<Played>>>);
        while range.matches.start < each {
            let batch = range.take((range.matches.start + 1).min(each - range.matches.start));
            let more = Vec::from_iter(forms.iter().map(|form| self.sums(form, &batch)));
            if range.cancel.is_cancelled() {
                break;
            }
            let none = || vec![vec![Played::default(); self.field.len()]; forms.len()];
            let by_form = all.get_or_insert_with(none);
            let sums = by_form.iter_mut().flatten();
            sums.zip(more.into_iter().flatten()).for_each(|(sum, more)| sum.append(more));
            if by_form.iter().all(|sums| enough(sums)) {
                break;
            }
        }
        all
    }

    pub(super) fn tallies(&self, form: &Form, range: &MatchRange) -> Vec<Tally> {
        self.sums(form, range).into_iter().map(|played| played.tally).collect()
    }

    /// From 0 for all matches lost to 1 for all won.
    pub(super) fn worth(&self, tally: &Tally) -> f64 {
        (tally.wins as f64 + self.draw * tally.draws as f64) / tally.matches().max(1) as f64
    }

    /// The mean worth over the field, plus a small bonus for the margin. That breaks ties between
    /// tables that win every match, and weighs more while there are few matches. Ranked by payoff,
    /// it is the mean payoff a round, from 0 for the game's least to 1 for its most.
    pub(super) fn score(&self, tallies: &[Tally]) -> f64 {
        let [least, most] = self.game.payoff_bounds();
        let stake = self.game.lead_range().max.value();
        let score = |tally: &Tally| {
            let (lead, rounds) =
                (tally.score() - tally.opponent_score(), tally.rounds.max(1) as f64);
            if self.ranking == Ranking::Payoff {
                let payoffs = if self.game.is_general() { tally.score() } else { lead };
                return (payoffs / rounds - least) / (most - least);
            }
            let weight = 0.01 + 20.0 / (tally.matches() * tallies.len() as u64).max(1) as f64;
            self.worth(tally) + weight * (lead / stake / rounds)
        };
        tallies.iter().map(score).sum::<f64>() / tallies.len() as f64
    }

    /// Successive halving (Karnin, Koren and Somekh, 2013): the worse half drops out after each
    /// stage, and the stages share the budget equally. `stage` scores the survivors, given how many
    /// matches each may play against each opponent.
    pub(super) fn successive_halving<T>(
        &self,
        mut pool: Vec<T>,
        keep: usize,
        budget: u64,
        cancel: &Cancel,
        mut stage: impl FnMut(&mut [T], u64) -> Vec<f64>,
    ) -> Vec<T> {
        let stages = pool.len().div_ceil(keep).next_power_of_two().ilog2().max(1);
        for _ in 0..stages {
            let each = budget / u64::from(stages) / (pool.len() * self.field.len()) as u64;
            let mut ranked: Vec<_> = stage(&mut pool, each).into_iter().zip(pool).collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            ranked.truncate(ranked.len().div_ceil(2).max(keep));
            pool = ranked.into_iter().map(|(_, candidate)| candidate).collect();
            if cancel.is_cancelled() {
                break;
            }
        }
        pool.truncate(keep);
        pool
    }

    /// The index of the best of `forms`. If the budget is too small for all, the last are left out.
    pub(crate) fn best_of(&self, forms: &[Form], budget: u64, range: &mut MatchRange) -> usize {
        let stages = u64::from(forms.len().next_power_of_two().ilog2().max(1));
        let affordable = (budget / stages / self.field.len() as u64) as usize;
        if affordable.min(forms.len()) < 2 {
            return 0;
        }
        let candidate = |index| (index, vec![Tally::default(); self.field.len()]);
        let pool = (0..forms.len().min(affordable)).map(candidate).collect();
        let best = self.successive_halving(pool, 1, budget, range.cancel, |pool, each| {
            let range = range.take(each);
            let run = |(index, tallies): &mut (usize, Vec<Tally>)| {
                let more = self.tallies(&forms[*index], &range);
                tallies.iter_mut().zip(more).for_each(|(tally, more)| *tally += more);
                self.score(tallies)
            };
            pool.par_iter_mut().map(run).collect()
        });
        best[0].0
    }
}
