//! What bots printed in a match, as much of it as a page can hold.

/// Keeps one noisy round from using up [`MAX_BYTES`].
const MAX_BYTES_A_ROUND: usize = 16 << 10;
const MAX_BYTES: usize = 8 << 20;
/// The bytes that a line counts for besides its text.
const LINE_COST: usize = 32;

#[derive(Debug, Clone, Default)]
pub(crate) struct Prints {
    pub(super) lines: Vec<Line>,
    /// How many lines were left out.
    pub(super) dropped: u64,
    bytes: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Line {
    /// From 1. What comes after the last round has the next number.
    pub round: usize,
    pub side: usize,
    pub text: String,
}

impl Prints {
    /// Rounds must be added in order.
    pub(crate) fn add(&mut self, round: usize, side: usize, text: &str) {
        let this_round = self.lines.iter().rev().take_while(|line| line.round == round);
        let own = this_round.filter(|line| line.side == side);
        let used: usize = own.map(|line| line.text.len() + LINE_COST).sum();
        let cost = text.len() + LINE_COST;
        if used + cost > MAX_BYTES_A_ROUND || self.bytes + cost > MAX_BYTES {
            self.dropped += 1;
            return;
        }
        self.bytes += cost;
        self.lines.push(Line { round, side, text: text.into() });
    }
}
