//! A chart of lines with intervals, over evenly spaced labels.

use super::LINES;
use super::drawing::Drawing;
use super::plot::{Lines, Trace};
use crate::analysis::Interval;
use crate::report::figures::decimals;
use crate::text::round_step;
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
    labels: Vec<(String, f64)>,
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
        let mut charts = lines.chunks(LINES).map(|lines| {
            let scale = Scale::around(lines.iter().flat_map(|(_, means)| means).flatten());
            Chart::new(title, labels, lines, &scale)
        });
        let shown = charts.by_ref().take(leaders.div_ceil(LINES).max(1)).collect();
        Self { title: title.into(), shown, folded: charts.collect() }
    }

    /// One line, on an axis that holds `all`, so that its panel can be compared with others.
    pub fn of_line(title: &str, labels: &[String], line: &[Interval], all: &[Interval]) -> Self {
        let lines = [(title.into(), line.iter().copied().map(Some).collect())];
        let chart = Chart::new(title, labels, &lines, &Scale::around(all.iter()));
        Self { title: title.into(), shown: vec![chart], folded: Vec::new() }
    }
}

/// An axis that holds some intervals.
pub(super) struct Scale {
    bottom: f64,
    top: f64,
    places: usize,
}

impl Scale {
    pub fn around<'a>(intervals: impl Iterator<Item = &'a Interval> + Clone) -> Self {
        let least = intervals.clone().map(|it| it.low).reduce(f64::min).unwrap_or(0.0);
        let most = intervals.map(|it| it.high).reduce(f64::max).unwrap_or(1.0);
        // A power of ten, so that the three figures on the scale are round.
        let power = libm::log10((most - least).max(1e-3) / 2.0).floor();
        let (step, places) = (libm::exp10(power), (1.0 - power).max(0.0) as usize);
        let bottom = (least / step).floor() * step;
        Self { bottom, top: ((most / step).ceil() * step).max(bottom + step), places }
    }

    /// From 0 at the bottom to 1 at the top.
    pub fn height(&self, value: f64) -> f64 {
        (value - self.bottom) / (self.top - self.bottom)
    }

    /// A few round values, each with its label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let step = round_step((self.top - self.bottom) / MAX_LABELS as f64);
        let places = (-libm::log10(step) - 1e-9).ceil().max(0.0) as usize;
        let [first, last] = [self.bottom / step - 1e-9, self.top / step + 1e-9];
        let values =
            (first.ceil() as i64..=last.floor() as i64).map(move |count| count as f64 * step);
        values.map(move |value| (value, decimals(value, places)))
    }

    /// At the top, the middle and the bottom.
    pub fn labels(&self) -> [String; 3] {
        [self.top, self.top.midpoint(self.bottom), self.bottom].map(|it| decimals(it, self.places))
    }
}

impl Chart {
    /// `figure` is what the heights are.
    pub fn plot(&self, figure: &str) -> Drawing {
        let traces = self.lines.iter().map(|Line { name, path, marks }| {
            let intervals = marks.iter().map(|Mark { x, y, .. }| format!("M{x} {}V{}", y[1], y[2]));
            let dots = marks.iter().map(|Mark { x, y, .. }| format!("M{x} {}h.001", y[0]));
            let dots = dots.filter(|_| self.has_dots).collect();
            Trace { name: name.clone(), path, intervals: intervals.collect(), dots }
        });
        let lines = Lines {
            x_title: &self.title,
            x_labels: self.labels.clone(),
            y_title: figure,
            y_labels: self.scale.clone(),
            traces: traces.collect(),
            note: None,
        };
        lines.draw()
    }

    fn new(
        title: &str,
        labels: &[String],
        lines: &[(String, Vec<Option<Interval>>)],
        scale: &Scale,
    ) -> Self {
        let y = |points: f64| decimals(100.0 * (1.0 - scale.height(points)), 1);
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
            scale: scale.labels(),
            labels: shown
                .map(|(place, label)| (label.clone(), (place as f64 + 0.5) * slot))
                .collect(),
            label_width: 100 * every / labels.len(),
            has_dots: labels.len() <= MAX_DOTS,
            lines: lines.iter().enumerate().map(line).collect(),
        }
    }
}
