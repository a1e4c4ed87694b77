//! The latest rounds, and history matching: when did they happen before, and what came next?

use crate::game::Round;

/// A match's rank is one byte: its length in the high 4 bits, and its block of lags in the low 4.
/// So there are 16 blocks, and all matches of 15 rounds or more count as equally long.
const BLOCKS: usize = 16;
const LAGS_PER_BLOCK: usize = 64;
const WINDOW: usize = BLOCKS * LAGS_PER_BLOCK;
const ONE_ROUND: u8 = 0x10;
/// It matches no shape, and without its high bit it is the first.
const UNPLAYED: u8 = 0x80;

pub(super) struct History {
    /// Their shapes and mine, from `newest` on.
    shapes: [[u8; 2 * WINDOW]; 2],
    newest: usize,
    /// For each side and lag, the length of the match with the latest shapes.
    lengths: [[[u8; LAGS_PER_BLOCK]; BLOCKS]; 2],
    rounds: usize,
    /// How far back the round after each longest match is.
    continuations: [usize; 5],
}

impl History {
    pub fn new() -> Self {
        Self {
            shapes: [[UNPLAYED; _]; _],
            newest: WINDOW,
            lengths: [[[0; _]; _]; _],
            rounds: 0,
            continuations: [0; _],
        }
    }

    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// Their shape and mine, `back` rounds before the last. Before the first round, both are 0.
    #[inline(always)]
    pub fn round(&self, back: usize) -> [usize; 2] {
        let shape = |side: usize| {
            (self.shapes[side][(self.newest + back) % (2 * WINDOW)] & !UNPLAYED).into()
        };
        [shape(0), shape(1)]
    }

    /// The rounds that followed the longest match of both sides' shapes, of theirs and of mine. A
    /// tie goes to the latest match. With no match, this is the last round. Two more are for both
    /// sides: a match that leaves out the last round, and one within the first block of lags.
    #[inline(always)]
    pub fn continuations(&self) -> [[usize; 2]; 5] {
        let [both, theirs, mine, stale, near] = self.continuations;
        [
            self.round(both),
            self.round(theirs),
            self.round(mine),
            self.round(stale),
            self.round(near),
        ]
    }

    #[inline(always)]
    pub fn push(&mut self, round: Round) {
        let symbols = [round.theirs.index() as u8, round.mine.index() as u8];
        let [both, theirs, mine, near] = &self.extend_matches(symbols);
        self.continuations = [
            best_lag(both),
            best_lag(theirs),
            best_lag(mine),
            self.continuations[0],
            best_lag(near),
        ];
        if self.newest == 0 {
            self.shapes.iter_mut().for_each(|shapes| shapes.copy_within(..WINDOW, WINDOW));
            self.newest = WINDOW;
        }
        self.newest -= 1;
        self.rounds += 1;
        for (shapes, symbol) in self.shapes.iter_mut().zip(symbols) {
            shapes[self.newest] = symbol;
        }
    }

    /// The best rank at each index in a block: for both sides' shapes, theirs, mine, and both within
    /// the first block.
    #[inline(always)]
    fn extend_matches(&mut self, symbols: [u8; 2]) -> [[u8; LAGS_PER_BLOCK]; 4] {
        let mut ranks = [[0; LAGS_PER_BLOCK]; 4];
        for block in 0..BLOCKS.min(self.rounds / LAGS_PER_BLOCK + 1) {
            let start = self.newest + block * LAGS_PER_BLOCK;
            let mut lengths = [[0; LAGS_PER_BLOCK]; 2];
            for side in 0..2 {
                let earlier = &self.shapes[side][start..][..LAGS_PER_BLOCK];
                for lag in 0..LAGS_PER_BLOCK {
                    let longer = self.lengths[side][block][lag].saturating_add(ONE_ROUND) & 0xf0;
                    lengths[side][lag] = if earlier[lag] == symbols[side] { longer } else { 0 };
                }
                self.lengths[side][block] = lengths[side];
            }
            let recency = (BLOCKS - 1 - block) as u8;
            for lag in 0..LAGS_PER_BLOCK {
                let (theirs, mine) = (lengths[0][lag] | recency, lengths[1][lag] | recency);
                ranks[0][lag] = ranks[0][lag].max(theirs.min(mine));
                ranks[1][lag] = ranks[1][lag].max(theirs);
                ranks[2][lag] = ranks[2][lag].max(mine);
            }
            if block == 0 {
                ranks[3] = ranks[0];
            }
        }
        ranks
    }
}

#[inline(always)]
fn best_lag(ranks: &[u8; LAGS_PER_BLOCK]) -> usize {
    let (mut best, mut recency) = (0, LAGS_PER_BLOCK as u16);
    for &rank in ranks {
        recency = recency.wrapping_sub(1);
        best = best.max((u16::from(rank) * LAGS_PER_BLOCK as u16) | recency);
    }
    WINDOW - 1 - usize::from(best) % WINDOW
}
