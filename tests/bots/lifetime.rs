//! Processes and scratch folders, however the runner ends.

use crate::common::{Output, Sandbox, wait_until};
use crate::{agent, with};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

const SPAWN: &str = "import subprocess
if step == 0: subprocess.Popen(['sleep', '600'], start_new_session=True)";

/// In a group of its own, as from a terminal, and with its scratch folders in the sandbox.
fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    std::fs::create_dir_all(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.command(&format!("{arguments} --bot-env MARK"));
    command.env("TMPDIR", sandbox.path("tmp")).env("MARK", sandbox.path("")).process_group(0);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The live processes that descend from this sandbox's runner, itself included, with their names.
fn family(sandbox: &Sandbox) -> Vec<(Pid, String)> {
    let mark = format!("MARK={}\0", sandbox.path("").display());
    let member = |entry: std::fs::DirEntry| {
        let read = |name| {
            Some(
                String::from_utf8_lossy(&std::fs::read(entry.path().join(name)).ok()?).into_owned(),
            )
        };
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        read("environ")?.contains(&mark).then_some((pid, read("comm")?.trim().into()))
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(member).collect()
}

fn has(sandbox: &Sandbox, program: &str) -> bool {
    family(sandbox).iter().any(|(_, name)| name == program)
}

#[track_caller]
fn assert_nothing_left(sandbox: &Sandbox) {
    wait_until(|| family(sandbox).is_empty());
    assert_eq!(std::fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[test]
fn nothing_outlives_a_finished_run() {
    let sandbox = with(&[("bot.py", &agent(&format!("{SPAWN}\nopen('junk', 'w')")))]);
    let runner = start(&sandbox, "tournament bot.py copy --matches 3");
    Output::from(runner.wait_with_output().unwrap()).expect(0);
    assert_nothing_left(&sandbox);
}

#[test]
fn nothing_outlives_a_signal_and_no_bot_is_blamed_for_it() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let bot =
            agent(&SPAWN.replace("step == 0", "step == 150").replace("True)", "True).wait()"));
        let sandbox = with(&[("bot.py", &bot)]);
        let runner =
            start(&sandbox, "tournament bot.py copy --rounds 200 --move-timeout 600 --out run");
        wait_until(|| has(&sandbox, "sleep"));
        kill_process_group(Pid::from_child(&runner), signal).unwrap();
        let output = Output::from(runner.wait_with_output().unwrap());
        assert!(signal != Signal::INT || output.status == Some(130), "{output:?}");
        assert_nothing_left(&sandbox);
        let stored = std::fs::read_dir(sandbox.path("run")).unwrap().flatten();
        let mut stored = stored.filter_map(|file| std::fs::read(file.path()).ok());
        assert!(stored.all(|bytes| !String::from_utf8_lossy(&bytes).contains("signal")));
    }
}

#[test]
fn a_bot_is_not_charged_while_it_or_the_whole_machine_is_held_up() {
    let body = "if step == 150:\n    open('/proc/self/comm', 'w').write('thinking')
    end = time.process_time() + 0.3\n    while time.process_time() < end: pass";
    for runner_too in [false, true] {
        let sandbox = with(&[("bot.py", &agent(body))]);
        let options = "--rounds 200 --matches 1 --move-timeout 0.6 --unconfined --out run";
        let mut runner = start(&sandbox, &format!("tournament bot.py copy {options}"));
        wait_until(|| has(&sandbox, "thinking") || runner.try_wait().unwrap().is_some());
        let mut held = family(&sandbox);
        held.retain(|(_, name)| runner_too || name == "thinking");
        for signal in [Signal::STOP, Signal::CONT] {
            held.iter().for_each(|(pid, _)| kill_process(*pid, signal).unwrap_or_default());
            std::thread::sleep(Duration::from_millis(1000));
        }
        assert!(runner.wait().unwrap().success());
        assert_eq!(sandbox.rows("run/faults.csv"), []);
    }
}

#[test]
fn forty_bots_need_only_a_few_processes() {
    let sandbox = with(&[]);
    for number in 0..40 {
        sandbox.write(&format!("s/{number}.py"), agent("pass"));
    }
    let mut runner = start(
        &sandbox,
        "tournament s --against s/0.py --first-to 20 --matches 2 --threads 1 --quiet",
    );
    let mut most = 0;
    while runner.try_wait().unwrap().is_none() {
        most = most
            .max(family(&sandbox).iter().filter(|(_, name)| name.starts_with("python")).count());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(runner.wait().unwrap().success());
    // Three hosts and two forks, and one that comes or goes while they are counted.
    assert!((1..=6).contains(&most), "{most}");
}
