//! Faults, gathered by their cause.

use crate::report::faults::{Incident, Location};
use crate::strategy::{Cause, Causes, FaultKind};
use crate::text::{counted, grouped, printable};
use askama::Template;
use std::collections::BTreeMap;

const MAX_PLACES: usize = 5;
const MAX_EXAMPLES: usize = 10;

#[derive(Template)]
#[template(path = "faults.html")]
pub(in crate::report) struct FaultList<'a> {
    groups: Vec<FaultGroup<'a>>,
    /// The faults left out because a cause had more variants than [`Causes`] keeps.
    unlisted: u64,
}

/// One strategy's faults with one cause. The message and the command are those of the first.
struct FaultGroup<'a> {
    strategy: &'a str,
    kind: FaultKind,
    times: u64,
    /// The times that the opponent failed too.
    draws: u64,
    detail: String,
    /// Whether the messages differ in their values.
    varies: bool,
    /// Several, if a program ended with the same status after different last words.
    examples: Vec<Example>,
    /// The first few, in words. A failure to start has none.
    places: Vec<String>,
    replay: Option<String>,
}

struct Example {
    cause: Cause,
    last_words: Option<String>,
    log: String,
}

impl<'a> FaultList<'a> {
    /// `opponent` gives a member's name, and `replay` the command that replays a fault.
    pub fn new(
        incidents: impl Iterator<Item = Incident<'a>>,
        opponent: &dyn Fn(usize) -> String,
        replay: &dyn Fn(Location) -> Option<String>,
    ) -> Self {
        let (mut groups, mut unlisted) = (BTreeMap::new(), 0);
        let mut causes = BTreeMap::<_, Causes>::new();
        for incident in incidents {
            let Incident { strategy, place, fault } = incident;
            let cause = Cause::of(fault);
            let key = (strategy, cause.without_log());
            if !groups.contains_key(&key) && !causes.entry(strategy).or_default().add(&key.1) {
                unlisted += 1;
                continue;
            }
            let group = groups.entry(key).or_insert_with(|| FaultGroup {
                strategy,
                kind: fault.kind,
                times: 0,
                draws: 0,
                detail: incident.detail(),
                varies: false,
                examples: Vec::new(),
                places: Vec::new(),
                replay: place.filter(|_| fault.kind != FaultKind::Skipped).and_then(replay),
            });
            group.add(&incident, cause, opponent);
        }
        Self { groups: groups.into_values().collect(), unlisted }
    }

    /// Rewrites each fault's message and printed output, which `change` takes and returns as a
    /// pair.
    pub fn reword(&mut self, change: impl Fn([&String; 2]) -> [String; 2]) {
        for FaultGroup { detail, examples, .. } in &mut self.groups {
            let printed = |text: &String| {
                let [_, shown] = change([detail, text]);
                shown
            };
            for example in examples {
                example.log = printed(&example.log);
                let last_words = example.last_words.as_ref().map(printed);
                example.last_words = last_words.filter(|words| !words.is_empty());
            }
            [*detail, _] = change([detail, &String::new()]);
        }
    }

    /// The message of the commonest fault.
    pub fn commonest(&self) -> Option<&str> {
        self.groups.iter().max_by_key(|group| group.times).map(|group| group.detail.as_str())
    }

    fn has_forfeits(&self) -> bool {
        self.groups.iter().any(|group| !group.places.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }
}

impl FaultGroup<'_> {
    fn add(&mut self, incident: &Incident, cause: Cause, opponent: &dyn Fn(usize) -> String) {
        self.times += 1;
        self.varies |= self.detail != incident.detail();
        // A run keeps the logs of only some faults.
        let is_new = self.examples.iter().all(|example| example.cause != cause);
        if is_new && !incident.fault.log.is_empty() && self.examples.len() < MAX_EXAMPLES {
            let log = incident.log().collect::<Vec<_>>().join("\n");
            let last_words = incident.fault.last_words().map(printable);
            self.examples.push(Example { cause, last_words, log });
        }
        let Some(Location { members, index, round, is_mutual, .. }) = incident.place else {
            return;
        };
        self.draws += u64::from(is_mutual);
        if self.places.len() < MAX_PLACES {
            let opponent = opponent(members[1]);
            let drawn = if is_mutual { " (a draw, as both failed)" } else { "" };
            self.places.push(format!("round {round} of match {index} against {opponent}{drawn}"));
        }
    }

    fn times(&self) -> String {
        counted(self.times, "time", "times")
    }

    fn other_places(&self) -> String {
        let listed = self.places[1..].join("; ");
        match self.times - self.places.len() as u64 {
            0 => listed,
            more => format!("{listed}; and {} more", grouped(more)),
        }
    }
}
