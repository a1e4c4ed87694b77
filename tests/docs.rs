//! The manual is true: its commands run, its links lead somewhere, and every command has help.

mod common;

use common::{BINARY, Output, Sandbox, assert_has, project};
use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([project("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Each page's `roshambo` lines in `sh` blocks, in order, beside a copy of `examples/`.
#[cfg(unix)]
#[test]
fn every_command_runs() {
    let mut count = 0;
    for (path, text) in pages() {
        let sandbox = Sandbox::new();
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
    }
    assert!(count >= 30, "only {count} commands were found");
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
        if let Ok(page) = path.strip_prefix(project("docs")) {
            assert_has(&readme, &format!("(docs/{})", page.display()));
        }
    }
}

#[test]
fn every_command_has_help_with_examples_and_is_completed() {
    let sandbox = Sandbox::new();
    let (help, completions) = (sandbox.ok("").stdout, sandbox.ok("completions bash").stdout);
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|it| !["", "help"].contains(it))
        .collect();
    assert_eq!(commands.len(), 13, "{commands:?}");
    for command in commands {
        assert_has(&sandbox.ok(&format!("{command} --help")).stdout, "Examples:\n  ");
        assert_has(&completions, command);
    }
    assert_has(&sandbox.ok("--version").stdout, env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_readme_shows_real_output() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    let block = |start: &str| readme.split("```").find_map(|it| it.strip_prefix(start)).unwrap();
    assert_eq!(Sandbox::new().ok(block("sh\nroshambo ")).stdout, block("text\n"));
}
