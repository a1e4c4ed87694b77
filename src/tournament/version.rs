//! Whether two records are of one version of an entrant.

use super::Member;
use crate::strategy::{Digests, Entrant, Program};
use crate::text::printable;

/// How an entrant differs from another record of it.
#[derive(Debug, PartialEq)]
pub(crate) enum Change {
    /// Its own code was edited, or the named file that it uses.
    Edited(Option<String>),
    Interpreter {
        from: String,
        to: String,
    },
}

impl Member {
    pub(crate) fn change_to(&self, other: &Self) -> Option<Change> {
        let (from, to) = (&self.provenance, &other.provenance);
        let is_same = self.fingerprint == other.fingerprint
            || to.fingerprint_v1.as_ref() == Some(&self.fingerprint)
            || from.fingerprint_v1.as_ref() == Some(&other.fingerprint);
        if !is_same {
            return Some(Change::Edited(None));
        }
        if let (Some(from), Some(to)) = (from.interpreter.clone(), to.interpreter.clone())
            && from != to
        {
            return Some(Change::Interpreter { from, to });
        }
        let file = differing_input(&from.inputs, &to.inputs)?.split_once(':').map(|(_, name)| name);
        Some(Change::Edited(
            file.map(|name| printable(if name.is_empty() { "its folder" } else { name })),
        ))
    }

    /// How an entrant that has been probed differs from this record of it.
    pub(crate) fn change_in(&self, entrant: &Entrant) -> Option<Change> {
        let provenance = entrant.program().map(Program::provenance).unwrap_or_default();
        let mut now = Self { fingerprint: entrant.fingerprint.clone(), provenance, ..self.clone() };
        now.look_up(self.provenance.inputs.keys(), entrant);
        self.change_to(&now)
    }

    /// Adds the current digests of these inputs, although the entrant may not have used them yet.
    pub(super) fn look_up<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = &'a String>,
        entrant: &Entrant,
    ) {
        for input in inputs {
            if !self.provenance.inputs.contains_key(input)
                && let Some(digest) = entrant.program().and_then(|it| it.digest_of(input))
            {
                self.provenance.inputs.insert(input.clone(), digest);
            }
        }
    }
}

impl Change {
    /// A suffix for a message, such as ` (in helper.py)`. It may be empty.
    pub(crate) fn detail(&self) -> String {
        match self {
            Self::Edited(None) => String::new(),
            Self::Edited(Some(file)) => format!(" (in {file})"),
            Self::Interpreter { from, to } => format!(" (from {from} to {to})"),
        }
    }
}

/// The first input that both have, with different digests.
pub(super) fn differing_input<'a>(some: &'a Digests, others: &Digests) -> Option<&'a str> {
    let differs =
        |&(input, digest): &(&String, &String)| others.get(input).is_some_and(|it| it != digest);
    some.iter().find(differs).map(|(input, _)| input.as_str())
}
