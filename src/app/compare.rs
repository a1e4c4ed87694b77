//! Is A better than B?

use super::entering::{count_probes_of_field, enter, probe_field};
use super::options::request;
use super::options::time_limit;
use super::{Request, forecast, threads};
use crate::analysis::comparison::{Ending, MIN_MATCHES, Metric, Question, SequentialTest};
use crate::bot;
use crate::cancel::Cancel;
use crate::error::{Result, ensure};
use crate::observer::Observer;
use crate::report::comparison::Comparison;
use crate::strategy::Entrant;
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Conditions, Role, Roster, Settings};
use std::collections::HashMap;
use std::time::Duration;
use web_time::Instant;

pub(super) const BUDGET: u64 = 100_000;
pub(super) const ALPHA: f64 = 0.05;
/// The least time between two reports of the interval so far.
const REPORT_EVERY: Duration = Duration::from_secs(10);

request! {
    /// Plays until it knows whether A is better than B.
    ///
    /// If it is cancelled while it plays, it still answers, with the verdict so far.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{CompareRequest, Request, Verdict};
    ///
    /// let mut request = CompareRequest::default();
    /// (request.first, request.second) = ("frequency".into(), "rockbot".into());
    /// let comparison = request.run(&(), &Cancel::new())?;
    /// assert!(comparison.verdict == Verdict::Better && comparison.difference.low > 0.0);
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct CompareRequest {
        /// A built-in strategy, a table or a bot, such as the new version.
        #[arg(value_name = "A")]
        #[relative(spec::relocate)]
        pub first: String,
        /// What to compare it with.
        #[arg(value_name = "B")]
        #[relative(spec::relocate)]
        pub second: String,
        /// Opponents that both play on the same dice, in place of each other.
        #[arg(long, value_name = "SPEC", num_args = 1..)]
        #[relative(spec::relocate)]
        pub against: Vec<String>,
        /// What a match is worth; by default the score, against opponents the margin, and in a
        /// general game the payoff.
        #[arg(long)]
        pub metric: Option<Metric>,
        /// The chance of a wrong verdict, over both directions together; by default 0.05.
        #[arg(long, value_name = "P")]
        pub alpha: Option<f64>,
        /// The difference in the metric that counts as equal; by default 0.02, or for payoffs 1% of
        /// their range.
        #[arg(long, value_name = "D")]
        pub tolerance: Option<f64>,
        /// The most matches for each pair; by default 100,000.
        #[arg(long, value_name = "N")]
        pub matches: Option<u64>,
        /// The seconds of play after which it stops with the verdict so far.
        #[arg(long, value_name = "S")]
        pub time: Option<f64>,
    } with threads, dry_run, playing
}

impl Request for CompareRequest {
    type Answer = Comparison;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Comparison> {
        threads::with_threads(self.bots.threads(self.threads)?, || self.compare(observer, cancel))
    }
}

impl CompareRequest {
    fn compare(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Comparison> {
        let alpha = self.alpha.unwrap_or(ALPHA);
        let time = time_limit(self.time)?;
        ensure!(
            alpha > 0.0 && alpha <= 0.5,
            "[opt\0alpha] is above 0 and at most 0.5, not {alpha}"
        );

        let (mut settings, setup) = self.settings(observer, cancel)?;
        settings.matches = self.matches.unwrap_or(BUDGET);
        settings.check()?;
        let (rivals, mut roster) = self.entrants(&mut settings, &setup, observer, cancel)?;
        let count = match self.dry_run {
            true => Some(count_probes_of_field(&mut roster, &settings)?),
            false => probe_field(&mut roster, &settings, observer, cancel).map(|()| None)?,
        };
        let field = roster.playable_as(Role::is_opponent);
        ensure!(
            field.is_empty() == self.against.is_empty(),
            "nothing named by [opt\0against] can play"
        );
        let (metric, tolerance) =
            measure(self.metric, self.tolerance, &settings, !field.is_empty())?;
        let rivals = rivals.each_ref();
        let question =
            Question { settings: &settings, rivals, field: &field, metric, alpha, tolerance };
        if let Some(mut count) = count {
            question.series().iter().for_each(|it| count.add_pair(&it.pair, settings.matches));
            return count.stop();
        }

        self.estimate(&question, &roster, observer);
        let (test, ending) = settle(question, time, observer, cancel);
        roster.verify()?;
        if test.matches() > 0 {
            self.format.warn_if_idle(&settings.conditions.format, &test.total(), observer);
        }
        Ok(Comparison::of(&test, ending))
    }

    /// A and B, and a roster of them and the field.
    fn entrants(
        &self,
        settings: &mut Settings,
        setup: &bot::Setup,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<([Entrant; 2], Roster)> {
        let scope = Scope::new(&settings.conditions.game, setup).telling(observer);
        let mut rivals = [scope.resolve_one(&self.first)?, scope.resolve_one(&self.second)?];
        let mut roster = Roster::default();
        enter(&mut roster, &scope, &self.against, Role::Opponent, observer, cancel)?;
        // Versions of a bot often share a name, with each other or with one in the field.
        let same_name = rivals[0].name == rivals[1].name;
        for (rival, letter) in rivals.iter_mut().zip(['A', 'B']) {
            let clashes = |it: &Entrant| it.name == rival.name && !it.seems_same_as(rival);
            if same_name || roster.entrants().any(clashes) {
                // A name that can be a label, so that a command can replay its matches.
                let stem = rival.name.split([':', '/', '=']).next().unwrap_or_default();
                rival.name = format!("{stem}-{letter}");
            }
            roster.add(rival.clone(), Role::Entrant, false)?;
        }
        self.format.settle(&self.bots, settings, roster.entrants())?;
        Ok((rivals, roster))
    }

    /// With bots, tells how long the quickest verdict and the whole budget would take.
    fn estimate(&self, question: &Question, roster: &Roster, observer: &dyn Observer) {
        let times: HashMap<_, _> = roster.match_times().collect();
        let sides = question.series().into_iter().flat_map(|series| series.pair.entrants);
        let one_each: f64 = sides.map(|it| times[it.name()].as_secs_f64()).sum();
        let budget = question.settings.matches;
        let [least, most] = [MIN_MATCHES.min(budget), budget].map(|it| one_each * it as f64);
        forecast::tell_time(least..=most, &self.bots, self.time, observer);
    }
}

/// The metric and the tolerance that these options give, once the format is settled.
pub(super) fn measure(
    metric: Option<Metric>,
    tolerance: Option<f64>,
    Settings { conditions: Conditions { game, format, .. }, .. }: &Settings,
    has_field: bool,
) -> Result<(Metric, f64)> {
    let metric = metric.unwrap_or(Metric::usual_in(game, has_field));
    let [least, most] = metric.bounds(game);
    let hundredths = (100.0 * (most - least)).round();
    let (usual, limit) =
        match metric == Metric::Payoff || metric == Metric::Margin && game.is_general() {
            true => (hundredths / 10_000.0, hundredths / 100.0),
            false => (0.02, 1.0),
        };
    let tolerance = tolerance.unwrap_or(usual);
    ensure!(
        (0.0..limit).contains(&tolerance),
        "[opt\0tolerance] is from 0 to below {limit}, not {tolerance}"
    );
    ensure!(
        metric != Metric::Payoff || format.first_to.is_none(),
        "a payoff a round is compared only in matches with no target: give [opt\0rounds] or \
         [opt\0end-chance], or use [opt\0metric=margin]"
    );
    Ok((metric, tolerance))
}

/// Takes look after look until the question is settled, or it is stopped.
pub(super) fn settle<'a>(
    question: Question<'a>,
    seconds: f64,
    observer: &dyn Observer,
    cancel: &Cancel,
) -> (SequentialTest<'a>, Ending) {
    let start = Instant::now();
    let stop = || cancel.is_cancelled() || start.elapsed().as_secs_f64() >= seconds;
    let total = question.settings.matches * question.series().len() as u64;
    let progress = observer.counter(total, "matches");
    let (mut test, mut reported) = (SequentialTest::new(question), start);
    loop {
        if let Some(ending) = test.ending() {
            return (test, ending);
        }
        if reported.elapsed() >= REPORT_EVERY {
            observer.status(Comparison::of(&test, Ending::Time).evidence());
            reported = Instant::now();
        }
        if !test.look(&progress, &stop) {
            return (test, if cancel.is_cancelled() { Ending::Cancelled } else { Ending::Time });
        }
    }
}
