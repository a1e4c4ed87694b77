//! A game's rules, for columns of shapes.

use super::prelude::*;
use crate::game::{MAX_SHAPES, Round};
use crate::lanes::{Lookup, Quad};
use std::sync::Arc;

/// With up to this many, looking for weights of 0 takes longer than multiplying them.
const FEW_SHAPES: usize = 9;

pub(crate) struct ColumnRules {
    pub shapes: usize,
    /// By `theirs * shapes + mine`, in the game's unit. A general game's are in proportion to the
    /// gain over a random shape, so that 0 is neither good nor bad there too.
    payoffs: Lookup,
    /// The same, with room to read a [`Quad`] from any of them.
    padded_payoffs: Vec<u32>,
    largest_payoff: u32,
    /// The same again, by `mine` and then by `theirs`.
    payoffs_of: Vec<Vec<i32>>,
    /// For each shape, those against which its payoff is not 0.
    nonzero: Vec<Vec<u8>>,
    /// How many best replies each shape has (every shape, if nothing beats it), and the replies,
    /// indexed by `draw * shapes + shape`.
    reply_counts: Lookup,
    replies: Lookup,
    /// Each shape's best reply, if none has more than one.
    only_replies: Option<Lookup>,
}

impl ColumnRules {
    pub fn new(game: &Game) -> Arc<Self> {
        let rounds =
            game.shapes().flat_map(|theirs| game.shapes().map(move |mine| Round { mine, theirs }));
        let total =
            |theirs| game.shapes().map(|mine| game.gain_in_units(Round { mine, theirs })).sum();
        let (totals, count) =
            (Vec::<i32>::from_iter(game.shapes().map(total)), game.shape_count() as i32);
        let payoffs = Vec::from_iter(rounds.map(|round| match game.is_general() {
            true => count * game.gain_in_units(round) - totals[round.theirs.index()],
            false => game.gain_in_units(round),
        }));
        let all: Vec<_> = game.shapes().collect();
        let replies_to = |shape| Some(game.best_replies(shape)).filter(|it| !it.is_empty());
        let replies: Vec<_> =
            game.shapes().map(|shape| replies_to(shape).unwrap_or_else(|| all.clone())).collect();
        let most = replies.iter().map(|it| it.len()).max().unwrap_or(1);
        let drawn =
            |draw: usize| replies.iter().map(move |all| all[draw % all.len()].index() as i32);
        let shapes = game.shape_count();
        let row = |mine: usize| payoffs[mine..].iter().copied().step_by(shapes);
        let nonzero = |mine| (0..).zip(row(mine)).filter(|it| it.1 != 0).map(|it| it.0).collect();
        Arc::new(Self {
            shapes,
            payoffs: payoffs.iter().copied().collect(),
            padded_payoffs: payoffs.iter().map(|it| it.cast_unsigned()).chain([0; 3]).collect(),
            largest_payoff: payoffs.iter().map(|it| it.unsigned_abs()).max().unwrap_or(0),
            payoffs_of: (0..shapes).map(|mine| row(mine).collect()).collect(),
            nonzero: (0..shapes).map(nonzero).collect(),
            reply_counts: replies.iter().map(|it| it.len() as i32).collect(),
            replies: (0..most).flat_map(drawn).collect(),
            only_replies: (most == 1).then(|| drawn(0).collect()),
        })
    }

    /// Whether a learner's sums are whole numbers, and too small to overflow an `i32`.
    pub fn is_whole(&self, decay: f64, format: &Format) -> bool {
        let in_a_round = 2 * self.shapes as u64 * u64::from(self.largest_payoff.max(1));
        decay == 1.0 && in_a_round.saturating_mul(format.longest_match().into()) <= i32::MAX as u64
    }

    #[inline(always)]
    pub fn against<V: Lanes>(&self, theirs: Int<V>) -> Against<'_, V> {
        Against { rules: self, start: theirs * self.shapes as i32 }
    }

    /// A best reply to `guess`, or a random shape if nothing beats it.
    #[inline(always)]
    pub fn beat<V: Lanes>(&self, guess: Int<V>, dice: &mut ColumnDice<V>) -> Int<V> {
        match &self.only_replies {
            Some(replies) => replies.at(guess),
            None => self.beat_by_chance(true.into(), guess, dice),
        }
    }

    /// Like [`Self::beat`], but plays a random shape in the matches that have no guess.
    #[inline(always)]
    pub fn beat_if<V: Lanes>(
        &self,
        has_guess: Mask<V>,
        guess: Int<V>,
        dice: &mut ColumnDice<V>,
    ) -> Int<V> {
        let reply = match &self.only_replies {
            Some(replies) => replies.at(guess),
            None => self.beat_by_chance(has_guess, guess, dice),
        };
        dice.below_if(!has_guess, self.shapes as i32, reply)
    }

    #[inline(never)]
    fn beat_by_chance<V: Lanes>(
        &self,
        wanted: Mask<V>,
        guess: Int<V>,
        dice: &mut ColumnDice<V>,
    ) -> Int<V> {
        V::enter(
            #[inline(always)]
            || {
                let count = self.reply_counts.at(guess);
                let draw = dice.below_if(wanted & count.gt(1), count, Int::default());
                self.replies.at(draw * self.shapes as i32 + guess)
            },
        )
    }

    /// A best reply to an opponent who plays by these weights, or a random shape if all are 0.
    #[inline(always)]
    pub fn best_reply<V: Lanes, W: Weight<V>>(
        &self,
        weights: &[W],
        dice: &mut ColumnDice<V>,
    ) -> Int<V> {
        // Three shapes are compiled apart, with no loop over them.
        if weights.len() == 3 {
            return self.best_reply_to(&weights[..3], &[0, 1, 2], dice);
        }
        // In a large game most weights are 0.
        let (mut seen, mut count) = ([0; MAX_SHAPES], 0);
        for (shape, weight) in (0..).zip(weights) {
            seen[count] = shape;
            let is_zero =
                weights.len() > FEW_SHAPES && !(weight.gt(W::default()) & dice.live).any();
            count += usize::from(!is_zero);
        }
        self.best_reply_to(weights, &seen[..count], dice)
    }

    /// Only the `seen` shapes have any weight in a live match.
    #[inline(always)]
    fn best_reply_to<V: Lanes, W: Weight<V>>(
        &self,
        weights: &[W],
        seen: &[u8],
        dice: &mut ColumnDice<V>,
    ) -> Int<V> {
        let (mut is_informed, shapes) = (Mask::default(), weights.len() as i32);
        for &shape in seen {
            is_informed |= weights[usize::from(shape)].gt(W::default());
        }
        let (mut best, mut most, mut equals) =
            (Int::default(), self.gain(0, weights, seen), Int::from(1));
        for mine in 1..shapes {
            let gain = self.gain(mine as usize, weights, seen);
            // Reservoir sampling: each of the shapes that tie for best is equally likely.
            let (is_better, is_equal) = (gain.gt(most), gain.equals(most) & is_informed);
            equals = is_better.select(1, equals + is_equal);
            // The matches that know nothing make their one draw along with the first ties.
            let is_random = !is_informed & (mine == 1);
            let bound = is_random.select(shapes, equals);
            let draw = dice.below_if(is_equal | is_random, bound, 1.into());
            best = is_random.select(draw, (is_better | draw.eq(0)).select(mine, best));
            most = most.max(gain);
        }
        best
    }

    #[inline(always)]
    fn gain<V: Lanes, W: Weight<V>>(&self, mine: usize, weights: &[W], seen: &[u8]) -> W {
        let (mut gain, payoffs) = (W::default(), &self.payoffs_of[mine][..weights.len()]);
        // Either list leaves out only terms that are 0.
        let is_sparse = weights.len() > 3 && self.nonzero[mine].len() < seen.len();
        for &theirs in if is_sparse { &self.nonzero[mine] } else { seen } {
            gain = gain + weights[usize::from(theirs)].times(payoffs[usize::from(theirs)]);
        }
        gain
    }
}

/// What each shape earns against one shape of the opponent in each match.
#[derive(Clone, Copy)]
pub(crate) struct Against<'a, V> {
    rules: &'a ColumnRules,
    start: Int<V>,
}

impl<V: Lanes> Against<'_, V> {
    #[inline(always)]
    pub fn payoff(self, mine: Int<V>) -> Int<V> {
        self.rules.payoffs.at(self.start + mine)
    }

    /// Those of four shapes from `first`. Any past the last shape mean nothing.
    #[inline(always)]
    pub fn payoffs_from(self, first: i32) -> Quad<V> {
        Int::gather_quad(&self.rules.padded_payoffs, self.start + first)
    }
}
