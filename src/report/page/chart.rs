//! A chart of lines with intervals, over evenly spaced labels.

use super::LINES;
use crate::analysis::Interval;
use crate::report::figures::decimals;
use askama::Template;

/// As many as fit under a chart on a phone.
const MAX_LABELS: usize = 6;
/// With more places than this, a dot at each would hide the line.
const MAX_DOTS: usize = 40;

#[derive(Template)]
#[template(path = "chart.html")]
pub(in crate::report) struct Chart {
    title: String,
    /// The labels at the top, middle and bottom of the y axis.
    scale: [String; 3],
    /// Each with its distance from the left, in percent.
    labels: Vec<(String, String)>,
    /// The room for each label, in percent.
    label_width: usize,
    has_dots: bool,
    lines: Vec<Line>,
}

/// Its coordinates are from 0 to 100.
struct Line {
    name: String,
    path: String,
    marks: Vec<Mark>,
}

struct Mark {
    x: String,
    /// The heights of the value, and of its lower and upper bounds.
    y: [String; 3],
    text: String,
}

/// As many charts as it takes for every line to have a colour of its own.
pub(in crate::report) struct Panel {
    pub title: String,
    pub shown: Vec<Chart>,
    /// The charts that stay collapsed until the reader opens them.
    pub folded: Vec<Chart>,
}

impl Panel {
    /// The first `leaders` lines are never folded away.
    pub fn new(
        title: &str,
        labels: &[String],
        lines: &[(String, Vec<Option<Interval>>)],
        leaders: usize,
    ) -> Self {
        let mut charts = lines.chunks(LINES).map(|lines| Chart::new(title, labels, lines));
        let shown = charts.by_ref().take(leaders.div_ceil(LINES).max(1)).collect();
        Self { title: title.into(), shown, folded: charts.collect() }
    }
}

impl Chart {
    fn new(title: &str, labels: &[String], lines: &[(String, Vec<Option<Interval>>)]) -> Self {
        let all = || lines.iter().flat_map(|(_, means)| means).flatten();
        let least = all().map(|it| it.low).reduce(f64::min).unwrap_or(0.0);
        let most = all().map(|it| it.high).reduce(f64::max).unwrap_or(1.0);
        // A power of ten, so that the three figures on the scale are round.
        let power = libm::log10((most - least).max(1e-3) / 2.0).floor();
        let (step, places) = (libm::exp10(power), (1.0 - power).max(0.0) as usize);
        let bottom = (least / step).floor() * step;
        let top = ((most / step).ceil() * step).max(bottom + step);
        let y = |points: f64| decimals(100.0 * (top - points) / (top - bottom), 1);
        let slot = 100.0 / labels.len() as f64;
        let x = |place: usize, shift: f64| decimals((place as f64 + 0.5) * slot + shift, 2);

        let line = |(number, (name, means)): (usize, &(String, Vec<Option<Interval>>))| {
            // Side by side, so that one interval does not hide another.
            let shift = (number as f64 - (lines.len() - 1) as f64 / 2.0) * (slot / 12.0).min(1.2);
            let (mut path, mut marks, mut pen) = (String::new(), Vec::new(), 'M');
            for (place, mean) in means.iter().enumerate() {
                let Some(Interval { value, low, high }) = *mean else {
                    pen = 'M';
                    continue;
                };
                let [points, from, to] = [value, low, high].map(|it| decimals(it, 3));
                let text = format!("{name} at {}: {points} ({from} to {to})", labels[place]);
                let mark = Mark { x: x(place, shift), y: [value, low, high].map(y), text };
                path += &format!("{pen}{} {}", mark.x, mark.y[0]);
                pen = 'L';
                marks.push(mark);
            }
            Line { name: name.clone(), path, marks }
        };
        let every = labels.len().div_ceil(MAX_LABELS);
        let shown = labels.iter().enumerate().step_by(every);
        Self {
            title: title.into(),
            scale: [top, (top + bottom) / 2.0, bottom].map(|it| decimals(it, places)),
            labels: shown.map(|(place, label)| (label.clone(), x(place, 0.0))).collect(),
            label_width: 100 * every / labels.len(),
            has_dots: labels.len() <= MAX_DOTS,
            lines: lines.iter().enumerate().map(line).collect(),
        }
    }
}
