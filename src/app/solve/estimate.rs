//! A lower bound on what an opponent can score against a strategy that has no exact solution. The
//! best exploiter is chosen on some matches and judged on others, so its luck is no part of it.

use super::SolveRequest;
use crate::app::deadlines::Deadlines;
use crate::app::entering::{count_probes_of_field, probe_field};
use crate::app::forecast;
use crate::cancel::Cancel;
use crate::engine::{Played, Tally};
use crate::error::{Error, Result, ensure};
use crate::observer::Observer;
use crate::report::dry_run::DryRun;
use crate::report::exploit::Judged;
use crate::report::solution::Solution;
use crate::search::Hunt;
use crate::strategy::Entrant;
use crate::text::{counted, grouped};
use crate::tournament::{Conditions, MAX_MATCHES, Ranking, Role, Roster, Settings};
use std::time::Duration;
use web_time::Instant;

const MIN_BUDGET: u64 = 20;
const MAX_ROUNDS: u32 = 100_000;
/// The default budget in moves, for a built-in and for a bot. Starting a bot's match takes about as
/// long as `START_MOVES` of its moves.
const MOVES: u64 = 5_000_000;
const BOT_MOVES: u64 = 1_000_000;
const START_MOVES: u64 = 75;
/// The default budget is cut for a bot that would take longer than this on one core.
const MAX_USUAL_SECONDS: f64 = 180.0;
/// A strategy that loses this many rounds in a row to its copy is taken to lose them all.
const SWEEP_ROUNDS: u64 = 50;
/// The most matches that judge an exploiter, and one that wins every round.
const MAX_JUDGING: u64 = 20_000;
const MAX_JUDGING_A_SWEEP: u64 = 400;

pub(super) fn check_length(settings: &Settings) -> Result<()> {
    let rounds = settings.conditions.format.usual_match();
    ensure!(
        rounds <= MAX_ROUNDS,
        "a match of about {} rounds is too large to search, where the limit is {}",
        grouped(rounds.into()),
        grouped(MAX_ROUNDS.into())
    );
    Ok(())
}

impl SolveRequest {
    pub(super) fn estimate(
        &self,
        mut settings: Settings,
        strategy: &Entrant,
        deadlines: &Deadlines,
        seconds_left: &(dyn Fn() -> f64 + Sync),
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Solution> {
        let (mut roster, format) = (self.roster(&settings, strategy)?, settings.conditions.format);
        deadlines.enforce(
            || cancel.is_cancelled(),
            |_| probe_field(&mut roster, &settings, observer, cancel),
        )?;

        // From here on, matches are seen from the exploiter's side.
        settings.conditions.format = format.exchanged_if(true);
        let is_over = || cancel.is_cancelled() || seconds_left() <= 0.0;
        let judged = deadlines.enforce(is_over, |check_deadlines| {
            let hunt = Hunt { settings: &settings, strategy, progress: &|_| check_deadlines() };
            let Some(trial) = Trial::of(&hunt, &deadlines.learning) else { return Ok(None) };
            let budget = self.budget_after(&trial, &hunt, seconds_left(), observer);
            let counter = observer.counter(budget, "matches");
            let progress = |spent| {
                counter(spent);
                check_deadlines();
            };
            judge_the_best(&Hunt { progress: &progress, ..hunt }, trial, budget, deadlines)
                .map(Some)
        })?;
        roster.verify()?;
        let Some(judged) = judged else {
            cancel.check()?;
            return Err(Error::failed(
                "the time was up before any opponent could be judged: give it more [opt\0time]",
            ));
        };
        if let forfeits @ 1.. = judged.played.tally.forfeits[1] {
            observer.warn(format_args!(
                "{} forfeited {}, which count as its losses; `roshambo check` shows why",
                strategy.name(),
                counted(forfeits, "match", "matches")
            ));
        }
        settings.conditions.format = format;
        Ok(Solution::estimated(strategy.name(), &settings, judged))
    }

    /// Copies that are started anew can take up to twice what the budget counts for them.
    pub(super) fn count(&self, settings: &Settings, strategy: &Entrant) -> Result<DryRun> {
        let conditions = &settings.conditions;
        let mut count = count_probes_of_field(&mut self.roster(settings, strategy)?, settings)?;
        let longest = conditions.format.longest_in(&conditions.game).into();
        count.add_trials(strategy, conditions, 0, 2 * (2 + SWEEP_ROUNDS.div_ceil(longest)));
        let budget = self.budget.unwrap_or(usual_budget(conditions, strategy));
        count.add_opponent(strategy, conditions, 2 * budget);
        Ok(count)
    }

    /// Of the strategy alone, once the options are checked.
    fn roster(&self, settings: &Settings, strategy: &Entrant) -> Result<Roster> {
        check_length(settings)?;
        if let Some(budget) = self.budget {
            ensure!(
                (MIN_BUDGET..=MAX_MATCHES).contains(&budget),
                "[opt\0budget] is {MIN_BUDGET} to {} matches, not {budget}",
                grouped(MAX_MATCHES)
            );
        }
        let mut roster = Roster::default();
        roster.add(strategy.clone(), Role::Opponent, false)?;
        Ok(roster)
    }

    /// The default depends on the machine only if it is cut, for a slow bot or to fit the time.
    fn budget_after(
        &self,
        trial: &Trial,
        hunt: &Hunt,
        seconds_left: f64,
        observer: &dyn Observer,
    ) -> u64 {
        let (usual, is_bot) = (
            usual_budget(&hunt.settings.conditions, hunt.strategy),
            hunt.strategy.program().is_some(),
        );
        let seconds =
            if is_bot && self.time.is_none() { MAX_USUAL_SECONDS } else { seconds_left / 2.0 };
        let affordable = (seconds / trial.match_time.as_secs_f64()) as u64;
        let budget = self.budget.unwrap_or(usual.min(affordable).max(MIN_BUDGET));
        let matches = counted(budget, "match", "matches");
        if self.budget.is_none() && budget < usual {
            observer.note(format_args!(
                "to save time it plays {matches} and not {}; give [opt\0budget] to choose",
                grouped(usual)
            ));
        }
        if is_bot && !trial.is_sweep {
            observer.status(format_args!("Playing {matches}."));
            let seconds = trial.match_time.as_secs_f64() * budget as f64;
            forecast::tell_time(seconds..=seconds, &self.bots, self.time, observer);
        }
        budget
    }
}

fn usual_budget(Conditions { game, format, .. }: &Conditions, strategy: &Entrant) -> u64 {
    let rounds = u64::from(format.usual_match());
    let usual = match strategy.program() {
        Some(_) => BOT_MOVES / (rounds + START_MOVES),
        None => MOVES / rounds.max(50) / (game.shape_count() as u64).div_ceil(3),
    };
    usual.max(MIN_BUDGET)
}

fn judge_the_best(hunt: &Hunt, trial: Trial, budget: u64, deadlines: &Deadlines) -> Result<Judged> {
    let (exploiter, left, most) = if trial.is_sweep {
        (hunt.one_copy(), budget, MAX_JUDGING_A_SWEEP)
    } else {
        let best = hunt.best(budget * 6 / 10, &deadlines.learning, &deadlines.finishing)?;
        (best, budget * 4 / 10, MAX_JUDGING)
    };
    let matches = (left / exploiter.cost).min(most);
    let played = hunt.play(&exploiter, matches, hunt.range("judging", &deadlines.measuring));
    // If there was no time for any, the trial's matches are all that no choice has flattered.
    let (exploiter, played) = played.map_or((hunt.one_copy(), trial.played), |it| (exploiter, it));
    Ok(Judged {
        exploiter: exploiter.name,
        is_foreseen: trial.is_sweep && is_sweep(&played.tally),
        played,
        budget,
        stopped_early: deadlines.learning.is_cancelled(),
    })
}

/// What a few matches against one copy show.
struct Trial {
    played: Played,
    /// The copy won every round, so no search could do better.
    is_sweep: bool,
    /// The strategy's time for a match.
    match_time: Duration,
}

impl Trial {
    fn of(hunt: &Hunt, cancel: &Cancel) -> Option<Self> {
        let (copy, mut played, mut match_time) =
            (hunt.one_copy(), Played::default(), Duration::MAX);
        let is_over = |tally: &Tally| {
            tally.matches() >= 2 && (!is_sweep(tally) || tally.rounds >= SWEEP_ROUNDS)
        };
        while !is_over(&played.tally) {
            let (start, purpose) = (Instant::now(), format!("trial {}", played.tally.matches()));
            played.append(hunt.play(&copy, 1, hunt.range(&purpose, cancel))?);
            // The first match also starts any processes, so the quickest is the guide.
            match_time = match_time.min(start.elapsed() / copy.cost as u32);
        }
        let is_sweep = is_sweep(&played.tally) && hunt.settings.rank_by == Ranking::Points;
        Some(Self { played, is_sweep, match_time })
    }
}

fn is_sweep(tally: &Tally) -> bool {
    tally.rounds_won == tally.rounds && tally.forfeits == [0, 0]
}
