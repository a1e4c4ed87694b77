//! One vector of matches in play.

use super::chooser::Chooser;
use super::scoreboard::Scoreboard;
use super::{Kernel, Turn, kernel};
use crate::engine::{Pair, noise};
use crate::game::Shape;
use crate::lanes::Lanes;

pub(super) struct Batch<V> {
    sides: [Side<V>; 2],
    /// Each side's shapes in the last round.
    pub shapes: [Vec<V>; 2],
    /// Every winner and loser of the game.
    rules: Vec<[Shape; 2]>,
    pub scoreboard: Scoreboard<V>,
}

struct Side<V> {
    kernel: Box<dyn Kernel<V>>,
    /// With room for its choices: each shape that may replace the move, and last the move itself.
    noise: Option<(Chooser<V>, Vec<V>)>,
    next: Vec<V>,
}

impl<V: Lanes> Batch<V> {
    pub fn new(pair: &Pair) -> Self {
        let (game, keys) = (pair.game, pair.keys());
        let shapes = || vec![V::none(); game.shape_count()];
        let noise = noise::chances(game, pair.format.noise);
        let side = |side: usize| Side {
            kernel: kernel(&pair.entrants[side].form, keys[side]),
            noise: noise.as_ref().map(|chances| {
                (
                    Chooser::new(chances, keys[side].for_noise()),
                    vec![V::none(); game.shape_count() + 1],
                )
            }),
            next: shapes(),
        };
        let rules = game.shapes().flat_map(|loser| {
            game.winners_against(loser).iter().map(move |&winner| [winner, loser])
        });
        Self {
            sides: [side(0), side(1)],
            shapes: [shapes(), shapes()],
            rules: rules.collect(),
            scoreboard: Scoreboard::new(pair),
        }
    }

    /// Starts the matches from `first`, in the lanes that are wanted.
    #[inline(always)]
    pub fn begin(&mut self, first: u64, wanted: V) {
        for side in &mut self.sides {
            side.kernel.begin(first);
            if let Some((chooser, _)) = &mut side.noise {
                chooser.begin(first);
            }
        }
        self.scoreboard.begin(wanted);
    }

    #[inline(always)]
    pub fn play_round(&mut self) {
        let (round, live) = (self.scoreboard.round, self.scoreboard.live);
        let ([first, second], [a, b]) = (&mut self.sides, &mut self.shapes);
        first.choose(&Turn { round, live, mine: a, theirs: b });
        second.choose(&Turn { round, live, mine: b, theirs: a });
        std::mem::swap(a, &mut first.next);
        std::mem::swap(b, &mut second.next);

        let (mut won, mut lost) = (V::none(), V::none());
        for [winner, loser] in &self.rules {
            won = won | a[winner.index()] & b[loser.index()];
            lost = lost | b[winner.index()] & a[loser.index()];
        }
        self.scoreboard.add_round(won, lost);
    }
}

impl<V: Lanes> Side<V> {
    #[inline(always)]
    fn choose(&mut self, turn: &Turn<V>) {
        self.kernel.choose(turn, &mut self.next);
        if let Some((chooser, choices)) = &mut self.noise {
            chooser.rows[0] = turn.live;
            chooser.choose(turn, choices);
            let kept = choices[self.next.len()];
            for (shape, &replacing) in self.next.iter_mut().zip(&*choices) {
                *shape = *shape & kept | replacing;
            }
        }
    }
}
