//! Times work, excluding the time spent waiting while other programs had the processor.
//!
//! Linux gives each thread's time on a processor and in the queue for one, in nanoseconds, in its
//! `schedstat` file. Where there is no such file, this is an ordinary clock.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

pub(super) struct Stopwatch {
    this_thread: Option<File>,
    /// The threads of other processes, which do the work while this one waits.
    workers: Vec<File>,
}

/// The moment from which a time is taken.
pub(super) struct Start(Reading, Instant);

#[derive(Default)]
struct Reading {
    running: Duration,
    queued: Duration,
}

impl Stopwatch {
    /// For work on the calling thread.
    pub fn new() -> Self {
        Self { this_thread: File::open("/proc/thread-self/schedstat").ok(), workers: Vec::new() }
    }

    /// From now on the work is done by the threads that these processes have.
    pub fn follow(&mut self, processes: &[u32]) {
        let lists = processes.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/task")));
        let files = lists.flatten().flatten().map(|it| File::open(it.path().join("schedstat")));
        self.workers = files.flatten().collect();
    }

    pub fn start(&self) -> Start {
        Start(self.read(), Instant::now())
    }

    /// The time spent computing or asleep since `start`. Workers added since must be new processes.
    pub fn since(&self, Start(before, start): Start) -> Duration {
        let (elapsed, after) = (start.elapsed(), self.read());
        let running = after.running.saturating_sub(before.running);
        // Threads can be queued at the same time, so this may subtract too much.
        let unqueued = elapsed.saturating_sub(after.queued.saturating_sub(before.queued));
        unqueued.max(running.min(elapsed))
    }

    fn read(&self) -> Reading {
        let own = self.this_thread.as_ref().and_then(Reading::of).unwrap_or_default();
        let mut sum = Reading { running: Duration::ZERO, ..own };
        for worker in self.workers.iter().filter_map(Reading::of) {
            sum.running += worker.running;
            sum.queued += worker.queued;
        }
        sum
    }
}

impl Reading {
    fn of(mut schedstat: &File) -> Option<Self> {
        let mut line = [0; 80];
        let length = schedstat.rewind().and_then(|()| schedstat.read(&mut line)).ok()?;
        let mut fields = str::from_utf8(&line[..length]).ok()?.split(' ');
        let mut next = || fields.next()?.parse().ok().map(Duration::from_nanos);
        Some(Self { running: next()?, queued: next()? })
    }
}
