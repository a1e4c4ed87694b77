//! The flags and the marks in messages name the same options.

use super::Cli;
use clap::CommandFactory;
use std::collections::BTreeSet;

fn flags_of(command: &clap::Command) -> impl Iterator<Item = String> {
    command.get_arguments().map(|it| it.get_long().unwrap_or(it.get_id().as_str()).into())
}

#[test]
fn the_flags_are_consistent() {
    Cli::command().debug_assert();
}

#[test]
fn other_code_marks_real_options_and_spells_no_flag() {
    let flags: BTreeSet<_> = Cli::command().get_subcommands().flat_map(flags_of).collect();
    let name = |rest: &str| {
        rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '-').collect::<String>()
    };
    let mut marks = 0;
    for path in glob::glob("src/**/*.rs").unwrap().flatten() {
        if path.starts_with("src/cli") || path.to_string_lossy().contains("tests") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let has_colon = code.contains("[opt:") && !path.ends_with("message.rs");
        assert!(!has_colon, r"{}: a mark has \0 in place of the colon", path.display());
        for option in code.split(r"[opt\0").skip(1).map(name).filter(|it| !it.is_empty()) {
            assert!(flags.contains(&option), "{}: there is no option {option}", path.display());
            marks += 1;
        }
        // The first writes commands to paste, and the second reads IPython's flags.
        if ["commands.rs", "notebook.rs"].iter().any(|it| path.ends_with(it)) {
            continue;
        }
        for option in code.split("--").skip(1).map(name) {
            assert!(!flags.contains(&option), r"{}: mark it as [opt\0{option}]", path.display());
        }
    }
    // What the Python host says arrives as a bot's text, so it spells the flags itself.
    for path in glob::glob("src/**/*.py").unwrap().flatten() {
        let source = std::fs::read_to_string(&path).unwrap();
        assert!(!source.contains("[opt:") && !source.contains(r"[opt\0"), "{}", path.display());
    }
    assert!(marks > 50, "only {marks} marks were found");
}
