//! Short, distinct labels for the rows and columns of a heat map.

/// The most characters in a label.
const LONGEST: usize = 22;
/// The characters that a label keeps of a prefix that other names share.
const HEAD: usize = 7;

/// A label for each name. No two are the same.
pub(in crate::report) fn labels<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let names: Vec<Vec<char>> = names.into_iter().map(|name| name.chars().collect()).collect();
    let label = |name: &Vec<char>| {
        let others = names.iter().filter(|&other| other != name);
        let shared = others.map(|other| other.iter().zip(name).take_while(|(a, b)| a == b).count());
        shortened(name, shared.max().unwrap_or(0))
    };
    let short: Vec<_> = names.iter().map(label).collect();
    // Names that differ in several places can still get the same label.
    let distinct = |(place, label): (usize, &String)| {
        let is_alone = short.iter().filter(|&other| other == label).count() == 1;
        if is_alone { label.clone() } else { format!("{label} #{}", place + 1) }
    };
    short.iter().enumerate().map(distinct).collect()
}

/// Keeps the first character after the `shared` prefix, with some context on each side.
fn shortened(name: &[char], shared: usize) -> String {
    let cut = |part: &[char], room: usize| match part.len() <= room {
        true => String::from_iter(part),
        false => String::from_iter(&part[..room - 1]) + "…",
    };
    if name.len() <= LONGEST || shared < LONGEST - 4 {
        return cut(name, LONGEST);
    }
    let room = LONGEST - HEAD - 1;
    let from = (shared - room / 2).min(name.len() - room);
    format!("{}…{}", String::from_iter(&name[..HEAD]), cut(&name[from..], room))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn labels_keep_what_differs() {
        let names = ["copy", "spring_term_homework_three_ann", "spring_term_homework_three_bob"];
        assert_eq!(labels(names), ["copy", "spring_…work_three_ann", "spring_…work_three_bob"]);
    }

    #[test]
    fn names_that_part_in_several_places_get_distinct_labels() {
        let filler = "é".repeat(30);
        let names = [0, 1, 2, 3].map(|it| format!("{filler}{}{filler}{}{filler}", it / 2, it % 2));
        let short = BTreeSet::from_iter(labels(names.iter().map(String::as_str)));
        assert!(short.len() == 4 && short.iter().all(|it| it.chars().count() <= LONGEST + 3));
    }
}
