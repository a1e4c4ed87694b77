//! Which values of a strategy's parameters do best against a field?

mod subject;

use super::compare::{self, settle};
use super::entering::{count_probes_of_field, enter, probe_field};
use super::options::{request, time_limit};
use super::{Request, forecast, threads};
use crate::analysis::comparison::{Metric, Question};
use crate::cancel::Cancel;
use crate::dice::{Dice, seed_from};
use crate::error::{Error, Result, answered, ensure};
use crate::observer::{Event, Observer};
use crate::options::relative;
use crate::report::comparison::Comparison;
use crate::report::dry_run::DryRun;
use crate::report::tuning::Tuning;
use crate::strategy::{Defaults, Entrant};
use crate::text::{counted, grouped, printable, shell_word};
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Conditions, CsvStyle, MAX_MATCHES, Role, Roster, Settings};
use crate::tuning::{self, Budget, Candidate, Race};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use subject::Subject;
use web_time::Instant;

const MIN_MATCHES_EACH: u64 = 10;
/// The default budget has at least this many rounds: with a bot, and with none.
const ROUNDS_WITH_BOTS: u64 = 1_000_000;
const ROUNDS_IN_PROCESS: u64 = 20_000_000;
/// Starting a match takes about as long as this many rounds.
const ROUNDS_TO_START: u64 = 100;

request! {
    /// Searches for the best values of a strategy's parameters, and then compares the winner with the
    /// untuned strategy on fresh matches.
    ///
    /// If it is cancelled while it plays, it still answers, with the best values so far.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{Request, TuneRequest, Verdict};
    ///
    /// let mut request = TuneRequest::default();
    /// request.strategy = "biased:share=0..1,shape=rock,paper,scissors".into();
    /// request.against = vec!["rockbot".into()];
    /// request.budget = Some(2000);
    /// let found = request.run(&(), &Cancel::new())?;
    /// assert!(found.parameters["shape"] == "paper" && found.verdict == Verdict::Better);
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct TuneRequest {
        /// A bot or a built-in, with a range or a list for each parameter to tune.
        #[arg(value_name = "SPEC")]
        #[relative(spec::relocate)]
        pub strategy: String,
        /// The opponents, which all count the same: built-ins, groups, tables, bots or folders.
        #[arg(long, value_name = "SPEC", num_args = 1.., required = true)]
        #[relative(spec::relocate)]
        pub against: Vec<String>,
        /// The most matches to play in all; by default a few thousand with bots, and more with none.
        #[arg(long, value_name = "MATCHES")]
        pub budget: Option<u64>,
        /// The most seconds to take. The search is fitted into them.
        #[arg(long, value_name = "S")]
        pub time: Option<f64>,
        /// What a match is worth; by default the margin, and in a general game the payoff.
        #[arg(long)]
        pub metric: Option<Metric>,
        /// The gain that counts as none; by default 0.02, or for payoffs 1% of their range.
        #[arg(long, value_name = "D")]
        pub tolerance: Option<f64>,
        /// A folder for `tuning.html`, `candidates.csv` and the plots.
        #[arg(long, value_name = "DIR")]
        #[relative(relative::path)]
        pub out: Option<PathBuf>,
        /// How the CSV file is spelt; by default plain.
        #[arg(long, value_name = "STYLE")]
        pub csv_style: Option<CsvStyle>,
    } with threads, dry_run, playing
}

impl Request for TuneRequest {
    type Answer = Tuning;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Tuning> {
        ensure!(!self.against.is_empty(), "give [opt\0against], the opponents to tune for");
        self.out.as_deref().map_or(Ok(()), Tuning::check_folder)?;
        let found = threads::with_threads(self.bots.threads(self.threads)?, || {
            self.tune(observer, cancel)
        })?;
        answered(self.out.as_ref().map_or(Ok(()), |out| found.write_telling(out, observer)), found)
    }
}

impl TuneRequest {
    fn tune(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Tuning> {
        let (start, seconds) = (Instant::now(), time_limit(self.time)?);
        let (mut settings, setup) = self.settings(observer, cancel)?;
        settings.check()?;
        let scope = Scope::new(&settings.conditions.game, &setup).telling(observer);
        let (subject, mut roster) = (Subject::resolve(&scope, &self.strategy)?, Roster::default());
        enter(&mut roster, &scope, &self.against, Role::Opponent, observer, cancel)?;
        self.format.settle(&self.bots, &mut settings, roster.entrants().chain([&subject.base]))?;
        let (metric, tolerance) = compare::measure(self.metric, self.tolerance, &settings, true)?;
        if self.dry_run {
            return self.count(&subject, &mut roster, &settings)?.stop();
        }
        let space = subject.space(&settings, observer, cancel)?;
        let (untuned, own_seconds) = subject.untuned(&space, &settings, observer)?;
        probe_field(&mut roster, &settings, observer, cancel)?;
        let field = roster.playable();
        ensure!(!field.is_empty(), "nothing named by [opt\0against] can play");

        let matches = self.matches(&settings.conditions, space.axes.len(), &untuned, &field)?;
        if let Some(matches) = matches {
            forecast::tell_search(matches, own_seconds, &roster, &self.bots, self.time, observer);
        }
        let budget =
            Budget::new(matches, seconds - start.elapsed().as_secs_f64(), observer, cancel);
        // The search has its own seed, so the last test plays fresh matches, the same ones that
        // `compare` would.
        let seed = seed_from([&settings.conditions.seed.to_le_bytes()[..], b"tuning"]);
        let mut race = Race {
            space: &space,
            build: &|arguments| subject.with(arguments),
            conditions: &Conditions { seed, ..settings.conditions.clone() },
            field: &field,
            metric,
            tolerance,
            budget: &budget,
            all: Vec::new(),
        };
        let found = tuning::search(&mut race, &mut Dice::seeded(seed))?;
        warn_of_forfeits(&race.all, observer);

        let best = &race.all[found.best];
        // If nothing has changed, the untuned is compared with itself, which the test recognises.
        let mut winner =
            if space.is_untuned(&best.point) { &untuned } else { &best.entrant }.clone();
        if winner.name == untuned.name {
            winner.name += " (tuned)";
        }
        let each = budget.matches_left().map(|left| left / (2 * field.len() as u64));
        let settings = &Settings { matches: each.unwrap_or(compare::BUDGET), ..settings.clone() };
        let (rivals, alpha) = ([&winner, &untuned], compare::ALPHA);
        let question = Question { settings, rivals, field: &field, metric, alpha, tolerance };
        let comparison = test(question, &budget, observer, cancel);

        roster.verify()?;
        race.all.iter().map(|it| &it.entrant).chain([&untuned]).try_for_each(Entrant::verify)?;
        Ok(Tuning::new(&race, &found, comparison, self.csv_style.unwrap_or_default()))
    }

    /// The opponents share the budget evenly, so each is counted as if every bot that may be left
    /// out for failing to start had been.
    fn count(&self, subject: &Subject, roster: &mut Roster, settings: &Settings) -> Result<DryRun> {
        let (mut count, conditions) =
            (count_probes_of_field(roster, settings)?, &settings.conditions);
        let space = subject.read_space(&Defaults::new())?;
        let matches =
            self.matches(conditions, space.axes.len(), &subject.base, &roster.playable())?;
        let matches = matches.ok_or_else(|| {
            Error::input("with [opt\0time] alone there is no most to count; give [opt\0budget]")
        })?;
        let fewest = roster.sure_to_play().len().max(1) as u64;
        for opponent in roster.playable() {
            count.add_pair(&conditions.pair([&subject.base, opponent]), matches / fewest);
        }
        count.add_trials(&subject.base, conditions, Subject::most_trials(&space), 0);
        Ok(count)
    }

    /// The budget, unless only the time is limited. The default does not depend on the machine.
    fn matches(
        &self,
        conditions: &Conditions,
        parameters: usize,
        subject: &Entrant,
        field: &[&Entrant],
    ) -> Result<Option<u64>> {
        let (opponents, parameters) = (field.len() as u64, parameters as u64);
        let least = MIN_MATCHES_EACH * opponents;
        if let Some(budget) = self.budget {
            ensure!(
                (least..=MAX_MATCHES).contains(&budget),
                "[opt\0budget] is {} to {} matches against this field, not {budget}",
                grouped(least),
                grouped(MAX_MATCHES)
            );
        }
        let has_bots = field.iter().chain([&subject]).any(|it| it.program().is_some());
        let rounds = if has_bots { ROUNDS_WITH_BOTS } else { ROUNDS_IN_PROCESS };
        let by_length = rounds / (u64::from(conditions.format.usual_match()) + ROUNDS_TO_START);
        // Enough to test the winner, and for each race to have several candidates for a parameter.
        let by_size = (1000 * (1 + parameters)).max(50 * opponents * (1 + parameters));
        let usual = by_length.max(by_size).next_multiple_of(1000);
        Ok(self.budget.or(self.time.is_none().then_some(usual)))
    }
}

/// Compares the winner with the untuned, on what is left of the budget.
fn test(
    question: Question,
    budget: &Budget,
    observer: &dyn Observer,
    cancel: &Cancel,
) -> Comparison {
    let counted = AtomicU64::new(0);
    let as_one_count = |event: Event| match event {
        Event::Progress(it) => budget.spend(it.done - counted.swap(it.done, Relaxed)),
        other => observer.observe(other),
    };
    let (test, ending) = settle(question, budget.seconds_left(), &as_one_count, cancel);
    Comparison::of(&test, ending)
}

fn warn_of_forfeits(candidates: &[Candidate], observer: &dyn Observer) {
    let total = |side: usize| candidates.iter().map(|it| it.forfeits[side]).sum();
    if let Some(first) = candidates.iter().find(|it| it.forfeits[0] > 0) {
        observer.warn(format_args!(
            "candidates forfeited {}, which count as losses; `roshambo check {}` may show why",
            counted(total(0), "match", "matches"),
            printable(&shell_word(&first.entrant.spec))
        ));
    }
    if total(1) > 0 {
        observer.warn(format_args!(
            "opponents forfeited {}, which count as wins; `roshambo check` shows why",
            counted(total(1), "match", "matches")
        ));
    }
}
