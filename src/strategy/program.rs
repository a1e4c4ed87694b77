//! What the engine needs from a side that can be slow, or fail.

use crate::dice::{Dice, Key};
use crate::game::{Format, Game, Round, Shape};
use crate::message::with_flags;
use crate::text::printable;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// A bot's process plays on one of its first two threads: Java on the second.
#[cfg(not(target_family = "wasm"))]
pub(crate) const PLAYING_THREADS: usize = 2;

/// One side's place in one match.
#[derive(Debug, Clone, Copy)]
pub struct Seat<'a> {
    pub(crate) game: &'a Game,
    pub(crate) format: Format,
    /// With `index`, the source of all this side's chance.
    pub(crate) key: Key,
    pub(crate) index: u64,
    pub(crate) faces_process: bool,
}

impl<'a> Seat<'a> {
    /// For trying a side on its own.
    pub(crate) fn alone(game: &'a Game, format: Format, key: Key) -> Self {
        Self { game, format, key, index: 0, faces_process: false }
    }

    /// The game that is played.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// The rules of the match. The first of its targets is this side's.
    pub fn format(&self) -> Format {
        self.format
    }

    /// This side's dice, at the start of the match.
    pub fn dice(&self) -> Dice {
        Dice::for_match(self.key, self.index)
    }

    /// Whether the opponent is another process, so that a long wait may come between two moves.
    pub fn faces_process(&self) -> bool {
        self.faces_process
    }
}

/// For each side, the shape that noise makes it play in one round, if any.
pub(crate) type Noisy = [Option<Shape>; 2];

/// One side of a pair, match after match. The engine asks both sides before it reads either
/// answer, so two programs think at once.
pub(crate) trait Player {
    /// Forgets any match before, and asks for the first shape.
    fn begin(&mut self, seat: &Seat);

    /// Tells the round just played, and asks for the next shape.
    fn ask(&mut self, last: Round);

    /// Waits for the shape that was asked for.
    fn answer(&mut self) -> Result<Shape, Fault>;

    /// The match is over: after this round, or with `None` through a fault on either side.
    fn end(&mut self, _last: Option<Round>) {}

    /// Its name in a library whose strategies are trusted to share a process.
    fn name_in_library(&self) -> Option<&str> {
        None
    }

    /// Plays a whole match against another of that library, with no message for each round.
    /// `noise` has a row for each round: the shapes that replace each side's choice, if any.
    fn play_both(&mut self, _rival: &str, _: [Seat; 2], _noise: &[Noisy]) -> Option<Vec<Round>> {
        None
    }

    /// A player for each of this many matches, if it can play them side by side. They must be
    /// begun in their order, and then go round by round.
    fn together(&mut self, _count: usize) -> Option<Vec<Box<dyn Player + '_>>> {
        None
    }

    /// The processes that are playing for it, where the system tells.
    fn process_ids(&self) -> Vec<u32> {
        Vec::new()
    }
}

/// A strategy that can fail. Most live in another process.
pub(crate) trait Program: Send + Sync {
    /// A player for some matches of one pair, on the calling thread.
    fn player(&self) -> Box<dyn Player + '_>;

    /// Loads the program and has it make a move. Gives a rough time for one match of this format.
    fn probe(&self, seat: &Seat) -> Result<Duration, Fault>;

    /// The most moves that it is asked for in a match of this many rounds.
    fn most_moves(&self, rounds: u64) -> u64 {
        rounds
    }

    /// The same in this many probes, of which only the last can succeed.
    fn most_probe_moves(&self, _format: &Format, _probes: u64) -> u64 {
        0
    }

    /// Finds its [provenance](Self::provenance) without running it, as far as a stored run needs it
    /// to tell whether it has changed. `stored` is the interpreter that it ran on there.
    fn identify(&self, _stored: Option<&str>) -> Result<(), Fault> {
        Ok(())
    }

    /// A copy with this many retries in a round, unless it has them from its limits.
    fn retrying(&self, _retries: u32) -> Option<Arc<dyn Program>> {
        None
    }

    /// What the user should know about how it is run, once it has been probed.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Changes its overage, which is known only once the whole field is.
    fn set_overage(&self, _seconds: f64) {}

    /// Whether its moves are timed. In the first seat, one that is not is always asked first.
    fn is_timed(&self) -> bool {
        true
    }

    /// Whether it plays in a process of its own.
    fn has_process(&self) -> bool {
        true
    }

    /// What all its play so far has depended on.
    fn provenance(&self) -> Provenance {
        Provenance::default()
    }

    /// The digest that it would give for an input, such as one that a run has stored.
    fn digest_of(&self, _input: &str) -> Option<String> {
        None
    }

    /// Fails if its play so far cannot be trusted: its files have changed under it, or the system
    /// had no room to start it.
    fn verify(&self) -> crate::error::Result<()> {
        Ok(())
    }

    /// Makes its next player start a new process.
    fn end_idle_processes(&self) {}

    /// What is known about it so far.
    fn profile(&self) -> Profile {
        Profile::default()
    }
}

/// What is known about a program, some of it only once it has played.
#[derive(Debug, Clone, Default)]
pub(crate) struct Profile {
    pub convention: Option<&'static str>,
    pub entry_point: Option<String>,
    /// Whether its matches could share a process, if it is in a file that a host plays.
    pub is_self_contained: Option<bool>,
    /// About how it is run.
    pub notes: Vec<String>,
    /// What its home platform would not accept.
    pub remarks: Vec<String>,
    /// The end of what it printed in the last match in which it printed anything.
    pub prints: String,
}

/// The names that a bot has used in its folder, such as `read:weights.txt`, each with a digest of
/// what it got.
pub(crate) type Digests = BTreeMap<String, String>;

/// What a Python bot's results depend on, besides its fingerprint. It is learnt as the bot plays.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Provenance {
    /// Such as `Python 3.11.7`.
    pub interpreter: Option<String>,
    pub inputs: Digests,
    /// Its fingerprint in a run of format version 1, which had neither of those.
    pub fingerprint_v1: Option<String>,
}

/// Why a side gave no legal move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub(crate) kind: FaultKind,
    /// One line.
    pub(crate) detail: String,
    /// The end of what the program printed, with any traceback.
    pub(crate) log: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FaultKind {
    /// It could not be loaded, or failed its first move, before the tournament.
    Start,
    Crash,
    Illegal,
    Timeout,
    Memory,
    Output,
    /// Not played: a person left, or a run of format version 1 or 2 gave up on a bot.
    Skipped,
}

impl Fault {
    /// The strategy failed. `detail` is a line for `faults.csv`, and `log`, such as a traceback, goes
    /// to `faults.log`.
    pub fn crash(detail: &str, log: &str) -> Self {
        Self { kind: FaultKind::Crash, detail: printable(detail), log: log.into() }
    }

    /// The strategy gave an answer that is not a move.
    pub fn illegal(detail: &str) -> Self {
        Self { kind: FaultKind::Illegal, ..Self::crash(detail, "") }
    }

    /// The strategy took too long. A pair ends early if that happens in each of its first ten matches.
    pub fn timeout(detail: &str, log: &str) -> Self {
        Self { kind: FaultKind::Timeout, ..Self::crash(detail, log) }
    }

    /// The strategy used too much memory.
    pub fn memory(detail: &str, log: &str) -> Self {
        Self { kind: FaultKind::Memory, ..Self::crash(detail, log) }
    }

    /// What went wrong, in a line.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The end of what the strategy printed, with any traceback.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// Options are spelt as flags, since a stored fault must not depend on how its run was started.
    pub(crate) fn new(kind: FaultKind, detail: impl AsRef<str>) -> Self {
        Self { kind, detail: with_flags(detail.as_ref()), log: String::new() }
    }

    pub(crate) fn no_such_shape(chosen: Shape, game: &Game) -> Self {
        let detail = format!("chose shape {} in a game of {}", chosen.index(), game.shape_count());
        Self::new(FaultKind::Illegal, detail)
    }
}

impl FaultKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Output => "output",
            Self::Skipped => "skipped",
        }
    }
}
