use crate::strategy::builtin::parts::prelude::*;
use crate::strategy::builtin::parts::{ColumnRules, weighted};
use crate::strategy::{Kind, Parameter};
use std::sync::Arc;

pub(super) const BUILTIN: Builtin = Builtin {
    name: "regret",
    about: "Regret matching: plays each shape in proportion to how much better it would have done",
    credit: Some("Sergiu Hart and Andreu Mas-Colell"),
    parameters: &[Parameter {
        name: "decay",
        about: "How much of a regret is left a round later",
        kind: Kind::Fraction,
        default: "1",
    }],
    build: |game, values| {
        Form::columns(Regret { rules: ColumnRules::new(game), decay: values.fraction("decay") })
    },
    ..Builtin::DEFAULT
};

#[derive(Clone)]
struct Regret {
    rules: Arc<ColumnRules>,
    decay: f64,
}

impl Blueprint for Regret {
    fn start<V: Lanes>(&self, game: &Game, _: &Format) -> Box<dyn Stepper<V>> {
        let zeros = vec![Real::default(); game.shape_count()];
        Box::new(State { regret: self.clone(), regrets: zeros.clone(), weights: zeros })
    }
}

struct State<V> {
    regret: Regret,
    regrets: Vec<Real<V>>,
    /// The regrets, with negative ones raised to 0.
    weights: Vec<Real<V>>,
}

impl<V: Lanes> ColumnStrategy<V> for State<V> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        weighted(&self.weights, dice)
    }

    #[inline(always)]
    fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>, _: Mask<V>) {
        let Regret { rules, decay } = &self.regret;
        let gained = rules.payoff(mine, theirs);
        for ((shape, regret), weight) in (0..).zip(&mut self.regrets).zip(&mut self.weights) {
            *regret = regret.decayed(*decay) + rules.payoff(shape, theirs) - gained;
            *weight = regret.max(0.0);
        }
    }
}
