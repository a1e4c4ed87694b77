//! One bot's side of several matches in one process. Their requests wait until an answer is needed,
//! and then travel as one message.
//!
//! A round of all the matches has only the time and memory of one move, so whatever passes here would
//! have passed alone.

use super::dialect::Reply;
use super::player::BotPlayer;
use super::process::{Affinity, Allowance};
use super::turn::Turn;
use crate::game::{Round, Shape};
use crate::strategy::{Fault, Player, Seat};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Duration;

pub(super) fn players<'p>(player: &'p mut BotPlayer, count: usize) -> Vec<Box<dyn Player + 'p>> {
    let group = Group { player, matches: Vec::new(), replies: 0, pin: None };
    let group = Rc::new(RefCell::new(group));
    (0..count).map(|place| Box::new(Member { group: group.clone(), place }) as _).collect()
}

struct Group<'p, 'a> {
    player: &'p mut BotPlayer<'a>,
    matches: Vec<InPlay>,
    /// How many lines it has sent, nearly all of them moves.
    replies: u32,
    pin: Option<Affinity>,
}

struct InPlay {
    turn: Turn,
    /// The round that it has yet to be told of.
    last: Option<Round>,
    /// The answer that has yet to be taken.
    shape: Option<Shape>,
}

impl Group<'_, '_> {
    fn begin(&mut self) -> Option<()> {
        self.player.find_process().ok()?;
        let BotPlayer { bot, instance, request, .. } = &mut *self.player;
        let instance = instance.as_mut()?;
        self.pin = instance.pin(&bot.setup);
        let starts = Vec::from_iter(self.matches.iter().map(|it| (it.turn.seed, it.turn.format)));
        request.clear();
        bot.recipe.dialect.new_matches(&starts, request);
        self.exchange(true)
    }

    fn play_round(&mut self) -> Option<()> {
        let BotPlayer { bot, request, .. } = &mut *self.player;
        request.clear();
        bot.recipe.dialect.rounds(self.matches.iter().map(|it| it.last), request);
        self.exchange(false)
    }

    /// Sends the request, and reads the answers in the order of the matches. On any fault the
    /// process is ended.
    fn exchange(&mut self, is_start: bool) -> Option<()> {
        let BotPlayer { bot, limits, instance: kept, request, reply, .. } = &mut *self.player;
        let time = Duration::from_secs_f64(limits.move_timeout.min(limits.to_start()));
        let allowed = Allowance { time, megabytes: limits.bot_memory };
        let mut instance = kept.take()?;
        let process = &mut instance.process;
        process.start_clock();
        process.send(request);
        for it in &mut self.matches {
            while it.shape.is_none() && (is_start || it.last.is_some()) {
                process.read_line(reply, allowed, &bot.setup.cancel).ok()?;
                self.replies += 1;
                match bot.recipe.dialect.read(reply, &bot.game).ok()? {
                    Reply::Move(shape) => (it.shape, it.last) = (Some(shape), None),
                    Reply::Dice => process.send(&it.turn.lend_words()),
                    Reply::Failed(_) => return None,
                    news => bot.take_note(news),
                }
            }
        }
        self.pin.take_if(|pin| !pin.stays_pinned(process, self.replies));
        *kept = Some(instance);
        Some(())
    }

    fn answer(&mut self, place: usize) -> Option<Shape> {
        if self.matches[place].shape.is_none() {
            match self.replies {
                // A host may make way for a new one between matches.
                0 => self.begin().or_else(|| (self.replies == 0).then(|| self.begin())?),
                _ => self.play_round(),
            }?;
        }
        self.matches[place].shape.take()
    }
}

impl Drop for Group<'_, '_> {
    fn drop(&mut self) {
        let BotPlayer { bot, instance, request, .. } = &mut *self.player;
        if let Some(instance) = instance.as_mut().filter(|_| self.replies > 0) {
            request.clear();
            bot.recipe.dialect.rounds(self.matches.iter().map(|_| None), request);
            instance.process.send(request);
            self.player.announce_end(None);
        }
    }
}

/// The player of one of the matches.
struct Member<'p, 'a> {
    group: Rc<RefCell<Group<'p, 'a>>>,
    place: usize,
}

impl Player for Member<'_, '_> {
    /// The members begin in their order, and only once.
    fn begin(&mut self, seat: &Seat) {
        let mut group = self.group.borrow_mut();
        let turn = Turn::new(seat, &group.player.bot.recipe.dialect, &group.player.limits);
        group.matches.push(InPlay { turn, last: None, shape: None });
    }

    fn ask(&mut self, last: Round) {
        let it = &mut self.group.borrow_mut().matches[self.place];
        // Only a match alone can start afresh, so this one then gets no answer.
        it.last = Some(last).filter(|_| !it.turn.is_due_a_restart());
    }

    fn answer(&mut self) -> Result<Shape, Fault> {
        let mut group = self.group.borrow_mut();
        group.answer(self.place).ok_or_else(|| {
            group.player.bot.has_failed_together.store(true, Ordering::Relaxed);
            Fault::crash("could not play several matches at once", "")
        })
    }
}
