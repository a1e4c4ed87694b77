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
    /// The slots that are to choose next: those in their first round, and the rest.
    due: [Vec<u16>; 2],
    free: Vec<u16>,
    /// Its own shape in each slot's last round, and the caller's.
    last: [Vec<u8>; 2],
    /// Each slot's choice. After a fault, it is a shape that the game does not have.
    chosen: Vec<u8>,
    faults: BTreeMap<u16, Fault>,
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
        let (due, free, last, chosen, faults) = Default::default();
        Self { name: entrant.name(), key, states, due, free, last, chosen, faults }
    }

    /// Starts a match, and returns its slot.
    pub fn begin(&mut self, game: &Game, format: Format, index: u64) -> u16 {
        let slot = self.free.pop().map_or(self.chosen.len(), usize::from);
        let count = self.chosen.len().max(slot + 1);
        self.last.iter_mut().chain([&mut self.chosen]).for_each(|shapes| shapes.resize(count, 0));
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

    #[inline]
    pub fn ask(&mut self, slot: u16, has_played: bool) {
        self.due[usize::from(has_played)].push(slot);
    }

    /// Takes a shape in every match that was asked for one.
    pub fn choose(&mut self) {
        let ([first, later], [mine, theirs]) = (&self.due, &self.last);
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
        self.due.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn chosen(&self, slot: u16) -> Shape {
        Shape::new(self.chosen[usize::from(slot)].into())
    }

    /// The fault behind a choice that is not a shape of the game.
    pub fn fault(&mut self, slot: u16, game: &Game) -> Fault {
        self.faults.remove(&slot).unwrap_or_else(|| Fault::no_such_shape(self.chosen(slot), game))
    }

    #[inline]
    pub fn tell(&mut self, slot: u16, last: Round) {
        self.last[0][usize::from(slot)] = last.mine.index() as u8;
        self.last[1][usize::from(slot)] = last.theirs.index() as u8;
    }

    pub fn end(&mut self, slot: u16, last: Option<Round>) {
        if let States::Players(_, players) = &mut self.states {
            players[usize::from(slot)].end(last);
        }
        self.free.push(slot);
    }

    /// Frees the slot of an unfinished match. Its player is reset when it begins the next.
    pub fn abandon(&mut self, slot: u16) {
        self.free.push(slot);
    }
}
