//! Tells how long a request with a budget and a time limit should take.

use super::BotOptions;
use crate::observer::Observer;
use crate::text::{counted, roughly};
use crate::tournament::Roster;
use std::ops::RangeInclusive;
use std::time::Duration;

/// For a search against a field. `own_seconds` is a candidate's share of one match.
pub(super) fn tell_search(
    matches: u64,
    own_seconds: f64,
    field: &Roster,
    bots: &BotOptions,
    limit: Option<f64>,
    observer: &dyn Observer,
) {
    let opponents = field.playable().len() as u64;
    observer.status(format_args!(
        "Playing up to {} against {}.",
        counted(matches, "match", "matches"),
        counted(opponents, "opponent", "opponents")
    ));
    let theirs: f64 = field.match_times().map(|(_, time)| time.as_secs_f64()).sum();
    let seconds = (own_seconds + theirs / opponents as f64) * matches as f64;
    tell_time(seconds..=seconds, bots, limit, observer);
}

/// `seconds` is what the bots need on one thread. With no bots, it says nothing.
pub(super) fn tell_time(
    seconds: RangeInclusive<f64>,
    bots: &BotOptions,
    limit: Option<f64>,
    observer: &dyn Observer,
) {
    if *seconds.end() == 0.0 {
        return;
    }
    let [least, most] = [seconds.start(), seconds.end()].map(|seconds| {
        let seconds = (seconds / f64::from(bots.side_by_side())).min(limit.unwrap_or(f64::MAX));
        roughly(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    });
    let time = if least == most { most } else { format!("{least} to {most}") };
    let advice = limit.map_or(" To stop sooner, give [opt\0time].", |_| "");
    observer.status(format_args!("The bots should take about {time}.{advice}"));
}
