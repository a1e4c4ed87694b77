//! Partners that join the counts of several contexts, as compressors do, and ones that follow a
//! fixed table of contexts.

use super::Partner;
use super::guess::Counts;
use super::past::{BOTH, OTHER, OWN, Past, Reply, between, sample, softmax};
use roshambo::Dice;

fn normalised(weights: [f32; 3], smoothing: f32) -> [f32; 3] {
    let total = weights.iter().sum::<f32>() + 3.0 * smoothing;
    weights.map(|weight| (weight + smoothing) / total)
}

/// Contexts of every order up to some depth, on one or all of the three streams.
fn ladder(dice: &mut Dice) -> Vec<Counts> {
    let streams = dice.pick(&[&[OTHER][..], &[BOTH], &[OTHER, BOTH], &[OTHER, OWN, BOTH]]);
    let (depth, decay) = (1 + dice.below(5), dice.pick(&[1.0, 1.0, 1.0, 0.98, 0.93, 0.8]));
    let mut contexts = vec![Counts::new(OTHER, 0, decay, false)];
    for order in 1..=depth {
        let fitting = streams.iter().filter(|&&sides| sides != BOTH || order <= 3);
        contexts.extend(fitting.map(|&sides| Counts::new(sides, order, decay, false)));
    }
    contexts
}

/// Blends a ladder of contexts by a fixed rule.
pub struct Blend {
    contexts: Vec<Counts>,
    rule: Rule,
    reply: Reply,
}

#[derive(Clone, Copy)]
enum Rule {
    /// As in prediction by partial matching: a shorter context's forecast counts as so many rounds.
    Escape(f32),
    /// Each context counts so many times as much as the one before.
    Counts(f32),
    Frequencies(f32),
}

impl Blend {
    pub fn draw(dice: &mut Dice) -> Self {
        let (escape, growth) = (between(0.5, 8.0, dice), between(1.0, 2.0, dice));
        let rule =
            dice.pick(&[Rule::Escape(escape), Rule::Counts(growth), Rule::Frequencies(growth)]);
        Self { contexts: ladder(dice), rule, reply: Reply::draw(dice) }
    }
}

impl Partner for Blend {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let mut sums = [1e-3; 3];
        for context in &mut self.contexts {
            let counts = context.advance(past)[OTHER];
            let (before, now) = match self.rule {
                Rule::Escape(rounds) => (normalised(sums, 0.0).map(|it| it * rounds), counts),
                Rule::Counts(growth) => (sums.map(|it| it / growth), counts),
                Rule::Frequencies(growth) => (sums.map(|it| it / growth), normalised(counts, 1.0)),
            };
            sums = [0, 1, 2].map(|shape| before[shape] + now[shape]);
        }
        self.reply.to(sums, dice)
    }
}

/// Exponential weights over a ladder of contexts, by their fading log loss. Some members also let
/// each context second-guess, from the shapes of either side.
pub struct Hedge {
    contexts: Vec<Counts>,
    /// Each expert's side and rotation, for every context.
    views: &'static [(usize, usize)],
    /// Each expert's score, and its probabilities of the other's shapes.
    experts: Vec<(f32, [f32; 3])>,
    rate: f32,
    kept: f32,
    smoothing: f32,
    reply: Reply,
}

impl Hedge {
    pub fn draw(dice: &mut Dice) -> Self {
        const VIEWS: [(usize, usize); 6] =
            [(OTHER, 0), (OWN, 1), (OTHER, 1), (OTHER, 2), (OWN, 0), (OWN, 2)];
        let (contexts, views) = (ladder(dice), &VIEWS[..dice.pick(&[1, 2, 6, 6])]);
        Self {
            experts: vec![(0.0, [1.0; 3]); contexts.len() * views.len()],
            contexts,
            views,
            rate: between(0.3, 1.5, dice),
            kept: dice.pick(&[0.8, 0.9, 0.95, 0.98, 0.995]),
            smoothing: between(0.3, 2.0, dice),
            reply: Reply::draw(dice),
        }
    }
}

impl Partner for Hedge {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let (played, mut best) = (past.round(0)[OTHER], f32::MIN);
        let experts = self.experts.chunks_mut(self.views.len());
        for (context, experts) in self.contexts.iter_mut().zip(experts) {
            let sides = context.advance(past).map(|counts| normalised(counts, self.smoothing));
            for ((score, chances), &(side, rotation)) in experts.iter_mut().zip(self.views) {
                *score = *score * self.kept + self.rate * libm::logf(3.0 * chances[played]);
                *chances = [0, 1, 2].map(|shape| sides[side][(shape + 3 - rotation) % 3]);
                best = best.max(*score);
            }
        }
        let mut forecast = [0.0; 3];
        for (score, chances) in &self.experts {
            let weight = libm::expf(score - best);
            forecast = [0, 1, 2].map(|shape| forecast[shape] + weight * chances[shape]);
        }
        self.reply.to(forecast, dice)
    }
}

/// A random table of the last one or two rounds, from nearly uniform to nearly certain.
pub struct Table(Vec<[f32; 3]>);

impl Table {
    pub fn draw(dice: &mut Dice) -> Self {
        let (rows, spread) = (dice.pick(&[3, 9, 9, 27, 81]), dice.pick(&[0.3, 0.6, 1.2, 4.0]));
        let row = |_| softmax([(); 3].map(|()| between(-spread, spread, dice)));
        Self((0..rows).map(row).collect())
    }
}

impl Partner for Table {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let shapes = [past.round(1), past.round(0)].into_iter().flatten();
        sample(self.0[shapes.fold(0, |row, shape| 3 * row + shape) % self.0.len()], dice)
    }
}
