//! What a bot prints: the end of it is kept, and all of it can be shown as it comes.

use crate::text::printable;
use std::io::Write;

const KEPT: usize = 8192;

#[derive(Debug, Default)]
pub(in crate::bot) struct Log {
    tail: Vec<u8>,
    /// Bytes since the bot's clock was started.
    pub(super) printed: usize,
    /// The name to put before each line on our stderr, if they are to be shown.
    pub echo: Option<String>,
    /// The start of a line that has not been shown yet.
    unshown: Vec<u8>,
}

impl Log {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.printed += bytes.len();
        self.tail.extend_from_slice(bytes);
        if self.tail.len() > 4 * KEPT {
            self.tail.drain(..self.tail.len() - 2 * KEPT);
        }
        if self.echo.is_some() {
            self.unshown.extend_from_slice(bytes);
            let lines = self.unshown.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            self.show(if self.unshown.len() > KEPT { self.unshown.len() } else { lines });
        }
    }

    /// The end of what was printed since the last call.
    pub fn take(&mut self) -> String {
        self.show(self.unshown.len());
        let cut = self.tail.len().saturating_sub(KEPT);
        let text = String::from_utf8_lossy(&self.tail[cut..]).into_owned();
        self.tail.clear();
        match text.split_once('\n') {
            _ if cut == 0 => text,
            Some((_, whole_lines)) if !whole_lines.is_empty() => format!("...\n{whole_lines}"),
            _ => format!("...{text}"),
        }
    }

    fn show(&mut self, bytes: usize) {
        if let Some(name) = &self.echo {
            let text = String::from_utf8_lossy(&self.unshown[..bytes]).replace('\t', "    ");
            let shown: String =
                text.lines().map(|line| printable(&format!("[{name}] {line}")) + "\n").collect();
            let _ = std::io::stderr().write_all(shown.as_bytes());
        }
        self.unshown.drain(..bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_is_bounded_and_does_not_depend_on_how_it_arrived() {
        let text: String = (0..20_000).map(|number| format!("line {number}\n")).collect();
        let kept = [1, 100, 65_536].map(|size| {
            let mut log = Log::default();
            text.as_bytes().chunks(size).for_each(|chunk| log.add(chunk));
            log.take()
        });
        assert!(kept[0].starts_with("...\nline ") && kept[0].ends_with("line 19999\n"));
        assert!(kept[0].len() <= KEPT + 4);
        assert!(kept[0] == kept[1] && kept[1] == kept[2]);
    }
}
