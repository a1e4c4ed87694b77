//! The Moran process with mutation. In each step one individual is chosen by its fitness, and its
//! offspring replaces one that is chosen by chance.

use super::{Dynamics, Payoffs, fixation};
use crate::dice::Dice;

/// The steps of one simulation, not counting those spent waiting for a mutation.
const STEPS: usize = 300_000;

/// With two strategies it is a birth-death chain, whose long-run shares have a closed form.
pub(super) fn of_two(dynamics: &Dynamics, payoffs: &Payoffs) -> Vec<f64> {
    let ([first, slope], size) =
        (fixation::advantage(dynamics, payoffs, 1, 0), f64::from(dynamics.size));
    // The chances that an offspring has the first strategy and the second, when `count` have the first.
    let births = |count: f64| {
        let odds = libm::log(count / (size - count)) + first + slope * (count - 1.0);
        let [a, b] = [-odds, odds].map(|it| 1.0 / (1.0 + libm::exp(it)));
        [a + dynamics.mutation * (b - a), b + dynamics.mutation * (a - b)].map(|it| it.max(1e-300))
    };
    let mut logs = vec![0.0];
    for count in (0..dynamics.size).map(f64::from) {
        let (up, down) =
            (births(count)[0] * (size - count), births(count + 1.0)[1] * (count + 1.0));
        logs.push(logs[logs.len() - 1] + libm::log(up) - libm::log(down));
    }
    let top = logs.iter().copied().fold(0.0, f64::max);
    let weights = (0..).map(f64::from).zip(logs).map(|(count, log)| (count, libm::exp(log - top)));
    let (sum, total) =
        weights.fold((0.0, 0.0), |(sum, total), (count, it)| (sum + count * it, total + it));
    vec![sum / total / size, 1.0 - sum / total / size]
}

/// The mean shares over one simulation, after a burn-in of a fifth of it.
pub(super) fn simulated(dynamics: &Dynamics, payoffs: &Payoffs, dice: &mut Dice) -> Vec<f64> {
    let (mut population, mut times) =
        (Population::new(dynamics, payoffs, dice), vec![0.0; payoffs.len()]);
    for step in 0..STEPS {
        let wait = population.wait(dice);
        for group in population.groups.iter().filter(|_| step >= STEPS / 5) {
            times[group.strategy] += wait * group.count;
        }
        population.step(dice);
    }
    let total: f64 = times.iter().sum();
    times.into_iter().map(|time| time / total).collect()
}

/// One simulation. A generation has as many steps as there are individuals.
pub(super) fn history(
    dynamics: &Dynamics,
    payoffs: &Payoffs,
    generations: usize,
    dice: &mut Dice,
) -> Vec<Vec<f64>> {
    let (mut population, size) =
        (Population::new(dynamics, payoffs, dice), f64::from(dynamics.size));
    let (mut history, mut time) = (Vec::new(), 0.0);
    loop {
        time += population.wait(dice);
        while history.len() as f64 * size < time {
            let mut shares = vec![0.0; payoffs.len()];
            population.groups.iter().for_each(|group| shares[group.strategy] = group.count / size);
            history.push(shares);
            if history.len() > generations {
                return history;
            }
        }
        population.step(dice);
    }
}

struct Population<'a> {
    dynamics: &'a Dynamics,
    payoffs: &'a Payoffs,
    groups: Vec<Group>,
}

/// The individuals with one strategy.
struct Group {
    strategy: usize,
    count: f64,
    /// One individual's total payoff against the whole population, itself included.
    total_payoff: f64,
    weight: f64,
}

impl<'a> Population<'a> {
    fn new(dynamics: &'a Dynamics, payoffs: &'a Payoffs, dice: &mut Dice) -> Self {
        let mut population = Self { dynamics, payoffs, groups: Vec::new() };
        (0..dynamics.size).for_each(|_| population.add(dice.below(payoffs.len()), 1.0));
        population
    }

    /// The steps until the next change. If all are alike, that is the wait for a mutation.
    fn wait(&self, dice: &mut Dice) -> f64 {
        match self.groups.len() {
            1 => (libm::log1p(-dice.unit()) / libm::log1p(-self.dynamics.mutation)).floor() + 1.0,
            _ => 1.0,
        }
    }

    fn step(&mut self, dice: &mut Dice) {
        let Dynamics { size, selection, mutation, .. } = *self.dynamics;
        let score =
            |group: &Group| group.total_payoff - self.payoffs[group.strategy][group.strategy];
        let top = self.groups.iter().map(score).fold(f64::MIN, f64::max);
        for group in &mut self.groups {
            group.weight =
                group.count * libm::exp(selection * (score(group) - top) / f64::from(size - 1));
        }
        let (mut born, dead) = (self.pick(|it| it.weight, dice), self.pick(|it| it.count, dice));
        if self.groups.len() == 1 || dice.chance(mutation) {
            born = (born + 1 + dice.below(self.payoffs.len() - 1)) % self.payoffs.len();
        }
        if born != dead {
            self.add(born, 1.0);
            self.add(dead, -1.0);
        }
    }

    fn pick(&self, weight: fn(&Group) -> f64, dice: &mut Dice) -> usize {
        let mut left = dice.unit() * self.groups.iter().map(weight).sum::<f64>();
        let found = self.groups.iter().find(|group| {
            left -= weight(group);
            left < 0.0
        });
        found.unwrap_or(&self.groups[0]).strategy
    }

    fn add(&mut self, strategy: usize, count: f64) {
        if self.groups.iter().all(|group| group.strategy != strategy) {
            let total_payoff =
                self.groups.iter().map(|it| it.count * self.payoffs[strategy][it.strategy]).sum();
            self.groups.push(Group { strategy, count: 0.0, total_payoff, weight: 0.0 });
        }
        self.groups.retain_mut(|group| {
            group.total_payoff += count * self.payoffs[group.strategy][strategy];
            group.count += if group.strategy == strategy { count } else { 0.0 };
            group.count > 0.0
        });
    }
}
