//! How predictable are these players, and why does this strategy lose?

use super::entering::{count_probes_of_field, enter, probe_field};
use super::options::request;
use super::options::{BotOptions, load_game};
use super::{Request, threads};
use crate::analysis::habits::Habits;
use crate::cancel::Cancel;
use crate::engine::{Detail, Pair, Played};
use crate::error::{Error, Result, answered, ensure};
use crate::fields::differing_fields;
use crate::observer::Observer;
use crate::options::relative;
use crate::recorded::{self, MAX_ROWS, RecordOptions, Records};
use crate::report::moves;
use crate::report::study::{Matchup, Study, check_folder};
use crate::text::{counted, grouped};
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Results, Role, Roster, refuse_grid};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

const MATCHES: u64 = 200;

request! {
    /// Finds each player's habits, in recorded rounds or in matches that it plays.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{Request, StudyRequest};
    ///
    /// let mut request = StudyRequest::default();
    /// (request.subject, request.against) = ("rockbot".into(), vec!["frequency".into()]);
    /// let study = request.run(&(), &Cancel::new())?;
    /// assert!(study.players[0].exploitable);
    /// assert!(study.matchups[0].habits_used[0].text.starts_with("favours rock"));
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct StudyRequest {
        /// A file of rounds, or a run that saved its moves; with opponents, a strategy.
        #[arg(value_name = "FILE|SPEC")]
        #[relative(spec::relocate)]
        pub subject: String,
        /// Has the strategy play these, and studies those matches.
        #[arg(long, value_name = "SPEC", num_args = 1..)]
        #[relative(spec::relocate)]
        pub against: Vec<String>,
        /// The matches against each; by default 200.
        #[arg(long, value_name = "N")]
        pub matches: Option<u64>,
        /// A folder for `study.html`, `players.csv` and each player's table.
        #[arg(long, value_name = "DIR")]
        #[relative(relative::path)]
        pub out: Option<PathBuf>,
        /// How a file is read.
        #[group(flatten)]
        pub record: RecordOptions,
    } with threads, dry_run, playing
}

impl Request for StudyRequest {
    type Answer = Study;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Study> {
        self.out.as_deref().map_or(Ok(()), check_folder)?;
        let threads = self.bots.threads(self.threads)?;
        let study = threads::with_threads(threads, || match self.against.is_empty() {
            true => self.of_file(observer, cancel),
            false => self.of_matches(observer, cancel),
        })?;
        let Some(folder) = &self.out else { return Ok(study) };
        let study = answered(study.write_telling(folder, observer), study)?;
        observer.status(format_args!(
            "The page, players.csv and the tables are in {}.",
            folder.display()
        ));
        Ok(study)
    }
}

impl StudyRequest {
    fn of_file(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Study> {
        ensure!(!self.dry_run, "[opt\0dry-run] needs [opt\0against], since a file calls no bot");
        let mut path = PathBuf::from(&self.subject);
        let is_in_memory = self.files.contains(&path);
        ensure!(
            is_in_memory || path.exists(),
            "there is no file {}; to study a strategy, give it an opponent with [opt\0against]",
            self.subject
        );
        let ignored = [self.matches.map(|_| "matches".into()), self.seed.map(|_| "seed".into())];
        let bots = differing_fields(&BotOptions::default(), &self.bots).map(|it| it.0);
        for option in ignored.into_iter().flatten().chain(self.format.given()).chain(bots) {
            observer.warn(format_args!(
                "[opt\0{option}] has no effect without [opt\0against], since nothing is played"
            ));
        }
        if !is_in_memory && path.is_dir() {
            refuse_grid(&path)?;
            path.push(moves::FILE);
            ensure!(
                path.exists(),
                "{} has no {}; a tournament writes it with [opt\0save-moves]",
                self.subject,
                moves::FILE
            );
        }
        // The moves of a run are in its game.
        let is_of_run = !is_in_memory && path.ends_with(moves::FILE);
        let folder = path.parent().filter(|_| is_of_run && self.game.is_none());
        let game = match folder.and_then(|it| Results::open(Path::new(".").join(it)).ok()) {
            Some(run) => run.settings.conditions.game,
            None => load_game(self.game.as_deref(), &self.files, observer)?,
        };
        let Records { players, assumptions } =
            recorded::read(&path, &self.files, &game, &self.record, observer, cancel)?;
        let source = path.file_name().unwrap_or_default().to_string_lossy().into();
        let mut study = Study::new(&game, source, players, Vec::new(), cancel)?;
        study.assumptions.extend(assumptions);
        Ok(study)
    }

    fn of_matches(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Study> {
        if let Some((option, ..)) = differing_fields(&RecordOptions::default(), &self.record).next()
        {
            return Err(Error::input(format!(
                "[opt\0{option}] is for a file of rounds, and cannot be used with [opt\0against]"
            )));
        }
        let (mut settings, setup) = self.settings(observer, cancel)?;
        settings.matches = self.matches.unwrap_or(MATCHES);
        settings.check()?;
        let scope = Scope::new(&settings.conditions.game, &setup).telling(observer);
        let (subject, mut roster) = (scope.resolve_one(&self.subject)?, Roster::default());
        roster.add(subject.clone(), Role::Entrant, false)?;
        enter(&mut roster, &scope, &self.against, Role::Opponent, observer, cancel)?;
        self.format.settle(&self.bots, &mut settings, roster.entrants())?;
        if self.dry_run {
            let mut count = count_probes_of_field(&mut roster, &settings)?;
            for opponent in roster.playable().into_iter().filter(|it| it.name != subject.name) {
                count.add_pair(&settings.conditions.pair([&subject, opponent]), settings.matches);
            }
            return count.stop();
        }
        probe_field(&mut roster, &settings, observer, cancel)?;
        let (conditions, game) = (&settings.conditions, &settings.conditions.game);
        let mut opponents = roster.playable();
        opponents.retain(|it| it.name != subject.name);
        ensure!(
            !opponents.is_empty(),
            "[opt\0against] names no other strategy that can play; for a copy of this one, give it a label, as in twin=SPEC"
        );
        let matches = settings.matches * opponents.len() as u64;
        let format = conditions.format;
        ensure!(
            matches.saturating_mul(format.max_rounds.unwrap_or(format.usual_match()).into())
                <= MAX_ROWS,
            "a study plays at most {} rounds; lower [opt\0matches]",
            grouped(MAX_ROWS)
        );

        let progress = observer.counter(matches, "matches");
        let (mut records, mut matchups) =
            (vec![(subject.name.clone(), Habits::default())], Vec::new());
        for opponent in opponents {
            let played =
                play(conditions.pair([&subject, opponent]), settings.matches, &progress, cancel)?;
            roster.verify()?;
            let names = [subject.name(), opponent.name()];
            if let Some(it) = played.forfeits.first() {
                observer.warn(format_args!(
                    "{} forfeited against {}, first in round {} of match {}: {}",
                    names[it.side],
                    names[1 - it.side],
                    it.round,
                    it.index,
                    it.fault.detail
                ));
            }
            let mut record = Habits::default();
            played.moves.matches().for_each(|rounds| record.add_match(game, rounds));
            matchups.push(Matchup::new(game, names, &record, &played.tally));
            records[0].1.append(&record);
            records.push((opponent.name.clone(), record.flipped()));
        }
        let (matches, text) = (counted(matches, "match", "matches"), settings.format_text());
        let source = format!("{matches}: {text}, seed {}", conditions.seed);
        let mut study = Study::new(game, source, records, matchups, cancel)?;
        (study.format, study.format_reason) = (Some(format), settings.output.format_reason.clone());
        Ok(study)
    }
}

/// The same matches as a tournament's, with their moves.
fn play(
    pair: Pair,
    matches: u64,
    progress: &(dyn Fn(u64) + Sync),
    cancel: &Cancel,
) -> Result<Played> {
    // A bot may restart for each chunk, so they are few.
    let size = matches.div_ceil(rayon::current_num_threads().max(8) as u64);
    let chunk = |number: u64| {
        let played =
            pair.play(number * size..matches.min((number + 1) * size), Detail::Moves, cancel);
        progress(played.tally.matches());
        played
    };
    let numbers = (0..matches.div_ceil(size) as usize).into_par_iter();
    let (chunks, mut all): (Vec<_>, _) =
        (numbers.with_max_len(1).map(|it| chunk(it as u64)).collect(), Played::default());
    chunks.into_iter().for_each(|chunk| all.append(chunk));
    cancel.check().map(|()| all)
}
