//! Safe file names from users' text.

use crate::unicode::NormalForm::Nfd;
use crate::windows;
use std::collections::{BTreeSet, HashMap};

/// File systems allow 255, and a number and an extension are added.
const MAX_BYTES: usize = 200;

/// A file stem for each name. The stems are distinct even on case-insensitive file systems, and
/// none can leave its folder, be hidden or pass for an option. Characters that are not allowed
/// become `_`.
pub(super) fn stems(names: &[&str], is_allowed: fn(char) -> bool) -> Vec<String> {
    let mut stems: Vec<_> = names.iter().map(|name| stem(name, is_allowed)).collect();
    // A name that can be its own stem keeps it.
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&place| stems[place] != names[place]);
    let folded = |stem: &str| Nfd.of(&stem.to_uppercase().to_lowercase());
    let (mut taken, mut tries) = (BTreeSet::new(), HashMap::new());
    for place in order {
        let wanted = stems[place].clone();
        let count = tries.entry(folded(&wanted)).or_insert(1);
        while !taken.insert(folded(&stems[place])) {
            *count += 1;
            stems[place] = format!("{wanted}-{count}");
        }
    }
    stems
}

fn stem(name: &str, is_allowed: fn(char) -> bool) -> String {
    let letters: String = name.chars().map(|it| if is_allowed(it) { it } else { '_' }).collect();
    let end = (0..=MAX_BYTES).rfind(|&end| letters.is_char_boundary(end)).unwrap_or(0);
    let stem = letters[..end].trim_matches(['-', '_', '.', ' ']);
    match stem {
        "" => "player".into(),
        _ if windows::is_device(stem) => format!("player-{stem}"),
        _ => stem.into(),
    }
}
