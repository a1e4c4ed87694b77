//! Reading without echo. `prompt` runs once the echo is off, so that a quick typist is hidden too.

pub(super) use system::{wait_for_key, without_echo};

#[cfg(unix)]
mod system {
    use crate::cli::exit;
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    use std::io::{Read, stdin};

    pub fn without_echo(
        prompt: impl FnOnce(),
        read: impl FnOnce() -> Option<String>,
    ) -> Option<String> {
        with_modes_off(LocalModes::ECHO, || {
            prompt();
            read()
        })
    }

    pub fn wait_for_key(prompt: impl FnOnce()) {
        with_modes_off(LocalModes::ECHO | LocalModes::ICANON, || {
            prompt();
            let _ = stdin().read(&mut [0]);
        });
    }

    /// Does the work with these modes off, and puts them back afterwards or on Ctrl-C.
    fn with_modes_off<T>(modes: LocalModes, work: impl FnOnce() -> T) -> T {
        let Ok(usual) = tcgetattr(stdin()) else { return work() };
        let mut changed = usual.clone();
        changed.local_modes -= modes;
        if modes.contains(LocalModes::ICANON) {
            changed.special_codes[SpecialCodeIndex::VMIN] = 1;
        }
        let restore = move || {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &usual);
        };
        exit::undoing(restore, || {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &changed);
            work()
        })
    }
}

#[cfg(not(unix))]
mod system {
    use crate::cli::exit;
    use console::{Key, Term};
    use std::io::{IsTerminal, stdin};

    pub fn without_echo(
        prompt: impl FnOnce(),
        read: impl FnOnce() -> Option<String>,
    ) -> Option<String> {
        prompt();
        let terminal = [Term::stdout(), Term::stderr()].into_iter().find(Term::is_term);
        let Some(terminal) = terminal.filter(|_| stdin().is_terminal()) else { return read() };
        let mut line = String::new();
        loop {
            match terminal.read_key_raw().ok()? {
                Key::Enter => return Some(line.trim().into()),
                Key::CtrlC => exit::now(exit::INTERRUPTED),
                Key::Char('\x04' | '\x1a') => return None,
                Key::Char(c) => line.push(c),
                Key::Backspace => _ = line.pop(),
                _ => {}
            }
        }
    }

    pub fn wait_for_key(prompt: impl FnOnce()) {
        prompt();
        let _ = Term::stdout().read_key_raw();
    }
}
