//! The three ways in which an opponent's shape can follow from a prediction: it is the predicted
//! shape, beats it, or loses to it. In `rps` that covers every depth of second-guessing.

use super::row::PerPredictor;
use crate::game::{Game, Outcome, Round};

pub(super) const ROTATIONS: usize = 3;

pub(super) struct Rotations {
    /// For each shape and rotation, the row of predictions that gives its probability. If only one
    /// predicted shape leads to it, as in `rps`, that is the predicted shape's own row.
    pub rows: Vec<[usize; ROTATIONS]>,
    /// The remaining rows, each a weighted sum of the shapes' own rows, as (row, weight).
    blends: Vec<Vec<(usize, f32)>>,
    /// For each rotation, how many shapes a predicted shape leads to, on average.
    pub fan_outs: [f32; ROTATIONS],
}

impl Rotations {
    pub fn new(game: &Game) -> Self {
        let shapes = game.shape_count();
        let mut rotations =
            Self { rows: vec![[0; _]; shapes], blends: Vec::new(), fan_outs: [0.0; _] };
        for (rotation, outcome) in
            [None, Some(Outcome::Win), Some(Outcome::Loss)].into_iter().enumerate()
        {
            for (shape, sources) in sources(game, outcome).into_iter().enumerate() {
                rotations.fan_outs[rotation] += sources.len() as f32 / shapes as f32;
                rotations.rows[shape][rotation] = if let [(source, 1.0)] = sources[..] {
                    source
                } else {
                    rotations.blends.push(sources);
                    rotations.row_count() - 1
                };
            }
        }
        rotations
    }

    pub fn row_count(&self) -> usize {
        self.rows.len() + self.blends.len()
    }

    /// Fills in the rows after the shapes' own.
    #[inline(always)]
    pub fn blend(&self, rows: &mut [PerPredictor]) {
        let (own, blended) = rows.split_at_mut(self.rows.len());
        for (row, sources) in blended.iter_mut().zip(&self.blends) {
            *row = PerPredictor::ZERO;
            for &(source, share) in sources {
                row.iter_mut()
                    .zip(own[source].iter())
                    .for_each(|(sum, value)| *sum += share * value);
            }
        }
    }
}

/// For each shape, the predicted shapes against which it has this outcome (for `None`, itself), and
/// the probability that each leads to it. One that leads to no shape leads to all equally.
fn sources(game: &Game, outcome: Option<Outcome>) -> Vec<Vec<(usize, f32)>> {
    let mut sources = vec![Vec::new(); game.shape_count()];
    for theirs in game.shapes() {
        let leads = |&mine: &_| {
            outcome.map_or(mine == theirs, |wanted| game.outcome(Round { mine, theirs }) == wanted)
        };
        let mut ends: Vec<_> = game.shapes().filter(leads).collect();
        if ends.is_empty() {
            ends.extend(game.shapes());
        }
        for end in &ends {
            sources[end.index()].push((theirs.index(), 1.0 / ends.len() as f32));
        }
    }
    sources
}
