//! Who is in a tournament, and who plays whom.

use super::spec::{Scope, is_absent, is_handed_in};
use crate::error::{Result, ensure};
use crate::game::Game;
use crate::strategy::{ChosenFile, Entrant, Fault, Program, Provenance};
use crate::text::{grouped, printable, shell_word, steers_terminal};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// A round robin of 2,000 entrants has nearly this many.
const MAX_PAIRS: usize = 2_000_000;
/// The analysis holds a square table of them all, even in a gauntlet.
const MAX_ENTRANTS: usize = 5000;
const MAX_NAME: usize = 250;

/// Why a strategy is in the tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Entrant,
    /// Only there to be played against, in a gauntlet.
    Opponent,
    Both,
}

impl Role {
    /// Whether it is listed in the standings.
    pub(crate) fn is_entrant(self) -> bool {
        self != Self::Opponent
    }

    pub(crate) fn is_opponent(self) -> bool {
        self != Self::Entrant
    }
}

/// What a run records of a strategy.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Member {
    pub name: String,
    pub spec: String,
    pub fingerprint: String,
    pub role: Role,
    /// Why it could not start. It then plays no matches.
    pub failure: Option<Fault>,
    pub provenance: Provenance,
    /// As in [`Entrant`].
    pub seed_offset: u64,
    pub file: Option<ChosenFile>,
}

pub(super) fn is_gauntlet(members: &[Member]) -> bool {
    members.iter().any(|member| member.role.is_opponent())
}

/// The pairs among members that are sorted by name, as places in that list, the lower first.
/// Only a gauntlet pairs a member with itself.
pub(super) fn pairs(members: &[Member]) -> Vec<[usize; 2]> {
    let gauntlet = is_gauntlet(members);
    let challenges =
        |a: usize, b: usize| members[a].role.is_entrant() && members[b].role.is_opponent();
    (0..members.len())
        .flat_map(|a| (a..members.len()).map(move |b| [a, b]))
        .filter(|&[a, b]| members[a].failure.is_none() && members[b].failure.is_none())
        .filter(|&[a, b]| if gauntlet { challenges(a, b) || challenges(b, a) } else { a != b })
        .collect()
}

/// Counts the pairs without listing them, so that too many are refused at once.
pub(super) fn check_size(members: &[Member]) -> Result<()> {
    let count = |role| members.iter().filter(|it| it.role == role && it.failure.is_none()).count();
    let [entrants, opponents, both] = [Role::Entrant, Role::Opponent, Role::Both].map(count);
    let pairs = match is_gauntlet(members) {
        true => entrants * (opponents + both) + both * opponents + both * (both + 1) / 2,
        false => entrants * entrants.saturating_sub(1) / 2,
    };
    ensure!(
        pairs <= MAX_PAIRS,
        "a tournament has at most {} pairs, as among 2000 entrants, and this has {}; \
         play a gauntlet with [opt\0against]",
        grouped(MAX_PAIRS as u64),
        grouped(pairs as u64)
    );
    Ok(())
}

/// Fails unless a roster could have given these members.
pub(super) fn check(members: &[Member]) -> Result<()> {
    ensure!(members.len() <= MAX_ENTRANTS, "a tournament has at most {MAX_ENTRANTS} entrants");
    check_size(members)?;
    ensure!(members.is_sorted_by(|a, b| a.name < b.name), "the entrants are not in order of name");
    ensure!(!pairs(members).is_empty(), "no two of the entrants play each other");
    members.iter().try_for_each(|member| check_name(&member.name))
}

fn check_name(name: &str) -> Result<()> {
    ensure!(
        (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(steers_terminal),
        "a name is 1 to {MAX_NAME} printable characters, unlike '{}'; give it a label, as in NAME=SPEC",
        printable(name)
    );
    Ok(())
}

/// The strategies of a tournament, by name.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roster {
    entries: BTreeMap<String, Entry>,
    /// What the SPECs are relative to; empty for the working directory.
    pub base: PathBuf,
    /// A folder, an archive or a class was entered.
    has_collection: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub entrant: Entrant,
    pub role: Role,
    /// Found in a folder, so it is left out if it cannot start.
    pub discovered: bool,
    pub failure: Option<Fault>,
    /// A rough time for a match, if it is a bot and has been probed.
    pub match_time: Duration,
}

impl Roster {
    /// Enters all that a SPEC stands for, and gives any notes on it.
    pub(crate) fn add_spec(
        &mut self,
        scope: &Scope,
        spec: &str,
        role: Role,
    ) -> Result<Vec<String>> {
        let resolved = scope.resolve_as(spec, scope.bots.class && role.is_entrant())?;
        // A pattern counts only as the files that it matches, as it would if a shell expanded it.
        self.has_collection |= resolved.discovered && scope.base.join(spec).exists();
        for entrant in resolved.entrants {
            self.add(entrant, role, resolved.discovered)?;
        }
        Ok(resolved.notes)
    }

    /// Enters a library user's own strategy. Nothing tells whether two of one name are the same.
    pub(crate) fn add_own(&mut self, entrant: Entrant, game: &Game) -> Result<()> {
        entrant.check_in(game)?;
        ensure!(
            !self.entries.contains_key(entrant.name()),
            "two entrants are called '{}'",
            entrant.name()
        );
        self.add(entrant, Role::Entrant, false)
    }

    /// One that is named twice enters once.
    pub(crate) fn add(&mut self, entrant: Entrant, role: Role, discovered: bool) -> Result<()> {
        let name = &entrant.name;
        check_name(name)?;
        if self.entries.get(name).is_some_and(|known| is_absent(&known.entrant)) {
            self.entries.remove(name);
        }
        let Some(known) = self.entries.get_mut(name) else {
            ensure!(
                self.entries.len() < MAX_ENTRANTS,
                "a tournament has at most {MAX_ENTRANTS} entrants"
            );
            self.entries.insert(
                name.clone(),
                Entry { entrant, role, discovered, failure: None, match_time: Duration::ZERO },
            );
            return Ok(());
        };
        ensure!(
            known.entrant.seems_same_as(&entrant) || is_absent(&entrant),
            "two different entrants are called '{name}'; give them labels, as in {} {}",
            shell_word(&format!("a={}", known.entrant.spec)),
            shell_word(&format!("b={}", entrant.spec))
        );
        known.discovered &= discovered;
        if known.role != role {
            known.role = Role::Both;
        }
        Ok(())
    }

    /// In name order.
    pub(crate) fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.entries.values().map(|entry| &entry.entrant)
    }

    /// Those of them that have not failed to start.
    pub(crate) fn playable(&self) -> Vec<&Entrant> {
        self.playable_as(|_| true)
    }

    pub(crate) fn playable_as(&self, wanted: fn(Role) -> bool) -> Vec<&Entrant> {
        let entries = self.entries.values().filter(|it| it.failure.is_none() && wanted(it.role));
        entries.map(|it| &it.entrant).collect()
    }

    pub(crate) fn has_bots(&self) -> bool {
        self.entrants().any(|entrant| entrant.program().is_some())
    }

    /// Whether it may hold the work of several authors, who must not know each other's dice.
    pub(crate) fn is_contest(&self) -> bool {
        let bots = self.entrants().filter(|entrant| {
            entrant.program().is_some_and(Program::has_process) && is_handed_in(&entrant.spec)
        });
        self.has_collection || bots.count() >= 2
    }

    /// In name order.
    pub(crate) fn match_times(&self) -> impl Iterator<Item = (&str, Duration)> {
        self.entries.iter().map(|(name, entry)| (name.as_str(), entry.match_time))
    }

    pub(super) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.values_mut()
    }

    /// In name order.
    pub(crate) fn members(&self) -> Vec<Member> {
        let member = |Entry { entrant, role, failure, .. }: &Entry| Member {
            name: entrant.name.clone(),
            spec: entrant.spec.clone(),
            fingerprint: entrant.fingerprint.clone(),
            role: *role,
            failure: failure.clone(),
            provenance: entrant.program().map(Program::provenance).unwrap_or_default(),
            seed_offset: entrant.seed_offset,
            file: entrant.file.clone(),
        };
        self.entries.values().map(member).collect()
    }
}
