//! Times work, excluding the time spent waiting while other programs had the processor.
//!
//! Linux gives each thread's time on a processor and in the queue for one, in nanoseconds, in its
//! `schedstat` file. Where there is no such file, this is an ordinary clock.

use crate::strategy::PLAYING_THREADS;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::ops::AddAssign;
use std::time::{Duration, Instant};

/// Work that is quicker than this has not waited for any other thread.
const QUICK: Duration = Duration::from_micros(100);

pub(super) struct Stopwatch {
    this_thread: Option<File>,
    /// The threads of other processes, which do the work while this one waits.
    workers: Vec<File>,
    /// Their other threads, such as a compiler's. They are read only after slow work, since a
    /// dozen readings between two quick moves would slow those.
    helpers: Vec<File>,
    /// The helpers' last reading.
    helped: Cell<Reading>,
}

/// The moment from which a time is taken.
pub(super) struct Start(Reading, Instant);

#[derive(Clone, Copy, Default)]
struct Reading {
    running: Duration,
    queued: Duration,
}

impl Stopwatch {
    /// For work on the calling thread.
    pub fn new() -> Self {
        let this_thread = File::open("/proc/thread-self/schedstat").ok();
        Self { this_thread, workers: Vec::new(), helpers: Vec::new(), helped: Cell::default() }
    }

    /// From now on the work is done by the threads that these processes have.
    pub fn follow(&mut self, processes: &[u32]) {
        (self.workers, self.helpers) = Default::default();
        for threads in processes.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/task"))) {
            let mut files =
                threads.flatten().flat_map(|it| File::open(it.path().join("schedstat")));
            self.workers.extend(files.by_ref().take(PLAYING_THREADS));
            self.helpers.extend(files);
        }
        self.helped.set(Reading::sum(&self.helpers));
    }

    pub fn start(&self) -> Start {
        Start(self.read(), Instant::now())
    }

    /// The time spent computing or asleep since `start`. Workers added since must be new processes.
    pub fn since(&self, Start(mut before, start): Start) -> Duration {
        let (elapsed, mut after) = (start.elapsed(), self.read());
        if elapsed > QUICK {
            before += self.helped.replace(Reading::sum(&self.helpers));
            after += self.helped.get();
        }
        let running = after.running.saturating_sub(before.running);
        // Threads can be queued at the same time, so this may subtract too much.
        let unqueued = elapsed.saturating_sub(after.queued.saturating_sub(before.queued));
        unqueued.max(running.min(elapsed))
    }

    fn read(&self) -> Reading {
        let mut sum = Reading::sum(&self.workers);
        sum.queued += Reading::sum(self.this_thread.as_slice()).queued;
        sum
    }
}

impl AddAssign for Reading {
    fn add_assign(&mut self, other: Self) {
        self.running += other.running;
        self.queued += other.queued;
    }
}

impl Reading {
    fn sum(schedstats: &[File]) -> Self {
        let mut sum = Self::default();
        schedstats.iter().filter_map(Self::of).for_each(|reading| sum += reading);
        sum
    }

    fn of(mut schedstat: &File) -> Option<Self> {
        let mut line = [0; 80];
        let length = schedstat.rewind().and_then(|()| schedstat.read(&mut line)).ok()?;
        let mut fields = str::from_utf8(&line[..length]).ok()?.split(' ');
        let mut next = || fields.next()?.parse().ok().map(Duration::from_nanos);
        Some(Self { running: next()?, queued: next()? })
    }
}
