//! The figures as an answer, and as text.

use super::{Figure, Measurement, Versus};
use crate::lanes::Simd;
use crate::report::Answer;
use crate::report::terminal::table;
use crate::text::{grouped, printable};
use serde::Serialize;
use std::time::Duration;

/// What `bench` measured.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Benchmarks {
    /// One for each workload, or for each strategy in name order and then for any baseline.
    pub figures: Vec<Figure>,
}

impl Benchmarks {
    /// A sentence for each strategy that is significantly slower than the threshold allows.
    pub fn regressions(&self) -> Vec<String> {
        let regressions = comparisons(&self.figures).filter(|(_, versus)| versus.regression);
        regressions.map(|(name, versus)| verdict(name, versus)).collect()
    }
}

impl Answer for Benchmarks {
    fn text(&self, _width: usize) -> String {
        let Some(Figure { version, cpu, round_seconds, .. }) = self.figures.first() else {
            return String::new();
        };
        let table = if round_seconds.interval.is_none() { workloads } else { strategies };
        format!(
            "roshambo {version} on {cpu}, with {}\n\n{}",
            Simd::best().name(),
            table(&self.figures)
        )
    }
}

fn workloads(figures: &[Figure]) -> String {
    let rows = figures.iter().map(|figure| {
        let (threads, rate) = (figure.threads.to_string(), grouped(figure.rounds_per_second));
        vec![figure.benchmark.clone(), figure.simd.into(), threads, rate]
    });
    table(&["<benchmark", "<simd", "threads", "rounds a second"], rows)
}

fn strategies(figures: &[Figure]) -> String {
    let header =
        ["<strategy", "rounds a second", "95% interval", "start-up", "median move", "worst move"];
    let columns = if figures.iter().any(|it| it.start_seconds.is_some()) { 6 } else { 3 };
    let rows = figures.iter().map(|figure| {
        let start = figure.start_seconds.map(|start| start.value);
        let times = [start, figure.median_move_seconds, figure.worst_move_seconds];
        let times = times
            .into_iter()
            .flatten()
            .map(|time| format!("{:.1?}", Duration::from_secs_f64(time)));
        let rates = figure.round_seconds.inverse();
        let cells = [figure.benchmark.clone(), rate(rates.value), interval(rates, rate)];
        cells.into_iter().chain(times).collect()
    });
    let mut text = table(&header[..columns], rows);
    text += "\n\nEach played random, on one thread.";
    for (name, versus) in comparisons(figures) {
        text += &format!("\n{}.", printable(&verdict(name, versus)));
    }
    text
}

fn comparisons(figures: &[Figure]) -> impl Iterator<Item = (&str, &Versus)> {
    figures.iter().filter_map(|it| Some((it.benchmark.as_str(), it.versus.as_ref()?)))
}

fn verdict(name: &str, versus: &Versus) -> String {
    let Versus { baseline, slower_percent: change, threshold_percent: threshold, .. } = versus;
    let position = match change.interval {
        _ if versus.regression => "over",
        Some([_, high]) if high <= *threshold => "not over",
        _ => "too close to tell from",
    };
    let signed = |percent| format!("{percent:+.1}%");
    format!(
        "{name} takes {:.1}% {} time a round than {baseline} (95% interval {}): \
         {position} the threshold of {threshold}%",
        change.value.abs(),
        if change.value < 0.0 { "less" } else { "more" },
        interval(*change, signed)
    )
}

fn interval(measurement: Measurement, spell: impl Fn(f64) -> String) -> String {
    let ends = measurement.interval.into_iter().flatten();
    ends.map(spell).collect::<Vec<_>>().join(" to ")
}

fn rate(rounds: f64) -> String {
    if rounds < 100.0 { format!("{rounds:.2}") } else { grouped(rounds.round() as u64) }
}
