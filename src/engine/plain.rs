//! The plain loop: one match at a time, round by round, for any kind of side. It serves bots and
//! people, and is the reference that the vector loop is held to.

use super::noise::{self, Noise};
use super::stopwatch::Stopwatch;
use super::{Finish, MatchRecord, MoveTime, Pair};
use crate::cancel::Cancel;
use crate::dice::{Dice, Key, Rolls};
use crate::game::{Format, Game, Round, Score, Shape};
use crate::strategy::{Fault, Form, Player, Seat, Strategy};
use std::ops::DerefMut;

/// A player with its dice, for any number of matches against one opponent.
pub(crate) struct Side<'a> {
    pub(super) player: Box<dyn Player + 'a>,
    key: Key,
    pub(super) noise: Option<Noise>,
    has_process: bool,
    /// Only a bot has one.
    stopwatch: Option<Stopwatch>,
}

impl<'a> Side<'a> {
    /// The side of any player, such as a person.
    pub(crate) fn new(
        player: Box<dyn Player + 'a>,
        key: Key,
        game: &Game,
        format: &Format,
    ) -> Self {
        let noise = noise::chances(game, format.noise).map(|chances| Noise::new(chances, key));
        Self { player, key, noise, has_process: false, stopwatch: None }
    }

    pub(crate) fn of(form: &'a Form, key: Key, game: &Game, format: &Format) -> Self {
        let has_process = matches!(form, Form::Program(it) if it.has_process());
        // In a browser a bot only repeats the moves that it has made elsewhere.
        let is_timed =
            matches!(form, Form::Program(it) if it.is_timed()) && !cfg!(target_family = "wasm");
        let stopwatch = is_timed.then(Stopwatch::default);
        Self { has_process, stopwatch, ..Self::new(player_of(form, key), key, game, format) }
    }

    /// The same side for this many matches at once, if it can play them so. None of them is timed.
    pub(super) fn copies<'s>(
        &'s mut self,
        form: &'s Form,
        count: usize,
        Pair { game, format, .. }: &Pair,
    ) -> Option<Vec<Side<'s>>> {
        let key = self.key;
        let players = match form {
            Form::Program(_) => self.player.together(count)?,
            _ => (0..count).map(|_| player_of(form, key)).collect(),
        };
        Some(players.into_iter().map(|player| Side::new(player, key, game, format)).collect())
    }

    /// The time of a bot's moves since this was last called.
    pub(crate) fn take_time(&mut self) -> MoveTime {
        self.stopwatch.as_mut().map(|it| std::mem::take(&mut it.total)).unwrap_or_default()
    }

    fn begin(&mut self, game: &Game, format: Format, index: u64, faces_process: bool) {
        self.player.begin(&Seat { game, format, key: self.key, index, faces_process });
        if let Some(noise) = &mut self.noise {
            noise.begin(index);
        }
        self.stopwatch.iter_mut().for_each(Stopwatch::begin);
    }

    /// A process that is read only after another bot may have answered long before, so that move
    /// of it is not timed.
    fn ask_timed(&mut self, last: Round, is_behind_bot: bool) {
        match self.stopwatch.as_mut().filter(|_| !(self.has_process && is_behind_bot)) {
            Some(stopwatch) => stopwatch.ask(|| self.player.ask(last)),
            None => self.player.ask(last),
        }
    }

    fn answer_timed(&mut self) -> Result<Shape, Fault> {
        match &mut self.stopwatch {
            Some(stopwatch) => stopwatch.answer(|| self.player.answer()),
            None => self.player.answer(),
        }
    }

    #[inline(always)]
    fn shape(&mut self, game: &Game, is_timed: bool) -> Result<Shape, Fault> {
        let chosen = if is_timed { self.answer_timed() } else { self.player.answer() }?;
        if chosen.index() >= game.shape_count() {
            return Err(Fault::no_such_shape(chosen, game));
        }
        Ok(self.noise.as_mut().map_or(chosen, |noise| noise.apply(game, chosen)))
    }
}

/// A player for any form of strategy. Its seats must have this key.
pub(crate) fn player_of(form: &Form, key: Key) -> Box<dyn Player + '_> {
    match form {
        Form::Program(program) => program.player(),
        _ => Box::new(InProcess {
            form,
            rolls: form.die().map(|die| Rolls::new(key, die)),
            state: None,
        }),
    }
}

/// A strategy in this process, as a player.
struct InProcess<'a> {
    form: &'a Form,
    rolls: Option<Rolls>,
    state: Option<(Box<dyn Strategy>, Dice)>,
}

impl Player for InProcess<'_> {
    fn begin(&mut self, seat: &Seat) {
        // Dropped first, as it may be large.
        self.state = None;
        let strategy = self.form.start(seat.game, &seat.format);
        self.state = strategy.map(|strategy| (strategy, seat.dice()));
        if let Some(rolls) = &mut self.rolls {
            rolls.begin(seat.index);
        }
    }

    fn ask(&mut self, last: Round) {
        self.state.as_mut().expect("a match has begun").0.observe(last);
    }

    fn answer(&mut self) -> Result<Shape, Fault> {
        let (strategy, dice) = self.state.as_mut().expect("a match has begun");
        if let Some(rolls) = &mut self.rolls {
            dice.deal(rolls.next_roll());
        }
        Ok(strategy.choose(dice))
    }
}

/// A match in play: an iterator over its rounds, as the first side sees them. `S` borrows or
/// owns the two sides.
pub(crate) struct Match<'m, S> {
    game: &'m Game,
    /// With any hidden length as its cap.
    format: Format,
    sides: S,
    score: Score,
    finish: Option<Finish>,
    /// Whether either side has a stopwatch.
    is_timed: bool,
    /// Two bots think at once, so they take turns at being read first.
    takes_turns: bool,
}

impl<'m, 'a, S: DerefMut<Target = [Side<'a>; 2]>> Match<'m, S> {
    /// The format's first target is the first side's.
    pub(crate) fn begin(game: &'m Game, format: Format, mut sides: S, index: u64) -> Self {
        let [first, second] = &mut *sides;
        first.begin(game, format, index, second.has_process);
        second.begin(game, format.exchanged_if(true), index, first.has_process);
        let format = format.cut_short(|| Key::for_lengths([first.key, second.key]).uniform(index));
        let are_bots = first.stopwatch.is_some() && second.stopwatch.is_some();
        let takes_turns = are_bots && (first.has_process || second.has_process);
        let is_timed = first.stopwatch.is_some() || second.stopwatch.is_some();
        Self { game, format, sides, score: Score::default(), finish: None, is_timed, takes_turns }
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }

    pub(crate) fn is_over(&self) -> bool {
        self.finish.is_some()
    }

    pub(crate) fn ending(&self) -> Option<&Finish> {
        self.finish.as_ref()
    }

    /// Plays any rounds that are left.
    pub(crate) fn finish(mut self) -> Finish {
        loop {
            if let Some(finish) = self.finish {
                return finish;
            }
            self.next();
        }
    }

    /// Like [`Self::finish`], but `None` if cancelled: that may kill a bot, which must not forfeit.
    pub(crate) fn finish_unless(
        mut self,
        cancel: &Cancel,
        mut watch: impl FnMut(Round),
    ) -> Option<Finish> {
        while !cancel.is_cancelled() {
            if self.is_over() {
                return self.finish;
            }
            self.next().into_iter().for_each(&mut watch);
        }
        None
    }

    /// Waits for one side's next shape, and applies any noise. It is called once a round.
    pub(crate) fn shape_of(&mut self, side: usize) -> Result<Shape, Fault> {
        self.sides[side].shape(self.game, self.is_timed)
    }

    /// Plays a round with what [`Self::shape_of`] gave for each side. `None` if either forfeits.
    pub(crate) fn play(
        &mut self,
        first: Result<Shape, Fault>,
        second: Result<Shape, Fault>,
    ) -> Option<Round> {
        self.settle(first, second, self.is_timed)
    }

    /// `is_timed` is an argument, so that the loop for built-ins is compiled without any timing.
    #[inline(always)]
    fn settle(
        &mut self,
        first: Result<Shape, Fault>,
        second: Result<Shape, Fault>,
        is_timed: bool,
    ) -> Option<Round> {
        let round = match (first, second) {
            (Ok(mine), Ok(theirs)) => Round { mine, theirs },
            (mine, theirs) => {
                let faults = [mine.err(), theirs.err()];
                self.end(None, Finish::by_forfeit(self.game, &self.format, self.score, faults));
                return None;
            }
        };
        self.score.add(self.game.payoffs(round));
        if let Some(outcome) = self.format.outcome(&self.score) {
            let (record, rounds) = (MatchRecord::new(self.score, outcome), self.score.rounds);
            self.end(Some(round), Finish { record, faults: [None, None], rounds_played: rounds });
        } else if is_timed {
            self.ask_timed(round);
        } else {
            self.sides[0].player.ask(round);
            self.sides[1].player.ask(round.flipped());
        }
        Some(round)
    }

    #[inline(never)]
    fn play_timed(&mut self) -> Option<Round> {
        let (first, second) = if self.reads_second_side_first() {
            let second = self.shape_of(1);
            (self.shape_of(0), second)
        } else {
            (self.shape_of(0), self.shape_of(1))
        };
        self.play(first, second)
    }

    fn ask_timed(&mut self, last: Round) {
        // The side that is read first is asked last, so that its time is all its own.
        if self.takes_turns && !self.reads_second_side_first() {
            self.sides[1].ask_timed(last.flipped(), true);
            self.sides[0].ask_timed(last, false);
        } else {
            self.sides[0].ask_timed(last, self.takes_turns);
            self.sides[1].ask_timed(last.flipped(), false);
        }
    }

    /// Turns follow the Thue-Morse sequence, which has no period for a bot's slow moves to hide in.
    fn reads_second_side_first(&self) -> bool {
        self.takes_turns && self.score.rounds.count_ones() % 2 == 1
    }

    fn end(&mut self, last: Option<Round>, finish: Finish) {
        self.sides[0].player.end(last);
        self.sides[1].player.end(last.map(Round::flipped));
        self.finish = Some(finish);
    }
}

impl<'a, S: DerefMut<Target = [Side<'a>; 2]>> Iterator for Match<'_, S> {
    type Item = Round;

    #[inline]
    fn next(&mut self) -> Option<Round> {
        if self.is_over() {
            return None;
        }
        if self.is_timed {
            return self.play_timed();
        }
        let [first, second] = &mut *self.sides;
        let (first, second) = (first.shape(self.game, false), second.shape(self.game, false));
        self.settle(first, second, false)
    }
}
