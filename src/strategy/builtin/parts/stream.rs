//! The histories that a strategy can look for patterns in.

use crate::strategy::{Kind, Parameter, Values};

/// Whose shapes make up a history.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Theirs,
    Mine,
    Both,
}

impl Stream {
    pub const ALL: [Self; 3] = [Self::Theirs, Self::Mine, Self::Both];

    pub const PARAMETER: Parameter = Parameter {
        name: "context",
        about: "Whose shapes it looks at",
        kind: Kind::OneOf(&["theirs", "mine", "both"]),
        default: "theirs",
    };

    pub fn chosen(values: &Values) -> Self {
        Self::ALL[values.whole(Self::PARAMETER.name)]
    }
}
