//! Plays the remaining matches of a tournament, in parallel.

use super::ledger::{Ledger, Span};
use super::pace::{Engine, Pace};
use super::schedule::{Schedule, Unit};
use super::store::Journal;
use super::unit::UnitInPlay;
use super::{Member, MoveSample, Results, Settings, Shard, Tournament};
use crate::cancel::Cancel;
use crate::engine::Pair;
use crate::error::Result;
use crate::strategy::{Entrant, Program};
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

impl Tournament {
    /// Plays it on rayon's current pool of threads, storing nothing.
    pub fn play(&self) -> Result<Results> {
        Session::in_memory(&self.probed()?)?.play(&|_| {}, &Cancel::new())
    }
}

/// A tournament with what it has played so far.
pub(crate) struct Session<'a> {
    pub tournament: &'a Tournament,
    entrants: Vec<&'a Entrant>,
    pub(super) schedule: Schedule,
    /// As the run records them, in the order of `entrants`.
    pub(super) members: Vec<Member>,
    pub(super) ledger: Ledger,
    /// Where results are saved as they come, if anywhere.
    pub(super) journal: Option<Journal>,
    pub(super) base: PathBuf,
}

/// What is still to be played.
#[derive(Debug, Default)]
pub(crate) struct Remaining {
    pub pairs: u64,
    pub matches: u64,
    /// The matches that count towards progress: if there are bots, only theirs.
    pub slow_matches: u64,
    /// How long the bots would take on one thread, estimated from their probes.
    pub bot_time: Duration,
}

impl<'a> Session<'a> {
    pub(crate) fn in_memory(tournament: &'a Tournament) -> Result<Self> {
        Self::new(tournament, None)
    }

    /// A shard in which a pair with a bot is never split, so that it can end early if the bot stalls.
    pub(crate) fn unstored_shard(tournament: &'a Tournament, shard: Shard) -> Result<Self> {
        let mut session = Self::in_memory(tournament)?;
        let Schedule { paces, whole_bot_pairs, .. } = &mut session.schedule;
        whole_bot_pairs.extend((0..paces.len()).filter(|&it| paces[it].engine == Engine::Bot));
        session.schedule.shard = Some(shard);
        Ok(session)
    }

    pub(crate) fn new(tournament: &'a Tournament, shard: Option<Shard>) -> Result<Self> {
        let (pairs, settings) = (tournament.checked_pairs()?, &tournament.settings);
        let entrants: Vec<_> = tournament.roster.entrants().collect();
        let pace = |members: &[usize; 2]| {
            let pair = settings.conditions.pair(members.map(|member| entrants[member]));
            Pace::new(Engine::of(&pair), pair.format.longest_match())
        };
        let paces: Vec<_> = pairs.iter().map(pace).collect();
        let schedule = Schedule {
            has_bots: paces.iter().any(|pace| pace.engine == Engine::Bot),
            at_once: tournament.setup.waits.then(|| rayon::current_num_threads() as u64),
            paces,
            matches: settings.matches,
            usual_rounds: settings.conditions.format.usual_match().into(),
            detail: settings.output.detail(),
            sample: MoveSample::default(),
            shard,
            whole_bot_pairs: Vec::new(),
        };
        let base = std::path::absolute(tournament.roster.base.join(".")).unwrap_or_default();
        let members = tournament.roster.members();
        Ok(Self {
            tournament,
            entrants,
            schedule,
            members,
            ledger: Ledger::new(pairs).abandoning_if(shard.is_none()),
            journal: None,
            base,
        })
    }

    pub(super) fn keep_sample_of_moves(&mut self) {
        let pairs = self.ledger.pairs.iter().map(|pair| pair.members);
        self.schedule.sample = MoveSample::new(&self.tournament.settings, &self.members, pairs);
    }

    /// The matches that the finished run, or shard, holds.
    pub(super) fn due(&self) -> u64 {
        (0..self.ledger.pairs.len())
            .map(|pair| self.schedule.share(pair))
            .map(|share| share.end - share.start)
            .sum()
    }

    /// In order, the pairs with a bot that are dealt to this unstored shard.
    pub(crate) fn whole_pairs(&self) -> Vec<[Entrant; 2]> {
        let pairs = self.schedule.whole_bot_pairs.iter();
        let own = pairs.filter(|&&pair| !self.schedule.share(pair).is_empty());
        own.map(|&pair| self.ledger.pairs[pair].members.map(|it| self.entrants[it].clone()))
            .collect()
    }

    /// The matches that it holds already.
    pub(crate) fn kept(&self) -> u64 {
        self.ledger.matches()
    }

    /// Each pair that has matches to play, with their number.
    pub(crate) fn missing(&self) -> impl Iterator<Item = (Pair<'a>, u64)> {
        self.ledger.pairs.iter().enumerate().filter_map(|(place, pair)| {
            let matches = Some(self.missing_in(place)).filter(|&matches| matches > 0)?;
            let entrants = pair.members.map(|member| self.entrants[member]);
            Some((self.tournament.settings.conditions.pair(entrants), matches))
        })
    }

    fn missing_in(&self, pair: usize) -> u64 {
        self.ledger.missing(pair, self.schedule.share(pair)).map(|gap| gap.end - gap.start).sum()
    }

    pub(crate) fn remaining(&self) -> Remaining {
        let times: Vec<_> =
            self.tournament.roster.match_times().map(|(_, time)| time.as_secs_f64()).collect();
        let (mut remaining, mut seconds) = (Remaining::default(), 0.0);
        for (place, pair) in self.ledger.pairs.iter().enumerate() {
            let matches = self.missing_in(place);
            remaining.pairs += u64::from(matches > 0);
            remaining.matches += matches;
            remaining.slow_matches += if self.schedule.is_slow(place) { matches } else { 0 };
            seconds += matches as f64 * (times[pair.members[0]] + times[pair.members[1]]);
        }
        Remaining {
            bot_time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            ..remaining
        }
    }

    /// Plays the rest. `progress` is called with the number of slow matches just played. If it is
    /// cancelled, it stores the finished matches and then fails.
    pub(crate) fn play(self, progress: &(dyn Fn(u64) + Sync), cancel: &Cancel) -> Result<Results> {
        let Self { tournament, entrants, schedule, members: mut recorded, ledger, journal, base } =
            self;
        let Settings { conditions, output, .. } = &tournament.settings;
        let members: Vec<_> = ledger.pairs.iter().map(|pair| pair.members).collect();
        let ledger = Mutex::new(ledger);
        let locked = || ledger.lock().expect("the ledger does not panic");

        let keep = |span: Span, time: Duration| {
            let programs = members[span.pair].map(|member| entrants[member].program());
            programs.iter().flatten().try_for_each(|program| program.verify())?;
            let mut saved_at = None;
            if let Some(journal) = &journal {
                let inputs = programs
                    .map(|program| program.map(Program::provenance).unwrap_or_default().inputs);
                let offset = journal.append(members[span.pair], &span, inputs, time)?;
                saved_at = (!span.played.records.is_empty()).then_some(offset);
            }
            if schedule.is_slow(span.pair) {
                progress(span.played.tally.matches());
            }
            locked().add_stored(span, saved_at);
            Ok(())
        };
        let play_unit = |unit: Unit| {
            cancel.check()?;
            let place = unit.pair;
            let mut pair = conditions.pair(members[place].map(|member| entrants[member]));
            pair.counts_earnings = tournament.settings.counts_earnings();
            let in_play = UnitInPlay::new(pair, unit, output.detail(), cancel, &keep);
            match &schedule.paces[place] {
                pace if pace.engine == Engine::Bot => in_play.play_with_bot(pace),
                pace => in_play.play_in_batches(pace),
            }
        };
        let threads = rayon::current_num_threads();
        let mut passes = (0..).map_while(|pass| schedule.units(pass, &locked(), threads));
        let played = passes.try_for_each(|units| units.par_bridge().try_for_each(play_unit));

        let folder = journal.as_ref().map(Journal::finish).transpose()?;
        played?;
        for (member, now) in recorded.iter_mut().zip(tournament.roster.members()) {
            member.provenance.inputs.extend(now.provenance.inputs);
        }
        let Ledger { pairs, move_times, saved, .. } = &mut *locked();
        Ok(Results {
            settings: tournament.settings.clone(),
            members: recorded,
            pairs: std::mem::take(pairs),
            move_times: std::mem::take(move_times),
            saved: std::mem::take(saved),
            base,
            folder,
            shard: schedule.shard,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::Run;
    use crate::{Dice, ErrorKind, Format, Game, Round, Shape, Strategy};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    const ROUNDS: u64 = 50;

    /// Calls a function before each of its moves.
    struct Watched(Arc<dyn Fn() + Send + Sync>);

    impl Strategy for Watched {
        fn choose(&mut self, dice: &mut Dice) -> Shape {
            self.0();
            Shape::new(dice.below(3))
        }

        fn observe(&mut self, _: Round) {}
    }

    fn tournament(before_a_move: impl Fn() + Send + Sync + 'static) -> Tournament {
        let watch: Arc<dyn Fn() + Send + Sync> = Arc::new(before_a_move);
        let entrant = Entrant::new("watched", move |_: &Game, _: &Format| Watched(watch.clone()));
        let empty = Tournament::new(Game::rps()).format(Format::rounds(ROUNDS as u32));
        empty.enter(entrant).unwrap().enter_spec("core").unwrap().against("copy").unwrap()
    }

    #[test]
    fn cancelling_a_slow_strategy_stops_at_its_next_move_and_keeps_every_finished_match() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
        let (moves, last_move) = (Arc::new(AtomicU64::new(0)), 3 * ROUNDS + 7);
        let (counter, token) = (moves.clone(), cancel.clone());
        let slow = tournament(move || {
            std::thread::sleep(Duration::from_millis(3));
            if counter.fetch_add(1, Relaxed) + 1 == last_move {
                token.cancel();
            }
        });
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let play = |tournament: &Tournament, cancel: &Cancel| {
            let run = Run::at(folder.path(), false).unwrap();
            one_thread.install(|| run.open(tournament, None, &|_| Ok(()))?.0.play(&|_| {}, cancel))
        };
        assert_eq!(play(&slow, &cancel).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(moves.load(Relaxed), last_move);
        let kept = Results::open(folder.path()).unwrap();
        assert_eq!(kept.tally("watched", "copy").unwrap().matches(), 3);

        let quick = tournament(|| {});
        assert_eq!(play(&quick, &Cancel::new()).unwrap().pairs, quick.play().unwrap().pairs);
    }
}
