//! A child's three pipes, each on a thread, for Windows, where a pipe cannot be polled.

use super::Log;
use crate::bot::memo::lock;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

const CHUNK: usize = 1 << 16;

pub(super) struct Pipes {
    stdin: Option<Sender<Vec<u8>>>,
    /// Bytes that the child's input has not taken yet.
    unsent: Arc<AtomicUsize>,
    stdout: Receiver<Vec<u8>>,
    stdout_closed: bool,
    /// What has been printed since the last wait.
    stderr: Arc<Mutex<Log>>,
}

impl Pipes {
    /// How far prints can trail the answer that followed them.
    pub const PRINT_LAG: Duration = Duration::from_millis(20);
    /// How far the last output can trail the exit, as a thread must pass it on.
    pub const EXIT_LAG: Duration = Duration::from_secs(2);

    pub fn of(child: &mut Child) -> Self {
        let (stdin, messages) = channel::<Vec<u8>>();
        let (chunks, stdout): (SyncSender<Vec<u8>>, _) = sync_channel(1);
        let (unsent, stderr) = (Arc::<AtomicUsize>::default(), Arc::<Mutex<Log>>::default());
        if let Some(mut pipe) = child.stdin.take() {
            let unsent = unsent.clone();
            thread::spawn(move || {
                for message in messages {
                    // If the child has exited, its closed stdout shows that.
                    let _ = pipe.write_all(&message);
                    unsent.fetch_sub(message.len(), Ordering::Relaxed);
                }
            });
        }
        read_on_thread(child.stdout.take(), move |chunk| chunks.send(chunk.to_vec()).is_ok());
        let log = stderr.clone();
        read_on_thread(child.stderr.take(), move |chunk| {
            log.lock().map(|mut log| log.add(chunk)).is_ok()
        });
        Self { stdin: Some(stdin), unsent, stdout, stdout_closed: false, stderr }
    }

    pub fn send(&mut self, message: &[u8]) {
        if let Some(stdin) = &self.stdin {
            self.unsent.fetch_add(message.len(), Ordering::Relaxed);
            let _ = stdin.send(message.to_vec());
        }
    }

    /// Approximate: the count can lag behind the answer, and only has to stay bounded.
    pub fn all_sent(&self) -> bool {
        self.unsent.load(Ordering::Relaxed) < CHUNK
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    pub fn stdout_closed(&self) -> bool {
        self.stdout_closed
    }

    /// There is no poll to spare here.
    #[cfg(windows)]
    pub fn read_early(&mut self, _inbox: &mut Vec<u8>) {}

    /// Waits for stdout, takes any prints, and tells whether `inbox` has grown.
    pub fn wait(&mut self, timeout: Duration, inbox: Option<&mut Vec<u8>>, log: &mut Log) -> bool {
        let grown = match inbox {
            Some(inbox) => {
                let chunk = self.stdout.recv_timeout(timeout);
                self.stdout_closed = chunk == Err(RecvTimeoutError::Disconnected);
                chunk.map(|chunk| inbox.extend(chunk)).is_ok()
            }
            None => {
                thread::sleep(timeout);
                false
            }
        };
        let mut prints = lock(&self.stderr);
        let printed = log.printed + std::mem::take(&mut prints.printed);
        log.add(prints.take().as_bytes());
        log.printed = printed;
        grown
    }
}

fn read_on_thread(
    pipe: Option<impl Read + Send + 'static>,
    mut deliver: impl FnMut(&[u8]) -> bool + Send + 'static,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK];
        while matches!(pipe.read(&mut buffer), Ok(count @ 1..) if deliver(&buffer[..count])) {}
    });
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::process::{Command, Stdio};

    #[test]
    fn answers_and_prints_arrive_and_the_end_is_seen() {
        let script = "head -c 200000 /dev/zero >&2; while read l; do echo $l; done; echo bye >&2";
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).stdin(Stdio::piped());
        let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut pipes, mut inbox, mut log) = (Pipes::of(&mut child), Vec::new(), Log::default());
        pipes.send(b"rock\npaper\n");
        pipes.close_stdin();
        while !pipes.stdout_closed() {
            pipes.wait(Pipes::EXIT_LAG, Some(&mut inbox), &mut log);
        }
        while log.printed < 200_004 {
            pipes.wait(Pipes::PRINT_LAG, None, &mut log);
        }
        assert_eq!(inbox, b"rock\npaper\n");
        assert!(pipes.all_sent() && log.take().ends_with("bye\n"));
        child.wait().unwrap();
    }
}
