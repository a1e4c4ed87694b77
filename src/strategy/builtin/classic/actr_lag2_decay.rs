use super::kit::*;
use crate::strategy::builtin::parts::argmax;
use std::collections::VecDeque;
use std::sync::LazyLock;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "actr_lag2_decay",
    about: "Recalls what followed the opponent's last two shapes, with a noisy memory that fades",
    credit: Some("Christian Lebiere, Robert West and Dan Bothell"),
    build: |_, _| classic!(Recall<V>, |rounds: usize| 2048 + 4 * rounds.min(9 * ROUNDS_KEPT)),
    ..CLASSIC
};

/// Each round sums over all memories, so older ones are dropped to bound its time.
const ROUNDS_KEPT: usize = 10_000;
/// A kept round is known by its number modulo this.
const CYCLE: usize = ROUNDS_KEPT.next_power_of_two();
/// This many recent rounds are scanned as columns. Older ones are indexed by their memory.
const MAX_RECENT: usize = 128;

/// The strength of a memory, by its age in rounds.
fn strength(age: usize) -> f64 {
    1.0 / ((age + 1) as f64).sqrt()
}

/// The same in whole numbers, which add up several times as fast. They nearly always settle a move.
static ROUGH: LazyLock<Vec<i32>> =
    LazyLock::new(|| (0..CYCLE).map(|age| (strength(age) * ROUGH_ONE).round() as i32).collect());
/// All strengths add up to under 200.
const ROUGH_ONE: f64 = (1 << 23) as f64;
/// A rough activation is within 25 millionths of the true one, so one below this share of another
/// is truly lower.
const CLEARLY_LOWER: f64 = 0.9999;
/// From this age strengths fade so slowly that one occurrence can stand for the next few.
const FAINT: usize = 2000;
const SAMPLED: usize = 8;

/// A memory is three consecutive shapes of the opponent, as a number in base 3.
#[derive(Default)]
struct Recall<V> {
    recent: Vec<Int<V>>,
    /// For each match and each memory, the older rounds in which it occurred.
    older: Vec<[VecDeque<u16>; 27]>,
}

fn age(round: u16, now: usize) -> usize {
    now.wrapping_sub(round.into()) % CYCLE
}

fn forget(rounds: &mut VecDeque<u16>, now: usize) {
    while rounds.front().is_some_and(|&round| age(round, now) >= ROUNDS_KEPT) {
        rounds.pop_front();
    }
}

impl<V: Lanes> Recall<V> {
    /// Moves the recent rounds, which end just before round `next`, to `older`, and forgets the
    /// oldest before their numbers come round again.
    fn archive(&mut self, next: usize, live: Mask<V>) {
        self.older.resize_with(V::WORDS, Default::default);
        for (round, memories) in (next - MAX_RECENT..).zip(self.recent.drain(..)) {
            for lane in live.lanes() {
                self.older[lane][memories.numbers()[lane] as usize].push_back(round as u16);
            }
        }
        self.older.as_flattened_mut().iter_mut().for_each(|rounds| forget(rounds, next));
    }

    /// For each shape, the rough strength of its recent memories in this context. It is compiled
    /// apart, so that the sums stay in registers.
    #[inline(never)]
    fn rough_recent(&self, context: &Int<V>) -> [Int<V>; 3] {
        V::enter(
            #[inline(always)]
            || {
                let (memories, mut totals) =
                    ([*context, *context + 1, *context + 2], [Int::default(); 3]);
                for (&recent, &strength) in self.recent.iter().rev().zip(&ROUGH[..]) {
                    for shape in 0..3 {
                        totals[shape] += Int::from(strength).only_if(recent.eq(memories[shape]));
                    }
                }
                totals
            },
        )
    }

    /// The least that the rough strength of a match's older occurrences of a memory can be, and how
    /// much more. It forgets the oldest.
    fn rough_older(&mut self, lane: usize, memory: i32, now: usize) -> [i32; 2] {
        let (rounds, strengths) = (&mut self.older[lane][memory as usize], &ROUGH[..CYCLE]);
        forget(rounds, now);
        let (mut total, mut slack, (first, second)) = (0, 0, rounds.as_slices());
        for rounds in [first, second] {
            let is_faint = |it: &[u16; SAMPLED]| age(it[SAMPLED - 1], now) >= FAINT;
            let mut sampled = 0;
            for group in rounds.as_chunks().0.iter().take_while(|it| is_faint(it)) {
                total += SAMPLED as i32 * strengths[age(group[0], now)];
                sampled += SAMPLED;
            }
            // No group is stronger than the next is taken to be, which leaves only the last.
            slack += i32::from(sampled > 0) * SAMPLED as i32 * strengths[FAINT];
            for &round in &rounds[sampled..] {
                total += strengths[age(round, now)];
            }
        }
        [total, slack]
    }

    /// The true strengths in some matches, added up from the oldest.
    #[cold]
    #[inline(never)]
    fn total(&self, memories: Int<V>, now: usize, wanted: Mask<V>) -> Real<V> {
        let mut totals = Real::default();
        for lane in wanted.lanes() {
            let memory = memories.numbers()[lane];
            let older = self.older.get(lane).into_iter().flat_map(|it| &it[memory as usize]);
            let recent = (0..self.recent.len()).rev().zip(&self.recent);
            let recent = recent.filter(|(_, it)| it.numbers()[lane] == memory).map(|(age, _)| age);
            let ages = older.map(|&round| age(round, now)).chain(recent);
            *totals.number(lane) = ages.fold(strength(now), |sum, age| sum + strength(age));
        }
        totals
    }
}

/// Ranks the shapes as ln(total) + ln((1 - u) / u) / 4 would, without the logarithms.
#[inline(always)]
fn activation<V: Lanes>(total: Real<V>, u: Real<V>) -> Real<V> {
    let square = total * total;
    square * square * (Real::from(1.0) - u) / u
}

impl<V: Lanes> Classic<V> for Recall<V> {
    #[inline(always)]
    fn learn(&mut self, past: &Past<V>, live: Mask<V>) {
        if self.recent.len() == MAX_RECENT {
            self.archive(past.rounds as usize, live);
        }
        if past.rounds >= 3 {
            self.recent.reserve_exact(MAX_RECENT - self.recent.len());
            self.recent.push(past.theirs(2) * 9 + past.theirs(1) * 3 + past.theirs(0));
        }
    }

    #[inline(always)]
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        let (context, now) = (past.theirs(1) * 9 + past.theirs(0) * 3, past.rounds as usize);
        let (noises, mut activations) =
            ([dice.unit(), dice.unit(), dice.unit()], [Real::default(); 3]);
        let (mut totals, mut slacks) = (self.rough_recent(&context), [Int::<V>::default(); 3]);
        if !self.older.is_empty() {
            for lane in dice.live.lanes() {
                for (shape, memory) in (context.numbers()[lane]..).take(3).enumerate() {
                    let [total, slack] = self.rough_older(lane, memory, now);
                    totals[shape].numbers_mut()[lane] += total;
                    slacks[shape].numbers_mut()[lane] = slack;
                }
            }
        }
        let prior = strength(now) * ROUGH_ONE;
        for shape in 0..3 {
            let total = Real::from_unsigned(totals[shape]);
            activations[shape] = activation(total + prior, noises[shape]);
        }
        let (best, mut lower) = (argmax(&activations), Int::default());
        // The others must be lower even with their slack.
        if now > FAINT {
            for shape in 0..3 {
                let most = Real::from_unsigned(totals[shape] + slacks[shape]);
                activations[shape] = activation(most + prior, noises[shape]);
            }
        }
        for activation in &activations {
            lower += activation.lt(best.value * CLEARLY_LOWER);
        }
        let is_close = lower.lt(2) & dice.live;
        if !is_close.any() {
            return best.index + 1;
        }
        for shape in 0..3 {
            let total = self.total(context + shape as i32, now, is_close);
            activations[shape] = activation(total, noises[shape]);
        }
        is_close.select(argmax(&activations).index, best.index) + 1
    }
}
