//! Reads an option's value however it is written: `5` or `"5"`, `[3, 5]` or `"3,5"`.
//!
//! The value becomes text for the type's `FromStr`, so that a flag and a key accept the same.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Loose {
    Switch(bool),
    Text(String),
    Natural(u64),
    Negative(i64),
    Real(f64),
    List(Vec<Loose>),
    Table(BTreeMap<String, Loose>),
    Other(IgnoredAny),
}

impl Loose {
    fn text<E: Error>(self) -> Result<String, E> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Natural(number) => Ok(number.to_string()),
            Self::Negative(number) => Ok(number.to_string()),
            Self::Real(number) => Ok(number.to_string()),
            _ => Err(E::custom("expected text or numbers")),
        }
    }

    fn texts<E: Error>(self) -> Result<Vec<String>, E> {
        match self {
            Self::List(items) => items.into_iter().map(Self::text).collect(),
            one => Ok(vec![one.text()?]),
        }
    }
}

/// The type of an option.
pub(crate) trait FromLoose: Default {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E>;
}

/// Null leaves an option unset.
pub(crate) fn read<'de, D: Deserializer<'de>, T: FromLoose>(source: D) -> Result<T, D::Error> {
    Option::<Loose>::deserialize(source)?.map_or_else(|| Ok(T::default()), T::from_loose)
}

/// A list stands for its items with commas between them.
impl<T: FromStr<Err: Display>> FromLoose for Option<T> {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        let text = value.texts()?.join(",");
        let invalid = |cause| E::custom(format_args!("invalid value '{text}': {cause}"));
        text.parse().map(Some).map_err(invalid)
    }
}

/// A single value needs no brackets.
impl<T: From<String>> FromLoose for Vec<T> {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        Ok(value.texts()?.into_iter().map(T::from).collect())
    }
}

impl FromLoose for String {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        value.text()
    }
}

impl FromLoose for PathBuf {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        value.text().map(Self::from)
    }
}

impl FromLoose for bool {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        let Loose::Switch(is_on) = value else { return Err(E::custom("expected true or false")) };
        Ok(is_on)
    }
}

/// Options that each have a list of values, in which a value may hold commas. Text in place of a
/// list is split at its commas, as on the command line.
impl FromLoose for BTreeMap<String, Vec<String>> {
    fn from_loose<E: Error>(value: Loose) -> Result<Self, E> {
        let Loose::Table(table) = value else { return Err(E::custom("expected a table")) };
        let values = |loose| match loose {
            Loose::List(items) => items.into_iter().map(|it| Ok(it.texts()?.join(","))).collect(),
            one => Ok(one.text::<E>()?.split(',').map(String::from).collect()),
        };
        table.into_iter().map(|(key, loose)| Ok((key, values(loose)?))).collect()
    }
}

/// Writes a value as the text that [`read`] takes.
pub(crate) fn as_text<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
