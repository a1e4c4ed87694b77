//! The champion predicts the opponent's next shape, and plays the best reply.
//!
//! [`hints`] makes hundreds of guesses from [`counts`], history matches and [`selectors`].
//! [`mixture`] learns which of them the opponent follows, and by what [`turns`]; [`forecast`] joins
//! three such mixtures. `docs/champion.md` has the reasons.

mod counts;
mod forecast;
mod hints;
mod mixture;
mod prior;
mod row;
mod selectors;
mod tallies;
#[cfg(test)]
mod tests;
mod turns;

use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::lanes::{Lanes, Simd, WithLanes};
use crate::strategy::builtin::parts::{first_best, payoff, weighted};
use crate::strategy::registry::Builtin;
use crate::strategy::{Form, Strategy};
use forecast::Forecast;
use hints::Hints;
use prior::Prior;
use std::sync::Arc;
use turns::Turns;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "champion",
    about: "Learns which of hundreds of hints the opponent follows, and plays the best reply",
    groups: &["strong"],
    revision: 2,
    build: |game, _| {
        let plan = Arc::new(Plan::new(game, Simd::best()));
        Form::code(move |game, _| Champion::new(game, plan.clone()))
    },
    ..Builtin::DEFAULT
};

/// Replies whose gains differ by less than this are chosen among by chance, so that it does not
/// repeat its bad luck in every match against a fixed sequence.
const JITTER: f32 = 0.04;
/// The rounds that its replies may lose on balance before it starts to play the equilibrium.
const PATIENCE: f32 = 20.0;
/// Over this many more, it moves all the way there.
const RETREAT: f32 = 20.0;
/// What it may lose a round even then, so that it notices when its replies pay again.
const ALLOWANCE: f32 = 0.02;

/// What is the same in every match.
struct Plan {
    turns: Turns,
    prior: Prior,
    equilibrium: Vec<f64>,
    simd: Simd,
}

impl Plan {
    fn new(game: &Game, simd: Simd) -> Self {
        let turns = Turns::new(game);
        Self { prior: Prior::new(turns.count()), turns, equilibrium: game.equilibrium(), simd }
    }
}

struct Champion {
    game: Game,
    plan: Arc<Plan>,
    hints: Hints,
    forecast: Forecast,
    /// The best reply of this round, played or not.
    reply: Option<Shape>,
    /// What it is still willing to lose. Only what it really staked counts, so an opponent cannot
    /// win back its trust with rounds that cost nothing.
    credit: f32,
}

impl Champion {
    fn new(game: &Game, plan: Arc<Plan>) -> Self {
        Self {
            game: game.clone(),
            hints: Hints::new(game, &plan.turns),
            forecast: Forecast::new(game.shape_count(), &plan.prior),
            plan,
            reply: None,
            credit: PATIENCE + RETREAT,
        }
    }

    /// The chance that it plays its best reply rather than the equilibrium.
    fn trust(&self) -> f32 {
        (self.credit / RETREAT).min(1.0)
    }

    fn best_reply(&self, chances: &[f32], dice: &mut Dice) -> Shape {
        let gains = self.game.shapes().map(|mine| {
            let gains = (self.game.shapes().zip(chances))
                .map(|(theirs, chance)| chance * payoff(&self.game, mine, theirs) as f32);
            gains.sum::<f32>() + JITTER * dice.unit() as f32
        });
        Shape::new(first_best(gains))
    }
}

impl Strategy for Champion {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        self.reply = self.forecast.chances().map(|chances| self.best_reply(chances, dice));
        match self.reply {
            Some(reply) if dice.chance(self.trust().into()) => reply,
            _ => Shape::new(weighted(&self.plan.equilibrium, dice)),
        }
    }

    fn observe(&mut self, round: Round) {
        if let Some(reply) = self.reply {
            let gain = self.trust() * payoff(&self.game, reply, round.theirs) as f32;
            self.credit = (self.credit + gain + ALLOWANCE).min(2.0 * (PATIENCE + RETREAT));
        }
        self.plan.simd.run(Lesson(self, round));
    }
}

/// A round's learning, compiled for the widest vectors at hand. Sums are taken in a fixed order,
/// so the width never changes a move.
struct Lesson<'a>(&'a mut Champion, Round);

impl WithLanes for Lesson<'_> {
    type Output = ();

    fn run<V: Lanes>(self) {
        let Self(Champion { game, plan, hints, forecast, .. }, round) = self;
        V::enter(
            #[inline(always)]
            || forecast.learn(hints.rows(), &plan.turns, &plan.prior, round.theirs),
        );
        V::enter(
            #[inline(always)]
            || hints.advance(game, round),
        );
        V::enter(
            #[inline(always)]
            || forecast.predict(hints.rows(), &plan.turns),
        );
    }
}
