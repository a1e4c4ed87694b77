//! What the classic bots share. Shapes are numbers modulo 3: rock is 0, and `x + 1` beats `x`.

pub(super) use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::{Games, Table};

/// Defaults for these bots. Those with no other credit are by the competition's organiser.
pub(super) const CLASSIC: Builtin = Builtin {
    credit: Some("Darse Billings"),
    groups: &["classic"],
    games: Games::Rps,
    ..Builtin::DEFAULT
};

/// A classic bot, playing a column of matches.
pub(super) trait Classic<V>: Default + 'static {
    /// Called after each round, which `past` then includes.
    #[inline(always)]
    fn learn(&mut self, _past: &Past<V>, _live: Mask<V>) {}

    /// Returns a number up to 32,767, which is taken modulo 3 as the shape.
    fn play(&mut self, past: &Past<V>, dice: &mut ColumnDice<V>) -> Int<V>;
}

/// The [`Form`] of a [`Classic`] type, in which `V` names the vector type. A bot that allocates
/// also passes a function from the match length to its bytes.
macro_rules! classic {
    ($bot:ty $(, $bytes:expr)?) => {{
        struct Plan;
        impl Blueprint for Plan {
            fn stepper<V: Lanes>(&self, _: &Game, _: &Format) -> Box<dyn Stepper<V>> {
                each_column(Playing::<V, $bot>::default)
            }

            fn footprint(&self, _format: &Format) -> Option<usize> {
                type V = crate::lanes::Portable;
                let own = size_of::<Playing<V, $bot>>() / V::WORDS;
                Some(own $(+ $bytes(_format.longest_match() as usize))?)
            }
        }
        Form::columns(Plan)
    }};
}
pub(super) use classic;

/// The recent rounds of each match. Rounds before the first read as rock against rock.
#[derive(Default)]
pub(super) struct Past<V> {
    pub rounds: i32,
    /// The last 16 shapes of each side, two bits each, the latest lowest.
    recent: [Int<V>; 2],
}

impl<V: Lanes> Past<V> {
    /// My shape, `back` rounds before the last.
    #[inline(always)]
    pub fn mine(&self, back: u32) -> Int<V> {
        self.shape(0, back)
    }

    #[inline(always)]
    pub fn theirs(&self, back: u32) -> Int<V> {
        self.shape(1, back)
    }

    /// My last few shapes as a number in base 3, if there were that many.
    #[inline(always)]
    pub fn my_last(&self, count: u32) -> Option<Int<V>> {
        self.last(0, count)
    }

    #[inline(always)]
    pub fn their_last(&self, count: u32) -> Option<Int<V>> {
        self.last(1, count)
    }

    /// 1, 0 or -1 for a last round that was won, tied or lost.
    #[inline(always)]
    pub fn result(&self) -> Int<V> {
        (self.mine(0) - self.theirs(0) + 4).modulo_3() - 1
    }

    #[inline(always)]
    fn shape(&self, side: usize, back: u32) -> Int<V> {
        self.recent[side] >> (2 * back) & 3
    }

    #[inline(always)]
    fn last(&self, side: usize, count: u32) -> Option<Int<V>> {
        let mut code = Int::default();
        for back in 0..count {
            code = code * 3 + self.shape(side, back);
        }
        (self.rounds >= count as i32).then_some(code)
    }
}

#[derive(Default)]
pub(super) struct Playing<V, B>(B, Past<V>);

impl<V: Lanes, B: Classic<V>> ColumnStrategy<V> for Playing<V, B> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        self.0.play(&self.1, dice).modulo_3()
    }

    #[inline(always)]
    fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>, live: Mask<V>) {
        let Self(bot, past) = self;
        past.rounds += 1;
        past.recent = [past.recent[0] << 2 | mine, past.recent[1] << 2 | theirs];
        bot.learn(past, live);
    }
}

/// True in every match in the first round, and after that with this chance.
#[inline(always)]
pub(super) fn at_first_or<V: Lanes>(
    chance: impl Operand<Real<V>>,
    past: &Past<V>,
    dice: &mut ColumnDice<V>,
) -> Mask<V> {
    if past.rounds == 0 { true.into() } else { dice.chance(chance) }
}

/// The same weights in every match.
#[inline(always)]
pub(super) fn fixed<V: Lanes>([rock, paper, scissors]: [f64; 3]) -> [Real<V>; 3] {
    [rock.into(), paper.into(), scissors.into()]
}

/// A bot whose weights depend only on its own last shape and the opponent's.
pub(super) fn table(game: &Game, weights: fn(usize, usize) -> [f64; 3]) -> Form {
    Form::Table(Table::new(game, |last| {
        let (mine, theirs) = last.map_or((0, 0), |last| (last.mine.index(), last.theirs.index()));
        weights(mine, theirs).into()
    }))
}

/// Gives `shape` one weight, and each of the other two another.
pub(super) fn favouring(shape: usize, weight: f64, others: f64) -> [f64; 3] {
    [0, 1, 2].map(|other| if other == shape % 3 { weight } else { others })
}

pub(super) fn only(shape: usize) -> [f64; 3] {
    favouring(shape, 1.0, 0.0)
}
