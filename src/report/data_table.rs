//! A table of typed cells, which CSV, JSON and the workbook each write in their own way.

use super::figures::{decimals, rounded};
use serde_json::Value;
use std::borrow::Cow;

/// The decimals of a fraction in every file.
pub(super) const PLACES: usize = 6;

/// A value in a table.
#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    /// No value.
    Empty,
    /// Such as a name.
    Text(Cow<'a, str>),
    /// Such as a count.
    Whole(i128),
    /// A finite number.
    Fraction(f64),
}

/// Rows are made as they are written, since there can be millions.
pub(super) struct DataTable<'a> {
    /// The stem of its file.
    pub name: &'static str,
    pub header: Vec<Cow<'a, str>>,
    pub rows: Box<dyn Iterator<Item = Vec<Cell<'a>>> + 'a>,
}

impl<'a> DataTable<'a> {
    /// The header's columns are separated by commas.
    pub fn new(
        name: &'static str,
        header: &'a str,
        rows: impl Iterator<Item = Vec<Cell<'a>>> + 'a,
    ) -> Self {
        Self {
            name,
            header: header.split_terminator(',').map(Cow::from).collect(),
            rows: Box::new(rows),
        }
    }

    /// Adds headings on the right.
    pub fn with_columns(mut self, more: impl IntoIterator<Item: Into<Cow<'a, str>>>) -> Self {
        self.header.extend(more.into_iter().map(Into::into));
        self
    }

    /// A list with an object for each row.
    pub fn json(self) -> Value {
        let Self { header, rows, .. } = self;
        let object = |row: Vec<Cell>| {
            Value::from_iter(header.iter().map(|it| &**it).zip(row.into_iter().map(Cell::json)))
        };
        rows.map(object).collect()
    }
}

impl Cell<'_> {
    /// A number that needs no decimals if it is known to be whole.
    pub(super) fn number(number: f64, whole: bool) -> Self {
        if whole { Self::Whole(number as i128) } else { number.into() }
    }

    /// A number if the user's text is one, so that a spreadsheet can sort and plot it.
    pub(super) fn typed(text: &str) -> Self {
        let fraction = || text.parse().ok().filter(|it: &f64| it.is_finite()).map(Self::Fraction);
        let number = text.parse().ok().map(Self::Whole).or_else(fraction);
        number.unwrap_or_else(|| text.to_owned().into())
    }

    /// A fraction as every file stores it.
    pub(super) fn rounded(fraction: f64) -> f64 {
        rounded(fraction, PLACES)
    }

    /// The cell as the terminal shows it.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Fraction(number) => decimals(*number, 3),
        }
    }

    fn json(self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) => text.into(),
            Self::Whole(number) => {
                i64::try_from(number).map_or((number as f64).into(), Value::from)
            }
            Self::Fraction(number) => Self::rounded(number).into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Cell<'_> {
    fn from(number: u64) -> Self {
        Self::Whole(number.into())
    }
}

impl From<u32> for Cell<'_> {
    fn from(number: u32) -> Self {
        Self::Whole(number.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Fraction(number) } else { Self::Empty }
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A row of cells from values of any of their types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::data_table::Cell::from($value)),*] };
}
pub(super) use cells;
