//! Only on Linux are a thread and its bots kept on one core.

use super::Process;

pub(in crate::bot) struct Huddle;

impl Huddle {
    pub fn start(_: &Process) -> Self {
        Self
    }

    pub fn goes_on(&mut self, _: &Process, _rounds: u32) -> bool {
        false
    }
}
