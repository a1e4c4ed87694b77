//! What needs a terminal, through a pseudo-terminal.

use crate::common::{Sandbox, assert_has};
use crate::sandbox;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Child;

const PATIENCE: Timespec = Timespec { tv_sec: 120, tv_nsec: 0 };

struct Terminal {
    keyboard: File,
    device: File,
    modes: LocalModes,
    child: Child,
    unread: Vec<u8>,
    _sandbox: Sandbox,
}

impl Terminal {
    fn run(arguments: &str) -> Self {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let (name, flags) = (ptsname(&keyboard, []).unwrap(), OFlags::RDWR | OFlags::NOCTTY);
        let device = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        let modes = tcgetattr(&device).unwrap().local_modes;
        let sandbox = sandbox();
        let mut command = sandbox.command(arguments);
        let end = || device.try_clone().unwrap();
        command.stdin(end()).stdout(end()).stderr(end());
        // SAFETY: between fork and exec this only makes two system calls.
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let child = command.spawn().unwrap();
        Self { keyboard: keyboard.into(), device, modes, child, unread: vec![], _sandbox: sandbox }
    }

    /// Waits for a prompt and types keys. Gives what came on the screen before the prompt.
    #[track_caller]
    fn at(&mut self, prompt: &str, keys: &str) -> String {
        loop {
            let screen = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some((before, _)) = screen.split_once(prompt) {
                self.unread.drain(..before.len() + prompt.len());
                self.keyboard.write_all(keys.as_bytes()).unwrap();
                return before.into();
            }
            let ready = poll(&mut [PollFd::new(&self.keyboard, PollFlags::IN)], Some(&PATIENCE));
            assert_ne!(ready, Ok(0), "no {prompt:?} in {screen:?}");
            let mut bytes = [0; 4096];
            let count = self.keyboard.read(&mut bytes).unwrap();
            self.unread.extend(&bytes[..count]);
        }
    }

    #[track_caller]
    fn ends_as_it_began(mut self, status: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
        assert_eq!(tcgetattr(&self.device).unwrap().local_modes, self.modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn with_no_command_a_terminal_gets_the_menu_and_a_pipe_the_help() {
    let mut terminal = Terminal::run("");
    assert_has(&terminal.at("Your choice: ", "0\n"), "1. Play");
    terminal.ends_as_it_began(0);
    assert_has(&sandbox().ok("").stdout, "Usage:");
}

#[test]
fn the_first_of_two_people_is_not_seen_to_choose() {
    let mut terminal = Terminal::run("play human --first-to 1");
    terminal.at("hidden: ", "scisors\n");
    assert!(!terminal.at("hidden: ", "scissors\n").contains("scisors"));
    assert_eq!(terminal.at("Player 2, your shape", "").trim(), "");
    terminal.at("): ", "rock\n");
    assert_eq!(terminal.at("Round 1: Player 1 plays scissors", "").trim(), "rock");
    terminal.ends_as_it_began(0);
}

#[test]
fn every_way_out_of_a_hidden_question_restores_the_terminal() {
    for (keys, status) in [("q\n", 0), ("\x04", 0), ("ro\x03", 130)] {
        let mut terminal = Terminal::run("play human");
        terminal.at("hidden: ", keys);
        terminal.ends_as_it_began(status);
    }
}

#[test]
fn the_countdown_game_waits_for_a_key() {
    for (key, status) in [("x", 0), ("\x03", 130)] {
        let mut terminal = Terminal::run("play rock.csv --preset handicap");
        terminal.at("Player name:", "Zoë B\n");
        (0..3).for_each(|_| drop(terminal.at("Enter (R,P,S):", "p\n")));
        assert_has(&terminal.at("Press any key", ""), "Zoë B WON!!!");
        assert!(terminal.child.try_wait().unwrap().is_none());
        terminal.at("", key);
        terminal.ends_as_it_began(status);
    }
}
