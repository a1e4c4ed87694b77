//! Keeps a thread and its quick bots on one core for a match.
//!
//! Left alone, Linux wakes each of them on whichever core is idle, which costs several times what
//! a quick move does. A request that fails loses only speed.

use super::{Process, procfs};
use crate::strategy::PLAYING_THREADS;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::cell::RefCell;
use std::time::{Duration, Instant};

/// Slower bots gain more from thinking at once on two cores.
const QUICK_ROUND: Duration = Duration::from_micros(250);
/// Extra time, so that a few slow rounds do not end the pinning.
const GRACE: Duration = Duration::from_millis(50);
/// How long a thread keeps its core before it moves to the one that the scheduler last chose.
const STAY: Duration = Duration::from_millis(100);

thread_local! {
    static PLACE: RefCell<Place> = RefCell::new(Place {
        core: sched_getcpu(),
        chosen: Instant::now(),
        pinned: None,
    });
}

struct Place {
    core: usize,
    chosen: Instant,
    /// The cores that the thread had before it was pinned, and the one on which it last woke.
    pinned: Option<(CpuSet, usize)>,
}

/// One bot's pinning for a match. Dropping either side's unpins the thread.
pub(in crate::bot) struct Affinity {
    first_answer: Option<Instant>,
}

impl Affinity {
    /// Call it before announcing a match, so that the host's fork starts on the same core.
    pub fn start(process: &Process) -> Self {
        let core = only(PLACE.with_borrow(|it| it.core));
        // Later threads, such as a compiler's, may use other cores.
        for thread in procfs::threads(process.group.0).take(PLAYING_THREADS) {
            let _ = sched_setaffinity(Some(thread), &core);
        }
        Self { first_answer: None }
    }

    /// Call it after each answer. Once the match proves slow, it unpins and returns false.
    pub fn stays_pinned(&mut self, process: &Process, rounds: u32) -> bool {
        let start = *self.first_answer.get_or_insert_with(|| {
            pin_thread();
            Instant::now()
        });
        if start.elapsed() < GRACE + QUICK_ROUND * rounds {
            return true;
        }
        unpin_thread();
        if let Ok(cores) = sched_getaffinity(None) {
            for thread in procfs::members(process.group.0).flat_map(procfs::threads) {
                let _ = sched_setaffinity(Some(thread), &cores);
            }
        }
        false
    }
}

impl Drop for Affinity {
    fn drop(&mut self) {
        unpin_thread();
    }
}

/// The thread was unpinned while the bots loaded, so it has woken on an idle core if there is one.
fn pin_thread() {
    PLACE.with_borrow_mut(|place| {
        if let (None, Ok(before)) = (&place.pinned, sched_getaffinity(None)) {
            place.pinned = Some((before, sched_getcpu()));
            let _ = sched_setaffinity(None, &only(place.core));
        }
    });
}

fn unpin_thread() {
    PLACE.with_borrow_mut(|place| {
        let Some((before, woke_on)) = place.pinned.take() else { return };
        let _ = sched_setaffinity(None, &before);
        if place.chosen.elapsed() > STAY {
            (place.core, place.chosen) = (woke_on, Instant::now());
        }
    });
}

fn only(core: usize) -> CpuSet {
    let mut cores = CpuSet::new();
    if core < CpuSet::MAX_CPU {
        cores.set(core);
    }
    cores
}
