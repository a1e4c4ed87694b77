//! Exact odds and payoffs for tables, and for any other strategy how far it can be beaten.

mod estimate;

use super::deadlines::Deadlines;
use super::options::{request, time_limit};
use super::{Request, threads};
use crate::analysis::exact::{self, Opponent};
use crate::cancel::Cancel;
use crate::error::{Error, Result, ensure};
use crate::observer::Observer;
use crate::report::dry_run::DryRun;
use crate::report::solution::Solution;
use crate::strategy::{Entrant, Form, Table};
use crate::tournament::spec::{self, Scope};
use crate::tournament::{Ranking, Settings};
use web_time::Instant;

request! {
    /// Finds what the best opponent scores against a strategy, or the odds of two tables.
    ///
    /// For tables the answer is exact. For any other strategy it is what the best opponent that can
    /// be found scores in fresh matches, which is a lower bound. If that search is cancelled, it
    /// still answers with the best so far, if there is time to judge it.
    ///
    /// ```
    /// use roshambo::Cancel;
    /// use roshambo::app::{Request, SolveRequest};
    ///
    /// let mut request = SolveRequest::default();
    /// (request.first, request.second) = ("random".into(), Some("random".into()));
    /// request.format.rounds = Some(1);
    /// let solution = request.run(&(), &Cancel::new())?;
    /// assert!((solution.p_win - 1.0 / 3.0).abs() < 1e-12);
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    #[serde(deny_unknown_fields)]
    pub struct SolveRequest {
        /// A built-in strategy, a table or a bot.
        #[arg(value_name = "A")]
        #[relative(spec::relocate)]
        pub first: String,
        /// A second table, if the first is one; by default the opponent that expects most from it.
        #[arg(value_name = "B")]
        #[relative(spec::relocate)]
        pub second: Option<String>,
        /// What the sides play for; by default the payoff in a general game, and else the points.
        #[arg(long, value_name = "FIGURE")]
        pub rank_by: Option<Ranking>,
        /// Where there is no exact answer, about how many matches the strategy and its copies play;
        /// by default about half a minute's worth.
        #[arg(long, value_name = "MATCHES")]
        pub budget: Option<u64>,
        /// There, the seconds after which it stops with the best opponent so far.
        #[arg(long, value_name = "S")]
        pub time: Option<f64>,
    } with points, threads, dry_run, playing
}

impl Request for SolveRequest {
    type Answer = Solution;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Solution> {
        let (start, time, deadlines) =
            (Instant::now(), time_limit(self.time)?, &Deadlines::default());
        threads::with_threads(self.bots.threads(self.threads)?, || {
            // Bots must outlast a cancellation, to play the matches that judge the best so far.
            let (settings, first, second) = deadlines
                .enforce(|| cancel.is_cancelled(), |_| self.problem(observer, &deadlines.all))?;
            if self.dry_run {
                // Two tables are solved exactly, with no match played.
                return match second {
                    Some(_) => DryRun::default().stop(),
                    None => self.count(&settings, &first)?.stop(),
                };
            }
            let refusal = match solve_exactly(&settings, &first, second.as_ref(), cancel) {
                Err(refusal) if second.is_none() && !cancel.is_cancelled() => refusal,
                answer => return cancel.check().and(answer),
            };
            if matches!(first.form, Form::Table(_)) {
                estimate::check_length(&settings).map_err(|_| refusal)?;
                observer.note("this match is too large to solve exactly, so it is estimated");
            }
            let seconds_left = || time - start.elapsed().as_secs_f64();
            self.estimate(settings, &first, deadlines, &seconds_left, observer, cancel)
        })
    }
}

impl SolveRequest {
    /// Like [`Request::run`], but it refuses what has no exact answer, and so plays no match.
    pub fn run_exactly(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Solution> {
        let (settings, first, second) = self.problem(observer, cancel)?;
        solve_exactly(&settings, &first, second.as_ref(), cancel)
    }

    fn problem(
        &self,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<(Settings, Entrant, Option<Entrant>)> {
        let (mut settings, setup) = self.settings(observer, cancel)?;
        settings.points = self.points.unwrap_or_default();
        settings.points.check()?;
        settings.rank_by = self.rank_by.unwrap_or(settings.rank_by);
        let scope = Scope::new(&settings.conditions.game, &setup).telling(observer);
        let first = scope.resolve_one(&self.first)?;
        let second = self.second.as_ref().map(|spec| scope.resolve_one(spec)).transpose()?;
        if !matches!(first.form, Form::Table(_)) {
            self.format.settle(&self.bots, &mut settings, [&first])?;
        }
        ensure!(
            settings.rank_by == Ranking::Points || settings.conditions.format.first_to.is_none(),
            "a payoff a round is solved only for a match with no target: \
             give [opt\0rounds] or [opt\0end-chance]"
        );
        Ok((settings, first, second))
    }
}

fn solve_exactly(
    settings: &Settings,
    first: &Entrant,
    second: Option<&Entrant>,
    cancel: &Cancel,
) -> Result<Solution> {
    let (game, format) = (&settings.conditions.game, &settings.conditions.format);
    let (mine, theirs) = (table_of(first)?, second.map(table_of).transpose()?);
    let opponent = theirs.map_or(Opponent::Best(settings.points), Opponent::Table);
    let (expected, odds) = match settings.rank_by {
        Ranking::Points => (None, Some(exact::solve(game, format, mine, opponent, cancel)?)),
        Ranking::Payoff => {
            let (expected, odds) = exact::solve_for_payoff(game, format, mine, opponent, cancel)?;
            (Some(expected), odds)
        }
    };
    let names = (first.name.clone(), second.map(|it| it.name.clone()));
    Ok(Solution::new(names, game, *format, &settings.points, odds, expected))
}

fn table_of(entrant: &Entrant) -> Result<&Table> {
    let reason = match &entrant.form {
        Form::Table(table) => return Ok(table),
        Form::Program(_) => "is a program, whose moves cannot be worked out in advance",
        Form::Counter(_) | Form::Columns(_) | Form::Code(_) => {
            "depends on more than the last few rounds"
        }
    };
    Err(Error::input(format!(
        "only table strategies can be solved exactly, and {} {reason}; \
         estimate its odds with `roshambo tournament`",
        entrant.name()
    )))
}
