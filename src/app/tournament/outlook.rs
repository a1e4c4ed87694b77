//! What a tournament has left to play, found without calling a bot.

use super::TournamentRequest;
use crate::error::Result;
use crate::observer::Observer;
use crate::report::dry_run::DryRun;
use crate::strategy::Entrant;
use crate::tournament::{Run, Session, Shard, Tournament};
use std::collections::BTreeSet;

impl TournamentRequest {
    /// Adds its work to a dry run. Each bot that has any is tried out this many times.
    pub(in crate::app) fn count(
        &self,
        mut tournament: Tournament,
        run: Option<&Run>,
        trials: u64,
        count: &mut DryRun,
        observer: &dyn Observer,
    ) -> Result<()> {
        self.choose_seed(&mut tournament, run.and_then(Run::stored).map(|it| &it.settings))?;
        let (session, notes) = foresee(&mut tournament, run, self.shard_of(run))?;
        notes.iter().for_each(|note| observer.note(note));
        count.stored_matches = count.stored_matches.saturating_add(session.kept());
        session.missing().for_each(|(pair, matches)| count.add_pair(&pair, matches));
        let (idle, tournament) = (idle_in(&session, run), session.tournament);
        for entrant in tournament.roster.playable() {
            let times = if idle.contains(entrant.name()) { 0 } else { trials };
            count.add_trials(entrant, &tournament.settings.conditions, times, 0);
        }
        Ok(())
    }

    /// Spares the bots that have no match left in a stored run their trial, which may cost money.
    pub(super) fn excuse_idle_bots(&self, tournament: &mut Tournament, run: &Run) {
        let Some(stored) = run.stored().filter(|_| tournament.roster.has_processes()) else {
            return;
        };
        // Bots that failed before are tried first: if one now starts, its opponents are not idle.
        let failed =
            |name: &str| stored.entrants.iter().any(|it| it.name == name && it.failure.is_some());
        tournament.roster.probe_those(&tournament.settings, failed);
        // Any error comes up again once the bots have been tried, which may show its cause.
        if let Ok((session, _)) =
            foresee(&mut tournament.clone(), Some(run), self.shard_of(Some(run)))
        {
            let idle = idle_in(&session, Some(run));
            tournament.roster.excuse(|name| idle.contains(name));
        }
    }
}

/// The session that it would be if every bot passed its trial, with notes on what has changed.
fn foresee<'a>(
    tournament: &'a mut Tournament,
    run: Option<&Run>,
    shard: Option<Shard>,
) -> Result<(Session<'a>, Vec<String>)> {
    tournament.roster.identify(run.and_then(Run::stored).map_or(&[], |it| &it.entrants))?;
    let Some(run) = run else { return Ok((Session::new(tournament, shard)?, Vec::new())) };
    run.assign_seed_offsets(tournament)?;
    run.preview(tournament, shard).map(|preview| (preview.session, preview.notes))
}

/// The names of those that need no trial: all their matches are stored, and the run knows all that
/// a trial would show.
fn idle_in<'a>(session: &Session<'a>, run: Option<&Run>) -> BTreeSet<&'a str> {
    let stored = run.and_then(Run::stored).map_or(&[][..], |it| &it.entrants);
    // Release 1.0 stored neither a bot's interpreter nor the files that it reads.
    let is_known = |entrant: &&Entrant| {
        let interpreter = entrant.program().and_then(|program| program.provenance().interpreter);
        stored.iter().any(|it| {
            it.name == entrant.name
                && it.failure.is_none()
                && it.provenance.interpreter == interpreter
        })
    };
    let known = session.tournament.roster.playable().into_iter().filter(is_known);
    let mut idle = BTreeSet::from_iter(known.map(Entrant::name));
    session.missing().flat_map(|(pair, _)| pair.entrants).for_each(|it| _ = idle.remove(it.name()));
    idle
}
