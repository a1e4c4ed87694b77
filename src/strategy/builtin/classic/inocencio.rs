use super::counts::{Counts, Followers};
use super::kit::{Bot, CLASSIC, Past, bot};
use crate::dice::Dice;
use crate::strategy::registry::Builtin;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "inocencio",
    about: "Beats any shape that stands out in the last 20 rounds or after the last three",
    credit: Some("Rafael Morales"),
    build: |_, _| bot(Inocencio::default),
    ..CLASSIC
};

const WINDOW: usize = 20;

#[derive(Default)]
struct Inocencio {
    recent: Counts,
    after_theirs: Followers,
    after_mine: Followers,
}

fn smoothed(counts: Counts) -> [f64; 3] {
    let total: f64 = counts.map(f64::from).iter().sum();
    counts.map(|count| (f64::from(count) + 1.0) / (total + 3.0))
}

impl Bot for Inocencio {
    fn learn(&mut self, past: &Past) {
        self.recent[past.theirs(0)] += 1;
        if past.rounds > WINDOW {
            self.recent[past.theirs(WINDOW)] -= 1;
        }
        self.after_theirs.advance(past.theirs(0), past.their_last(3));
        self.after_mine.advance(past.theirs(0), past.my_last(3));
    }

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
        let Some(my_last) = past.my_last(3).filter(|_| past.rounds >= WINDOW) else {
            return dice.below(3);
        };
        let views =
            [self.recent, self.after_theirs.counts(), self.after_mine.counts()].map(smoothed);
        if let Some(place) = views.as_flattened().iter().position(|&share| share > 0.45) {
            return place + 1;
        }
        let [recent, after_theirs, _] = views;
        let crossed = smoothed(self.after_theirs.counts_after(my_last));
        let weight = |shape: usize| recent[shape] + (after_theirs[shape] + crossed[shape]) / 3.0;
        let draw = dice.unit();
        usize::from(draw >= weight(2)) + usize::from(draw >= weight(2) + weight(0))
    }
}
