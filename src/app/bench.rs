//! The speed of strategies and bots, or of the engine.

use super::entering::{enter, probe};
use super::options::request;
use super::{Request, threads};
use crate::bench::{self, Baseline, Benchmarks, Figure, History, Sampler};
use crate::cancel::Cancel;
use crate::error::{Error, Result, answered, ensure};
use crate::observer::Observer;
use crate::options::relative;
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Role, Roster};
use std::path::PathBuf;
use std::time::Duration;

request! {
    /// Measures speed. A regression is part of the answer, and no error.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{BenchRequest, Request};
    ///
    /// let mut request = BenchRequest::default();
    /// request.strategies = vec!["markov:order=3".into()];
    /// (request.versus, request.seconds) = (Some("markov".into()), Some(0.0));
    /// for figure in request.run(&(), &Cancel::new())?.figures {
    ///     let is_slower = figure.versus.is_some_and(|versus| versus.regression);
    ///     println!("{}: {} rounds a second; {is_slower}", figure.benchmark, figure.rounds_per_second);
    /// }
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct BenchRequest {
        /// Built-ins, tables or bots, each timed against `random`; by default the engine's own
        /// workloads.
        #[arg(value_name = "SPEC")]
        #[relative(spec::relocate)]
        pub strategies: Vec<String>,
        /// A baseline to compare each with. The command ends with status 1 if any is significantly
        /// slower.
        #[arg(long, value_name = "SPEC")]
        #[relative(spec::relocate)]
        pub versus: Option<String>,
        /// The slowdown that is allowed beside the baseline, in percent; by default 5.
        #[arg(long, value_name = "PERCENT", value_parser = percent)]
        pub threshold: Option<f64>,
        /// A CSV file to add the figures to.
        #[arg(long, value_name = "FILE")]
        #[relative(relative::path)]
        pub append: Option<PathBuf>,
        /// The time to spend on each, or with 0 as little as can be; by default 1 for a SPEC and
        /// 0.25 for a workload.
        #[arg(long, value_name = "S")]
        pub seconds: Option<f64>,
        /// Times what `scripts/bench-gate` compares: every instruction set, on one thread, and of
        /// the bots only Python's.
        #[arg(long)]
        pub gate: bool,
        /// The threads for workloads that are whole tournaments; by default one for each core.
        #[arg(long, value_name = "N")]
        pub threads: Option<u64>,
    } with playing
}

impl Request for BenchRequest {
    type Answer = Benchmarks;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Benchmarks> {
        let of_engine = self.strategies.is_empty();
        let seconds = self.seconds.unwrap_or(if of_engine { 0.25 } else { 1.0 });
        ensure!((0.0..=60.0).contains(&seconds), "[opt\0seconds] is 0 to 60, not {seconds}");
        self.check()?;
        let history = self.append.as_deref().map(History::new).transpose()?;
        let budget = Duration::from_secs_f64(seconds);
        let threads = self.bots.threads(self.threads)?;
        let figures = threads::with_threads(threads, || match of_engine {
            true => bench::engine(self.gate, budget, observer, cancel),
            false => self.time_strategies(budget, observer, cancel),
        })?;
        answered(history.map_or(Ok(()), |history| history.append(&figures)), Benchmarks { figures })
    }
}

impl BenchRequest {
    fn check(&self) -> Result<()> {
        if let Some(threshold) = self.threshold {
            ensure!(self.versus.is_some(), "[opt\0threshold] needs [opt\0versus]");
            ensure!(
                threshold >= 0.0 && threshold.is_finite(),
                "[opt\0threshold] is 0 or more, not {threshold}"
            );
        }
        if !self.strategies.is_empty() {
            ensure!(!self.gate, "[opt\0gate] times the engine's own workloads, and takes no SPEC");
            return Ok(());
        }
        let given = [
            ("versus", self.versus.is_some()),
            ("game", self.game.is_some()),
            ("seed", self.seed.is_some()),
        ];
        let given = given
            .into_iter()
            .filter(|&(_, is_given)| is_given)
            .map(|(option, _)| option.to_owned());
        match given.chain(self.format.given()).next() {
            Some(option) => Err(Error::input(format!(
                "[opt\0{option}] needs a SPEC to time, as the engine's workloads are fixed"
            ))),
            None => Ok(()),
        }
    }

    fn time_strategies(
        &self,
        budget: Duration,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Vec<Figure>> {
        let (settings, setup) = self.settings(observer, cancel)?;
        let (scope, mut roster) =
            (Scope::new(&settings.conditions.game, &setup).telling(observer), Roster::default());
        enter(&mut roster, &scope, &self.strategies, Role::Entrant, observer, cancel)?;
        let mut other = self.versus.as_ref().map(|spec| scope.resolve_one(spec)).transpose()?;
        if let Some(other) = &mut other {
            // Versions of a bot often share a name.
            if roster.entrants().any(|it| it.name == other.name) {
                other.name += " (baseline)";
            }
            roster.add(other.clone(), Role::Opponent, false)?;
        }
        probe(&mut roster, &settings, observer, cancel)?;
        let entrants = roster.playable_as(Role::is_entrant);
        ensure!(!entrants.is_empty(), "none of the strategies can start");
        let threshold = self.threshold.unwrap_or(5.0);
        let baseline = other.as_ref().map(|entrant| Baseline { entrant, threshold });
        let opponent = &scope.resolve_one("random")?;
        let sampler = Sampler { conditions: &settings.conditions, opponent, cancel };
        let figures = sampler.measure(&entrants, baseline, budget, observer);
        roster.verify().and(figures)
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "expected a percentage, such as 5")
}
