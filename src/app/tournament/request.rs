//! The options of a tournament.

use crate::app::loose;
use crate::app::options::{BotOptions, FormatOptions};
use crate::app::values::Seed;
use crate::error::{Result, ensure};
use crate::tournament::{CsvStyle, Points, Shard};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Where runs go unless a request says otherwise.
pub(in crate::app) const RESULTS: &str = "results";

/// Plays a round robin or a gauntlet, stores it as a run, and writes its outputs.
///
/// The default request enters every built-in, and stores the run in the next free
/// `results/run-NNN`.
///
/// ```
/// use roshambo::Cancel;
/// use roshambo::app::{Request, TournamentRequest};
///
/// let mut request = TournamentRequest::default();
/// request.strategies = vec!["core".into(), "markov:order=1..2".into()];
/// request.format.noise = Some(0.05);
/// request.no_save = true;
/// let results = request.run(&(), &Cancel::new())?;
/// assert_eq!(results.standings().len(), 5);
/// # Ok::<(), roshambo::Error>(())
/// ```
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TournamentRequest {
    /// SPECs: built-ins, groups, tables, bots or folders of them. The default is `all`.
    #[serde(deserialize_with = "loose::list")]
    pub strategies: Vec<String>,
    /// SPECs that make it a gauntlet: each entrant plays each of these, and not the other entrants.
    #[serde(deserialize_with = "loose::list")]
    pub against: Vec<String>,
    /// The folder that the SPECs are relative to; by default the working directory.
    pub base: PathBuf,
    /// `rps` (the default), `rpsls`, an odd number of shapes, or a game file.
    #[serde(deserialize_with = "loose::value")]
    pub game: Option<String>,
    /// For each pair; by default 1000, or 100 if a bot is entered.
    #[serde(deserialize_with = "loose::value")]
    pub matches: Option<u64>,
    /// The points for a match; by default 2, 1 and 0.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub points: Option<Points>,
    /// With the settings and the names, this decides every match. By default it is drawn for a
    /// contest (two or more bots in files, a folder, an archive or a class), and is otherwise 0.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub seed: Option<Seed>,
    /// Takes this number wherever a seed would be drawn, so that shards agree. Keep it secret.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub drawn_seed: Option<u64>,
    /// Options with several values each, such as `noise` with `0.01` and `0.1..0.3..0.1`. With
    /// any, the request is to be run as a [`GridRequest`](crate::app::GridRequest).
    #[serde(deserialize_with = "loose::lists")]
    pub vary: BTreeMap<String, Vec<String>>,
    /// By default one for each core. It never changes a result.
    #[serde(deserialize_with = "loose::value")]
    pub threads: Option<u64>,
    /// The run's folder. One that holds the same run is resumed or extended.
    #[serde(deserialize_with = "loose::value")]
    pub out: Option<PathBuf>,
    /// Starts afresh in `out`, replacing only roshambo's own files.
    pub force: bool,
    /// Goes on with this run, whose settings and entrants take the place of the defaults.
    #[serde(deserialize_with = "loose::value")]
    pub resume: Option<PathBuf>,
    /// Writes no folder.
    pub no_save: bool,
    /// Plays only this part, for a [`MergeRequest`](crate::app::MergeRequest) to join.
    #[serde(deserialize_with = "loose::value", serialize_with = "loose::as_text")]
    pub shard: Option<Shard>,
    /// Also writes `matches.csv`, with a row for each match.
    pub save_matches: bool,
    /// Also writes `moves.csv`, with a row for each round.
    pub save_moves: bool,
    /// Also writes `feedback/NAME.html` for each entrant, to hand to its author.
    pub feedback: bool,
    /// How the CSV files are spelt.
    #[serde(deserialize_with = "loose::value")]
    pub csv_style: Option<CsvStyle>,
    /// Fails, once the outputs are written, if any entrant forfeited or could not start.
    pub fail_on_forfeit: bool,
    /// How a match is played.
    #[serde(flatten)]
    pub format: FormatOptions,
    /// How bots are run.
    #[serde(flatten)]
    pub bots: BotOptions,
}

impl TournamentRequest {
    /// Refuses options that contradict each other.
    pub(in crate::app) fn check(&self) -> Result<()> {
        let (out, force) = (("out", self.out.is_some()), ("force", self.force));
        let (resume, no_save) = (("resume", self.resume.is_some()), ("no-save", self.no_save));
        let (shard, saved) = (("shard", self.shard.is_some()), ("save-matches", self.save_matches));
        let moves = ("save-moves", self.save_moves);
        let feedback = ("feedback", self.feedback);
        let conflicts = [
            (resume, &[out, force][..]),
            (no_save, &[out, force, resume, shard, saved, moves, feedback]),
            (shard, &[feedback]),
        ];
        for ((option, is_given), rivals) in conflicts {
            for &(rival, is_given_too) in rivals {
                ensure!(
                    !(is_given && is_given_too),
                    "[opt\0{option}] cannot be used with [opt\0{rival}]"
                );
            }
        }
        Ok(())
    }
}
