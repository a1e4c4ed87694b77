//! Chooses a tournament's seed.

use super::TournamentRequest;
use crate::app::values::Seed;
use crate::error::{Result, ensure};
use crate::tournament::{SeedOrigin, Settings, Tournament, seed};

impl TournamentRequest {
    /// Takes the seed that was given, or else that of the `stored` run. Failing both, a contest
    /// draws one, and any other tournament has 0.
    pub(super) fn choose_seed(
        &self,
        tournament: &mut Tournament,
        stored: Option<&Settings>,
    ) -> Result<()> {
        let stored_origin = stored.map_or(SeedOrigin::Default, |run| run.seed_origin);
        let origin = match (self.seed, stored_origin) {
            // Typing in a seed that was drawn does not hand it to later work.
            (Some(Seed::Random), _) | (_, SeedOrigin::Secret) => SeedOrigin::Secret,
            (Some(Seed::Fixed(_)), _) => SeedOrigin::Given,
            (None, SeedOrigin::Default) if tournament.roster.is_contest() => SeedOrigin::Secret,
            (None, origin) => origin,
        };
        tournament.settings.conditions.seed = match (self.seed, stored) {
            (Some(Seed::Fixed(seed)), _) => seed,
            (_, Some(run)) => run.conditions.seed,
            _ if origin == SeedOrigin::Secret => self.draw_seed()?,
            _ => 0,
        };
        tournament.settings.seed_origin = origin;
        Ok(())
    }

    fn draw_seed(&self) -> Result<u64> {
        let cause = match self.seed {
            Some(_) => "[opt\0seed=random]",
            None => "a contest draws its seed, which",
        };
        ensure!(
            self.drawn_seed.is_some() || self.shard.is_none(),
            "{cause} would give each shard another seed; pick a long number at random, and pass it to them all as [opt\0drawn-seed]"
        );
        self.drawn_seed.map_or_else(seed::draw, Ok)
    }
}
