//! A strategy's parameters, and their values.

use crate::error::{Error, Result};
use crate::game::{Game, Shape};
use crate::strategy::Entrant;
use crate::text::did_you_mean;

const MAX_STRATEGIES: usize = 50;

/// The text given for each parameter, in their declared order.
pub(super) type Assignment = Vec<Option<String>>;

/// Finds the built-in that a value of [`Kind::Strategies`] names.
type Find = fn(&str, &Game) -> Result<Entrant>;

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: Kind,
    /// As a user would type it.
    pub default: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An integer between these bounds, inclusive.
    Whole(usize, usize),
    /// From 0 to 1.
    Fraction,
    Shape,
    OneOf(&'static [&'static str]),
    /// Other built-ins, with their defaults.
    Strategies,
}

#[derive(Debug)]
enum Value {
    /// A whole number, or an index among the shapes or the choices.
    Whole(usize),
    Fraction(f64),
    Strategies(Vec<Entrant>),
}

impl Kind {
    /// The values that it allows, in words.
    pub(crate) fn describe(self) -> String {
        match self {
            Self::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Self::Fraction => "a number from 0 to 1".into(),
            Self::Shape => "a shape's name, or its number from 1".into(),
            Self::OneOf(choices) => format!("one of {}", choices.join(", ")),
            Self::Strategies => format!("up to {MAX_STRATEGIES} built-ins joined by +"),
        }
    }
}

impl Parameter {
    fn read(&self, text: &str, game: &Game, find: Find) -> Result<Value> {
        let within = |least, most| text.parse().ok().filter(|it| (least..=most).contains(it));
        let value = match self.kind {
            Kind::Whole(least, most) => within(least, most).map(Value::Whole),
            Kind::Fraction => (text.parse::<f64>().ok())
                .filter(|it| (0.0..=1.0).contains(it))
                .map(|it| Value::Fraction(it.abs())),
            Kind::Shape => (game.shape_named(text).map(Shape::index))
                .or_else(|| Some(within(1, game.shape_count())? - 1))
                .map(Value::Whole),
            Kind::OneOf(choices) => choices.iter().position(|&it| it == text).map(Value::Whole),
            Kind::Strategies if text.split('+').count() > MAX_STRATEGIES => None,
            Kind::Strategies => {
                let strategies = text.split('+').map(|name| find(name.trim(), game));
                Some(Value::Strategies(strategies.collect::<Result<_>>()?))
            }
        };
        value.ok_or_else(|| {
            let hint = match self.kind {
                Kind::Shape => did_you_mean(text, game.shapes().map(|it| game.shape_name(it))),
                Kind::OneOf(choices) => did_you_mean(text, choices.iter().copied()),
                _ => String::new(),
            };
            Error::input(format!("{} is {}, not '{text}'{hint}", self.name, self.kind.describe()))
        })
    }
}

/// A value for each of a strategy's parameters. Asking for one that it did not declare, or as
/// another kind, panics.
#[derive(Debug)]
pub(crate) struct Values(Vec<(&'static str, Value)>);

impl Values {
    pub(super) fn read(
        parameters: &[Parameter],
        given: &Assignment,
        game: &Game,
        find: Find,
    ) -> Result<Self> {
        let values = parameters.iter().zip(given).map(|(parameter, text)| {
            let text = text.as_deref().unwrap_or(parameter.default);
            Ok((parameter.name, parameter.read(text, game, find)?))
        });
        values.collect::<Result<_>>().map(Self)
    }

    /// The values in a canonical spelling, for the fingerprint.
    pub(super) fn canonical(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, value)| match value {
            Value::Whole(number) => format!("{name}={number}"),
            Value::Fraction(number) => format!("{name}={number}"),
            Value::Strategies(all) => {
                all.iter().fold(format!("{name}="), |text, it| text + &it.fingerprint)
            }
        })
    }

    /// A whole number, or the index of a choice.
    pub(crate) fn whole(&self, name: &str) -> usize {
        let Value::Whole(number) = self.get(name) else { panic!("{name} is not whole") };
        *number
    }

    pub(crate) fn shape(&self, name: &str) -> Shape {
        Shape::new(self.whole(name))
    }

    pub(crate) fn fraction(&self, name: &str) -> f64 {
        let Value::Fraction(number) = self.get(name) else { panic!("{name} is no fraction") };
        *number
    }

    pub(crate) fn strategies(&self, name: &str) -> &[Entrant] {
        let Value::Strategies(all) = self.get(name) else { panic!("{name} holds no strategies") };
        all
    }

    fn get(&self, name: &str) -> &Value {
        &self.0.iter().find(|(known, _)| *known == name).expect("a declared parameter").1
    }
}
