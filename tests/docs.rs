//! The manual is true: its commands run, its links lead somewhere, and every command has help.

mod common;

use common::{BINARY, Output, Sandbox, assert_has, copy_folder, program, project};
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([project("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each page's `roshambo` lines in `sh` blocks, in order, beside a copy of `examples/`.
#[cfg(unix)]
#[test]
fn every_command_runs() {
    use rayon::prelude::*;
    let run_page = |(path, text): (PathBuf, String)| {
        let (sandbox, mut count) = (Sandbox::new(), 0);
        copy_folder(&project("examples"), &sandbox.path("examples"));
        let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
        let commands: String = blocks.map(|block| block.replace("\\\n", " ")).collect();
        for arguments in commands.lines().filter_map(|line| line.strip_prefix("roshambo ")) {
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-c", &format!("\"$0\" {arguments}"), BINARY])
                .current_dir(sandbox.path(""));
            let output = Output::from(shell.output().unwrap());
            assert_eq!(
                output.status,
                Some(0),
                "{}: roshambo {arguments}\n{}",
                path.display(),
                output.stderr
            );
            count += 1;
        }
        count
    };
    let count: u32 = pages().into_par_iter().map(run_page).sum();
    assert!(count >= 30, "only {count} commands were found");
}

/// A link names a heading in lower case, with dashes for spaces and no other punctuation.
fn has_section(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    text.lines().filter(|line| line.starts_with('#')).any(|heading| {
        let dashed = heading.trim_start_matches(['#', ' ']).replace(' ', "-");
        dashed.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "") == anchor
    })
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(file.exists(), "{}: {target}", path.display());
            assert!(
                section.is_empty() || has_section(&file, section),
                "{}: {target}",
                path.display()
            );
        }
        if let Ok(page) = path.strip_prefix(project("docs")) {
            assert_has(&readme, &format!("(docs/{})", page.display()));
        }
    }
}

fn commands() -> Vec<String> {
    let help = Sandbox::new().ok("").stdout;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line[2..].split(' ').next());
    names.filter(|it| !["", "help"].contains(it)).map(Into::into).collect()
}

#[test]
fn every_command_has_help_with_examples() {
    let (sandbox, commands) = (Sandbox::new(), commands());
    assert_eq!(commands.len(), 17, "{commands:?}");
    for command in commands {
        assert_has(&sandbox.ok(&format!("{command} --help")).stdout, "Examples:\n  ");
    }
    assert_has(&sandbox.ok("--version").stdout, env!("CARGO_PKG_VERSION"));
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    let Some(bash) = program(&["bash"]) else { return };
    let sandbox = Sandbox::new();
    let script = sandbox.write("completions.bash", sandbox.ok("completions bash").stdout);
    let completed = |line: &str| -> Vec<String> {
        // As bash calls it: with the program, the word at the cursor and the word before.
        let call = r#"source "$0"; COMP_WORDS=(roshambo "$@"); COMP_CWORD=$#
            _roshambo roshambo "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[@]}""#;
        let mut shell = std::process::Command::new(&bash);
        let output = shell.args(["-c", call]).arg(&script).args(line.split(' ')).output().unwrap();
        Output::from(output).expect(0).stdout.split_whitespace().map(Into::into).collect()
    };
    for command in commands() {
        assert!(completed(&command[..3]).contains(&command), "{command}");
    }
    assert_eq!(completed("tournament --save-ma"), ["--save-matches"]);
    assert_eq!(completed("report --csv-style ex"), ["excel", "excel-eu"]);
}

#[test]
fn the_readme_shows_real_output() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let block = |start: &str| readme.split("```").find_map(|it| it.strip_prefix(start)).unwrap();
    assert_eq!(Sandbox::new().ok(block("sh\nroshambo ")).stdout, block("text\n"));
}
