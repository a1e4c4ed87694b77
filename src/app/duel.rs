//! One match on the plain loop, round by round, in which people can take part.

use super::entering::probe;
use super::stored_match::StoredMatch;
use crate::bot::{self, Echo};
use crate::cancel::Cancel;
use crate::dice::Key;
use crate::engine::{Finish, Match, Side};
use crate::error::{Result, ensure};
use crate::game::{Round, Score, Shape};
use crate::observer::{Event, Observer};
use crate::report::prints::Prints;
use crate::report::replay::{HUMAN, Replay};
use crate::strategy::{Entrant, Fault, FaultKind, Player, Seat};
use crate::tournament::spec::Scope;
use crate::tournament::{Conditions, Role, Roster, Settings};
use std::cell::Cell;

/// Bounds the memory of an uncapped match.
const MAX_ROUNDS_KEPT: usize = 10_000_000;

pub(crate) struct Duel {
    /// The first of the format's targets is the first side's.
    pub settings: Settings,
    pub index: u64,
    /// What each side prints, if it was resolved with that echo. Two bots can have one file name.
    pub(super) echoes: [Echo; 2],
    /// What a run has of this match, if it is a replay with a bot.
    pub(super) stored: Option<StoredMatch>,
    /// Its rounds and its end, if they are only to be shown, because the bots do not repeat them.
    pub(super) recording: Option<(Vec<Round>, Finish)>,
    /// `None` for a person.
    entrants: [Option<Entrant>; 2],
}

/// Whoever watches a duel, or plays in it. Rounds and scores are the first side's.
pub(crate) trait Audience {
    /// Whether to play another round.
    fn stays(&self, _score: &Score) -> bool {
        true
    }

    /// The shape of a side that is a person, unless they leave.
    fn choose(&self, _side: usize) -> Option<Shape> {
        None
    }

    /// `score` is that after the round.
    fn watch(&self, _round: Round, _score: &Score) {}
}

/// Nobody.
impl Audience for () {}

impl Duel {
    /// Each side is a person until a strategy takes its seat.
    pub(crate) fn new(conditions: Conditions, bots: bot::Setup, index: u64) -> Self {
        Self {
            settings: Settings { bots, ..Settings::new(conditions) },
            index,
            echoes: Default::default(),
            stored: None,
            recording: None,
            entrants: [None, None],
        }
    }

    /// Gives a side to the strategy that a SPEC names, unless that is a person.
    pub(crate) fn seat(
        &mut self,
        side: usize,
        spec: &str,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<()> {
        if spec.eq_ignore_ascii_case(HUMAN) {
            return Ok(());
        }
        let scope = Scope::new(&self.settings.conditions.game, &self.settings.bots);
        let entrant = scope.telling(observer).resolve_one(spec)?;
        // A bot that is seated already was confined before this rival was known.
        let other = self.entrants[1 - side].as_ref().filter(|other| other.program().is_some());
        if let Some(other) = other.map(|it| scope.member(&it.name, &it.spec, false)).transpose()? {
            self.seat_entrant(1 - side, other, &(), cancel)?;
        }
        self.seat_entrant(side, entrant, observer, cancel)
    }

    /// Tries a bot first, so that one that cannot start is an error and not a forfeit.
    pub(super) fn seat_entrant(
        &mut self,
        side: usize,
        entrant: Entrant,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<()> {
        let mut roster = Roster::default();
        roster.add(entrant.clone(), Role::Entrant, false)?;
        probe(&mut roster, &self.settings, observer, cancel)?;
        self.entrants[side] = Some(entrant);
        Ok(())
    }

    /// The names that the dice are keyed on. A person's own name changes nothing.
    pub(crate) fn names(&self) -> [&str; 2] {
        self.entrants.each_ref().map(|it| it.as_ref().map_or(HUMAN, Entrant::name))
    }

    pub(crate) fn people(&self) -> [bool; 2] {
        self.entrants.each_ref().map(Option::is_none)
    }

    pub(crate) fn play(
        &self,
        audience: &dyn Audience,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Replay> {
        if let Some((rounds, finish)) = &self.recording {
            return Ok(self.show(rounds, finish, audience));
        }
        let Conditions { game, format, .. } = &self.settings.conditions;
        let mut prints = Prints::default();
        let mut pass_on_prints = |round: usize| {
            for (side, echo) in self.echoes.iter().enumerate() {
                for line in echo.take() {
                    prints.add(round, side, &line);
                    observer.observe(Event::Print { bot: self.names()[side].into(), line });
                }
            }
        };
        // Sides answer in order, so a computer goes first: it has moved before the person is asked.
        let (exchanged, left) = (self.people() == [true, false], Cell::new(false));
        let mut sides = [exchanged, !exchanged].map(|it| self.side(it.into(), audience, &left));
        let mut playing =
            Match::begin(game, format.exchanged_if(exchanged), &mut sides, self.index);
        let (mut rounds, mut score) = (Vec::new(), Score::default());
        while !playing.is_over() {
            if !audience.stays(&score) {
                left.set(true);
                break;
            }
            let round = playing.next();
            pass_on_prints(rounds.len() + 1);
            cancel.check()?;
            let Some(round) = round.map(|it| if exchanged { it.flipped() } else { it }) else {
                break;
            };
            ensure!(
                rounds.len() < MAX_ROUNDS_KEPT,
                "only 10,000,000 rounds of a match can be shown"
            );
            rounds.push(round);
            score.add(game.gain(round));
            audience.watch(round, &score);
        }
        let finish = (!left.get()).then(|| playing.finish());
        // A bot may print as it exits.
        drop(sides);
        pass_on_prints(rounds.len() + 1);
        self.entrants.iter().flatten().try_for_each(Entrant::verify)?;
        let finish = if exchanged { finish.map(flipped) } else { finish };
        let stored = self.stored.as_ref().zip(finish.as_ref());
        let differs = stored.is_some_and(|(stored, finish)| !stored.agrees_with(&rounds, finish));
        let mut replay =
            Replay::new(&self.settings.conditions, self.names(), self.index, rounds, finish);
        (replay.prints, replay.differs_from_run) = (prints, differs);
        replay.format_reason.clone_from(&self.settings.output.format_reason);
        Ok(replay)
    }

    fn show(&self, rounds: &[Round], finish: &Finish, audience: &dyn Audience) -> Replay {
        let (conditions, mut score) = (&self.settings.conditions, Score::default());
        let mut shown = Vec::new();
        for &round in rounds {
            if !audience.stays(&score) {
                break;
            }
            shown.push(round);
            score.add(conditions.game.gain(round));
            audience.watch(round, &score);
        }
        let finish = (shown.len() == rounds.len()).then(|| finish.clone());
        Replay::new(conditions, self.names(), self.index, shown, finish)
    }

    fn side<'s>(
        &'s self,
        side: usize,
        audience: &'s dyn Audience,
        left: &'s Cell<bool>,
    ) -> Side<'s> {
        let Conditions { game, format, seed } = &self.settings.conditions;
        let key = Key::for_pair(*seed, self.names())[side];
        match &self.entrants[side] {
            Some(entrant) => Side::of(&entrant.form, key, game, format),
            None => Side::new(Box::new(Person { audience, side, left }), key, game, format),
        }
    }
}

struct Person<'a> {
    audience: &'a dyn Audience,
    side: usize,
    left: &'a Cell<bool>,
}

impl Player for Person<'_> {
    fn begin(&mut self, _: &Seat) {}

    fn ask(&mut self, _: Round) {}

    fn answer(&mut self) -> Result<Shape, Fault> {
        self.audience.choose(self.side).ok_or_else(|| {
            self.left.set(true);
            Fault::new(FaultKind::Skipped, "left the match")
        })
    }
}

fn flipped(Finish { record, faults: [first, second], rounds_played }: Finish) -> Finish {
    Finish { record: record.flipped(), faults: [second, first], rounds_played }
}
