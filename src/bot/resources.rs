//! System limits on open files and processes. Reaching one is never a bot's fault.

use std::io;

/// Pipes and files for the three processes that a thread may have, and for starting one.
#[cfg(unix)]
const FILES_PER_THREAD: u64 = 24;
/// The standard streams, the run, and the watchdog.
#[cfg(unix)]
const FILES_BESIDES: u64 = 12;

/// Raises the limit on open files if needed, and returns how many threads can play bots within it.
#[cfg(unix)]
pub(crate) fn most_threads(wanted: usize) -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let needed = FILES_BESIDES + FILES_PER_THREAD * wanted as u64;
    let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else {
        return wanted;
    };
    let raised = needed.min(maximum.unwrap_or(needed));
    let is_raised = raised > current
        && setrlimit(Resource::Nofile, Rlimit { current: Some(raised), maximum }).is_ok();
    let files = if is_raised { raised } else { current };
    (files.saturating_sub(FILES_BESIDES) / FILES_PER_THREAD).clamp(1, wanted as u64) as usize
}

#[cfg(not(unix))]
pub(crate) fn most_threads(wanted: usize) -> usize {
    wanted
}

/// Whether the system is out of open files, processes, memory or disk.
pub(super) fn is_shortage(error: &io::Error) -> bool {
    use io::ErrorKind::{OutOfMemory, QuotaExceeded, StorageFull, WouldBlock};
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
        return true;
    }
    matches!(error.kind(), OutOfMemory | QuotaExceeded | StorageFull | WouldBlock)
}

/// Fails unless there are enough files left to start a process.
pub(super) fn check_headroom() -> io::Result<()> {
    (0..5).map(|_| io::pipe()).collect::<io::Result<Vec<_>>>().map(drop)
}
