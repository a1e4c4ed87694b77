//! How one tournament differs from another that is stored.

use super::Manifest;
use crate::game::Game;
use crate::tournament::{Member, Settings, roster};
use std::collections::BTreeMap;

/// Settings by the option that sets them.
fn options(manifest: &Manifest) -> [(&'static str, String); 9] {
    let Settings { seed, format, points, game, .. } = &manifest.settings;
    let [targets, cap] = format.length_as_typed();
    let gauntlet = roster::is_gauntlet(&manifest.entrants);
    [
        ("--game", game.name().into()),
        ("--seed", seed.to_string()),
        ("--first-to", targets),
        ("--max-rounds", cap),
        ("--draw-margin", format.draw_margin.to_string()),
        ("--noise", format.noise.to_string()),
        ("--points", points.to_string()),
        ("--against", if gauntlet { "given" } else { "not given" }.into()),
        ("--shard", manifest.shard.map_or_else(|| "none".into(), |shard| shard.part.to_string())),
    ]
}

/// Settings that a run may raise, but not lower.
fn amounts(manifest: &Manifest) -> [(&'static str, f64); 5] {
    let limits = manifest.settings.bots.limits;
    [
        ("--matches", manifest.settings.matches as f64),
        ("--move-timeout", limits.move_timeout),
        ("--start-timeout", limits.start_timeout),
        ("--bot-memory", limits.bot_memory as f64),
        ("the overage of --preset kaggle", limits.overage),
    ]
}

fn by_name(manifest: &Manifest) -> BTreeMap<&str, &Member> {
    manifest.entrants.iter().map(|member| (member.name.as_str(), member)).collect()
}

/// Why `new` cannot go on from `old`, if it cannot.
pub(super) fn obstacle(old: &Manifest, new: &Manifest) -> Option<String> {
    let old_names = by_name(old);
    let related = new.entrants.iter().any(|member| old_names.contains_key(member.name.as_str()));
    let lowered = amounts(old).into_iter().zip(amounts(new)).find(|(old, new)| new.1 < old.1);
    other_setting(old, new)
        .or_else(|| {
            lowered.map(|((name, old), (_, new))| {
                format!("{name} is {old} there, and cannot be lowered to {new}")
            })
        })
        .or_else(|| (!related).then(|| "it has none of these entrants".into()))
        // Which matches fall to a shard depends on the entrants and on the number of matches.
        .or_else(|| old.shard.and_then(|_| other_work(old, new)))
}

/// Why the two are not parts of one tournament, if they are not.
pub(super) fn mismatch(there: &Manifest, here: &Manifest) -> Option<String> {
    let whole = |manifest: &Manifest| Manifest::clone(manifest).without_shard();
    let unequal = amounts(there).into_iter().zip(amounts(here)).find(|(there, here)| there != here);
    let saved = there.settings.save_matches != here.settings.save_matches;
    other_setting(&whole(there), &whole(here))
        .or_else(|| {
            unequal.map(|((name, there), (_, here))| format!("{name} is {there} there, not {here}"))
        })
        .or_else(|| saved.then(|| "only one has --save-matches".into()))
        .or_else(|| other_work(there, here))
}

fn other_setting(there: &Manifest, here: &Manifest) -> Option<String> {
    let same_rules = same_rules(&there.settings.game, &here.settings.game);
    // A game file may have been renamed, or edited under its old name.
    let mut pairs = options(there).into_iter().zip(options(here)).skip(same_rules.into());
    let differing = pairs.find(|(there, here)| there != here);
    (differing.map(|((name, there), (_, here))| format!("{name} is {there} there, not {here}")))
        .or_else(|| {
            (!same_rules)
                .then(|| format!("the game {} has other rules there", there.settings.game.name()))
        })
}

fn same_rules(a: &Game, b: &Game) -> bool {
    let alike = |shape| {
        a.winners_against(shape) == b.winners_against(shape)
            && a.shape_name(shape).to_lowercase() == b.shape_name(shape).to_lowercase()
    };
    a.shape_count() == b.shape_count() && a.shapes().all(alike)
}

fn other_work(there: &Manifest, here: &Manifest) -> Option<String> {
    let (matches_there, matches_here) = (there.settings.matches, here.settings.matches);
    if matches_there != matches_here {
        return Some(format!("--matches is {matches_there} there, not {matches_here}"));
    }
    let (there, here) = (by_name(there), by_name(here));
    there.keys().chain(here.keys()).find_map(|name| match (there.get(name), here.get(name)) {
        (Some(a), Some(b)) if a.fingerprint != b.fingerprint => {
            Some(format!("{name} is another version there"))
        }
        (Some(a), Some(b)) if a.failure.is_some() != b.failure.is_some() => {
            Some(format!("{name} could start in only one"))
        }
        (Some(a), Some(b)) => (a.role != b.role).then(|| format!("{name} has another role there")),
        (Some(_), None) => Some(format!("{name} is entered only there")),
        (None, _) => Some(format!("{name} is not entered there")),
    })
}

/// What the user should know about how `new` goes on from `old`.
pub(super) fn notes(old: &Manifest, new: &Manifest) -> Vec<String> {
    let (before, after) = (by_name(old), by_name(new));
    let changed = after.iter().filter(|(name, new)| {
        before.get(*name).is_some_and(|old| old.fingerprint != new.fingerprint)
    });
    let dropped = before.keys().filter(|name| !after.contains_key(*name));
    let mut notes: Vec<_> = changed
        .map(|(name, _)| format!("{name} has changed, so its pairs are played again"))
        .collect();
    notes.extend(
        dropped.map(|name| format!("{name} is left out of the results; its matches stay stored")),
    );
    if old.settings.bots.limits != new.settings.bots.limits {
        notes.push(
            "a limit on bots was raised, so the forfeits that it caused are played again".into(),
        );
    }
    if new.settings.save_matches && !old.settings.save_matches {
        notes.push("the run kept only sums, so --save-matches plays its matches again".into());
    }
    notes
}
