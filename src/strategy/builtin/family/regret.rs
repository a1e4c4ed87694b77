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

impl Regret {
    fn summing_in<V: Lanes, W: Weight<V>>(&self) -> Box<dyn Stepper<V>> {
        let regret = self.clone();
        each_column(move || {
            let zeros = vec![W::default(); regret.rules.shapes.next_multiple_of(4)];
            State { regret: regret.clone(), regrets: zeros.clone(), weights: zeros }
        })
    }
}

impl Blueprint for Regret {
    fn stepper<V: Lanes>(&self, _: &Game, format: &Format) -> Box<dyn Stepper<V>> {
        match self.rules.is_whole(self.decay, format) {
            true => self.summing_in::<V, Int<V>>(),
            false => self.summing_in::<V, Real<V>>(),
        }
    }

    fn footprint(&self, _: &Format) -> Option<usize> {
        Some(2 * self.rules.shapes * size_of::<f64>())
    }
}

struct State<W> {
    regret: Regret,
    /// One for each shape, padded to whole quads.
    regrets: Vec<W>,
    /// The regrets, with negative ones raised to 0.
    weights: Vec<W>,
}

impl<V: Lanes, W: Weight<V>> ColumnStrategy<V> for State<W> {
    #[inline(always)]
    fn choose(&mut self, dice: &mut ColumnDice<V>) -> Int<V> {
        weighted(&self.weights[..self.regret.rules.shapes], dice)
    }

    #[inline(always)]
    fn observe(&mut self, Rounds { mine, theirs }: Rounds<V>, _: Mask<V>) {
        let (against, decay) = (self.regret.rules.against(theirs), self.regret.decay);
        let gained = W::from(against.payoff(mine));
        let quads =
            self.regrets.as_chunks_mut::<4>().0.iter_mut().zip(self.weights.as_chunks_mut::<4>().0);
        for (quad, (regrets, weights)) in (0..).zip(quads) {
            let payoffs = against.payoffs_from(4 * quad);
            for shape in 0..4 {
                regrets[shape] = regrets[shape].decayed(decay) + W::from(payoffs[shape]) - gained;
                weights[shape] = regrets[shape].max(W::default());
            }
        }
    }
}
