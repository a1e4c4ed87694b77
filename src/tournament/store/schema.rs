//! The format on disk, in types of its own, so that a change in memory cannot change it.
//!
//! A `remote` type must list every field or variant of the type that it stores, so a new one does
//! not compile until it has a place here. Give it a default that means what older runs meant. If an
//! older release would misread a run that has it, raise [`FORMAT_VERSION`].

use crate::bot_settings::{Convention, Limits};
use crate::game::Format;
use crate::strategy::{Fault, FaultKind};
use crate::tournament::{CsvStyle, Points, Role, SeedOrigin};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::path::PathBuf;

pub(super) const FORMAT_VERSION: u64 = 3;

/// `run.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredManifest {
    pub format_version: u64,
    pub program_version: String,
    pub seed: u64,
    /// From version 3.
    #[serde(default)]
    pub seed_origin: Option<StoredSeedOrigin>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scores_skipped: bool,
    pub matches: u64,
    pub format: Format,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format_reason: Option<String>,
    #[serde(with = "PointsDef")]
    pub points: Points,
    pub save_matches: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub save_moves: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub feedback: bool,
    #[serde(with = "CsvStyleDef")]
    pub csv_style: CsvStyle,
    pub bots: StoredBots,
    pub game: StoredGame,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<StoredSpecs>,
    pub working_directory: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<StoredShard>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub journal_bytes: Option<u64>,
    pub entrants: Vec<StoredMember>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_entrants: Vec<StoredMember>,
}

/// The JSON of a line of `journal.txt` that keeps a copy of `run.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredCopy {
    pub run: serde_json::Value,
}

/// Confinement is not here: a run from somebody else must not be able to switch it off.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredBots {
    pub limits: StoredLimits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convention: Option<StoredConvention>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapter: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub class: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub python: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub python2: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reuse_processes: bool,
    /// Whole paths, so that they stay hidden wherever the run is resumed.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hidden: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub shapes: Vec<String>,
    pub rules: Vec<StoredRule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRule {
    pub winner: u8,
    pub verb: String,
    pub loser: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payoff: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSpecs {
    pub strategies: Vec<String>,
    pub against: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredShard {
    /// `I/N`.
    pub part: String,
    pub matches: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMember {
    pub name: String,
    pub spec: String,
    pub fingerprint: String,
    #[serde(with = "RoleDef")]
    pub role: Role,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<StoredFault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint_v1: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed_offset: Option<NonZeroU64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsettled: Vec<String>,
}

/// The JSON of a line of `journal.txt` that has results.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSpan<'a> {
    #[serde(borrow)]
    pub pair: [&'a str; 2],
    pub first: u64,
    /// Wins, draws and losses.
    pub results: [u64; 3],
    /// In all, won and lost.
    pub rounds: [u64; 3],
    /// Each side's, in hundredths, unless every round was worth 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<[u64; 2]>,
    /// Where there are `scores`, the margins are in hundredths too.
    pub margin_squares: u128,
    /// In all, and drawn by the margin.
    pub capped: [u64; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<StoredForfeit>,
    /// Those in force, if there were forfeits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<StoredLimits>,
    /// Rounds, won, lost, and 1, 0 or -1 for the result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<(u32, u32, u32, i32)>,
    /// Those of the same matches, where there are `scores`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub match_scores: Vec<[u64; 2]>,
    /// For each match, if they are saved: both shapes of each round in turn, as characters from `0`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// For each side, if either had any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<[BTreeMap<String, String>; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredForfeit {
    pub side: usize,
    pub index: u64,
    pub round: u32,
    #[serde(with = "FaultDef")]
    pub fault: Fault,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "LimitsDef", into = "LimitsDef")]
pub(super) struct StoredLimits(pub Limits);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredConvention(#[serde(with = "ConventionDef")] pub Convention);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSeedOrigin(#[serde(with = "SeedOriginDef")] pub SeedOrigin);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFault(#[serde(with = "FaultDef")] pub Fault);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Points")]
struct PointsDef {
    win: f64,
    draw: f64,
    loss: f64,
}

#[derive(Serialize, Deserialize)]
struct LimitsDef {
    move_timeout: f64,
    start_timeout: f64,
    /// Older runs lack this field. There, a timeout other than the default counts as given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    start_timeout_given: bool,
    overage: f64,
    bot_memory: u64,
}

impl From<StoredLimits> for LimitsDef {
    fn from(StoredLimits(limits): StoredLimits) -> Self {
        let Limits { move_timeout, start_timeout, overage, bot_memory } = limits;
        let start_timeout_given = start_timeout.is_some();
        let start_timeout = start_timeout.unwrap_or(Limits::USUAL_START_TIMEOUT);
        Self { move_timeout, start_timeout, start_timeout_given, overage, bot_memory }
    }
}

impl From<LimitsDef> for StoredLimits {
    fn from(stored: LimitsDef) -> Self {
        let LimitsDef { move_timeout, start_timeout, overage, bot_memory, .. } = stored;
        let was_given = stored.start_timeout_given || start_timeout != Limits::USUAL_START_TIMEOUT;
        let start_timeout = was_given.then_some(start_timeout);
        Self(Limits { move_timeout, start_timeout, overage, bot_memory })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Fault")]
struct FaultDef {
    #[serde(with = "FaultKindDef")]
    kind: FaultKind,
    detail: String,
    log: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FaultKind", rename_all = "lowercase")]
enum FaultKindDef {
    Start,
    Crash,
    Illegal,
    Timeout,
    Memory,
    Output,
    Skipped,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "CsvStyle", rename_all = "kebab-case")]
enum CsvStyleDef {
    Plain,
    Excel,
    ExcelEu,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Convention", rename_all = "lowercase")]
enum ConventionDef {
    Kaggle,
    Rpscontest,
    Freecodecamp,
    Udacity,
    Protocol,
    Histories,
    Adapter,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Role", rename_all = "lowercase")]
enum RoleDef {
    Entrant,
    Opponent,
    Both,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SeedOrigin", rename_all = "lowercase")]
enum SeedOriginDef {
    Default,
    Given,
    Secret,
}
