//! A match so far, from a partner's seat. Shapes are 0, 1 and 2, and each beats the one before.

use roshambo::Dice;

pub const OWN: usize = 0;
pub const OTHER: usize = 1;
/// In place of a side: whole rounds.
pub const BOTH: usize = 2;

pub fn beat(shape: usize) -> usize {
    (shape + 1) % 3
}

pub fn step(from: usize, to: usize) -> usize {
    (to + 3 - from) % 3
}

/// The index of the first of the largest values.
pub fn leader(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

/// The shape that gains most against shapes with these weights.
pub fn best_reply(weights: [f32; 3]) -> usize {
    leader(&[0, 1, 2].map(|shape| weights[(shape + 2) % 3] - weights[beat(shape)]))
}

/// Draws a shape in proportion to its weight.
pub fn sample([rock, paper, scissors]: [f32; 3], dice: &mut Dice) -> usize {
    let target = between(0.0, rock + paper + scissors, dice);
    usize::from(target >= rock) + usize::from(target >= rock + paper)
}

/// How a partner answers its weights of the other's shapes.
#[derive(Clone, Copy)]
pub enum Reply {
    Best,
    BeatLikeliest,
    /// It beats a draw from the cubes of the weights.
    BeatDraw,
}

impl Reply {
    pub fn draw(dice: &mut Dice) -> Self {
        dice.pick(&[
            Self::Best,
            Self::Best,
            Self::BeatLikeliest,
            Self::BeatLikeliest,
            Self::BeatDraw,
        ])
    }

    pub fn to(self, weights: [f32; 3], dice: &mut Dice) -> usize {
        let total: f32 = weights.iter().sum();
        match self {
            Self::Best => best_reply(weights),
            Self::BeatLikeliest => beat(leader(&weights)),
            Self::BeatDraw => {
                beat(sample(weights.map(|it| it / total).map(|it| it * it * it), dice))
            }
        }
    }
}

pub fn softmax(logits: [f32; 3]) -> [f32; 3] {
    let odds = logits.map(|logit| libm::expf(logit - logits[leader(&logits)]));
    odds.map(|it| it / odds.iter().sum::<f32>())
}

pub fn between(least: f32, most: f32, dice: &mut Dice) -> f32 {
    least + (most - least) * dice.unit() as f32
}

#[derive(Default)]
pub struct Past {
    /// Each side's shapes, the latest first.
    shapes: [Vec<u8>; 2],
    /// For each side and for both, and each round: how many rounds before it match the latest.
    matches: [Vec<u8>; 3],
    /// Rounds won minus rounds lost.
    pub lead: i32,
}

impl Past {
    pub fn rounds(&self) -> usize {
        self.shapes[OWN].len()
    }

    /// Both shapes, `back` rounds before the last. Before the first round, both are 0.
    pub fn round(&self, back: usize) -> [usize; 2] {
        [OWN, OTHER].map(|side| self.shapes[side].get(back).map_or(0, |&shape| shape.into()))
    }

    pub fn push(&mut self, round: [usize; 2]) {
        for side in [OWN, OTHER] {
            let shape = round[side] as u8;
            for (length, &earlier) in self.matches[side].iter_mut().zip(&self.shapes[side]) {
                *length = length.saturating_add(1) * u8::from(earlier == shape);
            }
            self.shapes[side].insert(0, shape);
            self.matches[side].push(0);
        }
        let [own, other, both] = &mut self.matches;
        both.clear();
        both.extend(own.iter().zip(&*other).map(|(&own, &other)| own.min(other)));
        self.lead += [0, 1, -1][step(round[OTHER], round[OWN])];
    }

    /// How far back the round after the longest match is, among the last `horizon` rounds. Matches
    /// of `longest` rounds or more tie, and a tie goes to the latest or the earliest.
    pub fn recall(&self, sides: usize, longest: u8, horizon: usize, latest: bool) -> Option<usize> {
        let lengths = &self.matches[sides][..horizon.min(self.rounds())];
        let best = lengths.iter().fold(0, |best, &length| length.max(best)).min(longest);
        // Whole chunks are tested first, as that compiles to vector code.
        let holds_best = |(_, chunk): &(usize, &[u8])| {
            best > 0 && chunk.iter().fold(0, |most, &length| length.max(most)) >= best
        };
        let mut chunks = lengths.chunks(64).enumerate();
        let (index, chunk) =
            if latest { chunks.find(holds_best) } else { chunks.rfind(holds_best) }?;
        let mut backs = (index * 64..).zip(chunk).filter(|&(_, &length)| length >= best);
        if latest { backs.next() } else { backs.last() }.map(|(back, _)| back)
    }
}
