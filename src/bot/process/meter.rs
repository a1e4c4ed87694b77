//! Charges a bot for the time that it computes or sleeps, but not for a busy or suspended machine.
//!
//! Sampling costs more than a quick move does, so it is done only at intervals, and any uncertainty
//! counts in the bot's favour.

use super::allowance::{Allowance, MAX_PROCESSES, NoAnswer};
use super::group::Group;
use super::usage::Usage;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// How often a bot is sampled while it is thinking.
pub(super) const SLICE: Duration = Duration::from_millis(10);
/// A bot that answers quickly is sampled once in this many slices.
const STALE: u32 = 4;
const LONGEST_SLICE: Duration = Duration::from_millis(250);

pub(in crate::bot) struct Meter {
    slice: Duration,
    /// A library that plays both sides has no limit for a move, so it is sampled seldom.
    pub is_lenient: bool,
    usage: Usage,
    sampled: Instant,
    asked: Instant,
    /// An upper bound on its processor time when it was asked.
    cpu_before: Duration,
    /// The time since then that it was seen to be sleeping.
    asleep: Duration,
    /// The time since then that the runner was awake to watch it.
    watched: Duration,
    /// The most processes that it has been seen to consist of.
    pub most_processes: usize,
}

impl Meter {
    pub fn new() -> Self {
        let now = Instant::now();
        Self {
            slice: SLICE,
            is_lenient: false,
            usage: Usage::default(),
            sampled: now,
            asked: now,
            cpu_before: Duration::ZERO,
            asleep: Duration::ZERO,
            watched: Duration::ZERO,
            most_processes: 0,
        }
    }

    /// Samples less often where there are more threads than cores, since sampling many bots that
    /// wait would take all the processor. It stays within a fiftieth of the seconds for a move.
    pub fn allow_for_crowding(&mut self, move_timeout: f64) {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let crowding = (rayon::current_num_threads() / *CORES) as u32;
        let precise_enough = Duration::from_secs_f64(move_timeout / 50.0);
        self.slice = (SLICE * crowding).min(precise_enough).clamp(SLICE, LONGEST_SLICE);
    }

    pub(super) fn restart(&mut self, group: &Group) {
        self.asked = Instant::now();
        if self.asked - self.sampled > STALE * self.slice() {
            self.sample(group, self.asked);
        }
        self.cpu_before = self.usage.cpu + (self.asked - self.sampled);
        (self.asleep, self.watched) = (Duration::ZERO, Duration::ZERO);
    }

    /// Takes a sample if one is due, and tells whether it did.
    pub(super) fn watch(&mut self, group: &Group, answered: bool) -> bool {
        let now = Instant::now();
        let step = now - self.sampled.max(self.asked);
        if step < self.slice() {
            return false;
        }
        let cpu = self.usage.cpu;
        self.sample(group, now);
        // A longer step means that the runner was held up, or the whole machine.
        let step = step.min(3 * self.slice());
        self.watched += step;
        if !self.usage.not_sleeping && !answered {
            self.asleep += step.saturating_sub(self.usage.cpu - cpu);
        }
        true
    }

    /// The time that it is charged since it was asked.
    pub fn spent(&self) -> Duration {
        let charged = self.usage.cpu.saturating_sub(self.cpu_before) + self.asleep;
        // Several threads at once cost no more than the time that they took.
        charged.min(self.sampled.saturating_duration_since(self.asked))
    }

    pub(super) fn check(&mut self, group: &Group, allowed: Allowance) -> Result<(), NoAnswer> {
        let bytes = allowed.megabytes.saturating_mul(1 << 20);
        if self.usage.bytes > bytes {
            self.usage.bytes = group.exact_bytes().unwrap_or(self.usage.bytes);
        }
        // Ends the wait for a bot that has had itself stopped, or is stuck in the kernel.
        let backstop = 20 * allowed.time + Duration::from_secs(10);
        if self.usage.bytes > bytes {
            Err(NoAnswer::Memory)
        } else if self.usage.processes > MAX_PROCESSES {
            Err(NoAnswer::Processes)
        } else if self.spent() > allowed.time || self.watched > backstop {
            Err(NoAnswer::Time)
        } else {
            Ok(())
        }
    }

    fn slice(&self) -> Duration {
        if self.is_lenient { LONGEST_SLICE } else { self.slice }
    }

    fn sample(&mut self, group: &Group, now: Instant) {
        let usage = group.usage();
        // A process that ends during a sample can be missed, with all its time.
        self.usage = Usage { cpu: usage.cpu.max(self.usage.cpu), ..usage };
        self.most_processes = self.most_processes.max(usage.processes);
        self.sampled = now;
    }
}
