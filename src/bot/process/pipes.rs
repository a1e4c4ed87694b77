//! A child's three pipes, served from one thread without ever blocking on one of them.

use super::Log;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, read, write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

pub(super) struct Pipes {
    /// Each is `None` once it is closed.
    stdin: Option<OwnedFd>,
    stdout: Option<OwnedFd>,
    stderr: Option<OwnedFd>,
    unsent: Vec<u8>,
    has_printed: bool,
    /// As large as a pipe, so that one read takes all the prints that came before an answer.
    buffer: Box<[u8]>,
}

impl Pipes {
    /// How far prints can trail the answer that followed them.
    pub const PRINT_LAG: Duration = Duration::ZERO;
    /// What a process wrote is in the pipe by the time it exits.
    pub const EXIT_LAG: Duration = Duration::ZERO;

    pub fn of(child: &mut Child) -> Self {
        let unblocked = |pipe: &OwnedFd| ioctl_fionbio(pipe, true).is_ok();
        Self {
            stdin: child.stdin.take().map(Into::into).filter(unblocked),
            stdout: child.stdout.take().map(Into::into).filter(unblocked),
            stderr: child.stderr.take().map(Into::into),
            unsent: Vec::new(),
            has_printed: false,
            buffer: vec![0; 1 << 16].into(),
        }
    }

    pub fn send(&mut self, message: &[u8]) {
        let Some(stdin) = &self.stdin else { return };
        self.unsent.extend_from_slice(message);
        match write(stdin, &self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(_) => self.close_stdin(),
        }
    }

    pub fn all_sent(&self) -> bool {
        self.unsent.is_empty()
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
        self.unsent.clear();
    }

    pub fn stdout_closed(&self) -> bool {
        self.stdout.is_none()
    }

    /// Takes an answer that is there already, which spares a poll. Once the child is seen to print,
    /// every answer is polled for, so that its prints stay with their move.
    pub fn read_early(&mut self, inbox: &mut Vec<u8>) {
        if !self.has_printed {
            self.read(inbox);
        }
    }

    /// Waits for any pipe to be ready, serves it, and tells whether `inbox` has grown.
    pub fn wait(&mut self, timeout: Duration, inbox: Option<&mut Vec<u8>>, log: &mut Log) -> bool {
        let [stdout, stderr, stdin] = ready(
            [
                (self.stdout.as_ref().filter(|_| inbox.is_some()), PollFlags::IN),
                (self.stderr.as_ref(), PollFlags::IN),
                (self.stdin.as_ref().filter(|_| !self.all_sent()), PollFlags::OUT),
            ],
            timeout,
        );
        if stdin {
            self.send(&[]);
        }
        if stderr {
            self.has_printed = true;
            log.add(take(&mut self.stderr, &mut self.buffer));
        }
        inbox.is_some_and(|inbox| stdout && self.read(inbox))
    }

    fn read(&mut self, inbox: &mut Vec<u8>) -> bool {
        let bytes = take(&mut self.stdout, &mut self.buffer);
        inbox.extend_from_slice(bytes);
        !bytes.is_empty()
    }
}

fn ready(pipes: [(Option<&OwnedFd>, PollFlags); 3], timeout: Duration) -> [bool; 3] {
    let mut watched: Vec<_> = (pipes.iter())
        .filter_map(|&(pipe, event)| Some(PollFd::from_borrowed_fd(pipe?.as_fd(), event)))
        .collect();
    // After a signal nothing is ready, and the caller comes round again.
    let _ = poll(&mut watched, Some(&Timespec::try_from(timeout).unwrap_or_default()));
    let mut events = watched.iter().map(|pipe| !pipe.revents().is_empty());
    pipes.map(|(pipe, _)| pipe.is_some() && events.next() == Some(true))
}

fn take<'a>(pipe: &mut Option<OwnedFd>, buffer: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_ref().map(|pipe| read(pipe, &mut *buffer)) {
        Some(Ok(count @ 1..)) => return &buffer[..count],
        Some(Err(Errno::AGAIN | Errno::INTR)) => {}
        _ => *pipe = None,
    }
    &[]
}
