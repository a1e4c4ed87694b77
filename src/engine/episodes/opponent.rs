//! One opponent, in all the matches that it is playing.

use crate::dice::{Dice, Key};
use crate::game::{Format, Game, Round, Shape};
use crate::strategy::{Entrant, Fault, Form, Lockstep, Player, Program, Seat, Step};
use std::collections::BTreeMap;

/// Each match takes a slot, which is reused after the match ends.
pub(super) struct Opponent<'a> {
    pub name: &'a str,
    key: Key,
    states: States<'a>,
    slots: Vec<Slot>,
    /// The slots that are in their first round, and those in a later one. They are listed again
    /// only once a slot has changed.
    live: [Vec<u16>; 2],
    has_changed: bool,
    free: Vec<u16>,
    /// Its own shape in each slot's last round, and the caller's.
    last: [Vec<u8>; 2],
    /// Each slot's choice. After a fault, it is a shape that the game does not have.
    chosen: Vec<u8>,
    faults: BTreeMap<u16, Fault>,
}

#[derive(Clone, Copy)]
struct Slot {
    /// Where its match is played.
    copy: u16,
    /// `None` if it is free.
    has_played: Option<bool>,
}

enum States<'a> {
    Code(Box<dyn Lockstep>, Vec<Dice>),
    Players(&'a dyn Program, Vec<Box<dyn Player + 'a>>),
}

impl<'a> Opponent<'a> {
    pub fn new(entrant: &'a Entrant, key: Key) -> Self {
        let states = match &entrant.form {
            Form::Program(program) => States::Players(&**program, Vec::new()),
            form => States::Code(form.to_code().expect("it is no program").lockstep(), Vec::new()),
        };
        let (slots, live, has_changed, free, last, chosen, faults) = Default::default();
        Self {
            name: entrant.name(),
            key,
            states,
            slots,
            live,
            has_changed,
            free,
            last,
            chosen,
            faults,
        }
    }

    /// Starts a copy's match, and returns its slot.
    pub fn begin(&mut self, copy: u16, game: &Game, format: Format, index: u64) -> u16 {
        let slot = self.free.pop().map_or(self.chosen.len(), usize::from);
        let count = self.chosen.len().max(slot + 1);
        self.last.iter_mut().chain([&mut self.chosen]).for_each(|shapes| shapes.resize(count, 0));
        let new = Slot { copy, has_played: Some(false) };
        self.slots.resize(count, new);
        (self.slots[slot], self.has_changed) = (new, true);
        match &mut self.states {
            States::Code(states, dice) => {
                states.begin_at(slot, game, &format);
                dice.resize_with(count, || Dice::for_match(self.key, 0));
                dice[slot].begin(index);
            }
            States::Players(program, players) => {
                players.resize_with(count, || program.player());
                players[slot].begin(&Seat { index, ..Seat::alone(game, format, self.key) });
            }
        }
        slot as u16
    }

    /// Each slot's choice, which after a fault is no shape of the game.
    pub fn chosen(&self) -> &[u8] {
        &self.chosen
    }

    /// Takes each copy's round, as the caller's side saw it.
    pub fn observe(&mut self, rounds: &[Option<Round>]) {
        let [mine, theirs] = &mut self.last;
        for ((slot, mine), theirs) in self.slots.iter().zip(mine).zip(theirs) {
            if let Some(round) = rounds[usize::from(slot.copy)] {
                (*mine, *theirs) = (round.theirs.index() as u8, round.mine.index() as u8);
            }
        }
        for &slot in &self.live[0] {
            (self.slots[usize::from(slot)].has_played, self.has_changed) = (Some(true), true);
        }
    }

    fn list_live(&mut self) {
        self.live.iter_mut().for_each(Vec::clear);
        for (index, slot) in self.slots.iter().enumerate() {
            if let Some(has_played) = slot.has_played {
                self.live[usize::from(has_played)].push(index as u16);
            }
        }
    }

    /// Takes a shape in every match.
    pub fn choose(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.list_live();
        }
        let ([first, later], [mine, theirs]) = (&self.live, &self.last);
        match &mut self.states {
            States::Code(states, dice) => {
                for (live, last) in [(first, None), (later, Some([&mine[..], theirs]))] {
                    states.step(Step { live, last, dice, chosen: &mut self.chosen });
                }
            }
            // All are asked before any is waited for, so that they think at once.
            States::Players(_, players) => {
                for slot in later.iter().map(|&slot| usize::from(slot)) {
                    let [mine, theirs] = [mine, theirs].map(|it| Shape::new(it[slot].into()));
                    players[slot].ask(Round { mine, theirs });
                }
                for &slot in first.iter().chain(later) {
                    let answer = players[usize::from(slot)].answer().unwrap_or_else(|fault| {
                        self.faults.insert(slot, fault);
                        Shape::new(usize::MAX)
                    });
                    self.chosen[usize::from(slot)] = answer.index() as u8;
                }
            }
        }
    }

    /// The fault behind a choice that is not a shape of the game.
    pub fn fault(&mut self, slot: u16, game: &Game) -> Fault {
        let chosen = Shape::new(self.chosen[usize::from(slot)].into());
        self.faults.remove(&slot).unwrap_or_else(|| Fault::no_such_shape(chosen, game))
    }

    pub fn end(&mut self, slot: u16, last: Option<Round>) {
        if let States::Players(_, players) = &mut self.states {
            players[usize::from(slot)].end(last);
        }
        self.release(slot);
    }

    /// If its match is unfinished, the player is reset when it begins the next.
    pub fn release(&mut self, slot: u16) {
        (self.slots[usize::from(slot)].has_played, self.has_changed) = (None, true);
        self.free.push(slot);
    }
}
