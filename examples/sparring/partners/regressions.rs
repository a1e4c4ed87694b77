//! Partners that learn weights for features of the last few rounds, a step after each round.

use super::Partner;
use super::past::{OTHER, Past, Reply, between, leader, softmax, step};
use roshambo::Dice;

/// Which of the last rounds' facts a partner sees.
struct Inputs {
    rounds: usize,
    /// The other's shape, its own, the outcome and the whole round.
    facts: &'static [usize],
}

impl Inputs {
    const VALUES: usize = 9;

    fn draw(dice: &mut Dice) -> Self {
        let facts =
            dice.pick(&[&[0][..], &[0, 1], &[0, 1], &[0, 1, 2], &[0, 1, 2], &[3], &[0, 1, 3]]);
        Self { rounds: dice.pick(&[1, 2, 2, 3, 3, 4, 5, 6, 8]), facts }
    }

    fn count(&self) -> usize {
        1 + self.rounds * self.facts.len() * Self::VALUES
    }

    /// Those of the one-hot inputs that are 1. The first always is.
    fn read(&self, past: &Past, active: &mut Vec<usize>) {
        active.clear();
        active.push(0);
        for back in 0..self.rounds {
            let [own, other] = past.round(back);
            for &fact in self.facts {
                let value = [other, own, step(other, own), 3 * own + other][fact];
                active.push(1 + (active.len() - 1) * Self::VALUES + value);
            }
        }
    }
}

/// A softmax regression, or a perceptron, which learns only from its mistakes.
pub struct Linear {
    inputs: Inputs,
    active: Vec<usize>,
    weights: Vec<[f32; 3]>,
    rate: f32,
    /// How much of a weight is kept when it is used.
    kept: f32,
    is_perceptron: bool,
    expected: [f32; 3],
    reply: Reply,
}

impl Linear {
    pub fn draw(dice: &mut Dice) -> Self {
        let inputs = Inputs::draw(dice);
        Self {
            weights: vec![[0.0; 3]; inputs.count()],
            inputs,
            active: vec![],
            rate: libm::expf(between(-5.5, -1.2, dice)),
            kept: dice.pick(&[1.0, 1.0, 0.995, 0.97]),
            is_perceptron: dice.chance(0.2),
            expected: [0.0; 3],
            reply: Reply::draw(dice),
        }
    }
}

impl Partner for Linear {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let mut errors = self.expected;
        errors[past.round(0)[OTHER]] -= 1.0;
        for &input in &self.active {
            let weights = &mut self.weights[input];
            *weights = [0, 1, 2].map(|it| weights[it] * self.kept - self.rate * errors[it]);
        }
        self.inputs.read(past, &mut self.active);
        let logits = [0, 1, 2].map(|it| self.active.iter().map(|&at| self.weights[at][it]).sum());
        self.expected = match self.is_perceptron {
            true => [0, 1, 2].map(|shape| f32::from(shape == leader(&logits))),
            false => softmax(logits),
        };
        self.reply.to(self.expected, dice)
    }
}

const UNITS: usize = 24;
type Layer = [f32; UNITS];

/// A layer of leaky units, as in an echo state network. The weights of its outputs are learnt, and
/// in some members those of its inputs too.
pub struct Recurrent {
    inputs: Inputs,
    active: Vec<usize>,
    incoming: Vec<Layer>,
    outgoing: [Layer; 3],
    units: Layer,
    /// How much of its neighbour's last activity a unit takes in.
    echo: f32,
    /// For the incoming weights and the outgoing ones.
    rates: [f32; 2],
    expected: [f32; 3],
    reply: Reply,
}

impl Recurrent {
    pub fn draw(dice: &mut Dice) -> Self {
        let (inputs, spread) = (Inputs::draw(dice), between(0.1, 0.6, dice));
        let mut layer = || [(); UNITS].map(|()| between(-spread, spread, dice));
        let incoming = (0..inputs.count()).map(|_| layer()).collect();
        let outgoing = [(); 3].map(|()| layer().map(|weight| weight / 2.0));
        let rate = libm::expf(between(-5.0, -2.0, dice));
        Self {
            inputs,
            active: vec![],
            incoming,
            outgoing,
            units: [0.0; _],
            echo: dice.pick(&[0.0, 0.0, 0.3, 0.7]),
            rates: [rate * dice.pick(&[0.0, 1.0, 1.0, 3.0]), rate],
            expected: [0.0; 3],
            reply: Reply::draw(dice),
        }
    }
}

impl Partner for Recurrent {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let (mut errors, units) = (self.expected, self.units);
        errors[past.round(0)[OTHER]] -= 1.0;
        let mut slopes = [0.0; UNITS];
        for (weights, error) in self.outgoing.iter_mut().zip(errors) {
            for unit in 0..UNITS {
                let gap = 1.0 - units[unit].abs();
                slopes[unit] += error * weights[unit] * gap * gap;
                weights[unit] -= self.rates[1] * error * units[unit];
            }
        }
        for &input in &self.active {
            let weights = self.incoming[input].iter_mut();
            weights.zip(slopes).for_each(|(weight, slope)| *weight -= self.rates[0] * slope);
        }
        self.inputs.read(past, &mut self.active);
        let mut sums = units.map(|activity| activity * self.echo);
        sums.rotate_left(1);
        for &input in &self.active {
            sums.iter_mut().zip(self.incoming[input]).for_each(|(sum, weight)| *sum += weight);
        }
        self.units = sums.map(|sum| sum / (1.0 + sum.abs()));
        let logit = |weights: &Layer| weights.iter().zip(self.units).map(|(a, b)| a * b).sum();
        self.expected = softmax(self.outgoing.each_ref().map(logit));
        self.reply.to(self.expected, dice)
    }
}

/// Naive Bayes on a sliding window. Some members go by only the most telling of their inputs.
pub struct Bayes {
    inputs: Inputs,
    window: usize,
    is_stump: bool,
    /// The active inputs before each round.
    examples: Vec<Vec<usize>>,
    counts: Vec<[f32; 3]>,
    reply: Reply,
}

impl Bayes {
    pub fn draw(dice: &mut Dice) -> Self {
        let (inputs, window) = (Inputs::draw(dice), dice.pick(&[25, 60, 120, 300, 1000]));
        let (counts, reply) = (vec![[1.0; 3]; inputs.count()], Reply::draw(dice));
        Self { inputs, window, is_stump: dice.chance(0.4), examples: vec![], counts, reply }
    }
}

impl Partner for Bayes {
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize {
        for (back, change) in [(0, 1.0), (self.window, -1.0)] {
            for &input in self.examples.iter().rev().nth(back).into_iter().flatten() {
                self.counts[input][past.round(back)[OTHER]] += change;
            }
        }
        let mut active = Vec::with_capacity(32);
        self.inputs.read(past, &mut active);
        let (usual, mut odds, mut best) = (self.counts[0], [1.0; 3], 0.0);
        for counts in active[1..].iter().map(|&input| self.counts[input]) {
            let total: f32 = counts.iter().sum();
            let skew = counts.iter().map(|it| it * it).sum::<f32>() / total - total / 3.0;
            if !self.is_stump {
                odds = [0, 1, 2].map(|it| odds[it] * counts[it] / usual[it] * 3.0);
            } else if skew > best {
                (odds, best) = (counts, skew);
            }
        }
        self.examples.push(active);
        self.reply
            .to([0, 1, 2].map(|it| odds[it] * if self.is_stump { 1.0 } else { usual[it] }), dice)
    }
}
