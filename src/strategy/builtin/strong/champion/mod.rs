//! The champion predicts the opponent's next shape, and plays the best reply.
//!
//! The [`predictors`] make guesses from the [`history`] and [`counts`], and by playing the part of
//! an opponent that learns: [`learners`], a [`mirror`], a [`perceptron`], [`geometry`] and
//! [`selectors`]. The [`forecast`] joins models of how the opponent follows them: each [`mixture`],
//! a [`regression`] and an [`imitator`]. [`credit`] limits what its replies may lose. See
//! `docs/strategies.md`.

mod arithmetic;
mod counts;
mod credit;
mod forecast;
mod geometry;
mod history;
mod imitator;
mod learners;
mod mirror;
mod mixture;
mod perceptron;
mod predictors;
mod regression;
mod rules;
mod selectors;
#[cfg(test)]
mod tests;

use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::lanes::{Fixed, Simd, WithFixed};
use crate::strategy::{Builtin, Form, Strategy};
use arithmetic::leader;
use credit::Credit;
use forecast::Forecast;
use history::History;
use predictors::{Predictors, Tables};
use rules::{RPS, Rules};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "champion",
    about: "Learns which of many predictors the opponent follows, and plays the best reply",
    groups: &["strong"],
    revision: 5,
    build: |game, _| Simd::best().run_fixed(Build(game)),
    ..Builtin::DEFAULT
};

struct Build<'a>(&'a Game);

impl WithFixed for Build<'_> {
    type Output = Form;

    fn run<F: Fixed>(self) -> Form {
        let plan = Arc::new(Plan::<F>::new(self.0));
        Form::code(move |_, _| Champion::new(plan.clone()))
    }
}

/// Random noise of up to this much is added to each reply's gain. That makes the champion harder to
/// predict, and keeps it from repeating its bad luck in every match against a fixed sequence.
const JITTER: f32 = 0.06;

/// What all matches of a game share.
struct Plan<F: Fixed> {
    /// `None` stands for [`RPS`].
    rules: Option<Rules>,
    jitter: f32,
    equilibrium: Vec<f64>,
    tables: Tables<F>,
    /// As it starts a match.
    forecast: Box<Forecast<F>>,
}

impl<F: Fixed> Plan<F> {
    fn new(game: &Game) -> Self {
        let (shapes, equilibrium) = (game.shape_count(), game.equilibrium());
        let rules = Rules::new(game, &equilibrium);
        // The jitter must not hide the smallest real difference in a general game.
        let gains = (0..shapes).flat_map(|shape| rules.payoffs(shape)).map(|gain| gain.abs());
        let least = gains.filter(|&gain| game.is_general() && gain > 1e-7).fold(1.0, f32::min);
        Self {
            rules: (rules != RPS).then_some(rules),
            jitter: JITTER * least,
            equilibrium,
            tables: Tables::new(shapes),
            forecast: Box::new(Forecast::new(shapes)),
        }
    }
}

struct Champion<F: Fixed> {
    plan: Arc<Plan<F>>,
    // Boxed, so that starting a match does not copy them about.
    history: Box<History>,
    forecast: Box<Forecast<F>>,
    predictors: Predictors<F>,
    /// The best reply of this round, played or not.
    reply: Option<usize>,
    credit: Credit,
}

impl<F: Fixed> Champion<F> {
    fn new(plan: Arc<Plan<F>>) -> Self {
        Self {
            history: Box::new(History::new()),
            predictors: Predictors::new(plan.rules.as_ref().unwrap_or(&RPS), &plan.tables),
            forecast: plan.forecast.clone(),
            plan,
            reply: None,
            credit: Credit::new(),
        }
    }

    #[inline(always)]
    fn best_reply(&self, rules: &Rules, dice: &mut Dice) -> usize {
        const STEPS: usize = 1 << 16;
        let probabilities = &self.forecast.probabilities()[..rules.shapes];
        leader((0..rules.shapes).map(
            #[inline(always)]
            |shape| {
                let jitter = self.plan.jitter / STEPS as f32 * dice.below(STEPS) as f32;
                let pull = self.predictors.geometry.pulls.get(shape).unwrap_or(&0.0);
                jitter + pull + rules.gain(shape, probabilities)
            },
        ))
    }

    /// It is compiled twice, so that in `rps` the rules are constants.
    #[inline(always)]
    fn learn<const IS_RPS: bool>(&mut self, round: Round) {
        let Self { plan, history, predictors, forecast, reply, credit } = self;
        let rules = plan.rules.as_ref().filter(|_| !IS_RPS).unwrap_or(&RPS);
        let theirs = round.theirs.index();
        if let Some(reply) = *reply {
            credit.account(rules.payoffs(reply)[theirs]);
        }
        if IS_RPS {
            predictors.geometry.weigh(theirs, forecast.probabilities()[theirs]);
        }
        forecast.learn(rules, predictors, theirs, history.rounds() + 1);
        history.push(round);
        predictors.advance::<IS_RPS>(rules, &plan.tables, history);
        forecast.predict(rules, predictors, history.round(0), history.rounds());
    }
}

impl<F: Fixed> Strategy for Champion<F> {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        self.reply = (self.history.rounds() > 0).then(|| match &self.plan.rules {
            None => self.best_reply(&RPS, dice),
            Some(rules) => self.best_reply(rules, dice),
        });
        let trust = self.credit.trust();
        Shape::new(match self.reply {
            Some(reply) if trust == 1.0 || dice.chance(trust.into()) => reply,
            _ => draw(&self.plan.equilibrium, dice),
        })
    }

    // Out of line, so that a caller that is compiled for each instruction set does not copy it all.
    #[inline(never)]
    fn observe(&mut self, round: Round) {
        match self.plan.rules {
            None => F::enter(
                #[inline(always)]
                || self.learn::<true>(round),
            ),
            Some(_) => F::enter(
                #[inline(always)]
                || self.learn::<false>(round),
            ),
        }
    }
}

/// Draws an index in proportion to its weight.
fn draw(weights: &[f64], dice: &mut Dice) -> usize {
    let (target, mut sum) = (dice.unit() * weights.iter().sum::<f64>(), 0.0);
    let passed = weights[..weights.len() - 1].iter().filter(|&weight| {
        sum += weight;
        sum <= target
    });
    passed.count()
}
