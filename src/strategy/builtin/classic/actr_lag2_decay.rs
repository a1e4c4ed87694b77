use super::kit::*;
use crate::strategy::builtin::parts::argmax;
use std::collections::VecDeque;
use std::sync::LazyLock;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "actr_lag2_decay",
    about: "Recalls what followed the opponent's last two shapes, with a noisy memory that fades",
    credit: Some("Christian Lebiere, Robert West and Dan Bothell"),
    build: |_, _| classic!(Recall<V>, |rounds: usize| 2048 + 16 * rounds.min(9 * ROUNDS_KEPT)),
    ..CLASSIC
};

/// Each round sums over all memories, so older ones are dropped to bound its time.
const ROUNDS_KEPT: usize = 10_000;

/// The strength of a memory, by its age in rounds.
static STRENGTH: LazyLock<Vec<f64>> =
    LazyLock::new(|| (1..=ROUNDS_KEPT).map(|age| 1.0 / (age as f64).sqrt()).collect());

/// This many recent rounds are scanned as columns. Older ones are indexed by their memory.
const MAX_RECENT: usize = 128;

/// A memory is three consecutive shapes of the opponent, as a number in base 3.
#[derive(Default)]
struct Recall<V> {
    recent: Vec<Real<V>>,
    /// For each match and each memory, the older rounds in which it occurred.
    older: Vec<[VecDeque<usize>; 27]>,
}

impl<V: Lanes> Recall<V> {
    /// Moves the recent rounds, which end just before round `next`, to `older`.
    fn archive(&mut self, next: usize, live: Mask<V>) {
        self.older.resize_with(V::WORDS, Default::default);
        for (round, mut memories) in (next - MAX_RECENT..).zip(self.recent.drain(..)) {
            for lane in (0..V::WORDS).filter(|&lane| live.holds_in(lane)) {
                self.older[lane][*memories.number(lane) as usize].push_back(round);
            }
        }
    }

    /// Adds to each match's total the strength of every older occurrence of its memory.
    fn add_older(&mut self, totals: &mut Real<V>, memories: &[i32], now: usize) {
        let strengths = &STRENGTH[..];
        for (lane, (older, &memory)) in self.older.iter_mut().zip(memories).enumerate() {
            let (rounds, total) = (&mut older[memory as usize], totals.number(lane));
            while rounds.front().is_some_and(|round| now - round >= ROUNDS_KEPT) {
                rounds.pop_front();
            }
            *total = rounds.iter().fold(*total, |sum, round| sum + strengths[now - round]);
        }
    }
}

impl<V: Lanes> Classic<V> for Recall<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, live: Mask<V>) {
        if self.recent.len() == MAX_RECENT {
            self.archive(past.rounds as usize, live);
        }
        if past.rounds >= 3 {
            self.recent.reserve_exact(MAX_RECENT - self.recent.len());
            self.recent.push(Real::from(past.theirs(2) * 9 + past.theirs(1) * 3 + past.theirs(0)));
        }
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let mut activations = [Real::from(1.0 / f64::from(past.rounds + 1).sqrt()); 3];
        for (shape, activation) in (0..).zip(&mut activations) {
            let memory = past.theirs(1) * 9 + past.theirs(0) * 3 + shape;
            if !self.older.is_empty() {
                self.add_older(activation, memory.numbers(), past.rounds as usize);
            }
            let (mut total, memory) = (*activation, Real::from(memory));
            for (&recent, &strength) in
                self.recent.iter().zip(STRENGTH[..self.recent.len()].iter().rev())
            {
                total = total + Real::from(strength).only_if_equal(recent, memory);
            }
            *activation = total;
        }
        for activation in &mut activations {
            // Ranks the shapes as ln(total) + ln((1 - u) / u) / 4 would, without the logarithms.
            let (square, u) = (*activation * *activation, dice.unit());
            *activation = square * square * (Real::from(1.0) - u) / u;
        }
        argmax(&activations).index + 1
    }
}
