//! Families of strong `rps` bots. Each match meets a new member, which is drawn from its dice.

mod contexts;
mod ensembles;
mod guess;
mod learners;
mod past;
mod regressions;

use contexts::{Blend, Hedge, Table};
use ensembles::{Bandit, Ensemble, Vote};
use learners::{AntiGeometric, Geometric, Mixture, Network, Transitions, Tree};
use past::Past;
use regressions::{Bayes, Linear, Recurrent};
use roshambo::{Dice, Round, Shape, Strategy};

/// A family's name, and how to draw a member.
#[derive(Clone, Copy)]
pub struct Family(pub &'static str, fn(&mut Dice) -> Box<dyn Partner>);

/// A learner may be designed and tuned against these.
pub const TRAINING: [Family; 14] = [
    Family("selector", |dice| Box::new(Ensemble::one_level(dice))),
    Family("meta-selector", |dice| Box::new(Ensemble::two_levels(dice))),
    Family("rfind", |dice| Box::new(Ensemble::rfind(dice))),
    Family("vote", |dice| Box::new(Vote::draw(dice))),
    Family("thompson", |dice| Box::new(Bandit::draw(dice))),
    Family("transitions", |dice| Box::new(Transitions::draw(dice))),
    Family("geometric", |dice| Box::new(Geometric::draw(dice))),
    Family("anti-geometric", |dice| Box::new(AntiGeometric(Geometric::draw(dice)))),
    Family("linear", |dice| Box::new(Linear::draw(dice))),
    Family("recurrent", |dice| Box::new(Recurrent::draw(dice))),
    Family("naive-bayes", |dice| Box::new(Bayes::draw(dice))),
    Family("blend", |dice| Box::new(Blend::draw(dice))),
    Family("hedge", |dice| Box::new(Hedge::draw(dice))),
    Family("table", |dice| Box::new(Table::draw(dice))),
];

/// These stand for strangers. Tuning against them would spoil that.
pub const HELD_OUT: [Family; 4] = [
    Family("windows", |dice| Box::new(Ensemble::windows(dice))),
    Family("tree", |dice| Box::new(Tree::draw(dice))),
    Family("network", |dice| Box::new(Network::draw(dice))),
    Family("mixture", |dice| Box::new(Mixture::draw(dice))),
];

trait Partner {
    /// Called once after each round.
    fn choose(&mut self, past: &Past, dice: &mut Dice) -> usize;
}

/// A partner that may hedge with random moves, as many of Kaggle's do.
pub struct Member {
    family: Family,
    partner: Option<Box<dyn Partner>>,
    past: Past,
    /// It plays at random with this chance, and always while it is this far behind.
    hedge: (f64, i32),
}

impl Member {
    pub fn of(family: Family) -> Self {
        Self { family, partner: None, past: Past::default(), hedge: (0.0, i32::MAX) }
    }
}

impl Strategy for Member {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let Some(partner) = &mut self.partner else {
            self.partner = Some(self.family.1(dice));
            let never = i32::MAX;
            self.hedge = dice.pick(&[(0.2, never), (0.5, never), (0.0, 40)]);
            if dice.chance(0.7) {
                self.hedge = (0.0, never);
            }
            return Shape::new(dice.below(3));
        };
        let (shape, (chance, behind)) = (partner.choose(&self.past, dice), self.hedge);
        let hedges = dice.chance(chance) || -self.past.lead >= behind;
        Shape::new(if hedges { dice.below(3) } else { shape })
    }

    fn observe(&mut self, round: Round) {
        self.past.push([round.mine.index(), round.theirs.index()]);
    }
}
