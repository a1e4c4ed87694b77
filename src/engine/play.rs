//! Chooses the loop for some matches of a pair, and how many to play at once.

use super::{Detail, Pair, Played, vector};
use crate::cancel::Cancel;
use crate::lanes::{MAX_LANES, Simd};
use crate::strategy::Form;
use std::ops::Range;
use web_time::Instant;

/// The most memory for the states of the matches that one thread plays at once.
const BATCH_BYTES: usize = 4 << 20;
/// A batch shrinks to fit this much cache, but not below the size that amortises the loop.
const CACHE_BYTES: usize = 192 << 10;
const WORTHWHILE_BATCH: usize = 128;
/// The most rounds that a batch holds while it records the moves.
const MAX_LOGGED_ROUNDS: u64 = 1 << 22;
/// Cold caches or a busy machine can slow any one match, so up to this many are timed.
const TIMED_MATCHES: u64 = 3;
/// With fewer matches at once than this, the plain loop is faster.
const MIN_AT_ONCE: u64 = 4;
/// The same for a strategy on columns, which computes a whole column even on the plain loop.
const MIN_ON_COLUMNS: u64 = 2;
/// The vector loop scores every two shapes in each round, which is cheap with up to this many.
const FEW_SHAPES: usize = 9;
/// Upper bounds on the bytes per nanosecond that a strategy can fill: while starting, and playing.
const FILL_RATES: [f64; 2] = [16.0, 0.5];
/// With rounds this slow, batching saves nothing, and a single match stays in the cache.
const SLOW_ROUND_NANOSECONDS: f64 = 300.0;

impl Pair<'_> {
    /// Plays some matches on this thread. If cancelled, it returns those that were finished.
    pub(crate) fn play(&self, mut matches: Range<u64>, detail: Detail, cancel: &Cancel) -> Played {
        let mut played = Played::default();
        let is_few = matches.end - matches.start < TIMED_MATCHES + MIN_AT_ONCE;
        let mut batch_size = match self.declared_batch_size() {
            Some(size) => size,
            None if self.has_bot() || is_few => 1,
            None => {
                let (mut size, last) = (1, matches.start + TIMED_MATCHES);
                while size < MAX_LANES && matches.start < last {
                    let fits = self.measured_batch_size(matches.start, &mut played, detail, cancel);
                    size = size.max(fits);
                    matches.start += 1;
                }
                size
            }
        };
        if detail == Detail::Moves {
            batch_size = batch_size.min(MAX_LOGGED_ROUNDS / u64::from(self.format.usual_match()));
        }
        let has_columns = self.entrants.iter().any(|it| matches!(it.form, Form::Columns(_)));
        let least = if has_columns && self.game.shape_count() <= FEW_SHAPES {
            MIN_ON_COLUMNS
        } else {
            MIN_AT_ONCE
        };
        let at_once = batch_size.min(matches.end - matches.start);
        played.append(if at_once >= least {
            Simd::best_for(at_once).run(vector::Job {
                pair: self,
                matches,
                batch_size,
                detail,
                cancel,
            })
        } else {
            self.play_plain(matches, detail, cancel)
        });
        played
    }

    pub(crate) fn play_plain(
        &self,
        matches: Range<u64>,
        detail: Detail,
        cancel: &Cancel,
    ) -> Played {
        let (mut sides, mut played, mut rounds) = (self.sides(), Played::default(), Vec::new());
        for index in matches {
            rounds.clear();
            let finish = match (self.begin(&mut sides, index), self.keeps_rounds(detail)) {
                (in_play, true) => in_play.finish_unless(cancel, |round| rounds.push(round)),
                (in_play, false) => in_play.finish_unless(cancel, drop),
            };
            let Some(finish) = finish else { break };
            played.add(self, index, finish, &rounds, detail);
        }
        played
    }

    pub(crate) fn has_bot(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.program().is_some())
    }

    /// Whether both sides are bit-sliced and the rounds are capped. Hundreds of such matches take
    /// no longer than one.
    pub(crate) fn is_bit_sliced(&self) -> bool {
        (self.format.max_rounds.is_some() || self.format.is_hidden())
            && self.entrants.iter().all(|entrant| vector::is_bit_sliced(&entrant.form))
    }

    /// How many matches fit in memory at once, if both strategies declare their footprint.
    pub(crate) fn declared_batch_size(&self) -> Option<u64> {
        let footprint = |form: &Form| match form {
            Form::Table(_) => Some(0),
            Form::Counter(_) => vector::is_bit_sliced(form).then_some(0),
            Form::Columns(columns) => columns.footprint(&self.format),
            Form::Code(_) | Form::Program(_) => None,
        };
        let bytes = footprint(&self.entrants[0].form)? + footprint(&self.entrants[1].form)?;
        let [in_memory, in_cache] = [BATCH_BYTES, CACHE_BYTES].map(|room| room / bytes.max(1));
        // In a large game, scoring a round takes longer than any miss of the cache.
        let worthwhile = WORTHWHILE_BATCH.max(self.game.shape_count().pow(2));
        Some(in_memory.min(in_cache.max(worthwhile).next_power_of_two()) as u64)
    }

    /// Finds a batch size by timing one match. A library cannot see what other people's code
    /// allocates, but filling memory takes time, so the time of a match bounds it.
    fn measured_batch_size(
        &self,
        index: u64,
        played: &mut Played,
        detail: Detail,
        cancel: &Cancel,
    ) -> u64 {
        let (mut sides, clock) = (self.sides(), Instant::now());
        let nanoseconds = || clock.elapsed().as_secs_f64() * 1e9;
        let (in_play, starting) = (self.begin(&mut sides, index), nanoseconds());
        let mut rounds = Vec::new();
        let watch = |round| rounds.extend(self.keeps_rounds(detail).then_some(round));
        let Some(finish) = in_play.finish_unless(cancel, watch) else { return 1 };
        let playing = nanoseconds() - starting;
        // A short match is no evidence of slowness, as its first rounds find the caches cold.
        let is_slow = playing > SLOW_ROUND_NANOSECONDS * f64::from(finish.rounds_played.max(20));
        played.add(self, index, finish, &rounds, detail);
        let bytes = FILL_RATES[0] * starting + FILL_RATES[1] * playing;
        if is_slow { 1 } else { (BATCH_BYTES as f64 / bytes.max(1.0)) as u64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::strategy::builtin::contract::builtin;
    use crate::{Dice, Entrant, Format, Game, Round, Shape, Strategy};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    #[test]
    fn a_built_in_with_a_large_state_gets_a_smaller_batch() {
        let game = Game::rps();
        let size = |spec, rounds| {
            let entrants = [&builtin(spec, &game), &builtin("random", &game)];
            Pair::new(&game, Format::rounds(rounds), 0, entrants).declared_batch_size()
        };
        assert!(size("markov", 1_000_000) >= Some(512));
        assert!((Some(16)..Some(256)).contains(&size("markov:order=20", 1000)));
        assert_eq!(size("markov:order=20", 1_000_000), Some(0));
        assert_eq!(size("bandit:over=copy+champion", 1000), None);
    }

    /// Counts its live instances through the `Arc`, and cancels after 1000 rounds.
    struct Counted(Arc<Cancel>, u32);

    impl Strategy for Counted {
        fn choose(&mut self, _: &mut Dice) -> Shape {
            Shape::new(0)
        }

        fn observe(&mut self, _: Round) {
            self.1 += 1;
            if self.1 == 1000 {
                self.0.cancel();
            }
        }
    }

    #[test]
    fn code_that_is_slow_to_start_plays_one_match_at_a_time() {
        let (game, token, most) =
            (Game::rps(), Arc::new(Cancel::new()), Arc::new(AtomicUsize::new(0)));
        let seen = most.clone();
        let large = Entrant::new("large", move |_: &Game, _: &Format| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            seen.fetch_max(Arc::strong_count(&token), Relaxed);
            Counted(token.clone(), 0)
        });
        let entrants = [&large, &builtin("random", &game)];
        let pair = Pair::new(&game, Format::default(), 0, entrants);
        assert_eq!(pair.play(0..20, Detail::Tally, &Cancel::new()).tally.matches(), 20);
        assert_eq!(most.load(Relaxed), 1, "no state is left when the next is made");
    }

    #[test]
    fn the_vector_loop_stops_in_the_middle_of_a_batch_when_it_is_cancelled() {
        let (game, cancel) = (Game::rps(), Cancel::new());
        let token = Arc::new(cancel.clone());
        let impatient =
            Entrant::new("impatient", move |_: &Game, _: &Format| Counted(token.clone(), 0));
        let entrants = [&impatient, &builtin("random", &game)];
        let pair = &Pair::new(&game, Format::rounds(2000), 0, entrants);
        let (detail, cancel) = (Detail::Records, &cancel);
        let job = vector::Job { pair, matches: 0..99, batch_size: 9, detail, cancel };
        assert_eq!(Simd::best().run(job), Played::default());
    }
}
