use crate::lanes::Single;
use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{
    ArgMax, ColumnRules, LONGEST_MATCH, Matcher, Stream, WIDEST_WINDOW, argmax, matcher_bytes,
};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "iocaine",
    about: "Second-guesses many history matches and counts, and follows whichever has been paying",
    credit: Some("After Iocaine Powder, by Dan Egnor"),
    groups: &["strong"],
    build: |game, _| Form::columns(Iocaine(ColumnRules::new(game))),
    ..Builtin::DEFAULT
};

/// How far back a match may end.
const HORIZONS: [usize; 3] = [10, 100, WIDEST_WINDOW];
/// The decay of each selector's scores.
const DECAYS: [f32; 4] = [1.0, 0.99, 0.9, 0.7];
/// The decays of the counts of each side's shapes.
const COUNT_DECAYS: [f64; 2] = [1.0, 0.9];
/// Each guess gives three candidates: itself, what beats it, and what beats that.
const DEPTHS: usize = 3;
const MATCHES: usize = Stream::ALL.len() * HORIZONS.len();
/// For each side: the history matches, the commonest shapes, and its last shape.
const GUESSES: usize = 2 * (MATCHES + COUNT_DECAYS.len() + 1);

struct Iocaine(Arc<ColumnRules>);

impl Blueprint for Iocaine {
    fn stepper<V: Lanes>(&self, _: &Game, &format: &Format) -> Box<dyn Stepper<V>> {
        let rules = self.0.clone();
        each_column(move || {
            let zeros = || vec![Real::default(); rules.shapes];
            State {
                rules: rules.clone(),
                matchers: Stream::ALL
                    .map(|stream| Matcher::new(stream, LONGEST_MATCH, WIDEST_WINDOW, &format)),
                counts: [(); _].map(|()| [zeros(), zeros()]),
                // With nothing counted, the first shape is the commonest.
                likely: std::array::from_fn(|index| {
                    ((MATCHES..GUESSES / 2 - 1).contains(&index).into(), Rounds::default())
                }),
                candidates: vec![Default::default(); GUESSES],
                scores: vec![Default::default(); GUESSES * DEPTHS],
                best: Default::default(),
                selections: Default::default(),
                records: Default::default(),
            }
        })
    }

    fn footprint(&self, format: &Format) -> Option<usize> {
        Some(4096 + Stream::ALL.len() * matcher_bytes(WIDEST_WINDOW, format))
    }
}

struct State<V> {
    rules: Arc<ColumnRules>,
    matchers: [Matcher<V>; 3],
    /// For each decay, the counts of my shapes and of theirs.
    counts: [[Vec<Real<V>>; 2]; COUNT_DECAYS.len()],
    /// Predictions of the next round, each masked to where it exists. Both its shapes are guesses.
    likely: [(Mask<V>, Rounds<V>); GUESSES / 2],
    candidates: Vec<[Int<V>; DEPTHS]>,
    /// What each candidate would have earned, under each decay.
    scores: Vec<[Single<V>; DECAYS.len()]>,
    /// The candidate that leads under each decay.
    best: [Int<V>; DECAYS.len()],
    selections: [[Int<V>; DEPTHS]; DECAYS.len()],
    /// What each selection would have earned over the whole match.
    records: [Real<V>; DECAYS.len() * DEPTHS],
}

#[inline(always)]
fn second_guesses<V: Lanes>(
    rules: &ColumnRules,
    guess: Int<V>,
    dice: &mut ColumnDice<V>,
) -> [Int<V>; DEPTHS] {
    let beaten = rules.beat(guess, dice);
    [guess, beaten, rules.beat(beaten, dice)]
}

impl<V: Lanes> State<V> {
    #[inline(always)]
    fn score(&mut self, theirs: Int<V>) {
        let (against, mut index) = (self.rules.against(theirs), Int::default());
        let mut leaders = [ArgMax::new(Single::from(f32::NEG_INFINITY)); DECAYS.len()];
        for (scores, &shape) in self.scores.iter_mut().zip(self.candidates.as_flattened()) {
            // The epsilon keeps a score that only ties from going subnormal, which is slow.
            let gain = Single::from(against.payoff(shape)) + 1e-20;
            for selector in 0..DECAYS.len() {
                scores[selector] = scores[selector] * DECAYS[selector] + gain;
                leaders[selector].update(index, scores[selector]);
            }
            index += 1;
        }
        for (best, leader) in self.best.iter_mut().zip(&leaders) {
            *best = leader.index;
        }
        for (record, &shape) in self.records.iter_mut().zip(self.selections.as_flattened()) {
            *record = *record + against.payoff(shape);
        }
    }

    #[inline(always)]
    fn predict(&mut self, rounds: Rounds<V>) {
        let (matched, commonest) = self.likely.split_at_mut(MATCHES);
        for (matched, matcher) in matched.chunks_exact_mut(HORIZONS.len()).zip(&mut self.matchers) {
            // The farthest horizon comes first, and so wins a tie.
            let mut search = matcher.observe(rounds);
            for (likely, &horizon) in matched.iter_mut().rev().zip(&HORIZONS) {
                let next = search.within(horizon);
                *likely = (next.length.gt(0), next.rounds);
            }
        }
        for ((likely, [mine, theirs]), decay) in
            commonest.iter_mut().zip(&mut self.counts).zip(COUNT_DECAYS)
        {
            for (shape, (mine, theirs)) in (0..).zip(mine.iter_mut().zip(theirs.iter_mut())) {
                *mine = mine.decayed(decay) + rounds.mine.eq(shape);
                *theirs = theirs.decayed(decay) + rounds.theirs.eq(shape);
            }
            likely.1 = Rounds { mine: argmax(mine).index, theirs: argmax(theirs).index };
        }
        commonest[COUNT_DECAYS.len()] = (true.into(), rounds);
    }
}

impl<V: Lanes> ColumnStrategy<V> for State<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        let rules = &*self.rules;
        let any = dice.below(rules.shapes as i32);
        let guesses = self.candidates.as_chunks_mut().0.iter_mut();
        for ([theirs, mine], (is_known, likely)) in guesses.zip(&self.likely) {
            *theirs = second_guesses(rules, is_known.select(likely.theirs, any), dice);
            *mine = second_guesses(rules, is_known.select(likely.mine, any), dice);
        }
        for (selections, &best) in self.selections.iter_mut().zip(&self.best) {
            *selections =
                second_guesses(rules, Int::pick(self.candidates.as_flattened(), best), dice);
        }
        let best = argmax(&self.records);
        best.value.gt(0.0).select(Int::pick(self.selections.as_flattened(), best.index), any)
    }

    #[inline(always)]
    fn observe(&mut self, rounds: Rounds<V>, _: Mask<V>) {
        self.score(rounds.theirs);
        self.predict(rounds);
    }
}
