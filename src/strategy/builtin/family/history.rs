use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{LONGEST_MATCH, Matcher, Stream, WIDEST_WINDOW, beat};
use crate::strategy::registry::{Builtin, Kind, Parameter};
use crate::strategy::{Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "history",
    about: "Finds the longest earlier match for the latest rounds, and beats what came next",
    parameters: &[
        Parameter {
            name: "length",
            about: "The most rounds that it compares",
            kind: Kind::Whole(1, LONGEST_MATCH),
            default: "20",
        },
        Stream::PARAMETER,
        Parameter {
            name: "window",
            about: "How many rounds back it looks",
            kind: Kind::Whole(1, WIDEST_WINDOW),
            default: "300",
        },
    ],
    build: |_, values| {
        let (stream, length, window) =
            (Stream::chosen(values), values.whole("length"), values.whole("window"));
        Form::code(move |game, _| History {
            game: game.clone(),
            matcher: Matcher::new(stream, length, window),
        })
    },
    ..Builtin::DEFAULT
};

struct History {
    game: Game,
    matcher: Matcher,
}

impl Strategy for History {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        beat(&self.game, self.matcher.sequel(WIDEST_WINDOW).map(|round| round.theirs), dice)
    }

    fn observe(&mut self, round: Round) {
        self.matcher.observe(round);
    }
}
