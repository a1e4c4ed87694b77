//! Matches in which the caller plays one side, as an agent in training does.

use super::entering::{enter, probe};
use super::options::request;
use super::options::settings;
use super::threads::with_threads;
use crate::cancel::Cancel;
use crate::engine::{Episodes, Steps};
use crate::error::{Result, ensure};
use crate::game::{Format, Game, Shape};
use crate::observer::Observer;
use crate::strategy::{Entrant, Program};
use crate::tournament::spec::Scope;
use crate::tournament::{Role, Roster};

const MAX_COPIES: usize = 1 << 16;
/// Each copy has a process of its own.
const MAX_COPIES_WITH_BOTS: usize = 64;

request! {
    /// What an [`Environment`] plays. The first of unequal targets is the caller's.
    #[serde(deny_unknown_fields)]
    pub struct EnvironmentOptions {
        /// SPECs. Each match draws its opponent from all that they stand for.
        #[arg(skip)]
        pub against: Vec<String>,
        /// The matches that are in play at once; by default 1.
        #[arg(skip)]
        pub copies: Option<usize>,
    } with game, format, bots
}

impl EnvironmentOptions {
    /// As [`Request::from_json`](super::Request::from_json).
    pub fn from_json(options: &str) -> Result<Self> {
        super::request::from_json(options)
    }
}

/// Copies of a match that are independent of each other, numbered from 0. The caller plays one side
/// of each, a round at a time. A copy's seed, at first its number, decides all its chance.
///
/// ```
/// use roshambo::app::{Environment, EnvironmentOptions};
/// use roshambo::{Cancel, Outcome, Shape};
///
/// let mut options = EnvironmentOptions::default();
/// (options.against, options.format.rounds) = (vec!["rockbot".into()], Some(1));
/// let mut environment = Environment::new(&options, &(), &Cancel::new())?;
/// environment.reset(0, Some(7));
/// let steps = environment.step(&[Shape::new(1)])?;
/// assert_eq!(steps.rounds[0].unwrap().theirs, Shape::new(0));
/// assert_eq!(steps.ends[0].outcome, Outcome::Win);
/// # Ok::<(), roshambo::Error>(())
/// ```
pub struct Environment {
    game: Game,
    format: Format,
    copies: usize,
    episodes: WithOpponents,
}

self_cell::self_cell!(
    struct WithOpponents {
        owner: Vec<Entrant>,
        #[not_covariant]
        dependent: Episodes,
    }
);

impl Environment {
    /// Loads the opponents. No match is in play until it is [reset](Self::reset).
    pub fn new(
        options: &EnvironmentOptions,
        observer: &dyn Observer,
        cancel: &Cancel,
    ) -> Result<Self> {
        let copies = options.copies.unwrap_or(1);
        ensure!(
            (1..=MAX_COPIES).contains(&copies),
            "an environment has 1 to 65,536 copies, not {copies}"
        );
        let EnvironmentOptions { game, files, format, bots, .. } = options;
        let (mut settings, mut setup) =
            settings(game.as_deref(), files, format, None, bots, observer, cancel)?;
        setup.shares_thread = true;
        settings.check()?;
        let (scope, mut roster) =
            (Scope::new(&settings.conditions.game, &setup), Roster::default());
        enter(&mut roster, &scope, &options.against, Role::Opponent, observer, cancel)?;
        options.format.settle(&options.bots, &mut settings, roster.entrants())?;
        with_threads(None, || probe(&mut roster, &settings, observer, cancel))?;
        let opponents = Vec::from_iter(roster.playable().into_iter().cloned());
        ensure!(!opponents.is_empty(), "an environment needs an opponent that can play");
        ensure!(
            copies <= MAX_COPIES_WITH_BOTS || !has_processes(&opponents),
            "against bots an environment has at most {MAX_COPIES_WITH_BOTS} copies, as each needs a process"
        );
        let (game, format) = (settings.conditions.game.clone(), settings.conditions.format);
        let episodes = WithOpponents::new(opponents, |it| Episodes::new(&game, format, it, copies));
        Ok(Self { game, format, copies, episodes })
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules of each match.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many copies it has. The other methods panic for any number beyond them.
    pub fn copies(&self) -> usize {
        self.copies
    }

    /// Whether any opponent is another process, which a step may have to wait for.
    pub fn has_processes(&self) -> bool {
        has_processes(self.episodes.borrow_owner())
    }

    /// Whether a copy has been reset since its last match ended.
    pub fn is_in_play(&self, copy: usize) -> bool {
        self.episodes.with_dependent(|_, it| it.is_in_play(copy))
    }

    /// Starts a copy's next match, or the first of a new seed.
    pub fn reset(&mut self, copy: usize, seed: Option<u64>) {
        self.episodes.with_dependent_mut(|_, it| it.begin(copy, seed));
    }

    /// Plays a round of each match that is in play. It takes a shape for every copy, and ignores
    /// those of the others. After an error, nothing has been played.
    pub fn step(&mut self, shapes: &[Shape]) -> Result<&Steps> {
        let (copies, count) = (self.copies, self.game.shape_count());
        ensure!(shapes.len() == copies, "a step takes a shape for each of {copies} copies");
        let is_legal = |(copy, it): (_, &Shape)| it.index() < count || !self.is_in_play(copy);
        // The highest is found many at a time, and nearly always settles it.
        let highest = shapes.iter().map(|shape| shape.index() as u8).fold(0, u8::max);
        ensure!(
            usize::from(highest) < count || shapes.iter().enumerate().all(is_legal),
            "a shape's number is 0 to {}",
            count - 1
        );
        Ok(self.episodes.with_dependent_mut(|_, it| it.play(shapes)))
    }
}

fn has_processes(opponents: &[Entrant]) -> bool {
    opponents.iter().any(|it| it.program().is_some_and(Program::has_process))
}
