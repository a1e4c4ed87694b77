//! Child processes: sends them requests, reads their answers, and enforces their limits.

#[cfg_attr(not(target_os = "linux"), path = "affinity_elsewhere.rs")]
mod affinity;
mod allowance;
#[cfg_attr(windows, path = "group_windows.rs")]
mod group;
mod log;
mod meter;
#[cfg(unix)]
mod pipes;
#[cfg(any(windows, test))]
mod pipes_threaded;
#[cfg(target_os = "linux")]
mod procfs;
mod usage;
#[cfg(unix)]
mod watchdog;
mod workspace;

pub(super) use affinity::Affinity;
pub(super) use allowance::{Allowance, MAX_LINE, MAX_PRINTED_MB, MAX_PROCESSES, NoAnswer};
#[cfg(feature = "cli")]
pub(crate) use workspace::shut_down;
pub(super) use workspace::{SCRATCH_PREFIX, TempFolder, Workspace};

use crate::cancel::Cancel;
use group::Group;
use log::Log;
use meter::{Meter, SLICE};
#[cfg(unix)]
use pipes::Pipes;
#[cfg(windows)]
use pipes_threaded::Pipes;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Dropping it ends the process and its descendants.
pub(super) struct Process {
    child: Child,
    pub group: Arc<Group>,
    pipes: Pipes,
    /// What it has written to stdout that has not been taken yet.
    inbox: Vec<u8>,
    pub meter: Meter,
    pub log: Log,
    workspace: Arc<Workspace>,
}

impl Process {
    /// A command for `start`. It enters its own process group first, as confinement forbids that.
    pub fn command(program: &Path) -> Command {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Group::detach(&mut command);
        command
    }

    pub fn start(command: &mut Command, workspace: &Arc<Workspace>) -> io::Result<Self> {
        let (mut child, group) = workspace.spawn(command)?;
        Ok(Self {
            pipes: Pipes::of(&mut child),
            child,
            group,
            inbox: Vec::new(),
            meter: Meter::new(),
            log: Log::default(),
            workspace: workspace.clone(),
        })
    }

    /// Never blocks: what the pipe cannot take now goes while the answer is awaited.
    pub fn send(&mut self, message: &[u8]) {
        self.pipes.send(message);
    }

    /// Resets the counts of time and printed bytes, for a new answer.
    pub fn start_clock(&mut self) {
        self.meter.restart(&self.group);
        self.log.printed = 0;
    }

    /// The IDs of all processes in its group. Empty except on Linux.
    pub fn ids(&self) -> Vec<u32> {
        #[cfg(target_os = "linux")]
        return procfs::members(self.group.0).map(|it| it.as_raw_pid().unsigned_abs()).collect();
        #[cfg(not(target_os = "linux"))]
        Vec::new()
    }

    /// Waits for its next line, and puts that in `line` without the line end.
    pub fn read_line(
        &mut self,
        line: &mut Vec<u8>,
        allowed: Allowance,
        cancel: &Cancel,
    ) -> Result<(), NoAnswer> {
        if self.inbox.is_empty() && self.log.echo.is_none() {
            self.pipes.read_early(&mut self.inbox);
        }
        loop {
            let end = self.inbox.iter().take(MAX_LINE).position(|&byte| byte == b'\n');
            let answered = end.filter(|_| self.pipes.all_sent());
            let sampled = self.meter.watch(&self.group, answered.is_some());
            self.meter.check(&self.group, allowed)?;
            if self.log.printed > MAX_PRINTED_MB << 20 {
                return Err(NoAnswer::Printing);
            }
            if let Some(end) = answered {
                line.clear();
                line.extend_from_slice(&self.inbox[..end]);
                self.inbox.drain(..=end);
                return Ok(());
            }
            if end.is_none() && self.inbox.len() >= MAX_LINE {
                return Err(NoAnswer::LongLine);
            }
            if cancel.is_cancelled() {
                return Err(NoAnswer::Cancelled);
            }
            // A child of the bot can hold the pipe open after the bot has exited.
            let gone = self.pipes.stdout_closed() || sampled && self.exit_status().is_some();
            let (inbox, timeout) = (
                end.is_none().then_some(&mut self.inbox),
                if gone { Pipes::EXIT_LAG } else { SLICE },
            );
            if !self.pipes.wait(timeout, inbox, &mut self.log) && gone {
                return Err(NoAnswer::Ended(self.await_exit(Duration::from_secs(2))));
            }
        }
    }

    /// Whether it has written to stdout without being asked, or has closed it.
    pub fn is_out_of_sync(&mut self) -> bool {
        self.pipes.wait(Duration::ZERO, Some(&mut self.inbox), &mut self.log);
        !self.inbox.is_empty() || self.pipes.stdout_closed()
    }

    /// Whether it has written to stdout, or does so within this time.
    pub fn writes_within(&mut self, timeout: Duration) -> bool {
        self.pipes.wait(timeout, Some(&mut self.inbox), &mut self.log);
        !self.inbox.is_empty()
    }

    /// Ends its input, gives it a moment to exit, and tells whether it wrote to stdout unasked.
    pub fn has_unread_output(mut self) -> bool {
        self.pipes.close_stdin();
        let start = Instant::now();
        while !self.is_out_of_sync() && start.elapsed() < Duration::from_millis(250) {
            self.pipes.wait(SLICE, Some(&mut self.inbox), &mut self.log);
        }
        self.collect_prints();
        self.log.finish();
        !self.inbox.is_empty()
    }

    /// Takes in the prints that have arrived.
    pub fn take_prints(&mut self) {
        self.pipes.wait(Duration::ZERO, None, &mut self.log);
    }

    /// Takes in the prints that are still on their way.
    pub fn collect_prints(&mut self) {
        self.pipes.wait(Pipes::PRINT_LAG, None, &mut self.log);
    }

    /// Waits until it is idle and collects its prints, as a program may print just after answering.
    pub fn await_prints(&mut self) {
        let start = Instant::now();
        while self.group.usage().not_sleeping && start.elapsed() < Duration::from_millis(250) {
            self.pipes.wait(Duration::from_millis(1), None, &mut self.log);
        }
        self.collect_prints();
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn await_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.exit_status().is_none() && start.elapsed() < timeout {
            self.pipes.wait(Duration::from_millis(1), None, &mut self.log);
        }
        self.exit_status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.workspace.kill(&self.group);
        // In case it has left its group.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Parks this thread if the program is exiting, so that killed bots are not charged a fault.
pub(super) fn stop_if_shut_down() {
    while workspace::is_shut_down() {
        std::thread::park();
    }
}
