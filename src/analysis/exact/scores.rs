//! The scores that a match in play can have.

use crate::game::{Format, Score};

/// Gives each score that matters a place in a list.
pub(super) enum Scores {
    /// Wins below each side's target.
    Wins([u32; 2]),
    /// No target can end the match early, so only the lead matters.
    Leads { cap: u32 },
}

impl Scores {
    pub fn new(format: &Format, cap: u32) -> Self {
        match format.first_to {
            Some([a, b]) if a.min(b) <= cap => Self::Wins([a.min(cap), b.min(cap)]),
            _ => Self::Leads { cap },
        }
    }

    pub fn count(&self) -> u64 {
        match *self {
            Self::Wins([a, b]) => u64::from(a) * u64::from(b),
            Self::Leads { cap } => 2 * u64::from(cap),
        }
    }

    pub fn place(&self, score: &Score) -> usize {
        match *self {
            Self::Wins([_, b]) => (score.won * b + score.lost) as usize,
            Self::Leads { cap } => (cap + score.won - score.lost) as usize,
        }
    }

    /// Those that are possible after this many rounds.
    pub fn after(&self, rounds: u32) -> impl Iterator<Item = Score> {
        let (most_won, most_lost, by_lead) = match *self {
            Self::Wins([a, b]) => (rounds.min(a - 1), b - 1, false),
            Self::Leads { .. } => (rounds, rounds, true),
        };
        (0..=most_won).flat_map(move |won| {
            let most_lost = if by_lead && won > 0 { 0 } else { most_lost.min(rounds - won) };
            (0..=most_lost).map(move |lost| Score { rounds, won, lost, ties_in_a_row: 0 })
        })
    }
}
