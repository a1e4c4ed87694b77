//! Everything that the `roshambo` command does, as requests and their answers.
//!
//! A [`Request`] is plain data, whose fields are the command's options with the same defaults.
//! Running it tells an [`Observer`](crate::Observer) of its progress, heeds a
//! [`Cancel`](crate::Cancel), and gives an [`Answer`], which serialises as the command's JSON.
//!
//! | command | request | answer |
//! | --- | --- | --- |
//! | `tournament` | [`TournamentRequest`] | [`Results`](crate::Results) |
//! | `tournament` with `vary` | [`GridRequest`] | [`Grid`] |
//! | `merge` | [`MergeRequest`] | [`Reports`] |
//! | `report` | [`ReportRequest`] | [`Reports`] |
//! | `compare` | [`CompareRequest`] | [`Comparison`] |
//! | `solve` | [`SolveRequest`] | [`Solution`] |
//! | `evolve` | [`EvolveRequest`] | [`Discovery`] |
//! | `tune` | [`TuneRequest`] | [`Tuning`] |
//! | `population` | [`PopulationRequest`] | [`Survival`] |
//! | `study` | [`StudyRequest`] | [`Study`] |
//! | `check` | [`CheckRequest`] | [`Checkup`] |
//! | `match` | [`MatchRequest`] | [`Replay`] |
//! | `play` | a [`Duel`], from a [`MatchRequest`] with a `human` | [`Replay`] |
//! | `bench` | [`BenchRequest`] | [`Benchmarks`] |
//! | `rules` | [`RulesRequest`] | [`Rules`] |
//! | `list` | [`ListRequest`] | [`Catalogue`] |
//!
//! ```
#![doc = include_str!("../../examples/stored_run.rs")]
//! ```

#[cfg(not(target_family = "wasm"))]
mod bench;
mod check;
mod compare;
mod config;
mod deadlines;
mod duel;
mod entering;
mod environment;
mod evolve;
mod forecast;
mod grid;
mod level;
mod lineup;
mod list;
mod merge;
mod options;
mod outputs;
mod population;
mod replay;
mod report;
mod request;
mod rules;
mod solve;
mod stored_match;
mod storing;
mod study;
mod threads;
mod tournament;
mod tune;
mod typical;
mod values;

pub use crate::analysis::Interval;
pub use crate::analysis::comparison::{Ending, Metric, Part, Verdict};
pub use crate::analysis::dynamics::Model;
pub use crate::analysis::habits::{HabitKind, Phase, Response};
#[cfg(not(target_family = "wasm"))]
pub use crate::bench::{Benchmarks, Export, Figure, Measurement, Versus};
#[cfg(target_family = "wasm")]
pub use crate::bot::PythonScript;
pub use crate::bot_settings::Convention;
pub use crate::engine::{MatchEnd, Steps};
pub use crate::files::InputFiles;
pub use crate::game::{FirstTo, MaxRounds, Preset};
pub use crate::recorded::RecordOptions;
pub use crate::report::catalogue::{Catalogue, Description};
pub use crate::report::checkup::{Checkup, Findings};
pub use crate::report::commentary::{RoundReport, Story};
pub use crate::report::comparison::{Comparison, Forfeits, Rival};
pub use crate::report::discovery::{Discovery, Mean, Origin, Payoff};
pub use crate::report::dry_run::{DryRun, Workload};
pub use crate::report::expectation::Expectation;
pub use crate::report::exploit::Exploit;
pub use crate::report::failure::Failure;
pub use crate::report::replay::Replay;
pub use crate::report::rules::Rules;
pub use crate::report::solution::Solution;
pub use crate::report::study::{Matchup, Profile, Study, Tendency};
pub use crate::report::survival::Survival;
pub use crate::report::table_rows::TableRows;
pub use crate::report::tuning::{Effect, Tuning};
pub use crate::report::{Answer, Cell, Frame, Grid, Markup, OutputFile};
pub use crate::tournament::{CsvStyle, Points, Ranking, Shard};
#[cfg(not(target_family = "wasm"))]
pub use bench::BenchRequest;
pub use check::CheckRequest;
pub use compare::CompareRequest;
pub use duel::Duel;
pub use environment::{Environment, EnvironmentOptions};
pub use evolve::EvolveRequest;
pub use grid::GridRequest;
pub use level::{LEVELS, Level};
pub use list::ListRequest;
pub use merge::MergeRequest;
pub use options::{BotOptions, FormatOptions};
pub use population::PopulationRequest;
pub use replay::MatchRequest;
pub use report::{ReportRequest, Reports};
pub use request::Request;
pub use rules::RulesRequest;
pub use solve::SolveRequest;
pub use study::StudyRequest;
pub use tournament::{Fixtures, TournamentRequest};
pub use tune::TuneRequest;
pub use values::Seed;

#[cfg(feature = "cli")]
pub(crate) use {config::Config, lineup::Lineup, options::load_game, options::request};
