//! Executables, scripts and commands, which speak the line protocol.

mod parts;

use super::allow_list::software::Software;
use super::allow_list::{Work, named_in};
use super::contents::{has_extension, is_executable};
use super::dialect::Dialect;
use super::inputs::Inputs;
use super::launch::{Launch, find_programs};
use super::program;
use super::recipe::Recipe;
use super::{Setup, contents, python};
use crate::dice::fingerprint;
use crate::error::{Error, Result, ensure};
use crate::files::read_start;
use crate::game::Game;
use crate::strategy::Entrant;
use parts::Parts;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

/// For a script that does not name its interpreter.
const INTERPRETERS: [(&str, &str); 8] = [
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("sh", "sh"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("lua", "lua"),
    ("jar", "java -jar"),
];
/// How ELF and Mach-O programs start.
const MAGIC: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// The bot of `cmd:COMMAND`. It is split into words as a shell would, but no shell runs it.
pub(crate) fn entrant(command: &str, base: &Path, game: &Game, setup: &Setup) -> Result<Entrant> {
    let spec = format!("cmd:{command}");
    let (command, words) = split(command, base)
        .ok_or_else(|| Error::input(format!("'{spec}' needs a command, with its quotes closed")))?;
    let home = contents::absolute(&base.join("."))?;
    let parts = Parts::of(&words, &home);
    let snapshot = setup.snapshot_with(&home, None, || parts.all(&home));
    let place_of = |word: &str| snapshot.place_of(&home.join(word));
    let own: Vec<_> = parts.files.iter().map(|file| snapshot.place_of(file)).collect();
    let folders: Vec<_> = parts.folders.iter().map(|folder| snapshot.place_of(folder)).collect();
    let work = Work::new(&snapshot, &own, &folders, parts.named(&home), setup);
    let mut covered = Vec::new();
    for file in &own {
        covered.push(file.clone());
        if python::is_python(file) {
            covered.extend(python::files_mentioned(file));
        }
    }
    // The bot has its own working folder, so words that are clearly paths are made absolute.
    let anchor = |word: &String| match place_of(word) {
        path if word.contains(['.', '/', '\\']) && path.exists() => path.into(),
        _ => OsString::from(word),
    };
    let words = words.iter().map(anchor).collect();
    let plan = Plan { words, tools: parts.tools, text: command.clone() };
    let inputs = Inputs::new(snapshot, work, &covered, setup);
    let recipe = recipe(command.clone(), version(&command, &inputs, &covered)?, game, plan, inputs);
    program::entrant(recipe, &spec, game, setup)
}

/// The bot in an executable or a script.
pub(super) fn in_file(path: &Path, spec: &str, game: &Game, setup: &Setup) -> Result<Recipe> {
    let (snapshot, file) = setup.snapshot_of_file(path)?;
    let head = contents::head(&file);
    let interpreter = interpreter(&file, &head);
    if interpreter.is_none() && !is_executable(&file) {
        return Err(Error::input(format!(
            "{spec} is not a table, a notebook, an archive, an executable or a file of Python, \
             JavaScript, TypeScript, Java or Ruby; compile it or make it executable, or say how to \
             run it, as in cmd:\"go run bot.go\""
        )));
    }
    let is_shell = interpreter.iter().flatten().any(|word| word.ends_with("sh"));
    ensure!(
        !(cfg!(unix) && is_shell && head.contains("\r\n")),
        "{spec} has Windows line ends, which a shell cannot read; save it with LF"
    );
    let words = interpreter.into_iter().flatten().map(Into::into).chain([file.clone().into()]);
    let plan = Plan { words: words.collect(), tools: Vec::new(), text: head };
    let (named, folders) = (named_in(&file, &snapshot.copy), [snapshot.copy.clone()]);
    let work = Work::new(&snapshot, slice::from_ref(&file), &folders, named.clone(), setup);
    // Hashing its helpers tells apart two bots with the same name and source, before either runs.
    let helpers = named
        .into_iter()
        .filter(|it| !looks_like_a_bot(it) && !snapshot.private.hides(&snapshot.real_path_of(it)));
    let covered: Vec<_> = [file].into_iter().chain(helpers).collect();
    let inputs = Inputs::new(snapshot, work, &covered, setup);
    Ok(recipe(contents::stem(path), version("", &inputs, &covered)?, game, plan, inputs))
}

/// Whether a file in a folder is meant to be run. The executable bit is not enough: some file
/// systems set it on every file, and archives may lose it.
pub(super) fn looks_like_a_bot(path: &Path) -> bool {
    let head = contents::head(path);
    let library = has_extension(path, &["so", "dylib", "o", "class"]);
    let speaks = head.contains("new") && head.contains("round") || head.contains("beats");
    is_binary(path) && !library
        || is_executable(path) && (cfg!(windows) || head.starts_with("#!"))
        || interpreter(path, &head).is_some() && (speaks || has_extension(path, &["jar"]))
}

/// The bot's fingerprint. `command` is empty for a file.
fn version(command: &str, inputs: &Inputs, files: &[PathBuf]) -> Result<String> {
    let hashes = files.iter().map(|file| inputs.snapshot.hash(file)).collect::<Result<Vec<_>>>()?;
    Ok(fingerprint(["program".into(), command.into()].into_iter().chain(hashes)))
}

struct Plan {
    words: Vec<OsString>,
    /// The other programs that it runs on.
    tools: Vec<PathBuf>,
    /// Text that may name the files that it needs.
    text: String,
}

fn recipe(name: String, fingerprint: String, game: &Game, plan: Plan, inputs: Inputs) -> Recipe {
    let (snapshot, own) = (inputs.snapshot.clone(), inputs.work.files.clone());
    let prepare = move |_: &_, _: &_| {
        let first = Path::new(&plan.words[0]);
        let program = find_programs(first).into_iter().next();
        let program =
            program.ok_or_else(|| format!("there is no program '{}'", first.display()))?;
        // If the executable is the bot itself, the folders around it are not installed software.
        let is_own = own.contains(&snapshot.real_path_of(&program));
        Ok(Launch {
            software: Software::of_programs(plan.tools.iter().chain((!is_own).then_some(&program))),
            program,
            arguments: plan.words[1..].to_vec(),
            ..Launch::default()
        }
        .within(&snapshot, &plan.text))
    };
    let (dialect, prepare) = (Dialect::lines(game), Box::new(prepare));
    let (convention, inputs) = ("protocol", Some(Arc::new(inputs)));
    Recipe {
        name,
        fingerprint,
        convention,
        platform: None,
        dialect,
        parameters: None,
        is_self_contained: false,
        prepare,
        guess: None,
        inputs,
    }
}

/// The command and its words. Strips quotes around the whole command, which a config file keeps.
fn split(command: &str, base: &Path) -> Option<(String, Vec<String>)> {
    let words = |text: &str| {
        shlex::split(&if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() })
    };
    let command = match &words(command)?[..] {
        [whole] if whole.contains(' ') && !base.join(whole).exists() => whole.clone(),
        _ => command.trim().into(),
    };
    words(&command).filter(|words| !words.is_empty()).map(|words| (command, words))
}

/// The interpreter's command, from the `#!` line or else from the extension. The line is parsed
/// here so that a CRLF or a lost executable bit does no harm.
fn interpreter(path: &Path, head: &str) -> Option<Vec<String>> {
    let named = head.strip_prefix("#!").and_then(|rest| rest.lines().next());
    let usual = INTERPRETERS.iter().find(|(extension, _)| has_extension(path, &[extension]));
    let line = named.or(usual.map(|(_, command)| *command))?;
    let mut words: Vec<String> = line.split_whitespace().map(Into::into).collect();
    words.drain(..words.iter().take_while(|it| it.ends_with("/env") || *it == "-S").count());
    // Windows has no /bin/bash, but may have a bash.
    let program = words.first_mut()?;
    if !Path::new(program).exists() {
        *program = program.rsplit('/').next()?.into();
    }
    Some(words)
}

fn is_binary(path: &Path) -> bool {
    read_start(path, 4).is_ok_and(|start| MAGIC.contains(&&start[..]))
}
