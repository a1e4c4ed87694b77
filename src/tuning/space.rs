//! The values that a search may try, and ways to pick among them.

use crate::dice::Dice;
use crate::error::{Result, ensure};
use crate::strategy::sweep::{self, Range};
use crate::strategy::{Arguments, Defaults, json_value, value_text};
use crate::text::round_step;
use serde_json::Value;
use std::f64::consts::TAU;

/// A range with no step is cut into about this many round values.
const STEPS: u32 = 200;
const MAX_VALUES: usize = 10_000;
const MAX_AXES: usize = 20;
/// Such a range is cut evenly in its logarithm if its top is this many times its bottom.
const LOGARITHMIC: f64 = 100.0;
/// For a point near another: the chance that each further parameter changes, and that one which
/// changes may take any value.
const CHANGE: f64 = 0.25;
const JUMP: f64 = 0.15;
/// A neighbour is at least one value away, and this share of the range.
const NEIGHBOUR: usize = 25;

/// For each axis, the place of a value.
pub(crate) type Point = Vec<usize>;

pub(crate) struct Space {
    pub axes: Vec<Axis>,
    /// The parameters that are given one value.
    fixed: Vec<(String, String)>,
}

/// A parameter that is tuned.
pub(crate) struct Axis {
    pub name: String,
    /// Numbers are in order.
    pub values: Vec<String>,
    is_numeric: bool,
    /// The untuned value, if the strategy has said.
    pub default: Option<Value>,
    /// Its place among the values.
    untuned: Option<usize>,
}

impl Space {
    /// `is_real` tells whether a built-in's parameter takes fractions. For a bot, its default does.
    pub(crate) fn read(
        typed: &str,
        defaults: &Defaults,
        is_real: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let (mut axes, mut fixed) = (Vec::new(), Vec::new());
        for (name, texts) in sweep::lists(typed, "depth=1..6")? {
            ensure!(!texts.contains(&""), "{name} is given no value");
            let alike = || defaults.iter().find(|it| it.0.to_lowercase() == name.to_lowercase());
            let default = defaults.get(name).or_else(|| Some(alike()?.1)).cloned();
            let is_real = is_real(name) || default.as_ref().is_some_and(Value::is_f64);
            let mut axis = Axis::read(name, &texts, default, is_real)?;
            match axis.values.len() {
                1 => fixed.push((axis.name, axis.values.remove(0))),
                _ => axes.push(axis),
            }
        }
        ensure!(axes.len() <= MAX_AXES, "at most {MAX_AXES} parameters can be tuned at once");
        Ok(Self { axes, fixed })
    }

    pub(crate) fn arguments(&self, point: &[usize]) -> Arguments {
        let tuned =
            self.axes.iter().zip(point).map(|(it, &at)| (it.name.clone(), it.values[at].clone()));
        Arguments::new(self.fixed.iter().cloned().chain(tuned).collect())
    }

    pub(crate) fn untuned(&self) -> Arguments {
        self.arguments(&[])
    }

    /// The untuned values where they are in range, and else the middle.
    pub(crate) fn start(&self) -> Point {
        self.axes.iter().map(|it| it.untuned.unwrap_or(it.values.len() / 2)).collect()
    }

    pub(crate) fn is_untuned(&self, point: &[usize]) -> bool {
        self.changes(point) == 0
    }

    /// How many of its values are not the untuned ones.
    pub(super) fn changes(&self, point: &[usize]) -> usize {
        self.axes.iter().zip(point).filter(|&(axis, &at)| axis.untuned != Some(at)).count()
    }

    /// The start, with each end of each range of numbers in turn.
    pub(crate) fn ends(&self) -> Vec<Point> {
        self.around(&self.start(), |axis, _| match axis.is_numeric {
            true => vec![0, axis.values.len() - 1],
            false => Vec::new(),
        })
    }

    /// The start, with each value that is no number in turn.
    pub(crate) fn choices(&self) -> Vec<Point> {
        self.around(&self.start(), |axis, _| {
            (0..axis.values.len()).filter(|_| !axis.is_numeric).collect()
        })
    }

    /// The centre, with one parameter at a time moved to each of these places from its own.
    fn around(&self, centre: &[usize], places: impl Fn(&Axis, usize) -> Vec<usize>) -> Vec<Point> {
        let mut all = Vec::new();
        for (index, axis) in self.axes.iter().enumerate() {
            all.extend(places(axis, centre[index]).into_iter().map(|at| moved(centre, index, at)));
        }
        all
    }

    /// Every point if there are no more than `count`, and else a Latin hypercube sample.
    pub(super) fn spread_out(&self, count: usize, dice: &mut Dice) -> Vec<Point> {
        let sizes = || self.axes.iter().map(|axis| axis.values.len());
        let size = sizes().fold(1, usize::saturating_mul);
        if size <= count {
            let digit = |rest: &mut usize, base| Some(std::mem::replace(rest, *rest / base) % base);
            return shuffled(size, dice)
                .into_iter()
                .map(|it| sizes().scan(it, digit).collect())
                .collect();
        }
        let mut points = vec![Point::new(); count];
        for size in sizes() {
            for (point, stratum) in points.iter_mut().zip(shuffled(count, dice)) {
                point.push((stratum * size + dice.below(size)) / count);
            }
        }
        points
    }

    /// Changes one parameter or more. A number takes a normal step, of `spread` times its range.
    pub(super) fn near(&self, parent: &[usize], spread: f64, dice: &mut Dice) -> Point {
        let changed = dice.below(self.axes.len());
        let place = |(index, (axis, &at)): (usize, (&Axis, &usize))| {
            let size = axis.values.len();
            if index != changed && !dice.chance(CHANGE) {
                return at;
            }
            if !axis.is_numeric || dice.chance(JUMP) {
                return dice.below(size);
            }
            let normal =
                (-2.0 * libm::log(1.0 - dice.unit())).sqrt() * libm::cos(TAU * dice.unit());
            let step = (normal.abs() * spread * size as f64).ceil().copysign(normal);
            at.saturating_add_signed(step as isize).min(size - 1)
        };
        self.axes.iter().zip(parent).enumerate().map(place).collect()
    }

    /// For each axis, up to `count` points along it from end to end, the untuned and the centre.
    pub(super) fn lines_through(&self, centre: &[usize], count: usize) -> Vec<Vec<Point>> {
        let line = |(index, axis): (usize, &Axis)| {
            let (last, steps) = (axis.values.len() - 1, count - 1);
            let mut places = Vec::from_iter((0..count).map(|it| (it * last + steps / 2) / steps));
            places.extend(axis.untuned.into_iter().chain([centre[index]]));
            places.sort();
            places.dedup();
            places.into_iter().map(|at| moved(centre, index, at)).collect()
        };
        self.axes.iter().enumerate().map(line).collect()
    }

    /// A small step up and down in each number, and each parameter back at its untuned value.
    pub(super) fn neighbours(&self, centre: &[usize]) -> Vec<Point> {
        self.around(centre, |axis, at| {
            let steps =
                [at.saturating_sub(axis.step()), (at + axis.step()).min(axis.values.len() - 1)];
            steps.into_iter().filter(|_| axis.is_numeric).chain(axis.untuned).collect()
        })
    }
}

impl Axis {
    fn read(name: &str, texts: &[&str], default: Option<Value>, is_real: bool) -> Result<Self> {
        let (mut values, too_many) = (Vec::new(), format!("{name} has over {MAX_VALUES} values"));
        for text in texts {
            match Range::read(text)? {
                Some(range @ Range { from, to, step: None }) => {
                    let own = default.as_ref().and_then(Value::as_f64);
                    let own = own.filter(|it| (from..=to).contains(it));
                    let numbers = round_values(range, is_real || sweep::has_real_end(text));
                    values.extend(numbers.into_iter().chain(own).map(|it| it.to_string()));
                }
                _ => values.extend(sweep::range(text, false, MAX_VALUES, &too_many)?),
            }
            ensure!(values.len() <= MAX_VALUES, "{too_many}");
        }
        let is_numeric = values.iter().all(|text| number(text).is_some());
        if is_numeric {
            values.sort_by(|a, b| number(a).partial_cmp(&number(b)).expect("they are finite"));
            values.dedup_by_key(|text| number(text));
        } else {
            let mut seen = std::collections::BTreeSet::new();
            values.retain(|text| seen.insert(text.clone()));
        }
        let untuned =
            default.as_ref().and_then(|it| values.iter().position(|text| is_same(text, it)));
        Ok(Self { name: name.into(), values, is_numeric, default, untuned })
    }

    /// Between two values that are so many places apart, as a share of the range.
    pub(super) fn distance(&self, places: usize) -> f64 {
        if self.is_numeric { places as f64 / (self.values.len() - 1) as f64 } else { 1.0 }
    }

    /// The places from a value to its neighbour.
    fn step(&self) -> usize {
        (self.values.len() / NEIGHBOUR).max(1)
    }
}

fn is_same(text: &str, value: &Value) -> bool {
    match value {
        Value::Number(value) => number(text) == value.as_f64(),
        Value::Bool(_) => json_value(text) == *value,
        _ => text == value_text(value),
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|it: &f64| it.is_finite())
}

/// Both ends, and values between them that a person would write. Some may come twice.
fn round_values(range @ Range { from, to, .. }: Range, is_real: bool) -> Vec<f64> {
    let every = |range: Range| Vec::from_iter((0..range.count()).map(|index| range.value(index)));
    if !is_real && range.count() <= u64::from(STEPS) {
        return every(range);
    }
    let between: Vec<f64> = if from > 0.0 && to >= LOGARITHMIC * from {
        let exact =
            (0..STEPS).map(|it| from * libm::pow(to / from, f64::from(it) / f64::from(STEPS)));
        let two_digits = exact.filter_map(|it| number(&format!("{it:.1e}")));
        two_digits.map(|it| if is_real { it } else { it.round() }).collect()
    } else {
        let least = ((to - from) / f64::from(STEPS)).max(if is_real { 1e-9 } else { 1.0 });
        let step = round_step(least);
        every(Range { from: (from / step).floor() * step, to, step: Some(step) })
    };
    between.into_iter().filter(|it| (from..to).contains(it)).chain([from, to]).collect()
}

fn moved(point: &[usize], axis: usize, place: usize) -> Point {
    let mut point = point.to_vec();
    point[axis] = place;
    point
}

fn shuffled(count: usize, dice: &mut Dice) -> Vec<usize> {
    let mut numbers = Vec::from_iter(0..count);
    (1..count).for_each(|last| numbers.swap(last, dice.below(last + 1)));
    numbers
}
