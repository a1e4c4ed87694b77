//! The temporary folder and the live bots, which are cleared however the runner exits.

use super::Group;
#[cfg(unix)]
use super::watchdog::Watchdog;
use crate::bot::memo::lock;
use crate::files::canonical;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

pub(in crate::bot) const SCRATCH_PREFIX: &str = "roshambo-bots-";

/// Global, so that the signal handler can reach it.
static CURRENT: Mutex<Weak<Workspace>> = Mutex::new(Weak::new());
static SHUT_DOWN: AtomicBool = AtomicBool::new(false);

/// It lasts for as long as any bot holds it.
pub(in crate::bot) struct Workspace {
    /// Resolved, as a bot sees it: macOS links to its temporary folder, and Windows may shorten it.
    pub root: PathBuf,
    live: Mutex<Live>,
}

#[derive(Default)]
struct Live {
    groups: Vec<Arc<Group>>,
    #[cfg(unix)]
    watchdog: Option<Watchdog>,
}

/// A folder in the workspace, which it keeps alive. It is removed when it is dropped.
pub(in crate::bot) struct TempFolder {
    /// With symbolic links resolved.
    pub path: PathBuf,
    _directory: tempfile::TempDir,
    _workspace: Arc<Workspace>,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let workspace = Workspace::shared()?;
        let directory = tempfile::TempDir::new_in(&workspace.root)?;
        Ok(Self { path: directory.path().into(), _directory: directory, _workspace: workspace })
    }
}

impl Workspace {
    pub fn shared() -> io::Result<Arc<Self>> {
        let mut current = lock(&CURRENT);
        refuse_if_shut_down()?;
        if let Some(workspace) = current.upgrade() {
            return Ok(workspace);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(SCRATCH_PREFIX).tempdir_in(canonical(std::env::temp_dir())?)?;
        let live = Live {
            groups: Vec::new(),
            #[cfg(unix)]
            watchdog: Some(Watchdog::start(folder.path())?),
        };
        let workspace = Arc::new(Self { root: folder.keep(), live: Mutex::new(live) });
        *current = Arc::downgrade(&workspace);
        Ok(workspace)
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<(Child, Arc<Group>)> {
        // Held throughout, so that no process starts unseen by `shut_down`.
        let mut live = lock(&self.live);
        refuse_if_shut_down()?;
        let (child, group) = Group::spawn(command)?;
        let group = Arc::new(group);
        live.groups.push(group.clone());
        live.tell_watchdog();
        Ok((child, group))
    }

    pub(super) fn kill(&self, group: &Arc<Group>) {
        group.kill();
        let mut live = lock(&self.live);
        live.groups.retain(|other| !Arc::ptr_eq(other, group));
        live.tell_watchdog();
    }

    fn clear(&self) {
        let mut live = lock(&self.live);
        live.groups.drain(..).for_each(|group| group.kill());
        live.tell_watchdog();
        // A process that has been killed can hold on to its files for a moment.
        for _ in 0..20 {
            if std::fs::remove_dir_all(&self.root).is_ok() || !self.root.exists() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        *live = Live::default();
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Live {
    fn tell_watchdog(&mut self) {
        #[cfg(unix)]
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.tell(&self.groups);
        }
    }
}

/// Ends every bot and removes its scratch folder, for an exit that runs no destructors.
#[cfg(feature = "cli")]
pub(crate) fn shut_down() {
    let current = lock(&CURRENT);
    SHUT_DOWN.store(true, Ordering::SeqCst);
    if let Some(workspace) = current.upgrade() {
        workspace.clear();
    }
}

pub(super) fn is_shut_down() -> bool {
    SHUT_DOWN.load(Ordering::SeqCst)
}

fn refuse_if_shut_down() -> io::Result<()> {
    if is_shut_down() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}
