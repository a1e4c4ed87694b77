//! Which strategies of a round robin survive.

mod run;
mod start;

use super::options::request;
use super::{Request, Seed, threads};
use crate::analysis::dynamics::{Dynamics, Evidence, Model, PayoffBounds, Source};
use crate::cancel::Cancel;
use crate::error::{Error, Result, answered, ensure};
use crate::files::{InputFiles, has_extension};
use crate::observer::Observer;
use crate::options::{loose, relative};
use crate::recorded::round_robin::{PairResults, RoundRobin};
use crate::report::Plots;
use crate::report::dry_run::DryRun;
use crate::report::survival::{Basis, Survival};
use crate::sheet::EXTENSIONS;
use crate::tournament::{Points, Results};
use std::path::PathBuf;

const MAX_STRATEGIES: usize = 500;
const MAX_SIZE: u32 = 10_000;
/// The limits for an infinite and a finite population, if the payoffs have a range of 1. The
/// replicator's is lower since its steps grow with selection.
const MAX_SELECTION: [f64; 2] = [200.0, 1e9];

request! {
    /// Follows a population of a round robin's strategies, in which those that score more multiply.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{Model, PopulationRequest, Request, TournamentRequest};
    ///
    /// let mut tournament = TournamentRequest::default();
    /// tournament.strategies = vec!["rockbot".into(), "r226bot".into(), "frequency".into()];
    /// tournament.no_save = true;
    /// let results = tournament.run(&(), &Cancel::new())?;
    ///
    /// let mut request = PopulationRequest::default();
    /// request.model = Some(Model::Moran);
    /// let survival = request.run_on(&results, &(), &Cancel::new())?;
    /// assert!(survival.share("frequency").unwrap().low > 0.99);
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct PopulationRequest {
        /// The folder of a round robin; or its results as a square table of payoffs, or `pairs.csv`.
        #[arg(value_name = "RUN|FILE")]
        #[relative(relative::path)]
        pub run: PathBuf,
        /// How the population changes; by default the replicator dynamics.
        #[arg(long)]
        pub model: Option<Model>,
        /// The individuals, for moran and alpharank; by default 100.
        #[arg(long, value_name = "N")]
        pub size: Option<u32>,
        /// How much a point a match, or a payoff a round, counts. The default is 2 over their range
        /// for the replicator, and otherwise 20 over it.
        #[arg(long, value_name = "S")]
        pub selection: Option<f64>,
        /// The chance that an offspring has another strategy; by default mutants are rare.
        #[arg(long, value_name = "P")]
        pub mutation: Option<f64>,
        /// The replicator's first share of a strategy; those not named share the rest equally.
        #[arg(long, value_name = "NAME=SHARE")]
        pub start: Vec<String>,
        /// A folder for the CSV files and the page.
        #[arg(long, value_name = "DIR")]
        #[relative(relative::path)]
        pub out: Option<PathBuf>,
        /// A folder for each plot of the page, as an SVG file.
        #[arg(long, value_name = "DIR")]
        #[relative(relative::path)]
        pub plots: Option<PathBuf>,
        /// For the intervals, and a Moran process that is simulated; by default 0.
        #[arg(long, value_name = "N|random")]
        #[serde(serialize_with = "loose::as_text")]
        pub seed: Option<Seed>,
        /// Files in memory: the results, or the tables that have to play themselves.
        #[group(skip)]
        pub files: InputFiles,
    } with points, threads, dry_run, bots
}

/// All that is needed to follow a population.
struct Gathered {
    basis: Basis,
    dynamics: Dynamics,
    source: Box<dyn Source>,
}

impl Request for PopulationRequest {
    type Answer = Survival;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Survival> {
        let is_file =
            self.run.is_file() || has_extension(&self.run, &EXTENSIONS) && !self.run.is_dir();
        if !is_file && !self.files.contains(&self.run) {
            return self.run_on(&Results::open(&self.run)?, observer, cancel);
        }
        self.answer(|| self.of_file(observer), observer, cancel)
    }
}

impl PopulationRequest {
    /// Runs it on results that are in memory, in place of the folder in its `run`.
    pub fn run_on(
        &self,
        results: &Results,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Survival> {
        self.answer(|| self.of_run(results, observer, cancel), observer, cancel)
    }

    fn answer(
        &self,
        gather: impl FnOnce() -> Result<Gathered> + Send,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Survival> {
        self.out.as_deref().map_or(Ok(()), Survival::check_folder)?;
        self.points.as_ref().map_or(Ok(()), Points::check)?;
        let survival = threads::with_threads(self.bots.threads(self.threads)?, || {
            let Gathered { basis, dynamics, source } = gather()?;
            if self.dry_run {
                return DryRun::default().stop();
            }
            let seed = self.seed.unwrap_or_default().value()?;
            let progress =
                observer.counter(dynamics.runs(basis.names.len()).iter().sum(), "populations");
            let result = dynamics.analyse(&*source, seed, &progress, cancel)?;
            Ok(Survival { basis, dynamics, result, folder: self.out.clone() })
        })?;
        let written = self.out.as_ref().map_or(Ok(()), |out| survival.write_telling(out, observer));
        let plot = |folder: &PathBuf| Plots::of_population(&survival).write(folder, observer);
        answered(written.and_then(|()| self.plots.as_ref().map_or(Ok(()), plot)), survival)
    }

    fn of_file(&self, observer: &dyn Observer) -> Result<Gathered> {
        let RoundRobin { names, results, assumptions } =
            RoundRobin::read(&self.run, &self.files, MAX_STRATEGIES, observer)?;
        let (source, points, [least, most]): (Box<dyn Source>, _, _) = match results {
            PairResults::Outcomes(tallies) => {
                let points = self.points.unwrap_or_default();
                let lacking = (0..names.len()).find(|&it| tallies[it][it].matches() == 0);
                if let Some(place) = lacking.filter(|_| self.needs_self_play(&points)) {
                    let advice = "give the run's folder, or play it with [opt\0self-play]";
                    let cause = format!(
                        "these points need {} to have played itself; {advice}",
                        names[place]
                    );
                    return Err(Error::input(cause).at(self.run.display()));
                }
                (Box::new(Evidence::new(points, tallies)), Some(points), [points.loss, points.win])
            }
            PairResults::Incomes(incomes, bounds) => {
                (Box::new(Evidence::new(PayoffBounds(bounds), incomes)), None, bounds)
            }
            PairResults::Payoffs(payoffs) => {
                let first = payoffs[0][0];
                let bounds = [f64::min, f64::max]
                    .map(|extreme| payoffs.concat().into_iter().fold(first, extreme));
                (Box::new(payoffs), None, bounds)
            }
        };
        // Where all payoffs are the same, any scale will do.
        let range = if most - least > 1e-12 { most - least } else { 1.0 };
        let basis = Basis::of_file(names, &self.run, points, range, assumptions);
        Ok(Gathered { dynamics: self.dynamics(&basis, observer)?, basis, source })
    }

    /// Against itself a strategy wins as often as it loses. So self-play matters only if a draw is
    /// not worth the mean of a win and a loss.
    fn needs_self_play(&self, points: &Points) -> bool {
        self.model != Some(Model::AlphaRank) && 2.0 * points.draw != points.win + points.loss
    }

    fn dynamics(&self, basis: &Basis, observer: &dyn Observer) -> Result<Dynamics> {
        let (model, range) = (self.model.unwrap_or_default(), basis.range);
        let is_finite = model != Model::Replicator;
        let selection = self.selection.unwrap_or(if is_finite { 20.0 } else { 2.0 } / range);
        let (size, mutation) = (self.size.unwrap_or(100), self.mutation.unwrap_or(0.0));
        let most = MAX_SELECTION[usize::from(is_finite)] / range;
        ensure!((2..=MAX_SIZE).contains(&size), "[opt\0size] is 2 to 10,000, not {size}");
        ensure!(
            (0.0..=most).contains(&selection),
            "[opt\0selection] is 0 to {most} here, not {selection}"
        );
        ensure!(
            (0.0..=1.0).contains(&mutation),
            "[opt\0mutation] is a chance from 0 to 1, not {mutation}"
        );
        if self.size.is_some() && !is_finite {
            observer.warn(
                "[opt\0size] has no effect on the replicator's endless population; see [opt\0model]",
            );
        }
        if mutation > 0.0 && model == Model::AlphaRank {
            observer.warn(
                "[opt\0mutation] has no effect on alpharank, which is the limit of rare mutants",
            );
        }
        let start = start::shares(&self.start, &basis.names)?;
        if start.is_some() && is_finite {
            observer.warn("[opt\0start] has no effect on the long run of a finite population; see [opt\0model]");
        }
        if self.points.is_some() && basis.is_payoff {
            observer
                .warn("[opt\0points] has no effect, since these strategies live on their payoffs");
        }
        Ok(Dynamics {
            start: start.filter(|_| !is_finite),
            model,
            size,
            selection,
            mutation: if model == Model::AlphaRank { 0.0 } else { mutation },
        })
    }
}
