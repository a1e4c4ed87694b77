//! What the classic bots share. Their shapes are numbers modulo 3: rock is 0, and `x + 1` beats `x`.

use super::counts::Counts;
use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::registry::{Builtin, Games};
use crate::strategy::{Form, Strategy, Table};

/// A bot with no other credit is one of the organiser's.
pub(super) const CLASSIC: Builtin = Builtin {
    credit: Some("Darse Billings"),
    groups: &["classic"],
    games: Games::Rps,
    ..Builtin::DEFAULT
};

pub(super) trait Bot {
    /// Called after each round, which `past` then includes.
    fn learn(&mut self, _past: &Past) {}

    fn play(&mut self, past: &Past, dice: &mut Dice) -> usize;
}

/// The match so far. Before it began, both sides played rock.
#[derive(Default)]
pub(super) struct Past {
    pub rounds: usize,
    pub margin: i64,
    pub my_counts: Counts,
    pub their_counts: Counts,
    /// The last 32 shapes of each side, two bits each, the latest lowest.
    recent: [u64; 2],
}

impl Past {
    /// My shape, `back` rounds before the last.
    pub fn mine(&self, back: usize) -> usize {
        self.shape(0, back)
    }

    pub fn theirs(&self, back: usize) -> usize {
        self.shape(1, back)
    }

    /// My last few shapes as a number in base 3, if there were that many.
    pub fn my_last(&self, count: usize) -> Option<usize> {
        self.last(0, count)
    }

    pub fn their_last(&self, count: usize) -> Option<usize> {
        self.last(1, count)
    }

    /// 1, 0 or -1 for a last round that was won, tied or lost.
    pub fn result(&self) -> i64 {
        [0, 1, -1][(3 + self.mine(0) - self.theirs(0)) % 3]
    }

    fn shape(&self, side: usize, back: usize) -> usize {
        (self.recent[side] >> (2 * back) & 3) as usize
    }

    fn last(&self, side: usize, count: usize) -> Option<usize> {
        (self.rounds >= count)
            .then(|| (0..count).fold(0, |code, back| 3 * code + self.shape(side, back)))
    }

    fn add(&mut self, Round { mine, theirs }: Round) {
        self.rounds += 1;
        self.my_counts[mine.index()] += 1;
        self.their_counts[theirs.index()] += 1;
        self.recent[0] = self.recent[0] << 2 | mine.index() as u64;
        self.recent[1] = self.recent[1] << 2 | theirs.index() as u64;
        self.margin += self.result();
    }
}

struct Playing<B>(B, Past);

impl<B: Bot> Strategy for Playing<B> {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        Shape::new(self.0.play(&self.1, dice) % 3)
    }

    fn observe(&mut self, round: Round) {
        self.1.add(round);
        self.0.learn(&self.1);
    }
}

pub(super) fn bot<B: Bot + 'static>(start: impl Fn() -> B + Send + Sync + 'static) -> Form {
    Form::code(move |_, _| Playing(start(), Past::default()))
}

/// A bot that remembers nothing but the [`Past`].
pub(super) fn rule(
    play: impl Fn(&Past, &mut Dice) -> usize + Copy + Send + Sync + 'static,
) -> Form {
    struct Rule<F>(F);
    impl<F: Fn(&Past, &mut Dice) -> usize> Bot for Rule<F> {
        fn play(&mut self, past: &Past, dice: &mut Dice) -> usize {
            self.0(past, dice)
        }
    }
    bot(move || Rule(play))
}

/// A bot whose weights depend only on its own last shape and the opponent's.
pub(super) fn table(game: &Game, weights: fn(usize, usize) -> [f64; 3]) -> Form {
    Form::Table(Table::new(game, |last| {
        let (mine, theirs) = last.map_or((0, 0), |last| (last.mine.index(), last.theirs.index()));
        weights(mine, theirs).into()
    }))
}

/// One weight for a shape, and another for each of the other two.
pub(super) fn favouring(shape: usize, its: f64, others: f64) -> [f64; 3] {
    [0, 1, 2].map(|other| if other == shape % 3 { its } else { others })
}

pub(super) fn only(shape: usize) -> [f64; 3] {
    favouring(shape, 1.0, 0.0)
}
