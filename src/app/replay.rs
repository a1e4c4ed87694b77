//! One match between two strategies, new or from a tournament.

use super::Request;
use super::duel::Duel;
use super::lineup::{Lineup, is_person};
use super::options::load_game;
use super::options::request;
use super::stored_match::StoredMatch;
use super::typical::{Stored, most_searched, typical_match};
use crate::bot::{self, Echo};
use crate::cancel::Cancel;
use crate::engine::{Tally, format_of};
use crate::error::{Error, Result, answered, ensure};
use crate::game::{Format, Outcome};
use crate::observer::Observer;
use crate::options::relative;
use crate::report::dry_run::DryRun;
use crate::report::replay::Replay;
use crate::report::{destination, saved_rounds};
use crate::strategy::Entrant;
use crate::text::{counted, did_you_mean, grouped};
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Conditions, MAX_MATCHES, Member, Results, Settings, seed};
use std::path::{Path, PathBuf};

request! {
    /// Plays one match and keeps its rounds, or replays one from a tournament.
    ///
    /// What its bots print goes to the observer.
    ///
    /// ```
    /// use roshambo::app::{MatchRequest, Request};
    /// use roshambo::{Cancel, Outcome};
    ///
    /// let mut request = MatchRequest::default();
    /// (request.first, request.second) = ("frequency".into(), "rockbot".into());
    /// let replay = request.run(&(), &Cancel::new())?;
    /// assert_eq!(replay.result, Some(Outcome::Win));
    /// assert_eq!(replay.game.shape_name(replay.rounds[1].mine), "paper");
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    #[displace(Self::displace)]
    pub struct MatchRequest {
        /// A built-in strategy, a table or a bot; from a run, its name there.
        #[arg(value_name = "A")]
        #[relative(spec::relocate)]
        pub first: String,
        /// Its opponent.
        #[arg(value_name = "B")]
        #[relative(spec::relocate)]
        pub second: String,
        /// Plays this match, from 0, of the tournament with the same settings.
        #[arg(long, value_name = "K")]
        pub index: Option<u64>,
        /// Plays a match with the pair's commonest result and a middling margin, or in a general
        /// game a middling payoff.
        #[arg(long)]
        pub typical: bool,
        /// For a typical match: the first side's result, in place of the commonest.
        #[arg(long, value_name = "win|draw|loss")]
        pub result: Option<Outcome>,
        /// Also writes the match to this file, as a page that plays.
        #[arg(long, value_name = "FILE")]
        #[relative(relative::path)]
        pub html: Option<PathBuf>,
        /// Takes the game, the format, the seed and the entrants from this run.
        #[arg(long, value_name = "DIR")]
        #[relative(relative::path)]
        pub run: Option<PathBuf>,
        /// Writes the rounds to this CSV file, which `study` reads.
        #[arg(long, value_name = "FILE")]
        #[relative(relative::path)]
        pub save: Option<PathBuf>,
    } with dry_run, playing
}

/// What a run has of the two sides.
struct StoredPair {
    run: Results,
    /// Places among its members.
    sides: [usize; 2],
}

impl StoredPair {
    fn member(&self, side: usize) -> &Member {
        &self.run.members[self.sides[side]]
    }

    fn tally(&self) -> Tally {
        self.run.tally(&self.member(0).name, &self.member(1).name).unwrap_or_default()
    }
}

impl Request for MatchRequest {
    type Answer = Replay;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Replay> {
        let mut duel = Duel::begin(self.lineup(observer, cancel)?, observer, cancel);
        while !duel.is_over() {
            duel.play(&[])?;
        }
        let replay = duel.finish()?;
        answered(self.write_files(&replay, observer), replay)
    }
}

impl MatchRequest {
    /// A match is chosen either by its index or as a typical one.
    fn displace(&mut self, lower: &mut Self) {
        lower.index.take_if(|_| self.typical);
        if self.index.is_some() {
            (lower.typical, lower.result) = (false, None);
        }
    }

    /// Refuses, before the match is played, a file that [`Self::write_files`] must leave alone.
    fn check_files(&self) -> Result<()> {
        if let Some(page) = &self.html {
            ensure!(self.html != self.save, "[opt\0html] and [opt\0save] cannot be the same file");
            destination::check_match_page(page)?;
        }
        self.save.as_deref().map_or(Ok(()), saved_rounds::check)
    }

    pub(crate) fn write_files(&self, replay: &Replay, observer: &dyn Observer) -> Result<()> {
        self.save.iter().try_for_each(|file| replay.save(file))?;
        self.html.iter().try_for_each(|file| replay.write_page_telling(file, observer))
    }

    pub(super) fn has_person(&self) -> bool {
        self.run.is_none() && (is_person(&self.first) || is_person(&self.second))
    }

    fn checked_index(&self) -> Result<u64> {
        let index = self.index.unwrap_or(0);
        ensure!(
            index < MAX_MATCHES,
            "a match's index is below {}, not {index}",
            grouped(MAX_MATCHES)
        );
        ensure!(
            !self.typical || self.index.is_none(),
            "[opt\0typical] cannot be used with [opt\0index]"
        );
        ensure!(self.typical || self.result.is_none(), "[opt\0result] needs [opt\0typical]");
        Ok(index)
    }

    /// A person plays to the target however long it takes, and never in a bot's native format. With
    /// an index, the cap and the targets are those of a tournament's match.
    pub(super) fn lineup_with_people(
        &self,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Lineup> {
        ensure!(!self.typical, "[opt\0typical] is for two strategies");
        ensure!(!self.dry_run, "[opt\0dry-run] is for two strategies");
        let game = load_game(self.game.as_deref(), &self.files, observer)?;
        let uncapped = Format { max_rounds: None, ..Format::default() };
        let usual = if self.index.is_some() { Format::default() } else { uncapped };
        let format = self.format.format(usual, &game, observer)?;
        let conditions = Conditions { game, format, seed: self.seed.unwrap_or_default().value()? };
        let bots = self.bots.resolve(self.format.preset, &self.files, cancel)?;
        let mut lineup = Lineup::new(conditions, bots, self.checked_index()?);
        lineup.seat(0, &self.first, observer, cancel)?;
        lineup.seat(1, &self.second, observer, cancel)?;
        if let Some(index) = self.index {
            lineup.settings.conditions.format = format_of(format, lineup.names(), index);
        }
        Ok(lineup)
    }

    /// The match between two strategies, ready to begin.
    pub(crate) fn lineup(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Lineup> {
        self.check_files()?;
        let index = self.checked_index()?;
        let echoes = [Echo::default(), Echo::default()];
        let (settings, setup, entrants, stored) = match &self.run {
            Some(folder) => self.stored_in(folder, index, &echoes, observer, cancel)?,
            None => self
                .unstored(&echoes, observer, cancel)
                .map(|(settings, setup, entrants)| (settings, setup, entrants, None))?,
        };
        if self.dry_run {
            return self.count(&settings.conditions, &entrants, stored.as_ref()).stop();
        }
        let mut lineup = Lineup::new(settings.conditions, setup, index);
        lineup.settings.output.format_reason = settings.output.format_reason;
        let mut has_changed = false;
        for (side, entrant) in entrants.iter().enumerate() {
            // A bot's interpreter is known only once it has been tried.
            let seated = lineup.seat_entrant(side, entrant.clone(), observer, cancel);
            has_changed |= stored
                .as_ref()
                .is_some_and(|it| warn_if_changed(it.member(side), entrant, observer));
            seated?;
        }
        let pair = lineup.settings.conditions.pair(entrants.each_ref());
        if self.typical {
            let stored = stored.as_ref().and_then(|stored| Stored::of(&stored.run, stored.sides));
            let mut found = typical_match(&pair, self.result, stored.as_ref(), cancel)?;
            if found.is_none() && self.result.is_none() {
                // A bot that was mended may no longer have the run's commonest result.
                found = typical_match(&pair, None, None, cancel)?;
            }
            let missing = "no match with that [opt\0result] came up among the pair's first matches";
            lineup.index = found.ok_or_else(|| Error::input(missing))?.index;
        }
        // A bot may take chance from elsewhere than its dice, so it rehearses the match first.
        if let Some(StoredPair { run, sides }) = stored.as_ref().filter(|_| pair.has_bot())
            && let Some(mut stored) = StoredMatch::find(run, *sides, lineup.index)?
        {
            let (mut players, mut rounds) = (pair.sides(), Vec::new());
            let rehearsal = pair.begin(&mut players, lineup.index);
            let finish = rehearsal.finish_unless(cancel, |round| rounds.push(round));
            let agrees = stored.agrees_with(&rounds, &finish.ok_or_else(Error::cancelled)?);
            match stored.whole() {
                Some(whole) if !agrees && !has_changed => {
                    observer.note(
                        "a bot does not repeat its play, so this is the match as it was saved",
                    );
                    lineup.recording = Some(whole);
                }
                Some(_) => {}
                None => stored.expect_rounds(rounds),
            }
            lineup.stored = Some(stored);
        }
        // What the bots printed in a search or a rehearsal is no part of the match.
        echoes.iter().for_each(|echo| drop(echo.take()));
        if self.index.is_some() || self.run.is_some() || self.typical {
            lineup.settings.conditions.format = pair.format_of(lineup.index);
        }
        lineup.echoes = echoes;
        Ok(lineup)
    }

    /// Besides the match itself, there may be a search for a typical one, and a rehearsal.
    fn count(
        &self,
        conditions: &Conditions,
        entrants: &[Entrant; 2],
        run: Option<&StoredPair>,
    ) -> DryRun {
        let (mut count, pair) = (DryRun::default(), conditions.pair(entrants.each_ref()));
        let stored = run.and_then(|stored| Stored::of(&stored.run, stored.sides));
        let again = stored.is_some() && self.result.is_none();
        let searched = most_searched(&pair, self.result, stored.as_ref())
            + u64::from(again) * most_searched(&pair, None, None);
        let besides = u64::from(self.typical) * searched + u64::from(stored.is_some());
        entrants.iter().for_each(|entrant| count.add_trials(entrant, conditions, 1, besides));
        count.add_pair(&pair, 1);
        count
    }

    fn unstored(
        &self,
        echoes: &[Echo; 2],
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<(Settings, bot::Setup, [Entrant; 2])> {
        ensure!(
            !self.has_person(),
            "`match` is for two strategies; to take part yourself, use `roshambo play`"
        );
        let (mut settings, setup) = self.settings(observer, cancel)?;
        let resolve = |spec: &str, side: usize| {
            let bots = echoing(&setup, &echoes[side]);
            Scope::new(&settings.conditions.game, &bots).telling(observer).resolve_one(spec)
        };
        let entrants = [resolve(&self.first, 0)?, resolve(&self.second, 1)?];
        self.format.settle(&self.bots, &mut settings, &entrants)?;
        Ok((settings, setup, entrants))
    }

    fn stored_in(
        &self,
        folder: &Path,
        index: u64,
        echoes: &[Echo; 2],
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<(Settings, bot::Setup, [Entrant; 2], Option<StoredPair>)> {
        let settled = [self.game.as_ref().map(|_| "game".into()), self.seed.map(|_| "seed".into())];
        if let Some(option) = settled.into_iter().flatten().chain(self.format.given()).next() {
            return Err(Error::input(format!("[opt\0run] cannot be used with [opt\0{option}]")));
        }
        let run = Results::open(folder)?;
        let setup =
            self.bots.over_run(&run.settings.bots, folder).resolve(None, &self.files, cancel)?;
        let [first, second] =
            [(&self.first, &echoes[0]), (&self.second, &echoes[1])].map(|(name, echo)| {
                entrant_of(&run, name, &echoing(&setup, echo)).map_err(|it| it.at(folder.display()))
            });
        let ((first, of_first), (second, of_second)) = (first?, second?);
        let entrants = [first, second];
        if entrants.iter().any(|entrant| entrant.program().is_some()) {
            let Settings { conditions, output, .. } = &run.settings;
            let scope = Scope { base: &run.base, ..Scope::new(&conditions.game, &setup) };
            scope.recall_field(&run.members, output.typed.as_ref());
        }
        let mut settings = run.settings.clone();
        let stored = StoredPair { run, sides: [of_first, of_second] };
        let offsets = [0, 1].map(|side| stored.member(side).seed_offset);
        settings.conditions.seed = seed::of_pair(settings.conditions.seed, offsets);
        let played = stored.tally().matches();
        if index >= played {
            observer.note(format_args!(
                "the run holds {} of this pair; this is how match {index} would go",
                counted(played, "match", "matches")
            ));
        }
        Ok((settings, setup, entrants, Some(stored)))
    }
}

fn echoing(bots: &bot::Setup, echo: &Echo) -> bot::Setup {
    bot::Setup { echo: Some(echo.clone()), ..bots.clone() }
}

/// Loads a member of a run as it is now, which may be a bot that its author has since mended.
/// Also gives its place among the members.
fn entrant_of(run: &Results, name: &str, setup: &bot::Setup) -> Result<(Entrant, usize)> {
    let place = run.place_of(name).or_else(|| run.place_of(&name.to_lowercase()));
    let by_spec = || run.members.iter().position(|member| member.spec == name);
    let place = place.or_else(by_spec).ok_or_else(|| {
        let hint = did_you_mean(name, run.members.iter().map(|member| member.name.as_str()));
        Error::input(format!("the run has no entrant called '{name}'{hint}"))
    })?;
    let member = &run.members[place];
    let scope = Scope { base: &run.base, ..Scope::new(&run.settings.conditions.game, setup) };
    Ok((scope.member(&member.name, &member.spec, false)?, place))
}

/// Returns whether it has changed.
fn warn_if_changed(member: &Member, entrant: &Entrant, observer: &dyn Observer) -> bool {
    let Some(change) = member.change_in(entrant) else { return false };
    observer.warn(format_args!(
        "{} has changed since the run{}, so this may not be the match that the run played",
        member.spec,
        change.detail()
    ));
    true
}
