//! A bot, as the engine sees it.

use super::launch::Launch;
use super::memo::lock;
use super::player::BotPlayer;
use super::recipe::Recipe;
use super::shared::Bot;
use super::{Setup, blame, confine};
use crate::error::{Error, Result};
use crate::game::{Format, Game, Round, Shape};
use crate::message::with_flags;
use crate::strategy::{
    Entrant, Fault, FaultKind, Form, Player, Profile, Program, Provenance, Seat, Tunable,
};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

/// The most rounds that are played to time a bot.
const TRIAL_ROUNDS: u32 = 100;
/// The same for one that may use the network, and so may pay for each move.
const PAID_TRIAL_ROUNDS: u32 = 2;
const CHECKED_ROUNDS: u32 = 20;
const TRIAL_TIME: Duration = Duration::from_millis(50);

pub(super) fn entrant(recipe: Recipe, spec: &str, game: &Game, setup: &Setup) -> Result<Entrant> {
    setup.settings.limits.check()?;
    let (name, fingerprint) =
        (recipe.name.clone(), setup.variables.mix_into(recipe.fingerprint.clone()));
    recipe.inputs.iter().for_each(|inputs| setup.field.enter(&inputs.work));
    let platform = recipe.platform;
    // A library's own bots have no source of the user's to set parameters in.
    let has_source = recipe.inputs.is_some();
    let bot = Arc::new(Bot::new(recipe, game, setup));
    let tunable = has_source.then(|| bot.clone() as Arc<dyn Tunable>);
    let form = Form::Program(bot);
    Ok(Entrant { platform, tunable, ..Entrant::of(&name, spec, fingerprint, form) })
}

impl Program for Bot {
    fn player(&self) -> Box<dyn Player + '_> {
        Box::new(BotPlayer::new(self, self.setup.echo.is_some()))
    }

    fn probe(&self, seat: &Seat) -> Result<Duration, Fault> {
        self.refusal.get().cloned().map_or(Ok(()), Err)?;
        let moved = self.first_move(seat);
        self.check_arguments(moved.is_ok())?;
        let mut player = moved.map_err(|fault| self.explain(fault))?;
        let [timed, checked] = self.trial_rounds(&seat.format);
        let estimate = time_a_match(&mut player, seat, timed);
        if !self.recipe.dialect.is_hosted() && player.has_unread_output() {
            self.writes_unasked.store(true, Ordering::Relaxed);
            answers_once(&mut player, seat, checked)
                .map_err(|fault| self.refusal.get_or_init(|| self.explain(fault)).clone())?;
        }
        Ok(estimate)
    }

    fn most_moves(&self, rounds: u64) -> u64 {
        // A guessed convention may need two calls for the first move. So may a reused process that
        // ends instead of answering.
        let first_twice = self.recipe.guess.is_some() || self.setup.settings.reuse_processes;
        (rounds + u64::from(first_twice)) * u64::from(1 + self.setup.settings.limits.retries)
    }

    fn most_probe_moves(&self, format: &Format, probes: u64) -> u64 {
        let matches = self.trial_rounds(format).into_iter().filter(|&rounds| rounds > 0);
        probes * self.most_moves(1) + matches.map(|it| self.most_moves(it.into())).sum::<u64>()
    }

    fn identify(&self, stored: Option<&str>) -> Result<(), Fault> {
        let ready = self.ready().map_err(|cause| Fault::new(FaultKind::Start, cause))?;
        // Which of two interpreters runs it depends on its source, which has its own fingerprint.
        let versions = &ready.launch.software.versions;
        let version = versions.iter().find(|it| Some(it.as_str()) == stored).or(versions.first());
        self.recipe.inputs.iter().for_each(|inputs| inputs.expect(version));
        Ok(())
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = lock(&self.profile).notes.clone();
        if self.setup.settings.reuse_processes && self.writes_unasked.load(Ordering::Relaxed) {
            notes.push(format!(
                "{} writes to stdout when no move was asked for, so it is started anew for each match",
                self.recipe.name
            ));
        }
        notes.extend(self.note_on_arguments());
        notes.extend(self.recipe.inputs.as_ref().and_then(|inputs| inputs.note_on_denial()));
        notes.extend(confine::missing_protections().filter(|_| !self.setup.unconfined));
        notes
    }

    fn set_overage(&self, seconds: f64) {
        lock(&self.limits).overage = seconds;
    }

    fn profile(&self) -> Profile {
        let is_hosted_file = self.recipe.dialect.is_hosted() && self.recipe.inputs.is_some();
        let is_self_contained =
            is_hosted_file.then(|| self.is_self_contained.load(Ordering::Relaxed));
        Profile { is_self_contained, ..lock(&self.profile).clone() }
    }

    fn provenance(&self) -> Provenance {
        let mut provenance =
            self.recipe.inputs.as_ref().map(|inputs| inputs.provenance()).unwrap_or_default();
        // No run of that version had parameters.
        provenance.fingerprint_v1.take_if(|_| self.arguments.is_some());
        provenance
    }

    fn digest_of(&self, input: &str) -> Option<String> {
        self.recipe.inputs.as_ref().map(|inputs| inputs.digest(input))
    }

    fn verify(&self) -> Result<()> {
        if let Some(cause) = self.shortage.get() {
            return Err(Error::failed(format!(
                "the system has no room for another process of {}: {cause}. No bot is charged for \
                 that; free some, or try fewer [opt\0threads]",
                self.recipe.name
            )));
        }
        self.recipe.inputs.as_ref().map_or(Ok(()), |inputs| inputs.verify())
    }

    fn end_idle_processes(&self) {
        self.leave_pool();
    }
}

impl Bot {
    /// Plays a match of one round, and gives the player for more.
    pub fn first_move(&self, seat: &Seat) -> Result<BotPlayer<'_>, Fault> {
        let mut player = BotPlayer::new(self, false);
        player.begin(seat);
        let first = player.answer()?;
        player.end(Some(Round { mine: first, theirs: first }));
        Ok(player)
    }

    /// The most rounds in which a probe times it, and in which it checks that it answers once.
    fn trial_rounds(&self, format: &Format) -> [u32; 2] {
        let most = if self.setup.network { PAID_TRIAL_ROUNDS } else { TRIAL_ROUNDS };
        let timed = format.usual_match().min(most);
        [timed, if self.recipe.dialect.is_hosted() { 0 } else { timed.min(CHECKED_ROUNDS) }]
    }

    /// Improves the fault of a failed first move, which alone may be misleading.
    fn explain(&self, fault: Fault) -> Fault {
        let has_loaded = lock(&self.profile).entry_point.is_some();
        let is_wrong_convention = blame::is_wrong_convention(&fault, has_loaded);
        let mut fault = blame::cannot_start(fault);
        if let Some(guess) =
            self.recipe.guess.as_ref().filter(|it| is_wrong_convention || it.lacks_entry_point)
        {
            *lock(&self.profile) = Profile::default();
            if is_wrong_convention {
                return Fault::new(FaultKind::Start, &guess.message);
            }
            fault.detail = format!("{}. Besides, {}", fault.detail, with_flags(&guess.message));
            return fault;
        }
        let is_denied =
            [&fault.detail, &fault.log].iter().any(|it| it.contains("Permission denied"));
        if let Ok(ready) = self.ready()
            && is_denied
            && !self.setup.unconfined
        {
            let Launch { program, home, .. } = &ready.launch;
            let paths = [&*ready.workspace.root, program, home.as_ref().unwrap_or(program)];
            fault
                .detail
                .extend(confine::explain_denial(&paths).map(|it| with_flags(&format!("; {it}"))));
        }
        fault
    }
}

/// Checks that a program answers each request once. Extra output at exit is harmless, but within a
/// match it would be read as the moves of later rounds.
fn answers_once(player: &mut BotPlayer, seat: &Seat, rounds: u32) -> Result<(), Fault> {
    let mut verdict = Ok(());
    player.begin(seat);
    for round in 1..=rounds {
        // Any other fault is left for the tournament to find.
        let Ok(mine) = player.answer() else { break };
        if player.writes_after_answer() {
            let detail = "it writes more than one line for a move, so its moves would slip behind; \
                          answer each `new` and `round` of the line protocol once, and write all else to stderr";
            verdict = Err(Fault::new(FaultKind::Output, detail));
            break;
        }
        if round < rounds {
            player
                .ask(Round { mine, theirs: Shape::new(round as usize % seat.game.shape_count()) });
        }
    }
    player.has_unread_output();
    verdict
}

/// Estimates a match's time from its first rounds. Faults are left for the tournament to find.
fn time_a_match(player: &mut BotPlayer, seat: &Seat, most_rounds: u32) -> Duration {
    let usual = seat.format.usual_match();
    let start = Instant::now();
    player.begin(seat);
    let mut answer = player.answer();
    let loading = start.elapsed();
    player.forgo_overage();
    let (mut rounds, mut last) = (1, None);
    while let Ok(mine) = answer {
        let theirs = Shape::new(rounds as usize / 2 % seat.game.shape_count());
        last = Some(Round { mine, theirs });
        if rounds >= most_rounds || start.elapsed() > loading + TRIAL_TIME {
            break;
        }
        player.ask(Round { mine, theirs });
        answer = player.answer();
        rounds += 1;
    }
    let moves = start.elapsed() - loading;
    player.end(last);
    match answer {
        Ok(_) => loading + (moves / (rounds - 1).max(1)).saturating_mul(usual - 1),
        Err(_) => loading + moves,
    }
}
