//! Exact odds.

use super::Request;
use super::options::{BotOptions, FormatOptions, load_game};
use crate::analysis::exact::{self, Odds, Opponent};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::files::InputFiles;
use crate::game::Format;
use crate::observer::Observer;
use crate::options::{loose, options, relative};
use crate::report::solution::Solution;
use crate::strategy::{Entrant, Form, Table};
use crate::tournament::Points;
use crate::tournament::spec::Scope;

options! {
    /// Works out the exact odds of two table strategies, or of one against its best opponent.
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
        /// A table file, or a built-in strategy that the last round decides, such as `copy`.
        #[arg(value_name = "A")]
        pub first: String,
        /// Another; by default the opponent that expects most points from the first.
        #[arg(value_name = "B")]
        pub second: Option<String>,
        /// `rps` (the default), `rpsls`, an odd number of shapes up to 101, or a game file.
        #[arg(long, value_name = "GAME")]
        #[relative(relative::game)]
        pub game: Option<String>,
        /// Files in memory, which are looked at before the disk.
        #[group(skip)]
        pub files: InputFiles,
        /// The points for a win, a draw and a loss; by default 2,1,0.
        #[arg(long, value_name = "W,D,L", allow_hyphen_values = true)]
        #[serde(serialize_with = "loose::as_text")]
        pub points: Option<Points>,
        /// How the match is played. It needs a cap.
        #[group(flatten)]
        pub format: FormatOptions,
    }
}

impl Request for SolveRequest {
    type Answer = Solution;

    fn run(&self, observer: &dyn Observer, cancel: &Cancel) -> Result<Solution> {
        let game = load_game(self.game.as_deref(), &self.files, observer)?;
        let format = self.format.format(Format::default(), &game, observer)?;
        let points = self.points.unwrap_or_default();
        points.check()?;
        let bots = BotOptions::default().resolve(None, &self.files, cancel)?;
        let scope = Scope::new(&game, &bots).telling(observer);
        let first = scope.resolve_one(&self.first)?;
        let second = self.second.as_ref().map(|spec| scope.resolve_one(spec)).transpose()?;
        let (mine, theirs) = (table_of(&first)?, second.as_ref().map(table_of).transpose()?);
        let opponent = theirs.map_or(Opponent::Best(points), Opponent::Table);
        let odds = exact::solve(&game, &format, mine, opponent, cancel)?;
        let Odds { p_win, p_draw, p_loss, mean_rounds } = odds;
        let [points_per_match, opponent_points_per_match] = odds.points(&points);
        Ok(Solution {
            strategy: first.name,
            opponent: second.map(|it| it.name),
            game: game.name().into(),
            format,
            p_win,
            p_draw,
            p_loss,
            mean_rounds,
            points_per_match,
            opponent_points_per_match,
        })
    }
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
