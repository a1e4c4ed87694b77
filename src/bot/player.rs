//! One side of a pair, played by a bot's process.

use super::dialect::{Dialect, Reply};
use super::launch::Instance;
use super::memo::lock;
use super::pool::Loan;
use super::process::{Allowance, NoAnswer, stop_if_shut_down};
use super::shared::Bot;
use super::turn::Turn;
use super::{Limits, blame, together};
use crate::game::{Round, Shape};
use crate::strategy::{Fault, FaultKind, Noisy, Player, Seat};
use std::sync::atomic::Ordering;
use std::time::Duration;

/// The host, and its fork for the match.
const HOST_PROCESSES: usize = 2;

pub(super) struct BotPlayer<'a> {
    pub bot: &'a Bot,
    pub limits: Limits,
    echo: bool,
    loan: Option<Loan>,
    /// `None` after a fault that may have left the process in any state.
    pub instance: Option<Instance>,
    /// `None` between matches.
    turn: Option<Turn>,
    /// The last message to it and the last line from it, whose memory is reused.
    pub request: Vec<u8>,
    pub reply: Vec<u8>,
}

impl<'a> BotPlayer<'a> {
    pub fn new(bot: &'a Bot, echo: bool) -> Self {
        let limits = *lock(&bot.limits);
        let (request, reply) = Default::default();
        Self { bot, limits, echo, loan: None, instance: None, turn: None, request, reply }
    }

    pub fn forgo_overage(&mut self) {
        self.turn.iter_mut().for_each(|turn| turn.overage = Duration::ZERO);
    }

    /// Ends the process, and tells whether it had written more than was asked for.
    pub fn has_unread_output(&mut self) -> bool {
        self.instance.take().is_some_and(|instance| instance.process.has_unread_output())
    }

    /// Whether it writes more output just after an answer.
    pub fn writes_after_answer(&mut self) -> bool {
        self.instance.as_mut().is_some_and(|it| it.process.writes_within(Duration::from_millis(10)))
    }

    /// Starts a match, and asks for its first move.
    fn announce_match(&mut self) {
        let (bot, start_error) = (self.bot, self.find_process().err());
        let turn = self.turn.as_mut().expect("a match has begun");
        (turn.played, turn.start_error) = (0, start_error);
        let Some(instance) = &mut self.instance else { return };
        let forks = bot.ready().is_ok_and(|ready| ready.launch.forks);
        turn.loading = bot.recipe.dialect.is_hosted() || forks || !instance.used;
        turn.affinity = instance.pin(&bot.setup);
        instance.process.log.echo = bot.setup.echo.clone().filter(|_| self.echo);
        self.request.clear();
        bot.recipe.dialect.new_matches(&[(turn.seed, turn.format)], &mut self.request);
        instance.process.start_clock();
        instance.process.send(&self.request);
    }

    pub fn find_process(&mut self) -> Result<(), String> {
        let ready = self.bot.ready()?;
        if self.loan.is_none() {
            let (loan, idle) = Loan::take(ready);
            (self.loan, self.instance) = (Some(loan), idle);
        }
        self.instance.take_if(|Instance { process, scratch, .. }| {
            if process.is_out_of_sync() {
                return true;
            }
            process.log.finish();
            if self.bot.recipe.dialect.is_hosted() || ready.launch.forks {
                process.meter.most_processes > HOST_PROCESSES
                    || scratch.reset(&ready.launch.beside).is_err()
            } else {
                // Only a new process is sure to remember nothing of the matches before.
                !self.bot.setup.settings.reuse_processes
                    || self.bot.writes_unasked.load(Ordering::Relaxed)
            }
        });
        if self.instance.is_none() {
            let started = ready.launch.start(&ready.workspace, &ready.setup);
            let started = started.inspect_err(|error| self.bot.note_any_shortage(error));
            let instance = started.map_err(|error| blame::not_started(&ready.launch, &error))?;
            self.instance.insert(instance).process.send(ready.greeting.as_bytes());
        }
        Ok(())
    }

    /// Tells the bot that the match is over, and keeps what it printed.
    pub fn announce_end(&mut self, last: Option<Round>) {
        self.collect_inputs();
        let Some(instance) = &mut self.instance else { return };
        instance.process.take_prints();
        self.request.clear();
        self.bot.recipe.dialect.end(last, &mut self.request);
        instance.process.send(&self.request);
        instance.used = true;
        let prints = instance.process.log.finish();
        if !prints.is_empty() {
            lock(&self.bot.profile).prints = prints;
        }
    }

    fn collect_inputs(&mut self) {
        if let (Some(instance), Some(inputs)) = (&mut self.instance, &self.bot.recipe.inputs) {
            instance.scratch.read_records(|record| inputs.record(record));
        }
    }

    /// Ends the match with this fault. The process is ended too, unless it is `intact`.
    fn fail(&mut self, fault: Fault, intact: bool) -> Fault {
        stop_if_shut_down();
        self.turn = None;
        self.collect_inputs();
        let Some(instance) = &mut self.instance else { return fault };
        let mut fault = blame::with_log(fault, instance);
        if let (Ok(ready), true) = (self.bot.ready(), self.bot.setup.confines()) {
            fault = blame::with_denial(fault, &ready.launch);
        }
        if self.bot.setup.denies_network() {
            fault = blame::with_lack_of_network(fault);
        }
        // After an illegal answer, the host waits to hear whether it is to ask again.
        self.request.clear();
        self.bot.recipe.dialect.end(None, &mut self.request);
        instance.process.send(&self.request);
        self.instance.take_if(|_| !intact);
        fault
    }
}

impl Player for BotPlayer<'_> {
    fn begin(&mut self, seat: &Seat) {
        // A match that was abandoned has left an answer on its way.
        self.instance.take_if(|_| self.turn.is_some());
        self.turn = Some(Turn::new(seat, &self.bot.recipe.dialect, &self.limits));
        self.announce_match();
    }

    fn ask(&mut self, last: Round) {
        let (Some(turn), Some(instance)) = (&mut self.turn, &mut self.instance) else { return };
        if turn.is_due_a_restart() {
            self.announce_end(Some(last));
            return self.announce_match();
        }
        self.request.clear();
        self.bot.recipe.dialect.rounds([Some(last)], &mut self.request);
        instance.process.start_clock();
        instance.process.send(&self.request);
    }

    fn answer(&mut self) -> Result<Shape, Fault> {
        let Bot { recipe, setup, game, .. } = self.bot;
        let (limits, mut retries) = (self.limits, 0);
        loop {
            let turn = self.turn.as_mut().expect("a match has begun");
            let Some(Instance { process, used, .. }) = &mut self.instance else {
                let fault =
                    Fault::new(FaultKind::Crash, turn.start_error.take().unwrap_or_default());
                return Err(self.fail(fault, false));
            };
            let reply =
                match process.read_line(&mut self.reply, turn.allowance(&limits), &setup.cancel) {
                    Ok(()) => recipe.dialect.read(&self.reply, game),
                    // It exited after its last match, which is no fault in this one.
                    Err(NoAnswer::Ended(_)) if *used && turn.played == 0 => {
                        self.instance = None;
                        self.announce_match();
                        continue;
                    }
                    Err(cause) => Err(blame::fault(cause, &limits, turn.loading)),
                };
            match reply {
                Ok(Reply::Move(shape)) => {
                    turn.charge(process.meter.spent(), &limits);
                    turn.affinity.take_if(|affinity| !affinity.stays_pinned(process, turn.played));
                    if process.log.echo.is_some() && !recipe.dialect.is_hosted() {
                        process.await_prints();
                    }
                    process.log.show();
                    return Ok(shape);
                }
                Ok(Reply::Loaded(entry_point)) if turn.loading => {
                    turn.loading = false;
                    process.start_clock();
                    lock(&self.bot.profile).entry_point =
                        Some(entry_point).filter(|it| !it.is_empty());
                }
                Ok(Reply::Dice) => process.send(&turn.lend_words()),
                Ok(Reply::Failed(fault)) | Err(fault)
                    if fault.kind == FaultKind::Illegal && retries < limits.retries =>
                {
                    retries += 1;
                    turn.charge(process.meter.spent(), &limits);
                    process.start_clock();
                    process.send(&recipe.dialect.again(&self.request));
                }
                Ok(Reply::Failed(fault)) => return Err(self.fail(fault, true)),
                Ok(news) => self.bot.take_note(news),
                Err(fault) => return Err(self.fail(fault, false)),
            }
        }
    }

    fn end(&mut self, last: Option<Round>) {
        if self.turn.take().is_some() {
            self.announce_end(last);
        }
    }

    fn name_in_library(&self) -> Option<&str> {
        let Dialect::Host { choice, .. } = &self.bot.recipe.dialect else { return None };
        // Only Axelrod and OpenSpiel give a choice, and no game suits both.
        (!choice.is_empty()).then_some(choice)
    }

    fn play_both(&mut self, rival: &str, seats: [Seat; 2], noise: &[Noisy]) -> Option<Vec<Round>> {
        let Bot { recipe, setup, game, .. } = self.bot;
        let dialect = &recipe.dialect;
        if dialect.restart_every(&seats[0].format).is_some_and(|it| noise.len() > it as usize) {
            return None;
        }
        let (limits, mut rounds) = (self.limits, Vec::new());
        self.find_process().ok()?;
        // Unless it answers in full or gives up, it may be in any state, and is dropped.
        let mut instance = self.instance.take()?;
        let seeds = seats.map(|seat| Turn::new(&seat, dialect, &limits).seed);
        instance.process.send(&dialect.both(rival, seeds, &seats[0].format, noise));
        let time = Duration::from_secs_f64(limits.to_start());
        instance.process.meter.is_lenient = true;
        while rounds.len() < noise.len() {
            instance.process.start_clock();
            let allowed = Allowance { time, megabytes: limits.bot_memory };
            instance.process.read_line(&mut self.reply, allowed, &setup.cancel).ok()?;
            match dialect.read(&self.reply, game).ok()? {
                Reply::Rounds(more) => rounds.extend(more),
                Reply::Failed(_) => break,
                _ => {}
            }
        }
        instance.process.meter.is_lenient = false;
        self.instance = Some(Instance { used: true, ..instance });
        (rounds.len() == noise.len()).then_some(rounds)
    }

    fn together(&mut self, count: usize) -> Option<Vec<Box<dyn Player + '_>>> {
        let Bot { is_self_contained, has_failed_together, .. } = self.bot;
        let can = is_self_contained.load(Ordering::Relaxed)
            && !has_failed_together.load(Ordering::Relaxed)
            && !self.echo;
        can.then(|| together::players(self, count))
    }

    fn process_ids(&self) -> Vec<u32> {
        self.instance.iter().flat_map(|instance| instance.process.ids()).collect()
    }
}

impl Drop for BotPlayer<'_> {
    fn drop(&mut self) {
        // Somebody is watching, and a program may print at `end` or as it exits.
        if self.echo && !self.bot.recipe.dialect.is_hosted() {
            self.has_unread_output();
        }
        if let (Some(loan), Some(instance), None) =
            (self.loan.take(), self.instance.take(), &self.turn)
            && let Ok(ready) = self.bot.ready()
        {
            loan.give_back(ready, instance);
        }
    }
}
