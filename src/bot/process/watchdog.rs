//! A shell that kills the bots and removes their folders if the runner is killed.

use super::Group;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

/// Each line of input lists the live groups. The input ends when the runner does, for any reason.
const SCRIPT: &str = r#"
trap '' HUP INT TERM
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for pause in 0.1 1 0; do
    rm -rf -- "$1" && break
    chmod -R u+rwx "$1"
    sleep "$pause"
done
"#;

pub(super) struct Watchdog(Child);

impl Watchdog {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "roshambo-janitor"]).arg(folder).current_dir("/");
        // The user's own path may lack the system's tools.
        let path = std::env::var("PATH").unwrap_or_default();
        shell.env("PATH", format!("/usr/bin:/bin:{path}")).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub fn tell(&mut self, groups: &[Arc<Group>]) {
        let line: String = groups.iter().map(|it| format!("{} ", it.0.as_raw_pid())).collect();
        if let Some(stdin) = &mut self.0.stdin {
            // If somebody has killed it, a normal exit still clears up.
            let _ = stdin.write_all(format!("{line}\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.0.wait();
    }
}
