//! What a process may use for an answer, and the ways in which it can fail to give one.

use std::process::ExitStatus;
use std::time::Duration;

pub(in crate::bot) const MAX_LINE: usize = 4096;
/// For one answer.
pub(in crate::bot) const MAX_PRINTED_MB: usize = 8;
pub(in crate::bot) const MAX_PROCESSES: usize = 256;

/// What a process may use for one answer.
#[derive(Debug, Clone, Copy)]
pub(in crate::bot) struct Allowance {
    pub time: Duration,
    pub megabytes: u64,
}

/// Why no answer came: the process ended or broke a limit, or the wait was cancelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::bot) enum NoAnswer {
    /// It exited, or with `None` only closed its stdout.
    Ended(Option<ExitStatus>),
    Time,
    Memory,
    Processes,
    Printing,
    LongLine,
    Cancelled,
}
