use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{faded, payoff, weighted};
use crate::strategy::registry::{Builtin, Kind, Parameter};
use crate::strategy::{Form, Strategy};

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
    build: |_, values| {
        let decay = values.fraction("decay");
        Form::code(move |game, _| {
            let zeros = vec![0.0; game.shape_count()];
            Regret { game: game.clone(), decay, regrets: zeros.clone(), weights: zeros }
        })
    },
    ..Builtin::DEFAULT
};

struct Regret {
    game: Game,
    decay: f64,
    regrets: Vec<f64>,
    /// The regrets that are above 0.
    weights: Vec<f64>,
}

impl Strategy for Regret {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        Shape::new(weighted(&self.weights, dice))
    }

    fn observe(&mut self, Round { mine, theirs }: Round) {
        let gained = payoff(&self.game, mine, theirs);
        for (shape, regret) in self.game.shapes().zip(&mut self.regrets) {
            *regret = faded(*regret, self.decay) + payoff(&self.game, shape, theirs) - gained;
            self.weights[shape.index()] = regret.max(0.0);
        }
    }
}
