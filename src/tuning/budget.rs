//! The matches and the seconds that tuning may take, as shares of the whole.

use crate::cancel::Cancel;
use crate::observer::{Event, Observer, Progress};
use std::sync::{Mutex, MutexGuard, PoisonError};
use web_time::Instant;

pub(crate) struct Budget<'a> {
    /// `None` if only the time is limited.
    matches: Option<u64>,
    /// Infinite if the time is not limited.
    seconds: f64,
    start: Instant,
    /// The lock keeps the reports of progress in order.
    played: Mutex<u64>,
    observer: &'a dyn Observer,
    cancel: &'a Cancel,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(
        matches: Option<u64>,
        seconds: f64,
        observer: &'a dyn Observer,
        cancel: &'a Cancel,
    ) -> Self {
        let (start, played) = (Instant::now(), Mutex::new(0));
        let budget = Self { matches, seconds, start, played, observer, cancel };
        budget.spend(0);
        budget
    }

    /// Counts matches that have been played, and reports the progress.
    pub(crate) fn spend(&self, matches: u64) {
        let mut played = self.count();
        *played += matches;
        self.observer.observe(Event::Progress(match self.matches {
            Some(total) => Progress { done: *played, total, unit: "matches" },
            None => {
                let [done, total] = [self.elapsed().min(self.seconds), self.seconds.ceil()];
                Progress { done: done as u64, total: total as u64, unit: "seconds" }
            }
        }));
    }

    pub(crate) fn played(&self) -> u64 {
        *self.count()
    }

    pub(crate) fn matches_left(&self) -> Option<u64> {
        self.matches.map(|matches| matches.saturating_sub(self.played()))
    }

    pub(crate) fn seconds_left(&self) -> f64 {
        self.seconds - self.elapsed()
    }

    /// The matches that can be played until this share is spent, at the pace so far.
    pub(super) fn affordable(&self, share: f64) -> u64 {
        let (played, elapsed) = (self.played() as f64, self.elapsed().max(1e-6));
        let by_matches = self.matches.map_or(f64::INFINITY, |it| share * it as f64 - played);
        by_matches.min((share * self.seconds - elapsed) * played.max(1.0) / elapsed) as u64
    }

    /// Whether play has to stop at once, if it may take this share of the time.
    pub(super) fn is_over(&self, share: f64) -> bool {
        self.is_cancelled() || self.elapsed() >= share * self.seconds
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn count(&self) -> MutexGuard<'_, u64> {
        self.played.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
