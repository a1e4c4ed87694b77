//! The format on disk. A type from elsewhere is stored in its own serial form, which the stored runs
//! among the test data hold fixed.
//!
//! Give a new field a default that means what older runs meant. If an older release would misread
//! a run that has it, raise [`FORMAT_VERSION`].

use crate::bot_settings::{BotSettings, Convention, Limits};
use crate::engine::{Earnings, Forfeit};
use crate::files::canonical;
use crate::game::{Format, Game};
use crate::strategy::Fault;
use crate::tournament::{CsvStyle, Points, Ranking, Role, SeedOrigin, Typed};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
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
    pub seed_origin: Option<SeedOrigin>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scores_skipped: bool,
    pub matches: u64,
    pub format: Format,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format_reason: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub self_play: bool,
    pub points: Points,
    #[serde(default)]
    pub rank_by: Ranking,
    pub save_matches: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub save_moves: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub feedback: bool,
    pub csv_style: CsvStyle,
    #[serde(with = "StoredBots")]
    pub bots: BotSettings,
    pub game: Game,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<Typed>,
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
#[serde(remote = "BotSettings")]
struct StoredBots {
    #[serde(serialize_with = "write_limits", deserialize_with = "read_limits")]
    pub limits: Limits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convention: Option<Convention>,
    /// Formats 1 and 2 have one path, and no list.
    #[serde(rename = "adapter", deserialize_with = "crate::options::loose::read")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adapters: Vec<PathBuf>,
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
    #[serde(default, serialize_with = "whole_paths", skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<PathBuf>,
}

fn write_limits<S: Serializer>(limits: &Limits, serializer: S) -> Result<S::Ok, S::Error> {
    StoredLimits(*limits).serialize(serializer)
}

fn read_limits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Limits, D::Error> {
    StoredLimits::deserialize(deserializer).map(|stored| stored.0)
}

/// They stay hidden wherever the run is resumed.
fn whole_paths<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    let whole = paths.iter().flat_map(canonical);
    BTreeSet::from_iter(whole.map(|path| path.to_string_lossy().into_owned())).serialize(serializer)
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
    pub role: Role,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Fault>,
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
    pub scores: Option<[i64; 2]>,
    /// Where there are `scores`, the margins are in hundredths too.
    pub margin_squares: u128,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earnings: Option<Box<Earnings>>,
    /// In all, and drawn by the margin.
    pub capped: [u64; 2],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    /// Those in force, if there were forfeits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<StoredLimits>,
    /// Rounds, won, lost, and 1, 0 or -1 for the result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<(u32, u32, u32, i32)>,
    /// Those of the same matches, where there are `scores`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub match_scores: Vec<[i64; 2]>,
    /// For each match, if they are saved: both shapes of each round in turn, as characters from `0`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// For each side, if either is a bot: the moves that were timed, and their nanoseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timed: Option<[(u64, u64); 2]>,
    /// For each side, if either had any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<[BTreeMap<String, String>; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "LimitsDef", into = "LimitsDef")]
pub(super) struct StoredLimits(pub Limits);

#[derive(Serialize, Deserialize)]
struct LimitsDef {
    move_timeout: f64,
    start_timeout: f64,
    /// Older runs lack this field. There, a timeout other than the default counts as given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    start_timeout_given: bool,
    overage: f64,
    bot_memory: u64,
    #[serde(default)]
    retries: u32,
}

impl From<StoredLimits> for LimitsDef {
    fn from(StoredLimits(limits): StoredLimits) -> Self {
        let Limits { move_timeout, start_timeout, overage, bot_memory, retries } = limits;
        let start_timeout_given = start_timeout.is_some();
        let start_timeout = start_timeout.unwrap_or(Limits::USUAL_START_TIMEOUT);
        Self { move_timeout, start_timeout, start_timeout_given, overage, bot_memory, retries }
    }
}

impl From<LimitsDef> for StoredLimits {
    fn from(stored: LimitsDef) -> Self {
        let LimitsDef { move_timeout, start_timeout, overage, bot_memory, retries, .. } = stored;
        let was_given = stored.start_timeout_given || start_timeout != Limits::USUAL_START_TIMEOUT;
        let start_timeout = was_given.then_some(start_timeout);
        Self(Limits { move_timeout, start_timeout, overage, bot_memory, retries })
    }
}
