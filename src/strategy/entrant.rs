//! A strategy with its name in a tournament.

use super::table::{Case, MAX_MEMORY, TableRow};
use super::{Blueprint, Code, Columns, Counter, Platform, Program, Strategy, Table, Tunable};
use crate::dice::{Die, fingerprint};
use crate::error::{Result, ensure};
use crate::game::{Format, Game, Round};
use crate::sheet::MAX_ROWS;
use crate::text::printable;
use std::fmt;
use std::sync::Arc;

/// How a strategy is given, which decides how it is played.
#[derive(Clone)]
pub(crate) enum Form {
    /// Decided by the last few rounds, and any state. Has a kernel of its own, and can be solved exactly.
    Table(Table),
    /// Answers the most frequent shape. Has a kernel of its own.
    Counter(Counter),
    Columns(Columns),
    Code(Code),
    /// Somebody's own program, or any other strategy that can fail.
    Program(Arc<dyn Program>),
}

impl Form {
    /// Ordinary code. `start` makes the state for one match; the format's first target is its own.
    pub(crate) fn code<S: Strategy + 'static>(
        start: impl Fn(&Game, &Format) -> S + Send + Sync + 'static,
    ) -> Self {
        Self::Code(Code::new(start))
    }

    pub(crate) fn columns(blueprint: impl Blueprint) -> Self {
        Self::Columns(Columns::new(blueprint))
    }

    /// The state for a new match, unless the strategy is a program.
    pub(crate) fn start(&self, game: &Game, format: &Format) -> Option<Box<dyn Strategy>> {
        match self {
            Self::Table(table) => Some(Box::new(table.start())),
            Self::Counter(counter) => Some(Box::new(counter.start())),
            Self::Columns(columns) => Some(Box::new(columns.start_alone(game, format))),
            Self::Code(code) => Some(code.start(game, format)),
            Self::Program(_) => None,
        }
    }

    /// The same strategy as ordinary code, unless it is a program.
    pub(crate) fn to_code(&self) -> Option<Code> {
        match self.clone() {
            Self::Table(table) => Some(Code::new(move |_, _| table.start())),
            Self::Counter(counter) => Some(counter.into_code()),
            Self::Columns(columns) => {
                Some(Code::new(move |game, format| columns.start_alone(game, format)))
            }
            Self::Code(code) => Some(code),
            Self::Program(_) => None,
        }
    }

    /// The die that it rolls once a round, if it has a vector form.
    pub(crate) fn die(&self) -> Option<Die> {
        match self {
            Self::Table(table) => Some(table.die()),
            Self::Counter(counter) => Some(counter.response().die()),
            Self::Columns(_) | Self::Code(_) | Self::Program(_) => None,
        }
    }
}

/// A strategy with its name in a tournament.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) name: String,
    /// The SPEC that names this one strategy, without a label.
    pub(crate) spec: String,
    /// Changes whenever its play may change, and never with its name. A Python bot's covers its own
    /// file, and its provenance the rest.
    pub(crate) fingerprint: String,
    pub(crate) form: Form,
    /// Goes into the seed of its pairs. It is 0 unless it joined a contest whose seed was known.
    pub(crate) seed_offset: u64,
    /// What it was written for, which decides the default format.
    pub(crate) platform: Option<Platform>,
    /// If it is a student of a class.
    pub(crate) file: Option<ChosenFile>,
    /// How to give it arguments, unless it is a built-in or takes none.
    pub(crate) tunable: Option<Arc<dyn Tunable>>,
}

/// The file of a student's work that plays.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ChosenFile {
    /// Its path in that work, and any `::NAME`.
    pub name: String,
    /// Others that the student may as well have meant.
    pub unsettled: Vec<String>,
}

impl ChosenFile {
    /// A student chose these names, so they are made printable.
    pub(crate) fn new(name: &str, unsettled: &[String]) -> Self {
        Self {
            name: printable(name),
            unsettled: unsettled.iter().map(|it| printable(it)).collect(),
        }
    }
}

impl Entrant {
    /// Enters a strategy of your own. `start` is called for each match, and the first of the
    /// format's targets is this side's.
    pub fn new<S: Strategy + 'static>(
        name: &str,
        start: impl Fn(&Game, &Format) -> S + Send + Sync + 'static,
    ) -> Self {
        Self::own(name, Form::code(start))
    }

    pub(super) fn own(name: &str, form: Form) -> Self {
        Self::of(name, name, fingerprint(["code", name]), form)
    }

    pub(crate) fn of(name: &str, spec: &str, fingerprint: String, form: Form) -> Self {
        Self {
            name: name.into(),
            spec: spec.into(),
            fingerprint,
            form,
            seed_offset: 0,
            platform: None,
            file: None,
            tunable: None,
        }
    }

    /// Enters a table: a strategy that is decided by the last `memory` rounds, from 1 to 3. Tables
    /// are the fastest strategies. `weights` gives one for each shape, given those rounds with the
    /// latest first; early in a match there are fewer. It is called now, for up to 20,000 cases.
    ///
    /// ```
    /// use roshambo::{Entrant, Game, Tournament};
    ///
    /// let game = Game::rps();
    /// let echo = Entrant::table("echo", &game, 2, |rounds| match rounds {
    ///     [_, before] => game.shapes().map(|it| f64::from(it == before.theirs)).collect(),
    ///     _ => vec![1.0; 3],
    /// })?;
    /// let results = Tournament::new(game).enter(echo)?.enter_spec("cycle")?.play()?;
    /// assert_eq!(results.best().as_deref(), Some("echo"));
    /// # Ok::<(), roshambo::Error>(())
    /// ```
    pub fn table(
        name: &str,
        game: &Game,
        memory: usize,
        mut weights: impl FnMut(&[Round]) -> Vec<f64>,
    ) -> Result<Self> {
        let shapes = game.shape_count();
        ensure!(
            (1..=MAX_MEMORY).contains(&memory),
            "a table remembers 1 to 3 rounds, not {memory}"
        );
        ensure!(
            (shapes as u64).pow(2 * memory as u32) <= MAX_ROWS as u64,
            "{memory} rounds of {shapes} shapes make over 20,000 cases; write a file with wildcards"
        );
        let mut rows = Vec::new();
        for case in Case::all(game, &Vec::from_iter(0..2 * memory)) {
            let weights = weights(&Vec::from_iter(case.rounds()));
            let total: f64 = weights.iter().sum();
            ensure!(
                weights.len() == shapes
                    && weights.iter().all(|&weight| weight >= 0.0)
                    && total.is_normal(),
                "{name} needs {shapes} finite weights of 0 or more, and not all 0, unlike {weights:?}"
            );
            rows.push(TableRow::new(case, weights));
        }
        Ok(Self::of_table(name, game, Table::of_rows(game, &rows)?.0))
    }

    pub(crate) fn of_table(name: &str, game: &Game, table: Table) -> Self {
        Self::of(name, name, table.fingerprint(game), Form::Table(table))
    }

    /// Promises that strategies of this name and revision always play alike, so that a stored run
    /// can keep their matches. Give it another revision whenever its play changes.
    #[must_use]
    pub fn revision(self, revision: &str) -> Self {
        Self { fingerprint: fingerprint(["code", &self.name, revision]), ..self }
    }

    /// Has it stand in for a bot's file that cannot be run here, as in a browser. The file's name is
    /// then a SPEC that enters it, so the command lines in the results name the file.
    #[must_use]
    pub fn in_place_of(self, file: &str) -> Self {
        Self { spec: file.into(), ..self }
    }

    pub(crate) fn is_in_place_of(&self, file: &str) -> bool {
        self.spec == file && self.spec != self.name
    }

    pub(crate) fn has_revision(&self) -> bool {
        self.fingerprint != fingerprint(["code", &self.name])
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Fails if it is a table that was made for another game.
    pub(crate) fn check_in(&self, game: &Game) -> Result<()> {
        ensure!(
            !matches!(&self.form, Form::Table(it) if it.shape_count() != game.shape_count()),
            "the table {} was made for another game than {}",
            self.name,
            game.name()
        );
        Ok(())
    }

    /// Compares bots that have not played yet, by their sources and the files named in them.
    pub(crate) fn seems_same_as(&self, other: &Self) -> bool {
        let mentioned = |entrant: &Self| {
            entrant.program().and_then(|entrant| entrant.provenance().fingerprint_v1)
        };
        self.fingerprint == other.fingerprint && mentioned(self) == mentioned(other)
    }

    /// Whether both are one strategy. For bots, that covers all that they have read so far.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
            && match (self.program().filter(|it| it.has_process()), other.program()) {
                (Some(mine), Some(theirs)) => mine.provenance() == theirs.provenance(),
                // The fingerprint of a caller's own code need not cover that code.
                _ => self.spec == other.spec || matches!(self.form, Form::Table(_)),
            }
    }

    /// As [`Program::verify`].
    pub(crate) fn verify(&self) -> Result<()> {
        self.program().map_or(Ok(()), Program::verify)
    }

    pub(crate) fn program(&self) -> Option<&dyn Program> {
        match &self.form {
            Form::Program(program) => Some(program.as_ref()),
            _ => None,
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("spec", &self.spec)
            .finish_non_exhaustive()
    }
}
