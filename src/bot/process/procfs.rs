//! Reads a process group's usage from `/proc`, as `proc_pid_stat(5)` describes it.

use super::usage::Usage;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) fn usage(group: Pid) -> Usage {
    let mut usage = Usage::default();
    for folder in members(group).map(folder_of) {
        let Some(stat) = Stat::read(&folder) else { continue };
        usage.cpu += Duration::from_millis(stat.ticks * 1000 / clock_ticks_per_second());
        usage.bytes += stat.pages * page_size() as u64;
        usage.processes += usize::from(!stat.zombie);
        // A process has the state of its first thread, which in Java only waits for the others.
        usage.not_sleeping = usage.not_sleeping
            || stat.not_sleeping
            || stat.threads > 1 && any_not_sleeping(&folder);
    }
    usage
}

/// The group's proportional set size, which counts each shared page once but is slow to read.
pub(super) fn proportional_bytes(group: Pid) -> u64 {
    let bytes = |folder: PathBuf| {
        let rollup = fs::read_to_string(folder.join("smaps_rollup")).unwrap_or_default();
        let kilobytes = rollup.lines().find_map(|line| line.strip_prefix("Pss:"));
        match kilobytes.and_then(|text| text.trim_end_matches("kB").trim().parse::<u64>().ok()) {
            Some(kilobytes) => Some(kilobytes << 10),
            None => Stat::read(&folder).map(|stat| stat.pages * page_size() as u64),
        }
    };
    members(group).map(folder_of).filter_map(bytes).sum()
}

pub(super) fn members(group: Pid) -> impl Iterator<Item = Pid> {
    // SAFETY: it takes and gives plain numbers. rustix's own cannot give a kernel thread's 0.
    let group_of = |process: &Pid| unsafe { libc::getpgid(process.as_raw_pid()) };
    ids_in("/proc".into()).filter(move |process| group_of(process) == group.as_raw_pid())
}

/// In the order in which they were started.
pub(super) fn threads(process: Pid) -> impl Iterator<Item = Pid> {
    ids_in(folder_of(process).join("task"))
}

fn ids_in(folder: PathBuf) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn folder_of(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_pid()).into()
}

fn any_not_sleeping(process: &Path) -> bool {
    let mut threads = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
    threads.any(|thread| Stat::read(&thread.path()).is_some_and(|stat| stat.not_sleeping))
}

struct Stat {
    /// Running or ready to, waiting for a disk, or stopped.
    not_sleeping: bool,
    zombie: bool,
    /// Its processor time, with that of the children that it has waited for.
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        // One read gives the line, where `fs::read` would make seven system calls.
        let mut line = [0; 1024];
        let length = File::open(folder.join("stat")).ok()?.read(&mut line).ok()?;
        let bytes = &line[..length];
        // The second field is a name of the bot's choosing, in brackets.
        let rest = str::from_utf8(bytes.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<_> = rest.split_ascii_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            not_sleeping: matches!(*fields.first()?, "R" | "D" | "T" | "t"),
            zombie: fields[0] == "Z",
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }
}
