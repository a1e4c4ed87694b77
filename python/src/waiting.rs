//! Does the engine's work on another thread, so that Python's stays free to notice Ctrl-C.

use crate::turns::Turns;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use roshambo::{Cancel, Error, ErrorKind, Event, Observer, Progress};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

const POLL: Duration = Duration::from_millis(50);
/// How long cancelled work is waited for. A callable in a long sleep or call is left to end by itself.
const GRACE: Duration = Duration::from_millis(700);
/// As a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

pyo3::import_exception!(roshambo.errors, InputError);
pyo3::import_exception!(roshambo.errors, OptionError);
pyo3::import_exception!(roshambo.errors, FailedError);

pub fn raised(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Input => InputError::new_err(error.to_string()),
        _ => FailedError::new_err(error.to_string()),
    }
}

/// For an option that is unknown, or whose value cannot be read.
pub fn bad_option(error: Error) -> PyErr {
    OptionError::new_err(error.to_string())
}

/// The events that Python has not been told yet.
#[derive(Default)]
struct Inbox(Mutex<Vec<Event>>);

impl Observer for Inbox {
    fn observe(&self, event: Event) {
        let mut events = self.0.lock().unwrap();
        if let (Some(Event::Progress(_)), Event::Progress(_)) = (events.last(), &event) {
            events.pop();
        }
        events.push(event);
    }
}

impl Inbox {
    fn deliver(&self, observer: &Bound<PyAny>) -> PyResult<()> {
        let events = mem::take(&mut *self.0.lock().unwrap());
        for event in events {
            match event {
                Event::Progress(Progress { done, total, unit, .. }) => {
                    observer.call_method1("progress", (done, total, unit))?
                }
                Event::Status(text) => observer.call_method1("status", (text.to_string(),))?,
                Event::Note(text) => observer.call_method1("note", (text.to_string(),))?,
                Event::Warning(text) => observer.call_method1("warning", (text.to_string(),))?,
                Event::Print { bot, line, .. } => observer.call_method1("printed", (bot, line))?,
                _ => continue,
            };
        }
        Ok(())
    }
}

/// Waits for the work without the GIL. An exception from a signal or the observer cancels it.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    observer: Option<&Bound<PyAny>>,
    turns: &Arc<Turns>,
    work: impl FnOnce(&dyn Observer, &Cancel) -> roshambo::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (inbox, cancel) = (Arc::new(Inbox::default()), turns.cancel.clone());
    let (busy, mut ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn({
        let inbox = inbox.clone();
        move || (work(&*inbox, &cancel), drop(busy)).0
    })?;
    let mut has_ended = || {
        let ended = &mut ended;
        py.detach(move || ended.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected))
    };
    let deliver = || observer.map_or(Ok(()), |observer| inbox.deliver(observer));
    loop {
        let is_over = has_ended();
        if let Err(error) = py.check_signals().and_then(|()| deliver()) {
            let start = Instant::now();
            turns.interrupt(py);
            while !has_ended() && start.elapsed() < GRACE {
                turns.interrupt(py);
            }
            // It may say how to go on. The first exception is the one that matters.
            let _ = deliver();
            return Err(error);
        }
        if is_over {
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            // A callable may have raised this itself.
            return match turns.cancel.is_cancelled() {
                true => Err(PyKeyboardInterrupt::new_err(())),
                false => result.map_err(raised),
            };
        }
    }
}

/// Like `wait_for`, for work that sends no events and cannot be cancelled.
pub fn wait_quietly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> roshambo::Result<T> + Send + 'static,
) -> PyResult<T> {
    wait_for(py, None, &Arc::default(), |_, _| work())
}
