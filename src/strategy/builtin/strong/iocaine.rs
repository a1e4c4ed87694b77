use crate::dice::Dice;
use crate::game::{Game, Round, Shape};
use crate::strategy::builtin::parts::{
    LONGEST_MATCH, Matcher, Stream, WIDEST_WINDOW, beat, faded, first_best, payoff, uniform,
};
use crate::strategy::registry::Builtin;
use crate::strategy::{Form, Strategy};

pub(super) const BUILTIN: Builtin = Builtin {
    name: "iocaine",
    about: "Second-guesses many history matches and counts, and follows whichever has been paying",
    credit: Some("After Iocaine Powder, by Dan Egnor"),
    groups: &["strong"],
    build: |_, _| Form::code(|game, _| Iocaine::new(game)),
    ..Builtin::DEFAULT
};

/// How far back a match may end.
const HORIZONS: [usize; 3] = [WIDEST_WINDOW, 100, 10];
/// One for each selector.
const DECAYS: [f32; 4] = [1.0, 0.99, 0.9, 0.7];
/// Of the counts of each side's shapes.
const COUNT_DECAYS: [f64; 2] = [1.0, 0.9];
/// A guess is played as it is, beaten, and beaten twice. In `rps` that covers every depth of bluff.
const DEPTHS: usize = 3;
/// For each side: the matches, the counts, and its last shape.
const GUESSES: usize = 2 * (Stream::ALL.len() * HORIZONS.len() + COUNT_DECAYS.len() + 1);

struct Iocaine {
    game: Game,
    matchers: [Matcher; 3],
    /// For each decay, mine and theirs.
    counts: [[Vec<f64>; 2]; COUNT_DECAYS.len()],
    last: Option<Round>,
    candidates: [[Shape; DEPTHS]; GUESSES],
    /// What each candidate would have earned, under each decay.
    scores: [[f32; DECAYS.len()]; GUESSES * DEPTHS],
    selections: [[Shape; DEPTHS]; DECAYS.len()],
    /// What each selection would have earned over the whole match.
    records: [f64; DECAYS.len() * DEPTHS],
}

impl Iocaine {
    fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            matchers: Stream::ALL.map(|stream| Matcher::new(stream, LONGEST_MATCH, WIDEST_WINDOW)),
            counts: [(); _].map(|()| [(); 2].map(|()| vec![0.0; game.shape_count()])),
            last: None,
            candidates: [[Shape::new(0); _]; _],
            scores: [[0.0; _]; _],
            selections: [[Shape::new(0); _]; _],
            records: [0.0; _],
        }
    }

    /// Rounds that may come next: either side of one is a guess.
    fn likely_rounds(&self) -> [Option<Round>; GUESSES / 2] {
        let sequels =
            self.matchers.iter().flat_map(|it| HORIZONS.map(|horizon| it.sequel(horizon)));
        let commonest = self.counts.iter().map(|sides| {
            let [mine, theirs] = sides.each_ref().map(|counts| Shape::new(first_best(counts)));
            Some(Round { mine, theirs })
        });
        let mut rounds = sequels.chain(commonest).chain([self.last]);
        [(); _].map(|()| rounds.next().flatten())
    }

    /// For each selector. They are searched side by side, which leaves no branch to mispredict.
    fn best_candidates(&self) -> [u32; DECAYS.len()] {
        let (mut places, mut best) = ([0; _], self.scores[0]);
        for (place, scores) in (0..).zip(&self.scores) {
            for selector in 0..DECAYS.len() {
                let better = scores[selector] > best[selector];
                places[selector] = if better { place } else { places[selector] };
                best[selector] = if better { scores[selector] } else { best[selector] };
            }
        }
        places
    }

    fn second_guesses(&self, guess: Shape, dice: &mut Dice) -> [Shape; DEPTHS] {
        let beaten = beat(&self.game, Some(guess), dice);
        [guess, beaten, beat(&self.game, Some(beaten), dice)]
    }
}

impl Strategy for Iocaine {
    fn choose(&mut self, dice: &mut Dice) -> Shape {
        let any = uniform(&self.game, dice);
        for (place, round) in self.likely_rounds().into_iter().enumerate() {
            let Round { mine, theirs } = round.unwrap_or(Round { mine: any, theirs: any });
            self.candidates[2 * place] = self.second_guesses(theirs, dice);
            self.candidates[2 * place + 1] = self.second_guesses(mine, dice);
        }
        for (selector, best) in self.best_candidates().into_iter().enumerate() {
            let candidate = self.candidates.as_flattened()[best as usize];
            self.selections[selector] = self.second_guesses(candidate, dice);
        }
        let best = first_best(self.records);
        if self.records[best] > 0.0 { self.selections.as_flattened()[best] } else { any }
    }

    fn observe(&mut self, round: Round) {
        let gain = |shape| payoff(&self.game, shape, round.theirs);
        for (scores, &shape) in self.scores.iter_mut().zip(self.candidates.as_flattened()) {
            // The speck keeps a score that only ties from fading to where arithmetic is slow.
            let gain = gain(shape) as f32 + 1e-20;
            *scores = std::array::from_fn(|selector| scores[selector] * DECAYS[selector] + gain);
        }
        for (record, &shape) in self.records.iter_mut().zip(self.selections.as_flattened()) {
            *record += gain(shape);
        }
        for (sides, decay) in self.counts.iter_mut().zip(COUNT_DECAYS) {
            for (counts, shape) in sides.iter_mut().zip([round.mine, round.theirs]) {
                counts.iter_mut().for_each(|count| *count = faded(*count, decay));
                counts[shape.index()] += 1.0;
            }
        }
        self.matchers.iter_mut().for_each(|matcher| matcher.observe(round));
        self.last = Some(round);
    }
}
