//! Plays every pair.

use super::{PairResult, Results, Roster, Settings, roster};
use crate::engine::Pair;
use crate::error::{Result, ensure};
use rayon::prelude::*;

/// A round robin, or a gauntlet.
#[derive(Debug, Clone)]
pub struct Tournament {
    pub(crate) settings: Settings,
    pub(crate) roster: Roster,
}

impl Tournament {
    /// Plays it on all cores, storing nothing.
    pub fn play(&self) -> Result<Results> {
        self.settings.check()?;
        let Settings { game, format, seed, matches, .. } = &self.settings;
        let entrants: Vec<_> = self.roster.entrants().collect();
        let members = self.roster.members();
        let pairs = roster::pairs(&members);
        ensure!(!pairs.is_empty(), "a tournament needs at least two entrants");
        let pairs = pairs.into_par_iter().map(|members| {
            let pair = Pair {
                game,
                format: *format,
                seed: *seed,
                entrants: members.map(|it| entrants[it]),
            };
            let played = pair.play(0..*matches, false);
            PairResult { members, tally: played.tally, forfeits: played.forfeits }
        });
        let pairs = pairs.collect();
        Ok(Results {
            settings: self.settings.clone(),
            members,
            pairs,
            base: ".".into(),
            folder: None,
        })
    }
}
