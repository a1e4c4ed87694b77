//! Bots in JavaScript, TypeScript, Java and Ruby: functions and classes, which a host plays over the
//! line protocol on the user's own runtime.
//!
//! All that is the same for every language happens here, without running the bot. The `outline`s of
//! its `sources` give the `choice` of class and method, the `roles` of the parameters, and the
//! `spelling` of moves. Those make up its `calls`, which become the host's `plan` or, if any is in
//! doubt, a `suggestion` for an adapter. The `runtime` then starts the host.

mod calls;
mod choice;
mod constants;
mod contained;
mod javac;
mod lexer;
mod names;
mod outline;
mod plan;
mod recipe;
mod roles;
mod runtime;
mod sources;
mod spelling;
mod suggestion;
mod survey;
mod usage;

pub(crate) use javac::Javac;
pub(super) use recipe::recipe;
pub(super) use survey::{check_adapter, entries, inspect, judge};

use super::contents::has_extension;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Syntax {
    /// Or TypeScript.
    JavaScript,
    Java,
    Ruby,
}

struct Language {
    /// As `check` shows it.
    name: &'static str,
    extensions: &'static [&'static str],
    syntax: Syntax,
    /// The program on the path that runs the host.
    program: &'static str,
    /// What to install if that is missing.
    needs: &'static str,
    /// The program's options, which come before the host on its command line.
    options: &'static [&'static str],
    /// The name and text of each of the host's files. The first is the one that is run.
    host: &'static [(&'static str, &'static str)],
}

macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),+]
    };
}

const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js", "mjs", "cjs"],
    syntax: Syntax::JavaScript,
    program: "node",
    needs: "Node.js 18 or later (https://nodejs.org)",
    options: &["--experimental-vm-modules", "--no-warnings"],
    host: embed!("node": "host.js", "modules.js", "typescript.js", "dice.js", "history.js", "package.json"),
};

static LANGUAGES: [Language; 4] = [
    JAVASCRIPT,
    Language { name: "typescript", extensions: &["ts", "mts", "cts"], ..JAVASCRIPT },
    Language {
        name: "java",
        extensions: &["java"],
        syntax: Syntax::Java,
        program: "java",
        needs: "a JDK, of Java 11 or later (https://adoptium.net)",
        options: &[
            "-XX:+IgnoreUnrecognizedVMOptions",
            // Classes last for only one match, so the quick compiler is the one that pays.
            "-XX:TieredStopAtLevel=1",
            // Nor does it pay to generate code for a reflective call. The second is for Java 18 on.
            "-Dsun.reflect.inflationThreshold=2147483647",
            "-Djdk.reflect.useNativeAccessorOnly=true",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms16m",
            "-Djava.io.tmpdir=.",
            "-Djava.awt.headless=true",
            "-Dfile.encoding=UTF-8",
            // Otherwise a map of enums would have another order in each match.
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:hashCode=2",
            // The host seeds the generators that these keep.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
        ],
        host: embed!("java": "Host.java", "Compiler.java"),
    },
    Language {
        name: "ruby",
        extensions: &["rb"],
        syntax: Syntax::Ruby,
        program: "ruby",
        needs: "Ruby 2.6 or later (https://www.ruby-lang.org)",
        options: &["--disable=gems", "-EUTF-8"],
        host: embed!("ruby": "host.rb", "together.rb"),
    },
];

impl Language {
    fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| has_extension(path, language.extensions))
    }
}

/// Whether a file is in one of these languages.
pub(super) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Whether one adapter serves both files. Any that is in none of these languages is Python.
pub(super) fn are_alike(one: &Path, other: &Path) -> bool {
    Language::of(one).map(|it| it.syntax) == Language::of(other).map(|it| it.syntax)
}
