//! Forfeits and failures to start, and `faults.log`.

use super::commands;
use crate::engine::Forfeit;
use crate::strategy::Fault;
use crate::text::{printable, printable_line};
use crate::tournament::Results;
use std::collections::BTreeSet;
use std::io::{self, Write};

/// A fault, and whose it was.
pub(super) struct Incident<'a> {
    pub strategy: &'a str,
    /// `None` for a failure to start.
    pub place: Option<Location<'a>>,
    pub fault: &'a Fault,
}

#[derive(Clone, Copy)]
pub(super) struct Location<'a> {
    pub opponent: &'a str,
    pub index: u64,
    pub round: u32,
    /// The pair's members, the one at fault first.
    pub members: [usize; 2],
    /// The opponent failed in the same round, which makes the match a draw.
    pub is_mutual: bool,
}

impl Incident<'_> {
    /// The fault's message, as one printable line.
    pub fn detail(&self) -> String {
        printable(&self.fault.detail)
    }

    /// The lines that the program printed last.
    pub fn log(&self) -> impl Iterator<Item = String> {
        self.fault.log.lines().map(printable_line)
    }

    /// The command that shows it again.
    pub fn replay(&self, results: &Results) -> Option<String> {
        self.place.map(|place| commands::replay(results, place.members, place.index))
    }
}

/// Failures to start, and then forfeits by pair and match.
pub(super) fn all(results: &Results) -> impl Iterator<Item = Incident<'_>> {
    let failures = results.members.iter().filter_map(|member| {
        Some(Incident { strategy: &member.name, place: None, fault: member.failure.as_ref()? })
    });
    let forfeits = results.pairs.iter().flat_map(move |pair| {
        let mutual = mutual_forfeits(&pair.forfeits);
        pair.forfeits.iter().map(move |forfeit| {
            let members = [pair.members[forfeit.side], pair.members[1 - forfeit.side]];
            let [strategy, opponent] = members.map(|it| results.members[it].name.as_str());
            let Forfeit { index, round, .. } = *forfeit;
            let place =
                Location { opponent, index, round, members, is_mutual: mutual.contains(&index) };
            Incident { strategy, place: Some(place), fault: &forfeit.fault }
        })
    });
    failures.chain(forfeits)
}

/// The matches of a pair that both sides forfeited.
pub(super) fn mutual_forfeits(forfeits: &[Forfeit]) -> BTreeSet<u64> {
    let of = |side| {
        let own = forfeits.iter().filter(|forfeit| forfeit.side == side);
        own.map(|forfeit| forfeit.index).collect::<BTreeSet<_>>()
    };
    &of(0) & &of(1)
}

pub(super) fn write_log(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    for incident in all(results) {
        let Incident { strategy, place, fault } = incident;
        match place {
            Some(Location { opponent, index, round, .. }) => {
                writeln!(out, "{strategy} against {opponent}, match {index}, round {round}")?;
            }
            None => writeln!(out, "{strategy} could not start")?,
        }
        writeln!(out, "  {}: {}", fault.kind.name(), incident.detail())?;
        if let Some(command) = incident.replay(results) {
            writeln!(out, "  replay: {command}")?;
        }
        for line in incident.log() {
            writeln!(out, "  | {line}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
