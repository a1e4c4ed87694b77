//! A process and its descendants: on Unix, a session and its process group.

use super::usage::Usage;
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

pub(in crate::bot) struct Group(pub Pid);

impl Group {
    /// In a session of its own it has no terminal, so Ctrl-C reaches only the runner.
    pub fn detach(command: &mut Command) {
        let detach = || {
            // SAFETY: it takes no argument. gVisor may answer 0, which rustix's `setsid` cannot take.
            if unsafe { libc::setsid() } < 0 {
                return Err(io::Error::last_os_error());
            }
            Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
        };
        // SAFETY: between fork and exec it makes two system calls, and allocates nothing.
        unsafe { command.pre_exec(detach) };
    }

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let group = Self(Pid::from_child(&child));
        Ok((child, group))
    }

    pub fn kill(&self) {
        self.signal(Signal::KILL);
    }

    pub fn set_paused(&self, paused: bool) {
        self.signal(if paused { Signal::STOP } else { Signal::CONT });
    }

    /// It fails only if the group has gone already.
    fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.0, signal);
    }
}

#[cfg(target_os = "linux")]
impl Group {
    pub fn usage(&self) -> Usage {
        super::procfs::usage(self.0)
    }

    pub fn exact_bytes(&self) -> Option<u64> {
        Some(super::procfs::proportional_bytes(self.0))
    }
}

/// Without `/proc` a bot is timed by the clock, and its memory is not known.
#[cfg(not(target_os = "linux"))]
impl Group {
    pub fn usage(&self) -> Usage {
        Usage::default()
    }

    pub fn exact_bytes(&self) -> Option<u64> {
        None
    }
}
