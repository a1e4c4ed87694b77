//! Finds the table that scores most against a field.

mod budget;
mod check;

use super::deadlines::Deadlines;
use super::entering::{count_probes_of_field, enter, probe_field};
use super::options::request;
use super::options::time_limit;
use super::{Request, forecast, threads};
use crate::analysis::mean_worth;
use crate::cancel::Cancel;
use crate::engine::Played;
use crate::error::{Error, Result, answered, ensure};
use crate::observer::Observer;
use crate::options::relative;
use crate::report::discovery::{Discovery, Mean, Written};
use crate::report::dry_run::DryRun;
use crate::report::{destination, table_file};
use crate::search::{Arena, MAX_STATES, Machine, MatchRange, Opponent, Search, built_ins, form_of};
use crate::strategy::table::MAX_MEMORY;
use crate::strategy::{Entrant, Form, Table};
use crate::text::counted;
use crate::tournament::spec::{self, Scope};
use crate::tournament::{CsvStyle, Role, Roster, Settings};
use budget::Budget;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use web_time::Instant;

request! {
    /// Searches for the table that scores most against some opponents: in points a match, or in a
    /// general game in payoff a round.
    ///
    /// Unless what it finds is significantly better, it answers with `random` or its start.
    /// If it is cancelled while it plays, it still answers, with the best table so far.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{EvolveRequest, Request};
    ///
    /// let mut request = EvolveRequest::default();
    /// request.against = vec!["copy".into()];
    /// request.budget = Some(5000);
    /// let found = request.run(&(), &Cancel::new())?;
    /// assert!(found.beats_chance && found.points_per_match > Some(1.99));
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct EvolveRequest {
        /// The opponents, which all count the same: built-ins, groups, tables, bots or folders.
        #[arg(long, value_name = "SPEC", num_args = 1.., required = true)]
        #[relative(spec::relocate)]
        pub against: Vec<String>,
        /// A `.csv` or `.xlsx` file to write the table to.
        #[arg(long, value_name = "FILE")]
        #[relative(relative::path)]
        pub out: Option<PathBuf>,
        /// Replaces that file if it exists.
        #[arg(long)]
        pub force: bool,
        /// How a CSV file is spelt; by default plain.
        #[arg(long, value_name = "STYLE")]
        pub csv_style: Option<CsvStyle>,
        /// The rounds that the table remembers; by default 2.
        #[arg(long, value_name = "1..3")]
        pub memory: Option<usize>,
        /// Searches tables with up to this many states, which take the place of `memory`.
        #[arg(long, value_name = "N")]
        pub states: Option<usize>,
        /// A table to start from.
        #[arg(long, value_name = "TABLE")]
        #[relative(spec::relocate)]
        pub from: Option<String>,
        /// The most matches to play in all; by default about half a minute's worth.
        #[arg(long, value_name = "MATCHES")]
        pub budget: Option<u64>,
        /// The seconds after which it stops with the best table so far.
        #[arg(long, value_name = "S")]
        pub time: Option<f64>,
    } with points, threads, dry_run, playing
}

impl Request for EvolveRequest {
    type Answer = Discovery;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Discovery> {
        let (start, time) = (Instant::now(), time_limit(self.time)?);
        ensure!(
            !self.against.is_empty(),
            "give [opt\0against], the strategies that the table is to beat"
        );
        if let Some(states) = self.states {
            ensure!(
                (1..=MAX_STATES).contains(&states),
                "[opt\0states] is 1 to {MAX_STATES}, not {states}"
            );
            ensure!(self.memory.is_none(), "[opt\0memory] cannot be used with [opt\0states]");
        }
        if let Some(out) = &self.out {
            destination::check_new(out, &table_file::EXTENSIONS, self.force)?;
        }
        let deadlines = Deadlines::default();
        let found = threads::with_threads(self.bots.threads(self.threads)?, || {
            let (settings, roster) = deadlines
                .enforce(|| cancel.is_cancelled(), |_| self.field(&deadlines, observer, cancel))?;
            let is_over = || cancel.is_cancelled() || start.elapsed().as_secs_f64() >= time;
            let found = deadlines.enforce(is_over, |check| {
                self.evolve(&settings, &roster, &deadlines, check, observer)
            })?;
            roster.verify().map(|()| found)
        })?;
        answered(self.out.as_ref().map_or(Ok(()), |out| found.write(out, observer)), found)
    }
}

impl EvolveRequest {
    /// Loads the opponents, and tries out each bot among them.
    fn field(
        &self,
        deadlines: &Deadlines,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<(Settings, Roster)> {
        let (mut settings, setup) = self.settings(observer, &deadlines.all)?;
        settings.points = self.points.unwrap_or_default();
        settings.check()?;
        let mut roster = Roster::default();
        let scope = Scope::new(&settings.conditions.game, &setup);
        enter(&mut roster, &scope, &self.against, Role::Opponent, observer, cancel)?;
        self.format.settle(&self.bots, &mut settings, roster.entrants())?;
        if self.dry_run {
            return self.count(&mut roster, &settings)?.stop();
        }
        probe_field(&mut roster, &settings, observer, cancel).map(|()| (settings, roster))
    }

    /// The opponents share the budget evenly, so each is counted as if every bot that may be left
    /// out for failing to start had been.
    fn count(&self, roster: &mut Roster, settings: &Settings) -> Result<DryRun> {
        let mut count = count_probes_of_field(roster, settings)?;
        for opponent in roster.playable() {
            let mut field = roster.sure_to_play();
            field.retain(|other| other.name != opponent.name);
            field.push(opponent);
            let total =
                Budget::new(self.budget, self.from.is_some(), &settings.conditions, &field)?.total;
            count.add_opponent(opponent, &settings.conditions, total / field.len() as u64);
        }
        Ok(count)
    }

    /// The table to start from, if any, and the memory.
    fn start(
        &self,
        settings: &Settings,
        observer: &dyn Observer,
    ) -> Result<(Option<Table>, usize)> {
        let setup = self.bots.resolve(self.format.preset, &self.files, &Cancel::new())?;
        let scope = Scope::new(&settings.conditions.game, &setup).telling(observer);
        let table = |spec: &String| match scope.resolve_one(spec)?.form {
            Form::Table(table) => Ok(table),
            _ => Err(Error::input(format!("[opt\0from] takes a table, and {spec} is not one"))),
        };
        let start = self.from.as_ref().map(table).transpose()?;
        ensure!(
            self.states.is_some() || !start.as_ref().is_some_and(Table::has_states),
            "the table of [opt\0from] has states, so it needs [opt\0states]"
        );
        let least = start.as_ref().map_or(0, Table::memory);
        let memory = self.memory.unwrap_or(least.max(2));
        ensure!((1..=MAX_MEMORY).contains(&memory), "[opt\0memory] is 1, 2 or 3, not {memory}");
        ensure!(memory >= least, "the table of [opt\0from] needs [opt\0memory={least}] or more");
        Ok((start, memory))
    }

    fn evolve(
        &self,
        settings: &Settings,
        roster: &Roster,
        deadlines: &Deadlines,
        check_deadlines: &(dyn Fn() + Sync),
        observer: &dyn Observer,
    ) -> Result<Discovery> {
        let Settings { conditions, points, .. } = settings;
        let (game, (start, memory)) = (&conditions.game, self.start(settings, observer)?);
        let machine = start.as_ref().zip(self.states).map(|(table, states)| {
            Machine::of(table, states, game).ok_or_else(|| {
                Error::input(format!(
                    "with [opt\0states={states}], the table of [opt\0from] can have no more states than that, and look only at theirs"
                ))
            })
        });
        let (machine, field) = (machine.transpose()?, roster.playable());
        ensure!(!field.is_empty(), "nothing named by [opt\0against] can play");
        let start_rows =
            machine.as_ref().map(Machine::rows).or_else(|| start.as_ref().map(Table::rows));
        let fallbacks = check::fallbacks(game, start_rows);
        let budget = Budget::new(self.budget, start.is_some(), conditions, &field)?;
        forecast::tell_search(budget.total, 0.0, roster, &self.bots, self.time, observer);
        let counter = observer.counter(budget.total, "matches");
        let progress = |matches| {
            counter(matches);
            check_deadlines();
        };
        let arena = &Arena::new(settings, &field, &progress);
        let fresh = |purpose, cancel| MatchRange::fresh(conditions.seed, purpose, cancel);
        let search = Search {
            arena,
            memory,
            start: start.as_ref(),
            budget: budget.search,
            learning: fresh("search", &deadlines.learning),
            stop_finishing: &deadlines.finishing,
        };
        let found = match self.states {
            Some(states) => search.run_with_states(states, machine.as_ref()),
            None => {
                search.shortfall().into_iter().for_each(|note| observer.note(note));
                search.run()
            }
        };

        let range = fresh("checking", &deadlines.checking);
        let (origin, rows) = check::best(arena, points, found, fallbacks, budget.checking, range);

        let measure = |form, budget, cancel, enough: &dyn Fn(&[Played]) -> bool| {
            arena.measure_until(&[form], budget, fresh("measuring", cancel), enough)?.pop()
        };
        let sums =
            measure(form_of(&rows, game), budget.measuring, &deadlines.measuring, &|_| false);
        let built_in = best_built_in(arena, &budget, fresh("built-ins", &deadlines.all))?;
        // The best built-ins are slow and often win every match, so measuring one may stop early.
        let is_precise = |sums: &[Played]| check::is_precise(game, sums);
        let rival = measure(built_in.form.clone(), budget.built_ins, &deadlines.all, &is_precise);
        warn_of_forfeits(arena, observer);
        let tallies = |sums: &[Played]| Vec::from_iter(sums.iter().map(|played| played.tally));
        let mean = |name: &str, sums: &[Played]| {
            let (points, payoff) = check::scores(game, points, sums);
            Mean::new(name, points, payoff)
        };
        let score = sums.as_deref().map(|sums| mean("", sums));

        let against = arena.field.iter().zip(sums.iter().flatten());
        Ok(Discovery {
            file: self.out.clone(),
            points_per_match: score.as_ref().map(|it| it.points_per_match),
            points_per_match_low: score.as_ref().map(|it| it.points_per_match_low),
            points_per_match_high: score.as_ref().map(|it| it.points_per_match_high),
            payoff: score.and_then(|it| it.payoff),
            beats_chance: (sums.as_deref())
                .is_some_and(|sums| mean_worth(&tallies(sums), [1.0, 0.0, -1.0]).low > 0.0),
            origin,
            best_built_in: rival.map(|sums| mean(built_in.name(), &sums)),
            opponents: against
                .map(|(it, sums)| mean(it.entrant.name(), std::slice::from_ref(sums)))
                .collect(),
            matches: arena.matches(),
            fresh_matches: sums.iter().flatten().map(|played| played.tally.matches()).sum(),
            stopped_early: deadlines.learning.is_cancelled(),
            seed: conditions.seed,
            format: conditions.format,
            format_reason: settings.output.format_reason.clone(),
            table: Written {
                game: game.clone(),
                rows,
                csv_style: self.csv_style.unwrap_or_default(),
            },
        })
    }
}

fn best_built_in(arena: &Arena, budget: &Budget, mut range: MatchRange) -> Result<Entrant> {
    let mut all = built_ins(arena.game, &[])?;
    let forms = Vec::from_iter(all.iter().map(|entrant| entrant.form.clone()));
    Ok(all.swap_remove(arena.best_of(&forms, budget.built_ins, &mut range)))
}

fn warn_of_forfeits(arena: &Arena, observer: &dyn Observer) {
    for Opponent { entrant, forfeits, .. } in &arena.field {
        if let forfeits @ 1.. = forfeits.load(Relaxed) {
            observer.warn(format_args!(
                "{} forfeited {}, which count as wins; `roshambo check` shows why",
                entrant.name(),
                counted(forfeits, "match", "matches")
            ));
        }
    }
}
