use super::counts::Counts;
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::registry::Builtin;
use std::cmp::Ordering;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "antirotnbot",
    about: "Learns how the opponent steps from shape to shape, and turns random when far behind",
    build: |_, _| bot(AntiRotation::default),
    ..CLASSIC
};

#[derive(Default)]
struct AntiRotation {
    steps: Counts,
}

impl Bot for AntiRotation {
    fn learn(&mut self, past: &Past) {
        if past.rounds >= 2 {
            self.steps[(3 + past.theirs(0) - past.theirs(1)) % 3] += 1;
        }
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let mut order = [0, 1, 2];
        order.sort_by_key(|&step| self.steps[step]);
        let [low, middle, high] = order.map(|step| self.steps[step]);
        if low == high || past.margin < -40 {
            return dice.below(3);
        }
        let expects_commonest = match (high - middle).cmp(&(middle - low)) {
            Ordering::Equal => dice.chance(0.5),
            gaps => gaps.is_gt(),
        };
        past.theirs(0) + if expects_commonest { order[2] + 1 } else { order[0] + 2 }
    }
}
