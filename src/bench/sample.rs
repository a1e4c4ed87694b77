//! One timing of each of some strategies against `random`.
//!
//! They get the same dice and take turns, a move or a few milliseconds each, so that other load on
//! the machine affects them all alike.

use super::stopwatch::Stopwatch;
use crate::cancel::Cancel;
use crate::dice::Key;
use crate::engine::{Detail, Match, Side};
use crate::error::{Error, Result};
use crate::game::{Round, Shape};
use crate::strategy::{Entrant, Fault, Player, Program, Seat};
use crate::tournament::Conditions;
use std::cell::RefCell;
use std::time::{Duration, Instant};

/// The least that a batch of matches should take, so that the engine reaches its full speed.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// A bot's match is left unfinished after this, or after the sample's time if that is longer.
const LONGEST_MATCH: Duration = Duration::from_secs(2);
/// The name that the dice are keyed on, in place of each strategy's own.
const SEAT: &str = "bench";

pub(crate) struct Sampler<'a> {
    pub conditions: &'a Conditions,
    pub opponent: &'a Entrant,
    pub cancel: &'a Cancel,
}

#[derive(Debug, Default)]
pub(super) struct Sample {
    pub rounds: u64,
    time: Duration,
    /// For a bot: from starting its process to its first move.
    pub start: Option<Duration>,
    /// For a bot: each move but a match's first, which includes loading.
    pub moves: Vec<Duration>,
    /// A match was left unfinished.
    pub timed_out: bool,
}

impl Sample {
    pub fn seconds_per_round(&self) -> f64 {
        self.time.as_secs_f64().max(1e-9) / self.rounds.max(1) as f64
    }
}

impl Sampler<'_> {
    /// A sample of about this length for each entrant.
    pub(super) fn sample(&self, entrants: &[&Entrant], length: Duration) -> Result<Vec<Sample>> {
        let programs: Vec<_> =
            entrants.iter().filter_map(|it| Some((it.name(), it.program()?))).collect();
        if programs.is_empty() {
            self.sample_batches(entrants, length)
        } else if programs.len() == entrants.len() {
            self.sample_moves(&programs, length)
        } else {
            entrants.iter().map(|&it| Ok(self.sample(&[it], length)?.remove(0))).collect()
        }
    }

    /// Strategies in this process play batches of matches, on the loop that a tournament would use.
    fn sample_batches(&self, entrants: &[&Entrant], length: Duration) -> Result<Vec<Sample>> {
        let seated = entrants.iter().map(|&it| Entrant { name: SEAT.into(), ..it.clone() });
        let (seated, stopwatch): (Vec<_>, _) = (seated.collect(), Stopwatch::new());
        let play = |side: usize, matches| {
            let start = stopwatch.start();
            let pair = self.conditions.pair([&seated[side], self.opponent]);
            (pair.play(matches, Detail::Tally, self.cancel).tally.rounds, stopwatch.since(start))
        };
        let size_for = |side| {
            (0..30).map(|power| 1 << power).find(|&size| play(side, 0..size).1 >= BATCH_TIME)
        };
        let sizes: Vec<u64> = (0..seated.len()).map(|side| size_for(side).unwrap_or(1)).collect();
        // The size of a batch affects its speed, so strategies of a similar speed get the same.
        let largest = sizes.iter().copied().max().unwrap_or(1);
        let sizes: Vec<_> =
            sizes.iter().map(|&size| if 8 * size >= largest { largest } else { size }).collect();

        let mut samples: Vec<_> = sizes.iter().map(|_| Sample::default()).collect();
        let end = Instant::now() + length * samples.len() as u32;
        for batch in 0.. {
            for (side, (sample, size)) in samples.iter_mut().zip(&sizes).enumerate() {
                self.cancel.check()?;
                let (rounds, time) = play(side, batch * size..(batch + 1) * size);
                sample.rounds += rounds;
                sample.time += time;
            }
            if Instant::now() >= end {
                break;
            }
        }
        Ok(samples)
    }

    /// Each bot gets a new process, as two processes of one program can differ in speed.
    fn sample_moves(&self, bots: &[(&str, &dyn Program)], length: Duration) -> Result<Vec<Sample>> {
        let (&Conditions { ref game, format, seed }, opponent) = (self.conditions, self.opponent);
        let keys = Key::for_pair(seed, [SEAT, opponent.name()]);
        let samples: Vec<RefCell<Sample>> = bots.iter().map(|_| RefCell::default()).collect();
        let mut sides = Vec::new();
        for (&(name, program), sample) in bots.iter().zip(&samples) {
            let timed = Timed::start(program, &Seat::alone(game, format, keys[0]), sample);
            let timed = timed.map_err(|fault| self.forfeit(name, &fault))?;
            sides.push([
                Side::new(Box::new(timed), keys[0], game, &format),
                Side::of(&opponent.form, keys[1], game, &format),
            ]);
        }
        let end = Instant::now() + length * bots.len() as u32;
        let (timeout, mut timed_out) = (length.max(LONGEST_MATCH) * bots.len() as u32, false);
        for index in 0.. {
            let mut matches: Vec<_> =
                sides.iter_mut().map(|it| Match::begin(game, format, it, index)).collect();
            // The first round waits for them all to load.
            matches.iter_mut().for_each(|it| _ = it.next());
            let began = Instant::now();
            while !timed_out && matches.iter().any(|it| !it.is_over()) {
                self.cancel.check()?;
                matches.iter_mut().for_each(|it| _ = it.next());
                timed_out = began.elapsed() > timeout;
            }
            for (ended, (name, _)) in matches.into_iter().zip(bots).filter(|(it, _)| it.is_over()) {
                if let [Some(fault), _] = ended.finish().faults {
                    return Err(self.forfeit(name, &fault));
                }
            }
            if timed_out || Instant::now() >= end {
                break;
            }
        }
        drop(sides);
        Ok(samples.into_iter().map(|it| Sample { timed_out, ..it.into_inner() }).collect())
    }

    fn forfeit(&self, name: &str, fault: &Fault) -> Error {
        let failure = format!("{name} forfeited a match, so it cannot be timed: {}", fault.detail);
        self.cancel.check().err().unwrap_or_else(|| Error::failed(failure))
    }
}

/// Times a bot. It is sent a round only when its answer is wanted, so no two bots think at once.
struct Timed<'a> {
    player: Box<dyn Player + 'a>,
    stopwatch: Stopwatch,
    sample: &'a RefCell<Sample>,
    unsent: Option<Round>,
}

impl<'a> Timed<'a> {
    /// Times a new process up to its first move.
    fn start(
        bot: &'a dyn Program,
        seat: &Seat,
        sample: &'a RefCell<Sample>,
    ) -> Result<Self, Fault> {
        bot.end_idle_processes();
        let mut timed =
            Self { player: bot.player(), stopwatch: Stopwatch::new(), sample, unsent: None };
        let start = timed.stopwatch.start();
        timed.begin(seat);
        let first = timed.answer()?;
        sample.borrow_mut().start = Some(timed.stopwatch.since(start));
        timed.end(Some(Round { mine: first, theirs: first }));
        Ok(timed)
    }
}

impl Player for Timed<'_> {
    fn begin(&mut self, seat: &Seat) {
        self.player.begin(seat);
    }

    fn ask(&mut self, last: Round) {
        self.unsent = Some(last);
    }

    fn answer(&mut self) -> Result<Shape, Fault> {
        let Some(last) = self.unsent.take() else {
            let first = self.player.answer();
            self.stopwatch.follow(&self.player.process_ids());
            return first;
        };
        let start = self.stopwatch.start();
        self.player.ask(last);
        let (answer, time) = (self.player.answer(), self.stopwatch.since(start));
        let mut sample = self.sample.borrow_mut();
        sample.rounds += 1;
        sample.time += time;
        sample.moves.push(time);
        answer
    }

    fn end(&mut self, last: Option<Round>) {
        self.player.end(last);
    }
}
