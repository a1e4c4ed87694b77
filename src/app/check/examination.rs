//! Plays one strategy against a few built-ins, and records what a check reports.

use crate::bot_settings::Convention;
use crate::cancel::Cancel;
use crate::engine::Tally;
use crate::error::Result;
use crate::game::Round;
use crate::message::with_flags;
use crate::report::checkup::{Findings, Outcomes, Payoffs};
use crate::report::cooperation::Cooperation;
use crate::report::dry_run::DryRun;
use crate::report::failure::Failure;
use crate::report::pass_mark::Mark;
use crate::strategy::{Entrant, FREECODECAMP, Platform, Program, registry};
use crate::tournament::Conditions;
use std::time::Duration;
use web_time::Instant;

const OPPONENTS: [&str; 4] = ["random", "copy", "frequency", "clever"];
const IN_A_DILEMMA: [&str; 4] = ["random", "cooperator", "defector", "tit-for-tat"];
const ROUNDS_EACH: u32 = 500;

pub(super) struct Examination<'a> {
    conditions: &'a Conditions,
    /// Once it is cancelled, matches are left unplayed and the findings mean nothing.
    cancel: &'a Cancel,
    matches: u64,
    opponents: Vec<Entrant>,
    found: Findings,
}

impl<'a> Examination<'a> {
    pub fn new(
        conditions: &'a Conditions,
        matches: Option<u64>,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let Conditions { ref game, format, .. } = *conditions;
        let mut opponents = Vec::new();
        for name in if game.cooperation().is_some() { IN_A_DILEMMA } else { OPPONENTS } {
            opponents.extend(registry::entrants(name, game)?.into_iter().flatten());
        }
        let matches = matches.unwrap_or(ROUNDS_EACH.div_ceil(format.usual_match()).min(20).into());
        let found = Findings { format, ..Findings::default() };
        Ok(Self { conditions, cancel, matches, opponents, found })
    }

    /// Stops at the first fault. `load` gives a fresh copy of the strategy, and its argument forces
    /// the reuse of processes. `is_native` says that the format is that of the bot's platform.
    pub fn run(mut self, load: impl Fn(bool) -> Entrant, is_native: bool) -> Result<Findings> {
        let entrant = load(false);
        let first_match = self.play_all(&entrant);
        let first_match =
            first_match.and_then(|rounds| self.play_freecodecamp_test(&entrant).map(|()| rounds));
        let (program, found) = (entrant.program(), &mut self.found);
        let profile = program.map(Program::profile).unwrap_or_default();
        (found.name, found.spec) = (entrant.name.clone(), entrant.spec.clone());
        if let Some(file) = entrant.file.clone() {
            (found.file, found.unsettled) = (Some(file.name), file.unsettled);
        }
        (found.convention, found.entry_point) = (profile.convention, profile.entry_point);
        found.self_contained = profile.is_self_contained.filter(|_| first_match.is_ok());
        found.parameters = self.conditions.parameters_of(&entrant);
        found.is_python = program.is_some_and(|it| it.provenance().interpreter.is_some());
        (found.remarks, found.prints) = (profile.remarks, profile.prints);
        found.notes = program.map(Program::notes).unwrap_or_default();
        found.home_options =
            entrant.platform.filter(|_| is_native).map(Platform::options).map(with_flags);
        match first_match {
            Err(failure) => self.found.fault = Some(*failure),
            Ok(first_match) => {
                let is_same = |entrant: &Entrant| {
                    self.play(entrant, &self.opponents[0], 0).rounds == first_match
                };
                let repeatable = is_same(&entrant);
                let remembers = match entrant.program() {
                    Some(_) if !repeatable => is_same(&load(false)),
                    Some(_) if profile.convention == Some(Convention::Protocol.name()) => {
                        let reused = load(true);
                        let trial = reused.program().map(|bot| self.conditions.try_out("", bot));
                        trial.is_some_and(|trial| trial.is_ok())
                            && !(is_same(&reused) && is_same(&reused))
                    }
                    _ => false,
                };
                self.found.remembers_matches = Some(remembers);
                (self.found.repeatable, self.found.works) = (Some(repeatable), true);
            }
        }
        entrant.verify().map(|()| self.found)
    }

    /// Adds all that [`Self::run`] may play to a dry run.
    pub fn count(&self, entrant: &Entrant, count: &mut DryRun) {
        let add = |opponent, matches| (self.conditions.pair([entrant, opponent]), matches);
        let course = self.freecodecamp_opponents(entrant);
        let pairs = self.opponents.iter().map(|opponent| add(opponent, self.matches));
        for (pair, matches) in pairs.chain(course.iter().map(|opponent| add(opponent, 1))) {
            count.add_pair(&pair, matches);
        }
        // The first match is repeated, once more by a fresh copy or twice by a reused process, and
        // it is loaded once for its parameters.
        let convention = entrant.program().and_then(|program| program.profile().convention);
        let is_reused = u64::from(convention == Some(Convention::Protocol.name()));
        count.add_trials(entrant, self.conditions, 1 + is_reused, 3 + 2 * is_reused);
    }

    /// Plays every opponent, and returns the rounds of the first match.
    fn play_all(&mut self, entrant: &Entrant) -> Result<Vec<Round>, Box<Failure>> {
        let game = &self.conditions.game;
        if let Some(program) = entrant.program() {
            let tried = self.conditions.try_out(entrant.name(), program);
            tried.map_err(|fault| Failure::at_start(entrant.name(), fault))?;
        }
        let (mut first_match, mut moves, mut time) = (None, 0, Duration::ZERO);
        for opponent in &self.opponents {
            let mut tally = Tally::default();
            for index in 0..self.matches {
                let played = self.play(entrant, opponent, index);
                let found = &mut self.found;
                found.legal_moves += played.rounds.len() as u64;
                (moves, time) = (moves + played.rounds.len().saturating_sub(1), time + played.time);
                if moves > 0 {
                    found.mean_move_seconds = Some(time.as_secs_f64() / moves as f64);
                    let before = found.slowest_move_seconds.unwrap_or_default();
                    found.slowest_move_seconds = Some(before.max(played.slowest.as_secs_f64()));
                }
                played.failure.map_or(Ok(()), Err)?;
                match game.cooperation() {
                    Some([cooperate, _]) => {
                        (found.cooperation.get_or_insert_with(Cooperation::new))
                            .add_match(&played.rounds, cooperate)
                    }
                    None => found.habits.add_match(game, &played.rounds),
                }
                tally += played.tally;
                first_match.get_or_insert(played.rounds);
            }
            let Tally { wins, draws, losses, rounds_won, rounds_lost, .. } = tally;
            let opponent = opponent.name.clone();
            self.found.results.push(Outcomes {
                opponent,
                wins,
                draws,
                losses,
                rounds_won,
                rounds_lost,
                payoffs: game.is_general().then(|| Payoffs {
                    payoff_per_round: tally.score() / tally.rounds as f64,
                    opponent_payoff_per_round: tally.opponent_score() / tally.rounds as f64,
                }),
            });
        }
        Ok(first_match.unwrap_or_default())
    }

    /// None, but for a freeCodeCamp bot in that course's format.
    fn freecodecamp_opponents(&self, entrant: &Entrant) -> Vec<Entrant> {
        let Conditions { ref game, format, .. } = *self.conditions;
        if entrant.platform != Some(Platform::Freecodecamp)
            || format != Platform::Freecodecamp.format()
            || game.is_general()
        {
            return Vec::new();
        }
        registry::entrants(FREECODECAMP, game).into_iter().flatten().flatten().collect()
    }

    /// That course's own test, a match against each of its opponents.
    fn play_freecodecamp_test(&mut self, entrant: &Entrant) -> Result<(), Box<Failure>> {
        for opponent in self.freecodecamp_opponents(entrant) {
            let TimedMatch { tally, failure, .. } = self.play(entrant, &opponent, 0);
            failure.map_or(Ok(()), Err)?;
            self.found.pass_mark.push(Mark::new(
                opponent.name,
                tally.rounds_won,
                tally.rounds_lost,
            ));
        }
        Ok(())
    }

    /// The same match as in a tournament with these settings, so that `match` can replay it.
    fn play(&self, entrant: &Entrant, opponent: &Entrant, index: u64) -> TimedMatch {
        if self.cancel.is_cancelled() {
            return TimedMatch::default();
        }
        let pair = self.conditions.pair([entrant, opponent]);
        let mut sides = pair.sides();
        let mut in_play = pair.begin(&mut sides, index);
        let (mut rounds, mut time, mut slowest) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        rounds.extend(in_play.next());
        let mut asked = Instant::now();
        for round in &mut in_play {
            let took = std::mem::replace(&mut asked, Instant::now()).elapsed();
            (time, slowest) = (time + took, slowest.max(took));
            rounds.push(round);
            if self.cancel.is_cancelled() {
                return TimedMatch::default();
            }
        }
        let finish = in_play.finish();
        let tally = Tally::of(&pair.format_of(index), &finish);
        let [fault, _] = finish.faults;
        let (names, round) = ([entrant.name(), opponent.name()], rounds.len() as u32 + 1);
        let failure = fault.map(|fault| Failure::new(names, index, round, fault).into());
        TimedMatch { rounds, tally, failure, time, slowest }
    }
}

#[derive(Default)]
struct TimedMatch {
    rounds: Vec<Round>,
    tally: Tally,
    failure: Option<Box<Failure>>,
    time: Duration,
    slowest: Duration,
}
