use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{Followers, Stream, Suffixes, best_reply, faded, uniform};
use crate::strategy::registry::{Builtin, Kind, Parameter};
use crate::strategy::{Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "markov",
    about: "Plays the best reply to what has followed the last few rounds before",
    parameters: &[
        Parameter {
            name: "order",
            about: "How many rounds make a context",
            kind: Kind::Whole(0, 20),
            default: "2",
        },
        Stream::PARAMETER,
        Parameter {
            name: "decay",
            about: "How much of a count is left each time that its context comes up",
            kind: Kind::Fraction,
            default: "1",
        },
    ],
    build: |_, values| {
        Markov::form(Stream::chosen(values), values.whole("order"), values.fraction("decay"))
    },
    ..Builtin::DEFAULT
};

const MOST_BYTES: usize = 16 << 20;

pub(super) struct Markov {
    game: Game,
    stream: Stream,
    order: usize,
    decay: f64,
    suffixes: Suffixes,
    followers: Followers<f64>,
}

impl Markov {
    pub fn form(stream: Stream, order: usize, decay: f64) -> Form {
        Form::code(move |game, _| Self {
            game: game.clone(),
            stream,
            order,
            decay,
            suffixes: Suffixes::new(order),
            followers: Followers::new(game.shape_count(), MOST_BYTES),
        })
    }
}

impl Strategy for Markov {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let counts = self.followers.row();
        if counts.iter().all(|&count| count == 0.0) {
            return uniform(&self.game, dice);
        }
        best_reply(&self.game, counts, dice)
    }

    fn observe(&mut self, round: Round) {
        let counts = self.followers.row();
        counts.iter_mut().for_each(|count| *count = faded(*count, self.decay));
        counts[round.theirs.index()] += 1.0;
        self.suffixes.push(self.stream.symbol(round).into());
        self.followers.enter(self.suffixes.key(self.order));
    }
}
