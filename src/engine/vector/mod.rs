//! The vector loop: hundreds of matches of one pair in lockstep, with the plain loop's moves.
//!
//! The shapes of a round are one vector for each shape, with the lanes that played it.

mod batch;
mod bytes;
mod chooser;
mod code;
mod column;
mod counter;
mod forms;
mod history;
mod kernel;
mod lane_bounds;
mod machine;
mod rules;
mod scoreboard;
mod spans;
mod table;
#[cfg(test)]
mod tests;
mod weighted;

pub(super) use forms::is_bit_sliced;

use super::{Detail, Pair, Played};
use crate::cancel::Cancel;
use crate::dice::MATCHES_PER_BLOCK;
use crate::lanes::{Lanes, WithLanes};
use batch::Batch;
use std::cell::Cell;
use std::hint::black_box;
use std::ops::Range;

const BLOCK: u64 = MATCHES_PER_BLOCK as u64;

/// Some matches of a pair that has no bot.
pub(crate) struct Job<'a> {
    pub pair: &'a Pair<'a>,
    pub matches: Range<u64>,
    /// The most to play at once.
    pub batch_size: u64,
    pub detail: Detail,
    /// Abandons the batch in play.
    pub cancel: &'a Cancel,
}

impl WithLanes for Job<'_> {
    type Output = Played;

    fn run<V: Lanes>(self) -> Played {
        prepare_heap();
        let lanes = self.matches.end - (self.matches.start - self.matches.start % BLOCK);
        // Code on columns is compiled only for whole vectors, and skips idle columns anyway.
        let are_bit_sliced = self.pair.entrants.iter().all(|it| is_bit_sliced(&it.form));
        if are_bit_sliced && lanes <= V::Register::COUNT as u64 {
            self.play::<V::Register>()
        } else {
            self.play::<V>()
        }
    }
}

impl Job<'_> {
    fn play<V: Lanes>(self) -> Played {
        let Range { mut start, end } = self.matches;
        let mut batch = Batch::<V>::new(self.pair);
        let mut played = Played::default();
        while start < end && !self.cancel.is_cancelled() {
            let first = start - start % BLOCK;
            let stop = end.min(start + self.batch_size).min(first + V::COUNT as u64);
            V::enter(
                #[inline(always)]
                || {
                    batch.begin(first, (start - first) as usize..(stop - first) as usize);
                    while !batch.scoreboard.is_over() {
                        if self.cancel.is_cancelled() {
                            return;
                        }
                        batch.play_round();
                        if self.detail == Detail::Moves {
                            batch.log_round();
                        }
                    }
                    batch.add_to(&mut played, self.detail);
                },
            );
            start = stop;
        }
        played
    }
}

/// The GNU allocator gives freed memory back to the system, so every pair would fault its pages in
/// again. Once it has freed a large block, it keeps up to twice that much (see `mallopt(3)`). It also
/// makes a system call for each page that a thread's heap grows by, unless it was that large before.
fn prepare_heap() {
    thread_local!(static IS_DONE: Cell<bool> = const { Cell::new(false) });
    if cfg!(all(target_os = "linux", target_env = "gnu")) && !IS_DONE.replace(true) {
        drop(black_box(Vec::<u8>::with_capacity(2 << 20)));
        drop(black_box([1 << 20; 6].map(Vec::<u8>::with_capacity)));
    }
}
