//! Opponents by how hard they are to beat.

use std::path::Path;

pub(in crate::cli) struct Level {
    pub name: &'static str,
    pub spec: &'static str,
    pub about: &'static str,
}

pub(in crate::cli) const LEVELS: [Level; 3] = [
    Level {
        name: "easy",
        spec: "biased:share=0.6",
        about: "Has a favourite shape. Can you find it?",
    },
    Level { name: "medium", spec: "clever", about: "Learns your habits, but can be tricked" },
    Level { name: "hard", spec: "champion", about: "Learns fast, and is very hard to trick" },
];

impl Level {
    /// `None` if a file has that name, since the file is then the opponent.
    pub fn named(text: &str) -> Option<&'static Self> {
        let level = LEVELS.iter().find(|level| text.eq_ignore_ascii_case(level.name));
        level.filter(|_| !Path::new(text).exists())
    }
}
